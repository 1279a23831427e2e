/* A crowd logs in all at once, at the real cost of hashing, while others play. */
#include "tests/e2e/scrape.h"
#include "tests/e2e/stage.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/pidfd.h>

enum { LOGIN_PATIENCE_MS = 2000 };

static Process *start_swarm(const Server *server, const char *prefix, int players, const char *seconds) {
    char count[16];
    snprintf(count, sizeof count, "%d", players);
    return process_start(ARGS(TUSK_BOT, "swarm", "--connect", server->address, "--prefix", prefix,
                              "--players", count, "--at-once", count, "--seconds", seconds, "--json"));
}

typedef struct {
    double count, long_ones, late_ones, seconds;
} Ticks;

static Ticks ticks_so_far(const Server *server) {
    const char *page = http_get(metrics_port(server), "/metrics").body;
    double count = metric_in(page, "tusk_tick_seconds_count");
    return (Ticks){count, count - metric_in(page, "tusk_tick_seconds_bucket{le=\"0.05\"}"),
                   count - metric_in(page, "tusk_tick_delay_seconds_bucket{le=\"0.05\"}"),
                   metric_in(page, "tusk_tick_seconds_sum")};
}

static void log_in_at_once(const Server *server, int players, const char *what) {
    Ticks before = ticks_so_far(server);
    int64_t began_ms = clock_now_ms();
    Process *crowd = start_swarm(server, "crowd", players, "0");
    poll(&(struct pollfd){.fd = crowd->output, .events = POLLIN}, 1, players * LOGIN_PATIENCE_MS);
    Finished finished = process_finish(crowd, 0);
    assert_string_equal(finished.errors, "");
    assert_true(json_number(json_of(finished.output), "connected") == players);
    Ticks after = ticks_so_far(server);
    print_message("%d %s in %.1f s. Of %.0f ticks, %.0f took over 50 ms and %.0f began over 50 ms late; "
                  "mean %.1f ms, longest so far %.1f ms\n",
                  players, what, (double)(clock_now_ms() - began_ms) / 1000, after.count - before.count,
                  after.long_ones - before.long_ones, after.late_ones - before.late_ones,
                  1000 * (after.seconds - before.seconds) / (after.count - before.count),
                  1000 * metric_of(server, "tusk_tick_longest_seconds"));
}

static void nobody_is_dropped_or_turned_away_in_a_burst_of_logins(void **state) {
    (void)state;
    int playing = soak_size(3, 100), crowd = soak_size(8, 1000);
    setenv("TUSK_PASSWORD", "open sesame", 1);
    Server server = server_start_with(ARGS("--data", scratch_folder(), "--map",
                                           town_write(playing + crowd, 0), "--metrics", "127.0.0.1:0"));
    Process *players = start_swarm(&server, "player", playing, "3600");
    AWAIT(metric_of(&server, "tusk_players") == playing);
    log_in_at_once(&server, crowd, "registrations");
    if (soak_size(0, 1)) log_in_at_once(&server, crowd, "logins");
    AWAIT(metric_of(&server, "tusk_players") == playing);
    assert_null(strstr(process_errors(server.process), "player-1 left"));
    process_finish(players, SIGKILL);
    server_stop(&server);
}

static pid_t first_child_of(const Server *server) {
    char search[64];
    snprintf(search, sizeof search, "grep -lx 'PPid:.%d' /proc/*/status", server->process->pid);
    const char *path = process_run(ARGS("sh", "-c", search), NULL).output;
    assert_contains(path, "/proc/");
    pid_t child = (pid_t)strtol(path + strlen("/proc/"), NULL, 10);
    assert_true(child > 0);
    return child;
}

static int log_in_with(const Server *server, const char *password) {
    setenv("TUSK_PASSWORD", password, 1);
    return process_run(ARGS(TUSK_BOT, "--connect", server->address, "--name", "Ada"), NULL).status;
}

static void passwords_are_still_checked_once_a_hasher_has_died(void **state) {
    (void)state;
    Server server = server_start_with(ARGS("--data", scratch_folder(), "--map", town_write(10, 0)));
    assert_int_equal(log_in_with(&server, "open sesame"), 0);
    kill(first_child_of(&server), SIGKILL);
    assert_int_not_equal(log_in_with(&server, "open barley"), 0);
    assert_int_equal(log_in_with(&server, "open sesame"), 0);
    server_stop(&server);
}

static void a_hasher_ends_with_a_server_that_is_killed(void **state) {
    (void)state;
    Server server = server_start_with(ARGS("--data", scratch_folder(), "--map", town_write(10, 0)));
    struct pollfd ending = {.fd = pidfd_open(first_child_of(&server), 0), .events = POLLIN};
    process_finish(server.process, SIGKILL);
    assert_int_equal(poll(&ending, 1, PROCESS_PATIENCE_MS), 1);
    close(ending.fd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_dropped_or_turned_away_in_a_burst_of_logins),
        cmocka_unit_test(passwords_are_still_checked_once_a_hasher_has_died),
        cmocka_unit_test(a_hasher_ends_with_a_server_that_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
