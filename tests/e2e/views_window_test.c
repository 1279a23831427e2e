/* The three views in the real window, with real keys and a real mouse, and what happens without OpenGL. */
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <SDL_image.h>
#include <signal.h>

/* Nothing else in the game has these. The jewel is yellow as a picture and cyan as a model. */
static const SDL_Color gem = {255, 0, 255, 255}, flat_jewel = {255, 255, 0, 255},
                       solid_jewel = {0, 255, 255, 255};
/* Clear of the inventory and the minimap. */
static const SDL_Rect middle = {300, 150, 680, 480};

static void write_picture(const char *folder, const char *name, SDL_Color color) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, 32, 32, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(picture, NULL, SDL_MapRGB(picture->format, color.r, color.g, color.b));
    assert_int_equal(SDL_SaveBMP(picture, scratch_path(folder, name)), 0);
    SDL_FreeSurface(picture);
}

/* The gem lies north-west of the start and the jewel north-east. The gem's model is damaged. */
static const char *write_map(void) {
    const char *folder = scratch_folder();
    write_picture(folder, "gem.bmp", gem);
    write_picture(folder, "jewel.bmp", flat_jewel);
    scratch_write(folder, "gem.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 99\n");
    scratch_write(folder, "jewel.mtl", "newmtl glow\nKd 0 1 1\nKe 1 1 1\n");
    scratch_write(folder, "jewel.obj",
                  "mtllib jewel.mtl\nusemtl glow\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    scratch_write(folder, "types.xml",
                  "<types><type name='gem'><sprite image='gem.bmp' width='32' height='32'/><model "
                  "file='gem.obj'/></type>"
                  "<type name='jewel' extends='item'><sprite image='jewel.bmp' width='32' height='32'/>"
                  "<model file='jewel.obj'/></type></types>");
    return scratch_write(
        folder, "map.tmx",
        "<map orientation='orthogonal' width='40' height='40' tilewidth='10' tileheight='10'>"
        "<properties>" PROPERTY(
            "types", "types.xml") "</properties><objectgroup>"
                                  "<object type='spawn' x='200' y='200'/><object name='Gem' type='gem' "
                                  "x='190' y='172'/>"
                                  "<object name='Jewel' type='jewel' x='210' y='172'/></objectgroup></map>");
}

static SDL_Point spot_in(const Desktop *desktop, SDL_Color color) {
    for (SDL_Point at = {0, middle.y}; at.y < middle.y + middle.h; at.y += 4) {
        for (at.x = middle.x; at.x < middle.x + middle.w; at.x += 4)
            if (desktop_pixel_is(desktop, at, color)) return (SDL_Point){at.x + 8, at.y + 8};
    }
    return (SDL_Point){0, 0};
}

static void take(const Desktop *desktop, Process *ben, const char *name, SDL_Color color) {
    AWAIT(spot_in(desktop, color).x);
    desktop_click(spot_in(desktop, color));
    AWAIT(strcmp(holder_seen(ben, name), "Ada") == 0);
}

static double ada_at(Process *ben, const char *axis) {
    return json_number(bot_find(ben, "Ada"), axis);
}

typedef struct {
    Server server;
    Process *ben, *window;
    Desktop desktop;
} Table;

static Table sit_down(const char *view) {
    if (!desktop_is_available()) skip();
    Table table = {server_start(write_map(), scratch_folder()), .desktop = desktop_start()};
    table.ben = bot_start(&table.server, "Ben");
    bot_do(table.ben, "go 20 21");
    table.window =
        process_start(ARGS(TUSK_AT_NOON, "--connect", table.server.address, "--name", "Ada", "--view", view));
    return table;
}

/* Returns what the client has logged. */
static const char *get_up(Table *table) {
    Finished finished = process_finish(table->window, SIGTERM);
    assert_int_equal(finished.status, 0);
    desktop_stop(&table->desktop);
    bot_stop(table->ben);
    server_stop(&table->server);
    return finished.errors;
}

static void a_key_leads_to_the_orbit_where_a_downloaded_model_is_taken(void **state) {
    (void)state;
    Table table = sit_down("2d");
    AWAIT(spot_in(&table.desktop, flat_jewel).x);
    desktop_press("F5");
    AWAIT(spot_in(&table.desktop, solid_jewel).x && spot_in(&table.desktop, gem).x);
    take(&table.desktop, table.ben, "Jewel", solid_jewel);
    assert_contains(get_up(&table), "the model gem.obj is shown as a picture");
}

static void in_first_person_the_mouse_turns_the_walk_and_reach_is_longer(void **state) {
    (void)state;
    Table table = sit_down("first-person");
    AWAIT(spot_in(&table.desktop, solid_jewel).x);
    desktop_press("Tab");
    AWAIT(!desktop_pixel_is(&table.desktop, (SDL_Point){DESKTOP_WIDTH / 2, DESKTOP_HEIGHT / 2}, COLOR_PAPER));
    take(&table.desktop, table.ben, "Gem", gem);
    assert_true(fabs(ada_at(table.ben, "y") - 20) < 0.01);

    desktop_press("Tab");
    AWAIT(desktop_pixel_is(&table.desktop, (SDL_Point){DESKTOP_WIDTH / 2, DESKTOP_HEIGHT / 2}, COLOR_PAPER));
    assert_int_equal(process_run(ARGS("xdotool", "mousemove_relative", "--", "-400", "0"), NULL).status, 0);
    AWAIT(!spot_in(&table.desktop, solid_jewel).x);
    desktop_hold("w", true);
    AWAIT(ada_at(table.ben, "x") < 19);
    desktop_hold("w", false);
    get_up(&table);
}

static bool has_colour(const char *path, SDL_Color color) {
    SDL_Surface *saved = IMG_Load(path), *frame = SDL_ConvertSurfaceFormat(saved, SDL_PIXELFORMAT_RGBA32, 0);
    assert_non_null(frame);
    bool has = false;
    for (int i = 0; i < frame->w * frame->h && !has; i++)
        has = memcmp((SDL_Color *)frame->pixels + i, &color, sizeof color) == 0;
    SDL_FreeSurface(frame);
    SDL_FreeSurface(saved);
    return has;
}

static void a_screenshot_needs_no_display_and_falls_back_on_2d_without_opengl(void **state) {
    (void)state;
    const char *map = write_map(), *path = scratch_path(scratch_folder(), "frame.png");
    for (int has_opengl = 0; has_opengl < 2; has_opengl++) {
        Finished finished =
            process_run(ARGS("env", "-u", "DISPLAY",
                             has_opengl ? "SDL_VIDEODRIVER=" : "SDL_VIDEODRIVER=dummy", TUSK_CLIENT, "--map",
                             map, "--data", scratch_folder(), "--view", "2.5d", "--screenshot", path),
                        NULL);
        assert_int_equal(finished.status, 0);
        assert_int_equal(strstr(finished.errors, "need OpenGL") == NULL, has_opengl);
        assert_true(has_colour(path, has_opengl ? solid_jewel : flat_jewel));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_leads_to_the_orbit_where_a_downloaded_model_is_taken),
        cmocka_unit_test(in_first_person_the_mouse_turns_the_walk_and_reach_is_longer),
        cmocka_unit_test(a_screenshot_needs_no_display_and_falls_back_on_2d_without_opengl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
