/* Players come, play and go in the shipped village for a long time, and the server does not grow. */
#include "tests/e2e/scrape.h"
#include "tests/e2e/stage.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>

/* The run is cut into periods. The first third warms up, and the last period is compared with the one after
 * that. Each figure is the least in its period, since hashing and backups borrow memory for a moment. */
enum { PERIODS = 6, FIRST_WARM_PERIOD = PERIODS / 3, SAMPLES_A_PERIOD = 30 };

#define ALLOWED_GROWTH 0.05

typedef struct {
    double resident_mb, heap_mb, descriptors;
} Footprint;

static Footprint watch_a_period(uint16_t port, Process *swarm, int period_ms) {
    Footprint least = {INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < SAMPLES_A_PERIOD; i++) {
        if (poll(&(struct pollfd){.fd = swarm->output, .events = POLLIN}, 1, period_ms / SAMPLES_A_PERIOD))
            break;
        const char *page = http_get(port, "/metrics").body;
        least.resident_mb = fmin(least.resident_mb, metric_in(page, "process_resident_memory_bytes") / 1e6);
        least.heap_mb = fmin(least.heap_mb, metric_in(page, "tusk_heap_bytes") / 1e6);
        least.descriptors = fmin(least.descriptors, metric_in(page, "process_open_fds"));
    }
    return least;
}

static Process *start_swarm(const Server *server, int players, int seconds) {
    char how_many[32], how_long[32], stay[32];
    snprintf(how_many, sizeof how_many, "--players=%d", players);
    snprintf(how_long, sizeof how_long, "--seconds=%d", seconds);
    snprintf(stay, sizeof stay, "--stay=%d", soak_size(1, 60));
    return process_start(ARGS(TUSK_BOT, "swarm", "--connect", server->address, "--scenario=village", how_many,
                              how_long, stay, "--json"));
}

/* The swarm's time runs from when all have joined, which takes minutes on a busy machine. */
static void await_joining(uint16_t port, Process *swarm, int players) {
    for (double most = 0;
         most < players * 0.9 && !poll(&(struct pollfd){.fd = swarm->output, .events = POLLIN}, 1, 0);) {
        double before = most;
        AWAIT((most = metric_in(http_get(port, "/metrics").body, "tusk_players")) > before);
    }
}

static void assert_all_played(Process *swarm, int players) {
    Finished finished = process_finish(swarm, 0);
    print_message("%s", finished.output);
    assert_string_equal(finished.errors, "");
    const cJSON *report = json_of(finished.output);
    assert_true(json_number(report, "connected") == players && json_number(report, "dropped") == 0);
    assert_true(json_number(report, "visits") > players);
}

/* TUSK_MINUTES shortens the full run. */
static int run_seconds(void) {
    const char *minutes = getenv("TUSK_MINUTES");
    return soak_size(3, 60 * (minutes ? (int)strtol(minutes, NULL, 10) : 30));
}

static void memory_is_flat_after_warming_up(void **state) {
    (void)state;
    bool is_full_size = soak_size(false, true);
    int players = soak_size(10, 500), seconds = run_seconds();
    const char *data = scratch_folder();
    Server server = server_start_with(ARGS("--data", data, "--metrics", "127.0.0.1:0", "--backup-every", "1m",
                                           is_full_size ? NULL : "--fast-passwords"));
    uint16_t port = metrics_port(&server);
    Process *swarm = start_swarm(&server, players, seconds);
    if (is_full_size) await_joining(port, swarm, players);
    Footprint periods[PERIODS];
    for (int i = 0; i < PERIODS; i++) {
        periods[i] = watch_a_period(port, swarm, seconds * 1000 / PERIODS);
        print_message("to %4d s: %.1f MB resident, %.1f MB of heap, %.0f descriptors\n",
                      (i + 1) * seconds / PERIODS, periods[i].resident_mb, periods[i].heap_mb,
                      periods[i].descriptors);
    }
    assert_all_played(swarm, players);
    AWAIT(metric_in(http_get(port, "/metrics").body, "tusk_players") == 0);
    server_stop(&server); /* Under ASan, a leak fails this. */
    assert_true(json_number(audit_of(data), "avatars") >= players);
    if (!is_full_size) return;
    Footprint warm = periods[FIRST_WARM_PERIOD], last = periods[PERIODS - 1];
    assert_true(last.resident_mb <= warm.resident_mb * (1 + ALLOWED_GROWTH));
    assert_true(last.heap_mb <= warm.heap_mb * (1 + ALLOWED_GROWTH));
    assert_true(last.descriptors <= warm.descriptors);
}

int main(void) {
    setenv("TUSK_PASSWORD", "a swarm's password", 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_is_flat_after_warming_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
