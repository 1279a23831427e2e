/* A bot comes back to a real server by itself. */
#include "tests/e2e/stage.h"

#include <signal.h>
#include <sys/wait.h>

static const Thing things[] = {{"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}};

static int open_stage(void **state) {
    *state = stage_open(PLAN(12, things), scratch_folder());
    return 0;
}

static Process *join_patiently(const Server *server) {
    Process *ada =
        process_start(ARGS(TUSK_BOT, "--connect", server->address, "--name", "Ada", "--patience", "100"));
    bot_can(ada, "take", "Rose");
    return ada;
}

static void start_again(Server *server, const char *const *command) {
    server->process = process_start(command);
    server_await_ready(server);
}

static void a_pending_action_is_settled_over_a_stop_and_over_a_kill(void **state) {
    Stage *stage = *state;
    Server *server = &stage->server;
    const char *const *run = ARGS(TUSK_SERVER, "run", "--data", stage->data, "--listen", server->address,
                                  "--subgames", scratch_folder());
    Process *ada = join_patiently(server);
    char *take = memory_format("take %s", bot_id_of(ada, "Rose"));
    server_stop(server);
    bot_send(ada, "drop 5 5");
    start_again(server, run);
    assert_string_equal(answer_code(bot_answer(ada)), "ok");

    kill(server->process->pid, SIGSTOP);
    waitpid(server->process->pid, NULL, WUNTRACED);
    bot_send(ada, "%s", take);
    process_finish(server->process, SIGKILL);
    start_again(server, run);
    assert_string_equal(answer_code(bot_answer(ada)), "ok");
    assert_string_equal(holder_seen(ada, "Rose"), "Ada");
    bot_stop(ada);
    free(take);
}

static void a_bot_whose_address_changes_plays_on(void **state) {
    Stage *stage = *state;
    Server relay = {0};
    start_again(&relay, ARGS(TUSK_SERVER, "relay", "--to", stage->server.address, "--listen", "127.0.0.1:0"));
    Process *ada = join_patiently(&relay);
    process_finish(relay.process, SIGKILL);
    bot_send(ada, "drop 5 5");
    start_again(&relay, ARGS(TUSK_SERVER, "relay", "--to", stage->server.address, "--listen", relay.address));
    assert_string_equal(answer_code(bot_answer(ada)), "ok");
    assert_string_equal(holder_seen(ada, "Rose"), "the ground");
    bot_stop(ada);
    process_finish(relay.process, SIGKILL);
}

static void a_bot_does_not_wait_for_a_server_past_the_end_of_its_input(void **state) {
    Stage *stage = *state;
    Process *ada = process_start(
        ARGS(TUSK_BOT, "--connect", stage->server.address, "--name", "Ada", "--patience", "300"));
    bot_do(ada, "look");
    server_stop(&stage->server);
    assert_fails_with_one_message(process_finish(ada, 0), "shutting down");
    stage_start(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_pending_action_is_settled_over_a_stop_and_over_a_kill),
        STAGED(a_bot_whose_address_changes_plays_on),
        STAGED(a_bot_does_not_wait_for_a_server_past_the_end_of_its_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
