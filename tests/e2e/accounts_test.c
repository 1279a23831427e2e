/* Logging in, and what an account keeps. */
#include "tests/e2e/stage.h"

static const Thing things[] = {
    {"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}, {"Tomato", "tomato", 4, 5}, {"Sack", "bag", 5, 6}};

static int open_stage(void **state) {
    *state = stage_open(PLAN(12, things), scratch_folder());
    return 0;
}

static Finished log_in(const Stage *stage, const char *name, const char *password) {
    setenv("TUSK_PASSWORD", password, 1);
    Finished finished = process_run(ARGS(TUSK_BOT, "--connect", stage->server.address, "--name", name), NULL);
    unsetenv("TUSK_PASSWORD");
    return finished;
}

static void a_new_name_registers_and_then_needs_its_password(void **state) {
    assert_int_equal(log_in(*state, "Ada", "open sesame").status, 0);
    assert_fails_with_one_message(log_in(*state, "Ada", "open barley"), "Wrong password");
    assert_fails_with_one_message(log_in(*state, "ADA", ""), "Wrong password");
    assert_int_equal(log_in(*state, "ada", "open sesame").status, 0);
    assert_null(strstr(stage_stop(*state), "open "));
}

static void a_bad_name_or_an_overlong_password_is_explained(void **state) {
    assert_fails_with_one_message(log_in(*state, " Ada", "x"), "space");
    assert_fails_with_one_message(log_in(*state, "Ada\x1B[2J", "x"), "control characters");
    assert_fails_with_one_message(log_in(*state, "Adaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "x"), "32 characters");
    char *password = memory_format("%0257d", 0);
    assert_fails_with_one_message(log_in(*state, "Ada", password), "256");
    free(password);
    assert_int_equal(log_in(*state, "Zo\xC3\xAB O'Neil", "x").status, 0);
}

static void an_invite_only_server_registers_those_with_a_code(void **state) {
    Stage *stage = *state;
    log_in(stage, "Ada", "x");
    stage_stop(stage);
    stage->server = server_start_with(ARGS("--fast-passwords", "--invite-only", "--data", stage->data));
    assert_int_equal(log_in(stage, "Ada", "x").status, 0);
    assert_fails_with_one_message(log_in(stage, "Ben", "x"), "needs an invite code");
    char *answer = memory_copy_text(stage_admin(stage, "invite", "2", "3d").output), *rest = answer;
    const char *code = strsep(&rest, " ");
    setenv("TUSK_INVITE", code, 1);
    assert_int_equal(log_in(stage, "Ben", "x").status, 0);
    assert_contains(stage_admin(stage, "invites").output, "lets 1 in, for 3 days");
    assert_int_equal(stage_admin(stage, "uninvite", code).status, 0);
    assert_fails_with_one_message(log_in(stage, "Cy", "x"), "used up");
    unsetenv("TUSK_INVITE");
    free(answer);
}

static void passwords_are_stored_as_salted_argon2id_hashes(void **state) {
    Stage *stage = *state;
    log_in(stage, "Ada", "open sesame");
    log_in(stage, "Ben", "open sesame");
    sqlite3 *db = saved_open(stage->data, SQLITE_OPEN_READONLY);
    sqlite3_stmt *query;
    sqlite3_prepare_v2(
        db, "SELECT count(DISTINCT password_hash) FROM accounts WHERE password_hash GLOB '$argon2id$*'", -1,
        &query, NULL);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    assert_int_equal(sqlite3_column_int(query, 0), 2);
    sqlite3_finalize(query);
    sqlite3_close(db);
    assert_int_equal(process_run(ARGS("grep", "-rq", "open sesame", stage->data), NULL).status, 1);
}

static void a_second_login_takes_over_from_the_first(void **state) {
    Stage *stage = *state;
    Process *first = stage_join(stage, "Ada");
    bot_can(first, "take", "Rose");
    Process *second = stage_join(stage, "Ada");
    assert_contains(json_text(bot_ask(first, "wait 100"), "message"), "somewhere else");
    bot_is_refused(first, "not_connected", "drop 5 5");
    assert_contains(stage_admin(stage, "players").output, "1 online");
    bot_do(second, "drop 5 5");
}

static void a_wrong_password_does_not_throw_the_owner_out(void **state) {
    Process *ada = stage_join(*state, "Ada");
    assert_fails_with_one_message(log_in(*state, "Ada", "a guess"), "Wrong password");
    bot_can(ada, "take", "Rose");
}

static void load_up_and_walk(Process *ada) {
    bot_can(ada, "take", "Tomato");
    bot_can(ada, "put", "Sack");
    bot_can(ada, "take", "Sack");
    bot_can(ada, "put", "Ada");
    bot_can(ada, "take", "Rose");
    bot_do(ada, "go 7 6");
}

static void assert_is_as_she_left(Process *ada) {
    assert_stands_at(ada, 7, 6);
    assert_string_equal(json_text(bot_self(ada), "hand"), bot_id_of(ada, "Rose"));
    assert_string_equal(holder_seen(ada, "Sack"), "Ada");
    assert_string_equal(holder_seen(ada, "Tomato"), "Sack");
}

static void an_avatar_and_all_it_carries_persist_over_a_logout(void **state) {
    Stage *stage = *state;
    Process *ada = bot_start(&stage->server, "Ada"), *ben = stage_join(stage, "Ben");
    load_up_and_walk(ada);
    bot_stop(ada);
    AWAIT(!bot_find(ben, "Ada"));
    assert_null(bot_find(ben, "Rose"));
    assert_is_as_she_left(stage_join(stage, "Ada"));
}

static void sigterm_says_goodbye_to_players_and_saves_them(void **state) {
    Stage *stage = *state;
    Process *ada =
        process_start(ARGS(TUSK_BOT, "--connect", stage->server.address, "--name", "Ada", "--patience", "0"));
    load_up_and_walk(ada);
    assert_contains(stage_stop(stage), "stopped");
    bot_is_refused(ada, "not_connected", "wait 100");
    assert_fails_with_one_message(process_finish(ada, 0), "shutting down");
    stage_start(stage);
    assert_is_as_she_left(stage_join(stage, "Ada"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_new_name_registers_and_then_needs_its_password),
        STAGED(a_bad_name_or_an_overlong_password_is_explained),
        STAGED(an_invite_only_server_registers_those_with_a_code),
        STAGED(passwords_are_stored_as_salted_argon2id_hashes),
        STAGED(a_second_login_takes_over_from_the_first),
        STAGED(a_wrong_password_does_not_throw_the_owner_out),
        STAGED(an_avatar_and_all_it_carries_persist_over_a_logout),
        STAGED(sigterm_says_goodbye_to_players_and_saves_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
