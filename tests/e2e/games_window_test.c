/* Ada, in the real window, plays a subgame that the server gains after she has connected. */
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <SDL_image.h>
#include <signal.h>
#include <stdio.h>

static const Thing things[] = {{"Start", "spawn", 30, 30}, {"Rose", "rose", 30, 33}};

static const char declaration[] =
    "<subgame title='Bells' icon='bell'><about>Ring the bell, and tell Ben.</about>"
    "<action name='ring' label='Ring' target='thing' type='bell'/>"
    "<action name='tell' label='Tell' target='player' key='t'/><action name='stop' label='Stop'/></subgame>";
static const char types[] = "<types><type name='bell' extends='item' label='Bell'>"
                            "<sprite image='bell.png' x='0' y='0' width='48' height='48'/></type></types>";
static const char script[] =
    "return {\n"
    "  start = function(game) game:spawn('bell', {x = game.origin.x + 6, y = game.origin.y}) end,\n"
    "  actions = {\n"
    "    ring = function(game) game.status = 'rung' end,\n"
    "    tell = function(game, _, other)\n"
    "      if other.name ~= 'Ben' then return 'Not for them.' end\n"
    "      game.status = 'told Ben'\n"
    "    end,\n"
    "    stop = function(game, player, why) if why == 'done' then game:finish('Ding.', player) end end,\n"
    "  },\n"
    "  view = function(game, _, ui) if game.status == 'told Ben' then ui:button('Stop', 'stop', 'done') end "
    "end,\n"
    "}\n";

static const SDL_Color first_paint = {255, 0, 255, 255}, second_paint = {0, 255, 255, 255};
static const SDL_Rect inventory = {1000, 0, 280, 240}, games_button = {1164, 680, 104, 28},
                      browser = {224, 100, 832, 520}, start_button = {560, 560, 470, 50},
                      panel = {12, 44, 264, 200}, toast = {440, 460, 400, 40}, field = {300, 250, 680, 220};

static Desktop desktop;
static Server server;
static Process *window, *ben;
static const char *subgames;

static bool shows(SDL_Rect rect, SDL_Color color) {
    return desktop_count(&desktop, rect, color) > 1000;
}

/* The middle of the first row of pixels that has a long run of the colour. */
static SDL_Point await_patch(SDL_Rect rect, SDL_Color color) {
    AWAIT(shows(rect, color));
    SDL_Rect run = {rect.x, rect.y, 40, 1};
    while (desktop_count(&desktop, run, color) < run.w) {
        if (++run.x < rect.x + rect.w) continue;
        run.x = rect.x;
        if (++run.y == rect.y + rect.h) run.y = rect.y; /* The frame was half drawn. */
    }
    return (SDL_Point){run.x + run.w / 2, run.y + 16};
}

static void paint_bell(const char *folder, SDL_Color color) {
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, 48, 48, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_FillRect(image, NULL, SDL_MapRGB(image->format, color.r, color.g, color.b));
    const char *draft = scratch_path(scratch_folder(), "bell.png");
    assert_int_equal(IMG_SavePNG(image, draft), 0);
    SDL_FreeSurface(image);
    assert_int_equal(rename(draft, scratch_path(folder, "bell.png")), 0);
}

/* Returns its folder. */
static const char *add_subgame(void) {
    const char *draft = scratch_folder(), *folder = scratch_path(subgames, "bells");
    scratch_write(draft, "subgame.xml", declaration);
    scratch_write(draft, "types.xml", types);
    scratch_write(draft, "main.lua", script);
    paint_bell(draft, first_paint);
    assert_int_equal(rename(draft, folder), 0);
    return folder;
}

static bool has_status(const char *status) {
    const cJSON *instance = json_at(bot_ask(ben, "game list"), "instances")->child;
    return instance && strcmp(json_text(instance, "status"), status) == 0;
}

static int open_stage(void **state) {
    (void)state;
    const char *map = plan_write(PLAN(60, things), scratch_folder(), "world.tmx");
    subgames = scratch_folder();
    server = server_start_with(
        ARGS("--map", map, "--data", scratch_folder(), "--subgames", subgames, "--fast-passwords"));
    ben = bot_start(&server, "Ben");
    bot_do(ben, "go 30 27");
    desktop = desktop_start();
    window = process_start(ARGS(TUSK_AT_NOON, "--connect", server.address, "--name", "Ada"));
    AWAIT(shows(inventory, COLOR_PARCHMENT_DARK));
    return 0;
}

static int close_stage(void **state) {
    (void)state;
    Finished finished = process_finish(window, SIGTERM);
    desktop_stop(&desktop);
    bot_stop(ben);
    server_stop(&server);
    assert_string_equal(finished.errors, "");
    return finished.status;
}

static void start_from_the_browser(void) {
    desktop_click((SDL_Point){games_button.x + 50, games_button.y + 14});
    AWAIT(shows(browser, first_paint));
    desktop_click(await_patch(start_button, COLOR_LEAF));
    AWAIT(!shows(field, COLOR_PARCHMENT));
}

/* The menu's first entry comes up beside the pointer. */
static void ring_from_the_menu(SDL_Point bell) {
    desktop_right_click(bell);
    SDL_Point entry = {bell.x + 60, bell.y + 4};
    desktop_move_pointer(entry);
    AWAIT(shows((SDL_Rect){bell.x, bell.y - 12, 200, 32}, COLOR_LEAF));
    desktop_click(entry);
    AWAIT(has_status("rung"));
}

static void tell_ben_as_he_walks_past_a_bystander(void) {
    Process *cleo = bot_start(&server, "Cleo");
    bot_do(cleo, "go 35 30");
    desktop_press("t");
    AWAIT(shows(toast, COLOR_ALARM));
    bot_send(ben, "go 28 34");
    desktop_press("t");
    bot_answer(ben);
    AWAIT(has_status("told Ben"));
    bot_stop(cleo);
}

static void a_game_added_later_is_started_played_repainted_and_won(void **state) {
    (void)state;
    const char *folder = add_subgame();
    start_from_the_browser();
    ring_from_the_menu(await_patch(field, first_paint));
    assert_true(json_number(bot_find(ben, "Ada"), "x") > 33);

    paint_bell(folder, second_paint);
    AWAIT(shows(field, second_paint) && !shows(field, first_paint));

    tell_ben_as_he_walks_past_a_bystander();
    desktop_click(await_patch(panel, COLOR_LEAF));
    AWAIT(shows(field, COLOR_GOLD) && !shows(panel, COLOR_PARCHMENT));
    desktop_press("Escape");
    AWAIT(!shows(field, COLOR_GOLD));
}

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_added_later_is_started_played_repainted_and_won, open_stage,
                                        close_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
