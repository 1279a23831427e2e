#include "common/base/options.h"
#include "common/base/text.h"
#include "tests/bench/load/bench.h"

#include <linux/magic.h>
#include <sys/vfs.h>

static const struct {
    const char *name;
    void (*run)(const Wishes *wishes);
} workloads[] = {
    {"town", bench_town},           {"crowd", bench_crowd}, {"loot", bench_loot}, {"nodes", bench_nodes},
    {"creatures", bench_creatures}, {"scale", bench_scale}, {"idle", bench_idle},
};

static bool is_in_memory(const char *folder) {
    struct statfs system;
    return statfs(folder, &system) == 0 && (system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC);
}

/* A commit to memory is not durable, and would flatter the store. */
static bool choose_a_disk(Error *error) {
    const char *folder = getenv("TMPDIR");
    if (!folder && is_in_memory("/tmp")) setenv("TMPDIR", folder = "/var/tmp", 1);
    return !folder || !is_in_memory(folder) ||
           error_set(error, "%s is in memory; set TMPDIR to a folder on a disk", folder);
}

static int read_wish(const CommandLine *line, const char *flag, const char *text, int least, int most) {
    int64_t number = 0;
    if (text && !text_to_integer(text, least, most, &number))
        options_usage_error(line, "%s is a whole number from %d to %d", flag, least, most);
    return (int)number;
}

static size_t find_workload(const CommandLine *line, const char *name) {
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        if (strcmp(workloads[i].name, name) == 0) return i;
    }
    options_usage_error(line, "there is no workload '%s'", name);
}

int main(int argc, char **argv) {
    const char *players = NULL, *seconds = NULL, *no_peers = NULL, *json = NULL, *during = NULL,
               *series = NULL;
    const Option options[] = {
        {"--players", "N", "for town, crowd, loot and nodes (default: as many as the targets name)",
         &players},
        {"--seconds", "S", "of each measurement, after its warm-up", &seconds},
        {"--of", "players|items|creatures", "the only series of scale to run", &series},
        {"--no-peers", NULL, "leave out Colyseus, Mesa and bare SQLite", &no_peers},
        {"--during", "COMMAND", "run while a swarm is measured, such as 'perf record -p $SERVER' or $SWARM",
         &during},
        {"--json", NULL, "print one JSON object", &json},
    };
    CommandLine line = {"bench-load",
                        "[town|crowd|loot|nodes|creatures|scale|idle] [OPTION...]\n\n"
                        "Measures the server against its targets and its peers: in one workload, or in all.\n"
                        "It exits with 1 if a run fails its checks, but not for a missed target.",
                        options, COUNT_OF(options), .max_operands = 1};
    bool is_one = options_parse(&line, argc, argv);
    size_t first = is_one ? find_workload(&line, argv[0]) : 0, end = is_one ? first + 1 : COUNT_OF(workloads);
    Wishes wishes = {read_wish(&line, "--players", players, 10, 50000),
                     read_wish(&line, "--seconds", seconds, 3, 3600), no_peers != NULL, series};
    if (series && !scale_has_series(series))
        options_usage_error(&line, "--of is players, items or creatures");
    Error error;
    if (!choose_a_disk(&error)) return options_fail(line.program, &error);
    trial_set_onlooker(during);
    sheet_open(json != NULL);
    for (size_t i = first; i < end; i++) workloads[i].run(&wishes);
    return sheet_close() ? EXIT_SUCCESS : EXIT_FAILURE;
}
