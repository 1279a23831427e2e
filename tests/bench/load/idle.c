/* The shipped world, with its wildlife and subgames, and nobody in it. */
#include "tests/bench/load/bench.h"
#include "tests/bench/load/usage.h"

#include <unistd.h>

enum { SETTLING_SECONDS = 3, SECONDS = 30 }; /* Long enough for one save of the wildlife. */

void bench_idle(const Wishes *wishes) {
    int seconds = wish_or(wishes->seconds, SECONDS);
    sheet_section("idle", "idle: the shipped world for %d s, with wildlife and nobody in it", seconds);
    Server server = trial_start_server(NULL, scratch_folder());
    sleep(SETTLING_SECONDS);
    double before = usage_cpu_seconds(server.process->pid);
    sleep((unsigned)seconds);
    double cores = (usage_cpu_seconds(server.process->pid) - before) / seconds;
    sheet_figure("peak_mb", "peak memory, MB", usage_peak_mb(server.process->pid));
    sheet_target("percent_of_a_core", "CPU, % of a core", 100 * cores, UNDER, 2);
    server_stop(&server);
}
