/* How cost grows with players, items and creatures at the same density. The plots go to the current folder.
 */
#include "common/base/disk.h"
#include "common/base/random.h"
#include "server/ecosystem/chart.h"
#include "tests/bench/load/bench.h"
#include "tests/bench/load/usage.h"

#include <stdio.h>

enum {
    SIZES_MAX = 5,
    SECONDS = 8,
    LEAST_CPU_SECONDS = 2,
    MOST_FOR_TEN_TIMES = 12,
    PLAYERS_AMONG_ITEMS = 200
};

typedef struct {
    double cpu, peak_mb;
    double detail; /* Whatever else tells most about it. */
} Cost;

typedef struct {
    const char *key, *title;
    const char *cpu_unit, *detail_key, *detail_unit;
    bool detail_has_target, is_plotted;
    double sizes[SIZES_MAX];
    Cost (*measure)(const Wishes *wishes, int size);
} Series;

static Cost cost_of_players(const Wishes *wishes, int players) {
    Trial trial = {"town", players, wish_or(wishes->seconds, SECONDS)};
    Measured measured = trial_run_alone(trial, town_write(players, 0), scratch_folder());
    measured_vouch(&measured);
    return (Cost){measured.cores, measured.peak_mb, measured_part(&measured, "move_ms", "p99")};
}

/* Items lie as densely as in `loot`, all over a land that has a small town in its corner. */
static const char *write_strewn_land(int items) {
    int side = town_side(items / 2), town = town_side(PLAYERS_AMONG_ITEMS);
    Thing *things = memory_alloc((size_t)items + 1, sizeof *things);
    things[items] = (Thing){"Square", "spawn", 0, 0, town, town};
    Random random = {1};
    for (int i = 0; i < items; i++) {
        things[i] = (Thing){"Tomato", "tomato", .x = 1 + random_unit(&random) * (side - 2)};
        things[i].y = 1 + random_unit(&random) * (side - 2);
    }
    const char *path = plan_write((Layout){side, things, (size_t)items + 1}, scratch_folder(), "land.tmx");
    free(things);
    return path;
}

/* On average: a small world takes too little to tell from one start. */
static double cpu_seconds_to_found(const char *map) {
    double total = 0;
    int starts = 0;
    for (; total < LEAST_CPU_SECONDS; starts++) {
        Server server = trial_start_server(map, scratch_folder());
        total += usage_cpu_seconds(server.process->pid);
        server_stop(&server);
    }
    return total / starts;
}

static Cost cost_of_items(const Wishes *wishes, int items) {
    const char *map = write_strewn_land(items);
    Trial trial = {"town", PLAYERS_AMONG_ITEMS, wish_or(wishes->seconds, SECONDS)};
    Measured measured = trial_run_alone(trial, map, scratch_folder());
    measured_vouch(&measured);
    return (Cost){measured.cores, measured.peak_mb, cpu_seconds_to_found(map)};
}

static Cost cost_of_creatures(const Wishes *wishes, int population) {
    (void)wishes;
    EcoRuns run = {0};
    while (run.cpu_seconds < LEAST_CPU_SECONDS) creatures_run(population, 1, &run);
    return (Cost){1000 * run.cpu_seconds / run.ticks, run.peak_mb,
                  1e9 * run.cpu_seconds / run.creature_steps};
}

static const Series all_series[] = {
    {"players", "in a town", "CPU, cores", "move_ms_p99", "move_ms p99", .is_plotted = true,
     .sizes = {500, 1000, 2000, 5000, 10000}, .measure = cost_of_players},
    {"items", "lying about, and 200 players", "CPU, cores", "founding", "CPU-s to found the world",
     .detail_has_target = true, .sizes = {10000, 100000}, .measure = cost_of_items},
    {"creatures", "on one thread", "CPU-ms a tick", "step_ns", "CPU-ns a creature-step", .is_plotted = true,
     .sizes = {10000, 100000, 300000, 1000000}, .measure = cost_of_creatures},
};

/* One of a cost's three figures, at each size. */
typedef struct {
    const char *key, *unit;
    bool has_target;
    double values[SIZES_MAX];
} Column;

enum { COLUMNS = 3 };

static void write_column(const Series *series, size_t count, const Column *column) {
    char key[64], label[128];
    for (size_t i = 0; i < count; i++) {
        snprintf(key, sizeof key, "%s_%.0f", column->key, series->sizes[i]);
        snprintf(label, sizeof label, "%s at %.0f", column->unit, series->sizes[i]);
        sheet_figure(key, label, column->values[i]);
    }
    for (size_t pair = 0; column->has_target && pair < count * count; pair++) {
        size_t few = pair / count, many = pair % count;
        if (series->sizes[many] != 10 * series->sizes[few]) continue;
        snprintf(key, sizeof key, "%s_%.0f_to_%.0f", column->key, series->sizes[many], series->sizes[few]);
        snprintf(label, sizeof label, "%s: %.0f over %.0f", column->unit, series->sizes[many],
                 series->sizes[few]);
        sheet_target(key, label, column->values[many] / column->values[few], AT_MOST, MOST_FOR_TEN_TIMES);
    }
}

static void plot(const Series *series, size_t count, Column *columns) {
    Buffer svg = {0};
    chart_begin(&svg, COLUMNS, 1);
    for (int i = 0; i < COLUMNS; i++) {
        chart_lines((ChartPanel){&svg, i, 0, columns[i].unit, series->title}, 1, series->key, series->sizes,
                    count, &(ChartSeries){"", columns[i].values}, 1);
    }
    chart_end(&svg);
    char *name = memory_format("cost-of-%s.svg", series->key);
    Error error;
    if (disk_replace(name, buffer_bytes(&svg), &error)) {
        sheet_note("plotted in %s", name);
    } else {
        sheet_note("cannot write %s: %s", name, error.text);
    }
    free(name);
    buffer_free(&svg);
}

static void run_series(const Wishes *wishes, const Series *series) {
    char key[32];
    snprintf(key, sizeof key, "scale_%s", series->key);
    sheet_section(key, "scale: %s %s", series->key, series->title);
    Column columns[COLUMNS] = {{"cpu", series->cpu_unit, true},
                               {"peak_mb", "peak memory, MB", true},
                               {series->detail_key, series->detail_unit, series->detail_has_target}};
    size_t count = 0;
    for (; count < SIZES_MAX && series->sizes[count]; count++) {
        Cost cost = series->measure(wishes, (int)series->sizes[count]);
        columns[0].values[count] = cost.cpu;
        columns[1].values[count] = cost.peak_mb;
        columns[2].values[count] = cost.detail;
    }
    for (int i = 0; i < COLUMNS; i++) write_column(series, count, &columns[i]);
    if (series->is_plotted) plot(series, count, columns);
}

void bench_scale(const Wishes *wishes) {
    for (size_t i = 0; i < COUNT_OF(all_series); i++) {
        if (!wishes->series || strcmp(wishes->series, all_series[i].key) == 0)
            run_series(wishes, &all_series[i]);
    }
}

bool scale_has_series(const char *name) {
    for (size_t i = 0; i < COUNT_OF(all_series); i++) {
        if (strcmp(name, all_series[i].key) == 0) return true;
    }
    return false;
}
