/* Ada, in the real window, gathers, plants, examines and hunts, while Ben watches. */
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/paddock.h"

#include <signal.h>

enum { PIXELS_PER_METRE = 48, FLANK_HEIGHT = 16, MENU_ROW = 26 };

static const SDL_Rect wildlife_button = {1036, 680, 120, 28}, hunt_button = {750, 624, 220, 32},
                      genes = {982, 340, 270, 310}, warning = {130, 110, 1020, 36};

static Desktop desktop;
static Server server;
static Process *window, *ben;
static const char *data;

static bool shows(SDL_Rect rect, SDL_Color color) {
    return desktop_count(&desktop, rect, color) > 1000;
}

static SDL_Point middle_of(SDL_Rect rect) {
    return (SDL_Point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

/* The whole paddock is in the middle of the screen. */
static SDL_Point on_screen(double x, double y) {
    return (SDL_Point){DESKTOP_WIDTH / 2 + (int)((x - PADDOCK_SIDE / 2.0) * PIXELS_PER_METRE),
                       DESKTOP_HEIGHT / 2 + (int)((y - PADDOCK_SIDE / 2.0) * PIXELS_PER_METRE)};
}

static int open_stage(void **state) {
    (void)state;
    data = scratch_folder();
    server = paddock_start(data);
    ben = bot_start(&server, "Ben");
    desktop = desktop_start();
    window = process_start(ARGS(TUSK_AT_NOON, "--connect", server.address, "--name", "Ada"));
    AWAIT(shows(wildlife_button, COLOR_WOOD));
    return 0;
}

static int close_stage(void **state) {
    (void)state;
    Finished finished = process_finish(window, SIGTERM);
    desktop_stop(&desktop);
    bot_stop(ben);
    server_stop(&server);
    audit_of(data);
    assert_string_equal(finished.errors, "");
    return finished.status;
}

static void choose_first_from_menu(SDL_Point at) {
    desktop_right_click(at);
    SDL_Point entry = {at.x + 60, at.y + 4};
    desktop_move_pointer(entry);
    AWAIT(shows((SDL_Rect){at.x, at.y - MENU_ROW / 2, 200, MENU_ROW}, COLOR_LEAF));
    desktop_click(entry);
}

static bool ada_holds_something(void) {
    return !cJSON_IsNull(json_at(bot_find(ben, "Ada"), "hand"));
}

/* On the side away from the sloth, so that the hunt needs a walk. */
static void gather_and_plant(const cJSON *sloth) {
    SDL_Point ground = on_screen(json_number(sloth, "x") > PADDOCK_SIDE / 2.0 ? 1.5 : 10.5, 2.5);
    choose_first_from_menu(ground);
    AWAIT(ada_holds_something());
    choose_first_from_menu(ground);
    AWAIT(!ada_holds_something());
}

static void an_animal_is_examined_hunted_and_missed_in_the_charts(void **state) {
    (void)state;
    gather_and_plant(paddock_await_sloth(ben));
    assert_null(bot_find(ben, "Seeds"));

    const cJSON *sloth = paddock_await_sloth(ben);
    SDL_Point feet = on_screen(json_number(sloth, "x"), json_number(sloth, "y"));
    choose_first_from_menu((SDL_Point){feet.x, feet.y - FLANK_HEIGHT});
    AWAIT(shows(genes, COLOR_PAPER) && shows(hunt_button, COLOR_LEAF));

    desktop_click(middle_of(hunt_button));
    AWAIT(bot_find(ben, "Sloth carcass") && ada_holds_something());
    AWAIT(shows(hunt_button, COLOR_PARCHMENT_DARK));

    desktop_click(middle_of(wildlife_button));
    AWAIT(shows(warning, COLOR_ALARM));
    desktop_press("F2");
    AWAIT(!shows(warning, COLOR_ALARM));
    desktop_press("Escape");
    AWAIT(!shows(genes, COLOR_PAPER));
}

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_animal_is_examined_hunted_and_missed_in_the_charts, open_stage,
                                        close_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
