/* The real window in the shipped village, driven by mouse and keys. A bot, Ben, watches from the server's
 * side. */
#include "client/render/camera.h"
#include "client/ui/theme.h"
#include "common/base/clock.h"
#include "common/base/disk.h"
#include "common/map/atlas.h"
#include "common/map/tiled.h"
#include "tests/e2e/desktop.h"
#include "tests/support/bot.h"
#include "tests/support/test.h"

#include <SDL_image.h>
#include <signal.h>

#define AWAIT(condition)                                                                                     \
    for (int64_t deadline_ms = clock_now_ms() + 60000; !(condition); SDL_Delay(50))                          \
        if (clock_now_ms() > deadline_ms) fail_msg("it never came true that %s", #condition)

/* Parts of the screen. */
static const SDL_Rect whole_screen = {0, 0, DESKTOP_WIDTH, DESKTOP_HEIGHT},
                      inventory_corner = {1000, 0, 280, 240}, below_inventory = {1000, 250, 280, 240},
                      chat_corner = {0, 630, 440, 50}, lower_middle = {440, 470, 400, 160};

typedef struct {
    Desktop desktop;
    Atlas *atlas;
    Server server;
    Process *ben, *window;
    const char *player;
} Stage;

static int open_stage(void **state) {
    Stage *stage = *state = memory_alloc(1, sizeof *stage);
    char *village = disk_shipped_path("maps/village.tmx");
    Error error;
    stage->atlas = atlas_load(files_on_disk(village), &error);
    free(village);
    if (!stage->atlas) fail_msg("%s", error.text);
    unsetenv("TUSK_PASSWORD");
    stage->desktop = desktop_start();
    stage->server = server_start(NULL, scratch_folder());
    stage->ben = bot_start(&stage->server, "Ben");
    return 0;
}

static int close_stage(void **state) {
    Stage *stage = *state;
    if (stage->window) process_finish(stage->window, SIGKILL);
    bot_stop(stage->ben);
    if (stage->server.process) server_stop(&stage->server);
    desktop_stop(&stage->desktop);
    atlas_destroy(stage->atlas);
    free(stage);
    return 0;
}

static const MapObject *on_map(const Stage *stage, const char *name) {
    const Place *village = atlas_place(stage->atlas, 0);
    size_t index = 0;
    while (strcmp(village->objects[index].name, name) != 0) assert_true(++index < village->object_count);
    return &village->objects[index];
}

static Point player_position(const Stage *stage) {
    const cJSON *player = bot_find(stage->ben, stage->player);
    assert_non_null(player);
    return (Point){metres_to_cm(json_number(player, "x")), metres_to_cm(json_number(player, "y"))};
}

/* Right once the player stands still. */
static SDL_Point on_screen(const Stage *stage, Point point) {
    const Place *village = atlas_place(stage->atlas, 0);
    Camera camera = camera_for_tiles(village->map->tile_width, DESKTOP_WIDTH, DESKTOP_HEIGHT);
    camera_follow(&camera, player_position(stage), collision_bounds(village->collision));
    return camera_to_screen(&camera, point);
}

static SDL_Surface *load_image(const Stage *stage, const char *name) {
    const File *file = files_read(atlas_files(stage->atlas), name, &(Error){0});
    assert_non_null(file);
    SDL_Surface *as_saved = IMG_Load_RW(SDL_RWFromConstMem(file->contents.data, (int)file->contents.size), 1);
    SDL_Surface *image = SDL_ConvertSurfaceFormat(as_saved, SDL_PIXELFORMAT_RGBA32, 0);
    SDL_FreeSurface(as_saved);
    assert_non_null(image);
    return image;
}

/* Of the solid pixels in a map object's picture, those that the screen shows with its corner at `corner`. */
static int percent_shown_at(const Stage *stage, const MapObject *object, SDL_Point corner) {
    const TiledTile *tile = &object->tiled->tile;
    SDL_Surface *image = load_image(stage, tile->image->name);
    int solid = 0, shown = 0;
    for (int y = 0; y < tile->source.height; y++) {
        const SDL_Color *row =
            (SDL_Color *)image->pixels + (ptrdiff_t)(tile->source.y + y) * image->w + tile->source.x;
        for (int x = 0; x < tile->source.width; x++) {
            if (row[x].a != 255) continue;
            solid++;
            shown += desktop_pixel_is(&stage->desktop, (SDL_Point){corner.x + x, corner.y + y}, row[x]);
        }
    }
    SDL_FreeSurface(image);
    return solid ? 100 * shown / solid : 0;
}

/* Where the map put it. Centimetres and pixels round differently, so it may be a pixel off. */
static int percent_shown(const Stage *stage, const char *name) {
    const MapObject *object = on_map(stage, name);
    SDL_Point corner = on_screen(stage, object->area.min);
    int best = 0;
    for (int i = 0; i < 9; i++) {
        int percent =
            percent_shown_at(stage, object, (SDL_Point){corner.x + i % 3 - 1, corner.y + i / 3 - 1});
        best = SDL_max(best, percent);
    }
    return best;
}

static bool roof_is_on(const Stage *stage) {
    return percent_shown(stage, "Rose cottage") > 30 && percent_shown(stage, "Cottage trashcan") < 5;
}

static bool roof_is_lifted(const Stage *stage) {
    return percent_shown(stage, "Rose cottage") < 5 && percent_shown(stage, "Cottage trashcan") > 50;
}

static bool shows(const Stage *stage, SDL_Rect rect, SDL_Color color) {
    return desktop_count(&stage->desktop, rect, color) > 2000;
}

static void await_world(Stage *stage, const char *player) {
    stage->player = player;
    AWAIT(shows(stage, inventory_corner, COLOR_PARCHMENT_DARK) && bot_find(stage->ben, player));
    AWAIT(roof_is_on(stage));
}

static void join_as(Stage *stage, const char *player) {
    stage->window = process_start(ARGS(TUSK_AT_NOON, "--connect", stage->server.address, "--name", player));
    await_world(stage, player);
}

static void close_window(Stage *stage) {
    Process *window = stage->window;
    stage->window = NULL;
    Finished finished = process_finish(window, SIGTERM);
    assert_string_equal(finished.errors, "");
    assert_int_equal(finished.status, 0);
}

static bool is_held_by(const Stage *stage, const char *item, const char *holder) {
    const cJSON *known = bot_find(stage->ben, item);
    const char *id = known ? json_text(known, "holder") : NULL;
    return id && strcmp(id, bot_id_of(stage->ben, holder)) == 0;
}

static void a_flower_taken_inside_a_house_and_put_in_the_trashcan_is_seen_by_a_second_client(void **state) {
    Stage *stage = *state;
    const MapObject *daisy = on_map(stage, "Daisy"), *trashcan = on_map(stage, "Cottage trashcan");
    Point indoors = {(daisy->position.x + trashcan->position.x) / 2, daisy->position.y - CM_PER_TILE};
    join_as(stage, "Ada");

    desktop_click(on_screen(stage, indoors));
    AWAIT(point_within(player_position(stage), indoors, 5));
    AWAIT(roof_is_lifted(stage) && percent_shown(stage, "Daisy") > 90);

    desktop_click(on_screen(stage, daisy->position));
    AWAIT(is_held_by(stage, "Daisy", "Ada"));
    desktop_move_pointer((SDL_Point){200, 500});
    AWAIT(percent_shown_at(stage, daisy, (SDL_Point){200 - 24, 500 - 24}) > 90);
    assert_true(percent_shown(stage, "Daisy") < 5);

    desktop_click(on_screen(stage, trashcan->position));
    AWAIT(!bot_find(stage->ben, "Daisy"));
    bot_do(stage->ben, "go %f %f", cm_to_metres(indoors.x), cm_to_metres(indoors.y));
    bot_do(stage->ben, "open %s", bot_id_of(stage->ben, "Cottage trashcan"));
    assert_true(is_held_by(stage, "Daisy", "Cottage trashcan"));

    close_window(stage);
    AWAIT(!bot_find(stage->ben, "Ada"));
}

static void a_container_window_opens_on_a_click_and_closes_on_walking_away(void **state) {
    Stage *stage = *state;
    join_as(stage, "Ada");
    desktop_click(on_screen(stage, on_map(stage, "Village chest")->position));
    AWAIT(shows(stage, below_inventory, COLOR_PARCHMENT_DARK));
    desktop_right_click((SDL_Point){DESKTOP_WIDTH / 2, DESKTOP_HEIGHT - 150});
    AWAIT(!shows(stage, below_inventory, COLOR_PARCHMENT_DARK));
    close_window(stage);
}

static void a_player_joins_from_the_start_screen_and_walks_by_keys(void **state) {
    Stage *stage = *state;
    stage->window = process_start(ARGS(TUSK_AT_NOON));
    AWAIT(shows(stage, whole_screen, COLOR_LEAF));
    desktop_press("Tab");
    AWAIT(shows(stage, lower_middle, COLOR_LEAF)); /* The join button lights up: the fields take text. */
    desktop_type(stage->server.address);
    desktop_type("\tCleo\tsecret");
    desktop_press("Return");
    await_world(stage, "Cleo");

    Point start = player_position(stage);
    desktop_hold("d", true);
    AWAIT(player_position(stage).x > start.x + 50);
    desktop_hold("d", false);
    close_window(stage);
    Finished with_no_password =
        process_run(ARGS(TUSK_BOT, "--connect", stage->server.address, "--name", "Cleo"), NULL);
    assert_int_equal(with_no_password.status, 1);
}

static void speech_shows_over_the_speaker_and_typing_it_works_no_keys(void **state) {
    Stage *stage = *state;
    join_as(stage, "Ada");
    Point start = player_position(stage);
    SDL_Rect overhead = {DESKTOP_WIDTH / 2 - 130, DESKTOP_HEIGHT / 2 - 160, 260, 70};
    assert_false(shows(stage, overhead, COLOR_PAPER));

    desktop_press("Return");
    AWAIT(shows(stage, chat_corner, COLOR_PAPER));
    desktop_type("we saw a vast and wide river today");
    desktop_press("Return");
    AWAIT(shows(stage, overhead, COLOR_PAPER));
    assert_true(point_equal(player_position(stage), start));
    assert_true(roof_is_on(stage));
    close_window(stage);
}

static void v_takes_the_roofs_off_and_puts_them_back(void **state) {
    Stage *stage = *state;
    join_as(stage, "Ada");
    desktop_press("v");
    AWAIT(roof_is_lifted(stage));
    desktop_press("v");
    AWAIT(roof_is_on(stage));
    close_window(stage);
}

static void a_refused_login_is_explained_on_the_start_screen(void **state) {
    Stage *stage = *state;
    stage->window = process_start(
        ARGS("env", "TUSK_PASSWORD=wrong", TUSK_CLIENT, "--connect", stage->server.address, "--name", "Ben"));
    AWAIT(shows(stage, whole_screen, COLOR_ALARM) && shows(stage, lower_middle, COLOR_LEAF));
    close_window(stage);
}

#define WITHOUT_DISPLAY(...)                                                                                 \
    ARGS("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER", __VA_ARGS__)

static void a_screenshot_needs_no_display(void **state) {
    (void)state;
    const char *path = scratch_path(scratch_folder(), "frame.png");
    assert_int_equal(
        process_run(WITHOUT_DISPLAY(TUSK_CLIENT, "--offline", "--screenshot", path), NULL).status, 0);
    SDL_Surface *frame = IMG_Load(path);
    assert_non_null(frame);
    assert_true(frame->w == DESKTOP_WIDTH && frame->h == DESKTOP_HEIGHT);
    SDL_FreeSurface(frame);
}

static void what_cannot_be_done_gives_one_message(void **state) {
    const Stage *stage = *state;
    const char *path = scratch_path(scratch_folder(), "frame.png"),
               *nowhere = scratch_path(path, "no/such.file");
    assert_fails_with_one_message(process_run(WITHOUT_DISPLAY(TUSK_CLIENT, "--offline"), NULL), "no display");
    assert_fails_with_one_message(process_run(ARGS(TUSK_CLIENT, "--offline", "--map", nowhere), NULL),
                                  "such.file");
    assert_fails_with_one_message(process_run(ARGS(TUSK_CLIENT, "--offline", "--screenshot", nowhere), NULL),
                                  "cannot save");
    assert_fails_with_one_message(
        process_run(ARGS("env", "TUSK_PASSWORD=wrong", TUSK_CLIENT, "--connect", stage->server.address,
                         "--name", "Ben", "--screenshot", path),
                    NULL),
        "password");
    assert_int_equal(process_run(ARGS(TUSK_CLIENT, "--visibility", "x-ray"), NULL).status, 2);
    assert_int_equal(process_run(ARGS(TUSK_CLIENT, "--connect", stage->server.address), NULL).status, 2);
}

#define stage_test(test) cmocka_unit_test_setup_teardown(test, open_stage, close_stage)

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        stage_test(a_flower_taken_inside_a_house_and_put_in_the_trashcan_is_seen_by_a_second_client),
        stage_test(a_container_window_opens_on_a_click_and_closes_on_walking_away),
        stage_test(a_player_joins_from_the_start_screen_and_walks_by_keys),
        stage_test(speech_shows_over_the_speaker_and_typing_it_works_no_keys),
        stage_test(v_takes_the_roofs_off_and_puts_them_back),
        stage_test(a_refused_login_is_explained_on_the_start_screen),
        cmocka_unit_test(a_screenshot_needs_no_display),
        stage_test(what_cannot_be_done_gives_one_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
