/* A bot's recording is watched in the real window, and the window records by a key. */
#include "client/replay/replay.h"
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <glob.h>
#include <signal.h>

static const Thing things[] = {{"Start", "spawn", 30, 30}, {"Rose", "rose", 30, 31}};

static const SDL_Rect bar = {150, 650, 980, 60}, timeline = {330, 660, 400, 40}, mark = {560, 636, 160, 36};

static Desktop desktop;

static int played_pixels(void) {
    return desktop_count(&desktop, timeline, COLOR_LEAF_LIGHT);
}

static void close_window(Process *window) {
    assert_int_equal(process_finish(window, SIGTERM).status, 0);
}

static void a_bots_recording_is_watched_paused_and_sought(void **state) {
    const Stage *stage = *state;
    const char *path = scratch_path(scratch_folder(), "ben's walk.tuskreplay");
    Finished recorded =
        process_run(ARGS(TUSK_BOT, "--connect", stage->server.address, "--name", "Ben", "--record", path),
                    "go 33 30\nwait 0.3\n");
    assert_int_equal(recorded.status, 0);
    Process *window = process_start(ARGS(TUSK_CLIENT, "--replay", path));
    AWAIT(played_pixels() > 1200);
    desktop_press("Home");
    desktop_press("space");
    desktop_click((SDL_Point){timeline.x + timeline.w / 4, timeline.y + timeline.h / 2});
    AWAIT(played_pixels() > 200 && played_pixels() < 800);
    desktop_press("Escape");
    AWAIT(desktop_count(&desktop, bar, COLOR_PARCHMENT) < 5000);
    close_window(window);
}

static void a_key_records_the_game_into_the_players_folder(void **state) {
    const Stage *stage = *state;
    const char *data = scratch_folder();
    setenv("XDG_DATA_HOME", data, 1);
    Process *window = process_start(ARGS(TUSK_AT_NOON, "--connect", stage->server.address, "--name", "Ada"));
    AWAIT(desktop_count(&desktop, (SDL_Rect){1000, 0, 280, 240}, COLOR_PARCHMENT_DARK) > 1000);
    desktop_press("F9");
    AWAIT(desktop_count(&desktop, mark, COLOR_ALARM) > 1000);
    desktop_press("F9");
    AWAIT(desktop_count(&desktop, mark, COLOR_ALARM) < 100);
    close_window(window);

    glob_t found;
    assert_int_equal(glob(scratch_path(data, "tusk/replays/*.tuskreplay"), 0, NULL, &found), 0);
    Error error;
    Replay *replay = replay_open(found.gl_pathv[0], &error);
    assert_true(replay && !replay_flaw(replay));
    assert_string_equal(session_self(replay_session(replay))->state.name, "Ada");
    replay_close(replay);
    globfree(&found);
}

static void a_file_that_is_no_replay_gets_one_message(void **state) {
    (void)state;
    const char *path = scratch_write(scratch_folder(), "notes.txt", "hello");
    assert_fails_with_one_message(process_run(ARGS(TUSK_CLIENT, "--replay", path), NULL),
                                  "notes.txt: it is not a Tusk replay");
}

static int open_stage(void **state) {
    *state = stage_open(PLAN(60, things), scratch_folder());
    desktop = desktop_start();
    return 0;
}

static int close_stage(void **state) {
    desktop_stop(&desktop);
    return stage_close(state);
}

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bots_recording_is_watched_paused_and_sought),
        cmocka_unit_test(a_key_records_the_game_into_the_players_folder),
        cmocka_unit_test(a_file_that_is_no_replay_gets_one_message),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
