#include "tests/bench/load/trial.h"

#include "common/base/clock.h"
#include "tests/bench/load/checks.h"
#include "tests/bench/load/sheet.h"
#include "tests/bench/load/usage.h"
#include "tests/e2e/scrape.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>

#define WARM_UP "--warm-up=5"
#define FLUSH_GAUGE "tusk_flush_interval_seconds"

enum { GAUGE_INTERVAL_MS = 2000 };

static const char *onlooker_command;

void trial_set_onlooker(const char *command) {
    onlooker_command = command;
}

Server trial_start_server(const char *map, const char *data) {
    return server_start_with(
        ARGS("--fast-passwords", "--metrics", "127.0.0.1:0", "--data", data, map ? "--map" : NULL, map));
}

static Process *start_swarm(const Trial *trial) {
    Buffer edges = {0};
    for (size_t i = 0; i < trial->server_count; i++)
        buffer_format(&edges, "%s%s", i ? "," : "", trial->servers[i].address);
    char players[32], seconds[32];
    snprintf(players, sizeof players, "--players=%d", trial->players);
    snprintf(seconds, sizeof seconds, "--seconds=%d", trial->seconds);
    Process *swarm = process_start(ARGS(TUSK_BOT, "swarm", "--connect", buffer_text(&edges), "--scenario",
                                        trial->scenario, players, seconds, WARM_UP, "--at-once=256",
                                        "--marks=/dev/stdout", "--json", trial->flag));
    buffer_free(&edges);
    return swarm;
}

static bool speaks_within(const Process *swarm, int wait_ms) {
    return swarm->unread.size ||
           poll(&(struct pollfd){.fd = swarm->output, .events = POLLIN}, 1, wait_ms) > 0;
}

static Process *start_onlooker(const Trial *trial, const Process *swarm) {
    if (!onlooker_command) return NULL;
    char *script = memory_format("SERVER=%d SWARM=%d; exec %s", trial->servers[0].process->pid, swarm->pid,
                                 onlooker_command);
    Process *onlooker = process_start(ARGS("sh", "-c", script));
    free(script);
    return onlooker;
}

static void stop_onlooker(Process *onlooker) {
    if (!onlooker) return;
    Finished finished = process_finish(onlooker, SIGINT);
    fprintf(stderr, "%s%s", finished.output, finished.errors);
}

typedef struct {
    double seconds, servers, database;
} Clocks;

static Clocks read_clocks(const Trial *trial) {
    Clocks clocks = {.seconds = (double)clock_now_us() / 1e6};
    for (size_t i = 0; i < trial->server_count; i++)
        clocks.servers += usage_cpu_seconds(trial->servers[i].process->pid);
    if (trial->database) clocks.database = usage_cpu_seconds(trial->database);
    return clocks;
}

static double flush_ms_at(uint16_t port) {
    const char *page = http_get(port, "/metrics").body;
    return strstr(page, FLUSH_GAUGE) ? 1000 * metric_in(page, FLUSH_GAUGE) : NAN;
}

static void measure_window(const Trial *trial, Process *swarm, Measured *measured) {
    Clocks before = read_clocks(trial);
    Process *onlooker = start_onlooker(trial, swarm);
    uint16_t ports[TRIAL_MAX_SERVERS];
    for (size_t i = 0; i < trial->server_count; i++) ports[i] = metrics_port(&trial->servers[i]);
    for (int64_t ends_ms = clock_now_ms() + 1000LL * trial->seconds;
         clock_now_ms() + GAUGE_INTERVAL_MS < ends_ms && !speaks_within(swarm, GAUGE_INTERVAL_MS * 3 / 4);) {
        for (size_t i = 0; i < trial->server_count; i++)
            measured->flush_ms = fmax(measured->flush_ms, flush_ms_at(ports[i]));
    }
    process_read_line(swarm);
    Clocks after = read_clocks(trial);
    stop_onlooker(onlooker);
    measured->cores = (after.servers - before.servers) / (after.seconds - before.seconds);
    measured->database_cores = (after.database - before.database) / (after.seconds - before.seconds);
    for (size_t i = 0; i < trial->server_count; i++)
        measured->peak_mb += usage_peak_mb(trial->servers[i].process->pid);
}

Measured trial_run(const Trial *trial) {
    Measured measured = {.flush_ms = NAN};
    Process *swarm = start_swarm(trial);
    speaks_within(swarm, -1); /* It gives up by itself if the logins stall. */
    const char *mark = process_read_line(swarm);
    if (!mark || strcmp(mark, "begin") != 0) fail_msg("the swarm did not start: %s", process_errors(swarm));
    measure_window(trial, swarm, &measured);
    speaks_within(swarm, -1);
    Finished finished = process_finish(swarm, 0);
    measured.report = json_of(finished.output);
    measured.counts =
        finished.status
            ? error_set(&measured.why_not, "%.*s", (int)strcspn(finished.errors, "\n"), finished.errors)
            : checks_pass(measured.report, trial->scenario, trial->players, &measured.why_not);
    return measured;
}

Measured trial_run_alone(Trial trial, const char *map, const char *data) {
    trial.servers[0] = trial_start_server(map, data);
    trial.server_count = 1;
    Measured measured = trial_run(&trial);
    server_stop(&trial.servers[0]);
    return measured;
}

double measured_cpu_ms_per_player_s(const Measured *measured) {
    return 1000 * measured->cores / json_number(measured->report, "connected");
}

double measured_per_player_s(const Measured *measured, const char *key) {
    const cJSON *report = measured->report;
    return json_number(report, key) / json_number(report, "connected") / json_number(report, "seconds");
}

double measured_part(const Measured *measured, const char *group, const char *key) {
    return json_number(json_at(measured->report, group), key);
}

void measured_vouch(const Measured *measured) {
    if (!measured->counts) sheet_disqualify("%s", measured->why_not.text);
}

void measured_describe(const Measured *measured) {
    const cJSON *report = measured->report;
    measured_vouch(measured);
    sheet_figure("joining_seconds", "logging all in, s", json_number(report, "joining_seconds"));
    sheet_figure("swarm_cores", "the swarm's CPU, cores",
                 json_number(report, "cpu_seconds") / json_number(report, "seconds"));
    sheet_figure("legs_per_player_s", "legs a player-second", measured_per_player_s(measured, "legs"));
    sheet_figure("truly_near", "others within 20 m of a watcher",
                 measured_part(measured, "view", "truly_near"));
    sheet_figure("near", "  that it sees there", measured_part(measured, "view", "near"));
    sheet_figure("known", "  that it knows, at any distance", measured_part(measured, "view", "known"));
    sheet_figure("enters_per_s", "  entering its view, a second",
                 measured_part(measured, "view", "enters_per_s"));
    sheet_figure("leaves_per_s", "  leaving it", measured_part(measured, "view", "leaves_per_s"));
    sheet_figure("datagrams_down", "datagrams to a player, a second",
                 measured_per_player_s(measured, "datagrams_down"));
    sheet_figure("datagrams_up", "datagrams from it", measured_per_player_s(measured, "datagrams_up"));
    sheet_figure("cores", "the server's CPU, cores", measured->cores);
}
