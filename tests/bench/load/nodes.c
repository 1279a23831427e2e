/* The same town on a cluster of one server and of four, each with an equal share of the connections. */
#include "tests/bench/load/bench.h"
#include "tests/e2e/fleet.h"

#include <stdio.h>

enum { PLAYERS = 2000, SECONDS = 15 };

static void launch(const Fleet *fleet, FleetNode *node, const char *config) {
    node->server.process = process_start(
        ARGS(TUSK_SERVER, "run", "--config", config, "--store", fleet->url, "--node", node->name,
             "--secret-file", fleet->secret, "--mesh", "127.0.0.1:0", "--listen", "127.0.0.1:0", "--metrics",
             "127.0.0.1:0", "--data", node->data, "--map", node->map, "--fast-passwords"));
}

static Measured on_a_cluster(Trial trial, const char *map, size_t servers, double least_flush_ms) {
    char settings[64];
    snprintf(settings, sizeof settings, "[server]\nflush_interval = %.0fms\n", least_flush_ms);
    const char *config = scratch_write(scratch_folder(), "tusk.conf", settings);
    void *state;
    fleet_open(&state);
    Fleet *fleet = state;
    fleet_use_map(fleet, map, town_side(trial.players));
    for (size_t i = 0; i < servers; i++) launch(fleet, &fleet->nodes[i], config);
    for (size_t i = 0; i < servers; i++) {
        server_await_ready(&fleet->nodes[i].server);
        trial.servers[trial.server_count++] = fleet->nodes[i].server;
    }
    AWAIT(fleet_is_formed(fleet));
    trial.database = postgres_pid(fleet->postgres);
    Measured measured = trial_run(&trial);
    fleet_close(&state);
    return measured;
}

static void describe(const char *name, const char *title, const Measured *measured) {
    const struct {
        const char *key, *label;
        double value;
    } rows[] = {
        {"cores", "CPU, cores", measured->cores},
        {"database_cores", "PostgreSQL's CPU, cores",
         measured->database_cores ? measured->database_cores : NAN},
        {"peak_mb", "peak memory, MB", measured->peak_mb},
        {"flush_ms", "longest that events may wait, ms", measured->flush_ms},
        {"move_ms_p50", "move_ms p50", measured_part(measured, "move_ms", "p50")},
        {"move_ms_p99", "move_ms p99", measured_part(measured, "move_ms", "p99")},
    };
    measured_vouch(measured);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char key[64], label[128];
        snprintf(key, sizeof key, "%s_%s", name, rows[i].key);
        snprintf(label, sizeof label, "%s: %s", title, rows[i].label);
        sheet_figure(key, label, rows[i].value);
    }
}

static void compare_clusters(Trial trial, const char *map) {
    setenv("TUSK_SOAK", "1", 1); /* So that PostgreSQL syncs its commits. */
    fleet_set_up_group(NULL);
    Measured one = on_a_cluster(trial, map, 1, 50);
    describe("one", "one node", &one);
    /* Each of four is less busy, and would spend what it has to spare on flushing more often. */
    Measured four = on_a_cluster(trial, map, FLEET_MAX_NODES, one.flush_ms);
    describe("four", "four nodes", &four);
    fleet_tear_down_group(NULL);
    sheet_figure("four_to_one_with_database", "CPU of four over one, with PostgreSQL's",
                 (four.cores + four.database_cores) / (one.cores + one.database_cores));
    sheet_target("four_to_one", "CPU of four nodes over that of one", four.cores / one.cores, AT_MOST, 1.3);
}

void bench_nodes(const Wishes *wishes) {
    Trial trial = {"town", wish_or(wishes->players, PLAYERS), wish_or(wishes->seconds, SECONDS)};
    sheet_section("nodes", "nodes: a town of %d players for %d s", trial.players, trial.seconds);
    if (!postgres_is_installed()) {
        sheet_note("skipped: PostgreSQL is not installed");
        return;
    }
    const char *map = town_write(trial.players, 0);
    compare_clusters(trial, map);
    Measured alone = trial_run_alone(trial, map, scratch_folder());
    describe("alone", "alone on SQLite", &alone);
}
