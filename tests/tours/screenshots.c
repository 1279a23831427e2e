/* Makes the pictures in the docs: each scene is played in the real window, on a private X server. Its one
 * argument is the folder for them. TUSK_TEST narrows the scenes to a pattern of names. */
#include "client/ui/theme.h"
#include "server/cluster/plan.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/fleet.h"

#include <SDL_image.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { PIXELS_PER_METRE = 48, SETTLE_MS = 1200, SOLID_LOADING_MS = 15000, CAST_MAX = 6 };

static const SDL_Rect whole_screen = {0, 0, DESKTOP_WIDTH, DESKTOP_HEIGHT}, inventory = {1000, 0, 280, 240},
                      under_inventory = {1000, 250, 280, 200}, pets_panel = {12, 44, 264, 60},
                      browser_buttons = {545, 560, 300, 50}, minimap = {1100, 530, 160, 110};
static const SDL_Rect map_footer = {500, 675, 280, 16}, bubble = {350, 380, 200, 70};
static const SDL_Color unpainted = {0, 0, 0, 255};
static const SDL_Point nowhere = {DESKTOP_WIDTH - 1, DESKTOP_HEIGHT - 1};

static const char *folder;
static Desktop desktop;
static Server server;
static Process *window, *cast[CAST_MAX];
static size_t cast_count;

static int64_t window_cpu_ms(void) {
    clockid_t clock;
    struct timespec used;
    assert_true(clock_getcpuclockid(window->pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* Longer on a busy machine, so that the window has had its share of it. */
static void pause_ms(int ms) {
    int64_t worked_ms = window_cpu_ms() + ms / 3;
    usleep((useconds_t)ms * 1000);
    AWAIT(window_cpu_ms() >= worked_ms);
}

static bool shows(SDL_Rect rect, SDL_Color color) {
    return desktop_count(&desktop, rect, color) > 1000;
}

static const char *path_of(const char *name) {
    return scratch_path(folder, name);
}

static void shrink(const char *name) {
    assert_int_equal(
        process_run(ARGS("pngquant", "--force", "--strip", "--nofs", "--ext", ".png", path_of(name)), NULL)
            .status,
        0);
}

static void save(const char *name) {
    SDL_Surface *live = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)desktop.pixels, DESKTOP_WIDTH, DESKTOP_HEIGHT, 32, DESKTOP_WIDTH * 4, SDL_PIXELFORMAT_RGB888);
    SDL_Surface *still = SDL_ConvertSurfaceFormat(live, SDL_PIXELFORMAT_RGB24, 0);
    assert_int_equal(IMG_SavePNG(still, path_of(name)), 0);
    SDL_FreeSurface(still);
    SDL_FreeSurface(live);
    shrink(name);
}

static void settle_and_save(const char *name) {
    pause_ms(SETTLE_MS);
    save(name);
}

static void open_window(const char *const *argv, const char *settings) {
    const char *config = scratch_folder();
    scratch_write(config, "tusk/settings.conf", settings);
    setenv("XDG_CONFIG_HOME", config, 1);
    window = process_start(argv);
    desktop_move_pointer(nowhere);
}

static void join_as_nora(const Server *edge, const char *hour, const char *settings) {
    open_window(ARGS(TUSK_CLIENT, "--connect", edge->address, "--name", "Nora", "--hour", hour), settings);
    AWAIT(shows(inventory, COLOR_PARCHMENT_DARK) && shows(pets_panel, COLOR_PARCHMENT));
    pause_ms(SETTLE_MS);
}

static void close_window(void) {
    if (window) process_finish(window, SIGTERM);
    window = NULL;
    AWAIT(!shows(whole_screen, COLOR_PARCHMENT));
}

static int strike_the_set(void **state) {
    (void)state;
    close_window();
    while (cast_count) bot_stop(cast[--cast_count]);
    if (server.process) server_stop(&server);
    server = (Server){0};
    return 0;
}

static Process *enter(const char *name) {
    return cast[cast_count++] = bot_start(&server, name);
}

static void stow_from_chest(Process *bot, const char *item) {
    bot_can(bot, "get", item);
    bot_do(bot, "put %s", json_text(bot_self(bot), "id"));
}

static void adopt(Process *bot, const char *species) {
    AWAIT(strcmp(answer_code(bot_ask(bot, "act adopt %s", species)), "ok") == 0);
}

static void start_screen(void **state) {
    (void)state;
    open_window(ARGS(TUSK_CLIENT), "");
    AWAIT(shows(whole_screen, COLOR_LEAF));
    settle_and_save("start.png");
}

static void gather_in_the_square(void) {
    static const struct {
        const char *name, *spot;
    } villagers[] = {{"Cleo", "57.3 48.6"}, {"Robin", "49.4 49.8"}, {"Noor", "55.4 50.6"}, {"Ivy", "59 50"}};
    server = server_start(NULL, scratch_folder());
    for (size_t i = 0; i < COUNT_OF(villagers); i++)
        bot_do(enter(villagers[i].name), "go %s", villagers[i].spot);
    adopt(cast[2], "fox");
    Process *nora = bot_start(&server, "Nora");
    bot_do(nora, "go 53.5 46.2");
    bot_can(nora, "open", "Village chest");
    stow_from_chest(nora, "Lantern");
    bot_stop(nora);
}

static void next_view(const char *name) {
    desktop_press("F5");
    pause_ms(SOLID_LOADING_MS);
    save(name);
}

static void village(void **state) {
    (void)state;
    gather_in_the_square();
    join_as_nora(&server, "11", "game.hints = no\n");
    desktop_click((SDL_Point){602, 288});
    AWAIT(shows(under_inventory, COLOR_PARCHMENT_DARK));
    desktop_move_pointer(nowhere);
    bot_do(cast[0], "say Fresh from the market!");
    bot_do(cast[1], "say Has anyone been down to the cellar?");
    bot_do(cast[3], "say /whisper Nora There is a key in the mill.");
    AWAIT(shows(bubble, COLOR_PAPER));
    settle_and_save("village.png");
    desktop_press("Escape");
    desktop_press("m");
    AWAIT(shows(map_footer, COLOR_PARCHMENT) && !shows(whole_screen, unpainted));
    settle_and_save("world-map.png");
    desktop_press("m");
    next_view("orbit.png");
    close_window();

    join_as_nora(&server, "23", "game.hints_done = walk take put\n");
    settle_and_save("night.png");
    close_window();

    Process *nora = bot_start(&server, "Nora");
    bot_do(nora, "go 54.5 53");
    bot_stop(nora);
    open_window(ARGS(TUSK_CLIENT, "--connect", server.address, "--name", "Nora", "--hour", "11", "--view",
                     "first-person"),
                "game.hints = no\n");
    AWAIT(shows(inventory, COLOR_PARCHMENT_DARK));
    pause_ms(SOLID_LOADING_MS);
    save("first-person.png");
}

/* Orbius is the third in the browser. It begins by itself once the computer players are ready. */
static void games(void **state) {
    (void)state;
    open_window(ARGS(TUSK_CLIENT, "--offline", "--name", "Nora", "--hour", "11", "--data", scratch_folder()),
                "game.hints = no\n");
    AWAIT(shows(pets_panel, COLOR_PARCHMENT));
    desktop_press("g");
    AWAIT(shows(browser_buttons, COLOR_LEAF));
    desktop_click((SDL_Point){400, 290});
    settle_and_save("browser.png");
    desktop_click((SDL_Point){700, 584});
    desktop_move_pointer(nowhere);
    AWAIT(desktop_count(&desktop, minimap, (SDL_Color){0xd9, 0x45, 0x3d, 255}) > 200);
    pause_ms(3 * SETTLE_MS);
    save("games.png");
}

static void pets(void **state) {
    (void)state;
    server = server_start(NULL, scratch_folder());
    Process *nora = bot_start(&server, "Nora"), *robin = enter("Robin");
    adopt(nora, "fox");
    adopt(robin, "goat");
    bot_do(robin, "act friend_ask Nora");
    AWAIT(strcmp(answer_code(bot_ask(nora, "act friend_accept %s", json_text(bot_self(robin), "id"))),
                 "ok") == 0);
    char id[32];
    SDL_strlcpy(id, json_text(bot_self(nora), "id"), sizeof id);
    bot_do(nora, "act home_visit");
    AWAIT(strstr(json_text(bot_self(nora), "place_name"), "home"));
    bot_ask(nora, "go 14 7");
    bot_stop(nora);
    join_as_nora(&server, "11", "game.hints = no\n");
    bot_do(robin, "act home_visit %s", id);
    pause_ms(5 * SETTLE_MS);
    SDL_Point circle[17];
    for (size_t i = 0; i < COUNT_OF(circle); i++)
        circle[i] = (SDL_Point){850 + (int)(70 * sin((double)i * M_PI / 8)),
                                400 - (int)(70 * cos((double)i * M_PI / 8))};
    desktop_draw(circle, COUNT_OF(circle));
    pause_ms(SETTLE_MS / 4);
    save("pets.png");
}

/* One that the scout sees near the middle of Nora's screen, if there is any. */
static bool examines_an_animal(Process *scout, double x, double y) {
    const cJSON *object;
    cJSON_ArrayForEach(object, json_at(bot_ask(scout, "look"), "objects")) {
        if (!cJSON_GetObjectItem(object, "wild")) continue;
        double dx = json_number(object, "x") - x, dy = json_number(object, "y") - y;
        if (fabs(dx) > 7 || fabs(dy) > 5) continue;
        desktop_right_click((SDL_Point){DESKTOP_WIDTH / 2 + (int)(dx * PIXELS_PER_METRE),
                                        DESKTOP_HEIGHT / 2 + (int)(dy * PIXELS_PER_METRE) - 14});
        pause_ms(SETTLE_MS / 2);
        assert_int_equal(
            process_run(ARGS("xdotool", "mousemove_relative", "60", "4", "click", "1"), NULL).status, 0);
        pause_ms(SETTLE_MS / 2);
        break;
    }
    return shows(minimap, COLOR_PARCHMENT);
}

static void wildlife(void **state) {
    (void)state;
    server = server_start(NULL, scratch_folder());
    Process *nora = bot_start(&server, "Nora"), *scout = enter("Robin");
    bot_send(scout, "go 24 49");
    bot_do(nora, "go 26 48.5");
    bot_answer(scout);
    bot_stop(nora);
    join_as_nora(&server, "11", "game.hints = no\n");
    AWAIT(examines_an_animal(scout, json_number(bot_find(scout, "Nora"), "x"),
                             json_number(bot_find(scout, "Nora"), "y")));
    desktop_move_pointer(nowhere);
    settle_and_save("wildlife.png");
}

static void nodes(void **state) {
    Fleet *fleet = *state;
    const char *path = TUSK_SOURCE_DIR "/maps/village.tmx";
    Atlas *atlas = atlas_load(files_on_disk(path), &(Error){0});
    assert_non_null(atlas);
    CellKeys cells = plan_cells_of(atlas);
    fleet_use_map(fleet, path, 1);
    fleet->cell_count = (int)cells.count;
    array_free(&cells);
    atlas_destroy(atlas);
    fleet_start(fleet, FLEET_MAX_NODES);
    join_as_nora(&fleet->nodes[0].server, "11", "game.hints = no\ngame.zoom = 0.75\n");
    desktop_press("F3");
    pause_ms(2 * SETTLE_MS);
    save("nodes.png");
    close_window();
}

static void sample_maps(void **state) {
    (void)state;
    static const char *const names[] = {"isometric", "staggered", "hexagonal"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *map = memory_format("%s/maps/samples/%s.tmx", TUSK_SOURCE_DIR, names[i]),
             *name = memory_format("map-%s.png", names[i]);
        open_window(ARGS(TUSK_CLIENT, "--offline", "--map", map, "--data", scratch_folder(), "--subgames",
                         scratch_folder()),
                    "game.hints = no\n");
        AWAIT(shows(inventory, COLOR_PARCHMENT_DARK));
        desktop_press("i");
        settle_and_save(name);
        close_window();
        free(map);
        free(name);
    }
}

#define SCENE(scene) cmocka_unit_test_teardown(scene, strike_the_set)

int main(int argc, char **argv) {
    if (argc != 2 || !desktop_is_available()) {
        fputs("usage: screenshots FOLDER, with Xvfb, xdotool, pngquant and PostgreSQL installed\n", stderr);
        return 2;
    }
    folder = argv[1];
    unsetenv("TUSK_PASSWORD");
    desktop = desktop_start();
    const struct CMUnitTest scenes[] = {SCENE(start_screen), SCENE(village),  SCENE(games),
                                        SCENE(pets),         SCENE(wildlife), SCENE(sample_maps),
                                        WITH_FLEET(nodes)};
    int status = fleet_run_tests(scenes);
    desktop_stop(&desktop);
    return status;
}
