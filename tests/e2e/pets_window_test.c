/* Ada uses the real window, and Ben's bot watches: first with a shipped pet, then with a small game that
 * tells exactly what it was sent. */
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <signal.h>
#include <stdio.h>

enum { MOST_POINTS = 32, STROKE_SIZE = 180, TRICK_MS = 2500 };

static const Thing things[] = {{"Start", "spawn", 30, 30}};

static const char declaration[] =
    "<subgame title='Kennel' instances='always'><about>A dog that looks like a cushion.</about><chart "
    "src='dog.scxml'/>"
    "<action name='name' label='Name'/><action name='pat' label='Pat' target='thing' type='cushion'/>"
    "<action name='trick' label='Trick'><gesture name='up' label='Up' key='1' path='0,9 0,0'/>"
    "<gesture name='tick' label='Tick' key='2' path='0,0 5,9 10,0'/></action></subgame>";
static const char chart[] = "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0' datamodel='lua'>"
                            "<state id='dozing'/></scxml>";
static const char script[] =
    "return {\n"
    "  start = function(game) game:figure('cushion', {x = game.origin.x + 3, y = game.origin.y}) end,\n"
    "  actions = {\n"
    "    name = function(game, _, text) game.status = 'named ' .. text end,\n"
    "    pat = function(game) game.status = 'patted' end,\n"
    "    trick = function(game, _, how) game.status = game.status .. '/' .. how end,\n"
    "  },\n"
    "  view = function(_, _, ui) ui:field('Name', 'name', 'Rex') end,\n"
    "}\n";

static const SDL_Rect legend = {918, 620, 168, 56}, inspector = {790, 400, 200, 80},
                      name_field = {27, 70, 190, 29};
static const SDL_Point dog = {784, 360};

static Desktop desktop;
static Server server;
static Process *window, *ben;

static void open_window(void) {
    desktop = desktop_start();
    window = process_start(ARGS(TUSK_AT_NOON, "--connect", server.address, "--name", "Ada"));
    AWAIT(desktop_count(&desktop, legend, COLOR_PARCHMENT) > 1000);
}

static int close_all(void **state) {
    (void)state;
    Finished finished = process_finish(window, SIGTERM);
    desktop_stop(&desktop);
    bot_stop(ben);
    server_stop(&server);
    assert_string_equal(finished.errors, "");
    return finished.status;
}

/* The element of the list that has that text under that key, or NULL. */
static const cJSON *entry_with(const cJSON *list, const char *key, const char *text) {
    for (const cJSON *entry = list->child; entry; entry = entry->next) {
        const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(entry, key));
        if (value && strcmp(value, text) == 0) return entry;
    }
    return NULL;
}

/* As the game declares it, but large, leaning and a little out of true. Returns how many points it has. */
static size_t plan_stroke(Process *owner, const char *trick, SDL_Point *points) {
    const cJSON *pets = entry_with(json_at(bot_ask(owner, "game view"), "instances"), "game", "pets");
    const cJSON *path = json_at(entry_with(json_at(pets, "gestures"), "name", trick), "path");
    double span = 0, first_x = path->child->child->valuedouble,
           first_y = path->child->child->next->valuedouble;
    for (const cJSON *at = path->child; at; at = at->next)
        span = fmax(span, hypot(at->child->valuedouble - first_x, at->child->next->valuedouble - first_y));
    size_t count = 0;
    for (const cJSON *at = path->child; at; at = at->next, count++) {
        int x = (int)((at->child->valuedouble - first_x) * STROKE_SIZE / span),
            y = (int)((at->child->next->valuedouble - first_y) * STROKE_SIZE / span);
        points[count] = (SDL_Point){640 + x + y / 10, 360 + y + (count % 2 ? 3 : -3)};
    }
    return count;
}

static bool pet_is_seen_to(const char *trick) {
    for (int64_t until_ms = clock_now_ms() + TRICK_MS; clock_now_ms() < until_ms; usleep(50 * 1000))
        if (entry_with(json_at(bot_ask(ben, "look"), "objects"), "pose", trick)) return true;
    return false;
}

/* A young pet may stumble, so this may take several goes. */
static bool shows_trick(const SDL_Point *points, size_t count, const char *trick) {
    desktop_draw(points, count);
    return pet_is_seen_to(trick);
}

static void a_pet_performs_the_trick_that_is_drawn(void **state) {
    (void)state;
    server = server_start(NULL, scratch_folder());
    ben = bot_start(&server, "Ben");
    Process *ada = bot_start(&server, "Ada");
    AWAIT(strcmp(answer_code(bot_ask(ada, "act adopt")), "ok") == 0);
    SDL_Point spin[MOST_POINTS], bow[MOST_POINTS];
    size_t spin_count = plan_stroke(ada, "spin", spin), bow_count = plan_stroke(ada, "bow", bow);
    bot_stop(ada);

    open_window();
    AWAIT(shows_trick(spin, spin_count, "spin"));
    AWAIT(shows_trick(bow, bow_count, "bow"));
}

static const char *status(void) {
    return json_text(entry_with(json_at(bot_ask(ben, "game list"), "instances"), "game", "kennel"), "status");
}

static int open_kennel(void **state) {
    (void)state;
    const char *subgames = scratch_folder(), *draft = scratch_folder();
    scratch_write(draft, "subgame.xml", declaration);
    scratch_write(draft, "main.lua", script);
    scratch_write(draft, "dog.scxml", chart);
    assert_int_equal(rename(draft, scratch_path(subgames, "kennel")), 0);
    server = server_start_with(ARGS("--map", plan_write(PLAN(60, things), scratch_folder(), "world.tmx"),
                                    "--data", scratch_folder(), "--subgames", subgames, "--fast-passwords"));
    ben = bot_start(&server, "Ben");
    open_window();
    return 0;
}

/* The letters and the digit would walk and do a trick, if the field did not have the keyboard. */
static void name_the_dog(void) {
    desktop_click((SDL_Point){name_field.x + 100, name_field.y + 14});
    AWAIT(desktop_count(&desktop, name_field, COLOR_LEAF) > 200);
    desktop_type(" was 1");
    desktop_press("Return");
    AWAIT(strcmp(status(), "named Rex was 1") == 0);
    assert_true(json_number(bot_find(ben, "Ada"), "x") == 30 && json_number(bot_find(ben, "Ada"), "y") == 30);
}

static void do_tricks_by_key_and_by_hand(void) {
    desktop_type("22");
    desktop_draw((SDL_Point[]){{500, 200}, {500, 400}}, 2); /* Backwards, so it is none. */
    desktop_draw((SDL_Point[]){{500, 400}, {500, 200}}, 2);
    AWAIT(strcmp(status(), "named Rex was 1/tick 70/tick 70/up 100") == 0);
}

/* The menu's first entry comes up beside the pointer, and each is 26 pixels high. */
static void choose_from_the_dogs_menu(int entry) {
    desktop_right_click(dog);
    SDL_Point at = {dog.x + 60, dog.y + 4 + 26 * entry};
    desktop_move_pointer(at);
    AWAIT(desktop_count(&desktop, (SDL_Rect){dog.x, at.y - 12, 200, 24}, COLOR_LEAF) > 1000);
    desktop_click(at);
}

static bool inspector_is_open(void) {
    return desktop_count(&desktop, inspector, COLOR_PARCHMENT) > 5000;
}

static void inspect_the_game_and_then_the_dog(void) {
    desktop_press("F4");
    AWAIT(inspector_is_open() && desktop_count(&desktop, (SDL_Rect){790, 430, 200, 60}, COLOR_LEAF) > 30);
    desktop_press("Escape");
    AWAIT(!inspector_is_open());
    choose_from_the_dogs_menu(1);
    AWAIT(inspector_is_open());
    desktop_press("Escape");
    AWAIT(!inspector_is_open());
}

static void fields_keys_strokes_and_menus_reach_the_game(void **state) {
    (void)state;
    name_the_dog();
    do_tricks_by_key_and_by_hand();
    inspect_the_game_and_then_the_dog();
    choose_from_the_dogs_menu(0);
    AWAIT(strcmp(status(), "patted") == 0);
}

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(fields_keys_strokes_and_menus_reach_the_game, open_kennel, close_all),
        cmocka_unit_test_teardown(a_pet_performs_the_trick_that_is_drawn, close_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
