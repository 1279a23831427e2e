/* The ecosystem's full model, run alone, beside Mesa. */
#include "tests/bench/load/bench.h"

#include <poll.h>
#include <stdio.h>

enum { POPULATION = 1000 * 1000, TICKS = 100, ROUNDS = 2 }; /* As many ticks as Mesa's runs have. */

void creatures_run(int population, int threads, EcoRuns *runs) {
    char how_many[32], how_long[32], how_wide[32];
    snprintf(how_many, sizeof how_many, "--population=%d", population);
    snprintf(how_long, sizeof how_long, "--ticks=%d", TICKS);
    snprintf(how_wide, sizeof how_wide, "--threads=%d", threads);
    Process *eco = process_start(
        ARGS(TUSK_SERVER, "eco", "--preset=wild", "--seed=1", how_many, how_long, how_wide, "--json"));
    poll(&(struct pollfd){.fd = eco->output, .events = POLLIN}, 1, -1);
    Finished finished = process_finish(eco, 0);
    if (finished.status != 0) fail_msg("the ecosystem did not run: %s", finished.errors);
    const cJSON *report = json_of(finished.output);
    runs->creature_steps += json_number(report, "creature_steps");
    runs->ticks += TICKS;
    runs->seconds += json_number(report, "seconds");
    runs->cpu_seconds += json_number(report, "cpu_seconds");
    runs->peak_mb = fmax(runs->peak_mb, finished.peak_mb);
    runs->state_hash = json_text(report, "state_hash");
}

void bench_creatures(const Wishes *wishes) {
    sheet_section("creatures", "creatures: %d wild ones for %d ticks, twice", POPULATION, TICKS);
    EcoRuns one = {0}, two = {0};
    for (int round = 0; round < ROUNDS; round++) { /* In turn, since a machine's speed drifts. */
        creatures_run(POPULATION, 1, &one);
        creatures_run(POPULATION, 2, &two);
    }
    if (strcmp(one.state_hash, two.state_hash) != 0)
        sheet_disqualify("two threads gave another world than one");
    double rate = one.creature_steps / one.cpu_seconds;
    sheet_figure("mean_population", "creatures, on average", one.creature_steps / one.ticks);
    sheet_figure("peak_mb", "peak memory, MB", one.peak_mb);
    sheet_figure("tick_ms", "a tick on one thread, ms", 1000 * one.seconds / one.ticks);
    sheet_figure("two_threads_tick_ms", "a tick on two, ms", 1000 * two.seconds / two.ticks);
    sheet_target("speed_up", "times faster on two threads", one.seconds / two.seconds, AT_LEAST, 1.7);
    sheet_figure("steps_per_cpu_s", "creature-steps a CPU-second", rate);
    double mesa = peer_figure(peer_mesa(wishes), "agent_steps_per_cpu_s");
    sheet_figure("peer_steps_per_cpu_s", "Mesa: agent-steps a CPU-second", mesa);
    sheet_target("rate_to_peer", "times Mesa's rate", rate / mesa, AT_LEAST, 100);
}
