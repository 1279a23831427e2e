/* Isometric, staggered and hexagonal maps, played by a bot and in the real window. */
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <signal.h>

static const char first_sample[] = TUSK_SOURCE_DIR "/maps/samples/isometric.tmx";

/* Nothing else in the game has these. */
static const SDL_Color gem = {255, 0, 255, 255}, wall = {0, 255, 255, 255};
static const SDL_Rect whole_screen = {0, 0, DESKTOP_WIDTH, DESKTOP_HEIGHT};

static void walk_to(Process *bot, const char *name) {
    const cJSON *object = bot_find(bot, name);
    assert_non_null(object);
    bot_do(bot, "go %f %f", json_number(object, "x"), json_number(object, "y"));
}

static void fetch(Process *bot, const char *name) {
    walk_to(bot, name);
    bot_can(bot, "take", name);
    bot_do(bot, "put %s", json_text(bot_self(bot), "id"));
}

static void a_bot_tours_the_sample_maps(void **state) {
    (void)state;
    const char *data = scratch_folder();
    const char *config =
        scratch_write(scratch_folder(), "tusk.conf", "[world]\nwalking_speed = 20\nview_radius = 40\n");
    Server server = server_start_with(
        ARGS("--map", first_sample, "--data", data, "--config", config, "--fast-passwords"));
    Process *ada = bot_start(&server, "Ada");
    assert_stands_at(ada, 10.5, 10.5);
    bot_is_refused(ada, "unreachable", "go 2.5 2.5");
    fetch(ada, "Rose");
    walk_to(ada, "To the staggered map");
    fetch(ada, "Apple");
    walk_to(ada, "To the hexagonal map");
    fetch(ada, "Sunflower");
    assert_int_equal(cJSON_GetArraySize(json_at(bot_self(ada), "inventory")), 3);
    bot_stop(ada);
    server_stop(&server);
    audit_of(data);
}

static void write_picture(const char *folder, const char *name, int width, int height, SDL_Color color) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(picture, NULL, SDL_MapRGB(picture->format, color.r, color.g, color.b));
    assert_int_equal(SDL_SaveBMP(picture, scratch_path(folder, name)), 0);
    SDL_FreeSurface(picture);
}

/* The gem lies far down the screen from the start, and the wall just in front of it hides its lower part. */
static const char *write_isometric_map(void) {
    const char *folder = scratch_folder();
    write_picture(folder, "gem.bmp", 20, 40, gem);
    write_picture(folder, "wall.bmp", 64, 56, wall);
    return scratch_write(
        folder, "map.tmx",
        "<map orientation='isometric' width='10' height='10' tilewidth='64' tileheight='32'>"
        "<tileset><tile id='0'><image source='gem.bmp'/></tile><tile id='1'><image source='wall.bmp'/>"
        "<properties>" PROPERTY("collides", "true")
            PROPERTY("standing", "true") "</properties></tile></tileset>"
                                         "<layer x='8' y='7' width='1' height='1'><data "
                                         "encoding='csv'>2</data></layer><objectgroup>"
                                         "<object type='spawn' x='144' y='112'/><object name='Gem' "
                                         "type='item' gid='1' x='256' y='224'/>"
                                         "</objectgroup></map>");
}

static SDL_Point top_of_gem(const Desktop *desktop) {
    for (SDL_Point at = {0, 0}; at.y < DESKTOP_HEIGHT; at.y += 4) {
        for (at.x = 0; at.x < DESKTOP_WIDTH; at.x += 4)
            if (desktop_pixel_is(desktop, at, gem)) return (SDL_Point){at.x + 8, at.y + 8};
    }
    return (SDL_Point){0, 0};
}

static double ada_at(Process *ben, const char *axis) {
    return json_number(bot_find(ben, "Ada"), axis);
}

static void keys_and_clicks_follow_the_screen_on_an_isometric_map(void **state) {
    (void)state;
    if (!desktop_is_available()) skip();
    Server server = server_start(write_isometric_map(), scratch_folder());
    Process *ben = bot_start(&server, "Ben");
    Desktop desktop = desktop_start();
    Process *window = process_start(ARGS(TUSK_AT_NOON, "--connect", server.address, "--name", "Ada"));
    AWAIT(desktop_count(&desktop, whole_screen, wall) == 64 * 56 && bot_find(ben, "Ada"));
    assert_int_equal(desktop_count(&desktop, whole_screen, gem), 20 * 16);

    desktop_click(top_of_gem(&desktop));
    AWAIT(strcmp(holder_seen(ben, "Gem"), "Ada") == 0);

    double x = ada_at(ben, "x"), y = ada_at(ben, "y");
    desktop_hold("Up", true);
    AWAIT(ada_at(ben, "x") < x - 0.5 && ada_at(ben, "y") < y - 0.5);
    desktop_hold("Up", false);

    assert_int_equal(process_finish(window, SIGTERM).status, 0);
    desktop_stop(&desktop);
    bot_stop(ben);
    server_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_tours_the_sample_maps),
        cmocka_unit_test(keys_and_clicks_follow_the_screen_on_an_isometric_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
