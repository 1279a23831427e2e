/* kill -9: what was reported as done survives, and nothing else is reported as done. */
#include "tests/e2e/stage.h"

#include "common/base/disk.h"
#include "common/base/random.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { PLAYERS = 24, ITEMS = 2 * PLAYERS, LATEST_KILL_MS = 1000 };

typedef struct {
    int64_t version, holder, in_hand, last_request;
} Saved;

static Saved saved_object(sqlite3_stmt *query, int64_t id) {
    sqlite3_reset(query);
    sqlite3_bind_int64(query, 1, id);
    if (sqlite3_step(query) != SQLITE_ROW) fail_msg("object %" PRId64 " is lost", id);
    return (Saved){sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
                   sqlite3_column_int64(query, 2), sqlite3_column_int64(query, 3)};
}

static void assert_survived(sqlite3_stmt *query, char *line) {
    const char *action = text_next_word(&line);
    int64_t actor_id = next_number(&line), actor_version = next_number(&line);
    int64_t item_id = next_number(&line), item_version = next_number(&line);
    int64_t holder = next_number(&line), in_hand = next_number(&line), request = next_number(&line);
    Saved actor = saved_object(query, actor_id), item = saved_object(query, item_id);
    bool is_elsewhere = item.version == item_version && (item.holder != holder || item.in_hand != in_hand);
    /* Logging in raises an avatar's version too, so only its request id tells of the action. */
    if (actor.last_request < request || actor.version < actor_version || item.version < item_version ||
        is_elsewhere)
        fail_msg("an acknowledged %s of %" PRId64 " by %" PRId64 " is lost", action, item_id, actor_id);
}

/* Returns how many actions there were. */
static int assert_journal_survived(const char *journal, const char *data) {
    Buffer text = {0};
    assert_true(disk_read(journal, 1 << 28, &text, &(Error){0}));
    sqlite3 *db = saved_open(data, SQLITE_OPEN_READONLY);
    sqlite3_stmt *query;
    sqlite3_prepare_v2(db, "SELECT version, holder, in_hand, last_request FROM objects WHERE id = ?", -1,
                       &query, NULL);
    int count = 0;
    for (char *rest = (char *)buffer_text(&text); strchr(rest, '\n'); count++)
        assert_survived(query, strsep(&rest, "\n"));
    sqlite3_finalize(query);
    sqlite3_close(db);
    buffer_free(&text);
    return count;
}

static bool has_grown(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

/* Returns the swarm's journal, which has at least one action. */
static const char *kill_under_load(const Server *server, uint32_t after_ms) {
    const char *journal = scratch_path(scratch_folder(), "journal");
    char *players = memory_format("--players=%d", PLAYERS);
    Process *swarm = process_start(ARGS(TUSK_BOT, "swarm", "--connect", server->address, players,
                                        "--scenario", "loot", "--seconds", "600", "--journal", journal));
    free(players);
    AWAIT(has_grown(journal));
    usleep(after_ms * 1000);
    assert_int_equal(process_finish(server->process, SIGKILL).status, 128 + SIGKILL);
    usleep(100 * 1000); /* For the last acknowledgements, the likeliest to be lost, to reach the journal. */
    process_finish(swarm, SIGKILL);
    return journal;
}

static void every_acknowledged_action_survives_a_kill_at_a_random_moment(void **state) {
    (void)state;
    const char *map = town_write(PLAYERS, ITEMS), *data = scratch_folder(), *given = getenv("TUSK_SEED");
    Random random = {given ? strtoull(given, NULL, 10) : (uint64_t)clock_now_us()};
    print_message("TUSK_SEED=%" PRIu64 "\n", random.state);
    int kills = soak_size(5, 50), actions = 0;
    Server server = server_start(map, data);
    for (int i = 0; i < kills; i++) {
        const char *journal = kill_under_load(&server, random_below(&random, LATEST_KILL_MS));
        server = server_start(map, data);
        assert_true(json_number(audit_of(data), "items") == ITEMS);
        int survivors = assert_journal_survived(journal, data);
        assert_true(survivors > 0);
        actions += survivors;
    }
    server_stop(&server);
    print_message("%d kills; all %d acknowledged actions survived\n", kills, actions);
}

static void an_action_whose_server_dies_before_answering_is_unknown(void **state) {
    (void)state;
    const Thing things[] = {{"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}};
    Server server =
        server_start(plan_write(PLAN(12, things), scratch_folder(), "world.tmx"), scratch_folder());
    Process *ada =
        process_start(ARGS(TUSK_BOT, "--connect", server.address, "--name", "Ada", "--patience", "1"));
    bot_can(ada, "take", "Rose");
    kill(server.process->pid, SIGSTOP);
    assert_int_equal(waitpid(server.process->pid, NULL, WUNTRACED), server.process->pid);
    process_write(ada, "drop 5 5\n");
    process_finish(server.process, SIGKILL);
    assert_string_equal(answer_code(json_of(process_read_line(ada))), "unknown");
    bot_is_refused(ada, "not_connected", "look");
    assert_fails_with_one_message(process_finish(ada, 0), "connection to the server was lost");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_acknowledged_action_survives_a_kill_at_a_random_moment),
        cmocka_unit_test(an_action_whose_server_dies_before_answering_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
