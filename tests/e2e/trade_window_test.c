/* Ada, in the real window, trades with a bot. */
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <signal.h>

/* Far from the map's edges, so that Ada is in the middle of the screen. */
static const Thing things[] = {
    {"Start", "spawn", 30, 30},
    {"Rose", "rose", 30, 31},
    {"Tomato", "tomato", 31, 31},
    {"Daisy", "flower", 29, 31},
};

static const SDL_Rect inventory = {1000, 0, 280, 240}, accept_button = {28, 50, 136, 54},
                      confirm_button = {28, 382, 236, 34}, partners_stamp = {272, 318, 236, 24};
static const SDL_Point first_slot = {1044, 85};

static Desktop desktop;
static Process *window, *ben;

static bool shows(SDL_Rect rect, SDL_Color color) {
    return desktop_count(&desktop, rect, color) > 1000;
}

static void click_middle(SDL_Rect rect) {
    desktop_click((SDL_Point){rect.x + rect.w / 2, rect.y + rect.h / 2});
    desktop_move_pointer((SDL_Point){800, 600});
}

static void stow(Process *bot, const char *item) {
    bot_can(bot, "take", item);
    bot_do(bot, "put %s", json_text(bot_self(bot), "id"));
}

static int open_stage(void **state) {
    Stage *stage = *state = stage_open(PLAN(60, things), scratch_folder());
    Process *ada = bot_start(&stage->server, "Ada");
    stow(ada, "Rose");
    bot_stop(ada);
    ben = stage_join(stage, "Ben");
    stow(ben, "Tomato");
    stow(ben, "Daisy");
    bot_do(ben, "go 37 30"); /* Out of range for a trade. */
    desktop = desktop_start();
    window = process_start(ARGS(TUSK_AT_NOON, "--connect", stage->server.address, "--name", "Ada"));
    AWAIT(shows(inventory, COLOR_PARCHMENT_DARK) && bot_find(ben, "Ada"));
    return 0;
}

static int close_stage(void **state) {
    Finished finished = process_finish(window, SIGTERM);
    desktop_stop(&desktop);
    assert_int_equal(finished.status, 0);
    return stage_close(state);
}

static const cJSON *ben_sees(const char *key) {
    return json_at(json_at(bot_ask(ben, "trade show"), "trade"), key);
}

static void a_player_clicks_another_to_trade_and_confirms_again_after_a_change(void **state) {
    (void)state;
    desktop_click((SDL_Point){DESKTOP_WIDTH / 2 + 7 * 48, DESKTOP_HEIGHT / 2 - 20});
    AWAIT(cJSON_IsString(json_at(bot_ask(ben, "trade show"), "invited_by")));
    bot_can(ben, "trade open", "Ada");
    bot_can(ben, "trade offer", "Tomato");
    desktop_click(first_slot);
    AWAIT(ben_sees("gets")->child && shows(confirm_button, COLOR_LEAF));
    click_middle(confirm_button);
    AWAIT(cJSON_IsTrue(ben_sees("partner_confirmed")));

    bot_can(ben, "trade offer", "Daisy");
    bot_do(ben, "trade confirm");
    AWAIT(shows(partners_stamp, COLOR_LEAF) && shows(confirm_button, COLOR_LEAF));
    assert_string_equal(holder_seen(ben, "Daisy"), "Ben");
    click_middle(confirm_button);
    bot_do(ben, "trade wait");
    assert_string_equal(holder_seen(ben, "Rose"), "Ben");
    assert_string_equal(holder_seen(ben, "Tomato"), "Ben");
    AWAIT(!bot_find(ben, "Daisy"));
}

static void an_invitation_is_accepted_by_a_click_and_escape_cancels_the_trade(void **state) {
    (void)state;
    bot_do(ben, "go 32 30");
    bot_can(ben, "trade open", "Ada");
    AWAIT(shows(accept_button, COLOR_LEAF));
    click_middle(accept_button);
    AWAIT(cJSON_IsTrue(ben_sees("joined")));
    desktop_press("Escape");
    bot_is_refused(ben, "trade_off", "trade wait");
}

#define WINDOWED(test) cmocka_unit_test_setup_teardown(test, open_stage, close_stage)

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        WINDOWED(a_player_clicks_another_to_trade_and_confirms_again_after_a_change),
        WINDOWED(an_invitation_is_accepted_by_a_click_and_escape_cancels_the_trade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
