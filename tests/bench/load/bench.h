/* The workloads. Each writes its sections of the sheet. */
#pragma once

#include "tests/bench/load/sheet.h"
#include "tests/bench/load/trial.h"

#include <math.h>

/* From the command line. */
typedef struct {
    int players, seconds; /* 0 for the workload's own. */
    bool without_peers;
    const char *series; /* The only one of `scale` to run, or NULL. */
} Wishes;

static inline int wish_or(int wished, int usual) {
    return wished ? wished : usual;
}

void bench_town(const Wishes *wishes);
void bench_crowd(const Wishes *wishes);
void bench_loot(const Wishes *wishes);
void bench_nodes(const Wishes *wishes);
void bench_creatures(const Wishes *wishes);
void bench_scale(const Wishes *wishes);
bool scale_has_series(const char *name);
void bench_idle(const Wishes *wishes);

/* creatures.c: runs of `tusk-server eco`, added up. All but the memory is of the stepping alone. */
typedef struct {
    double creature_steps, ticks, seconds, cpu_seconds, peak_mb;
    const char *state_hash;
} EcoRuns;

void creatures_run(int population, int threads, EcoRuns *runs);

/* peers.c. NULL, with a note on the sheet, if the peer is skipped or its run does not count. */
const cJSON *peer_colyseus(const Wishes *wishes, const char *scenario, int players);
const cJSON *peer_mesa(const Wishes *wishes);
/* NAN for a NULL report. */
double peer_figure(const cJSON *report, const char *key);

/* bare_sqlite.c: durable transfers a second, with nothing but the database. */
double bare_sqlite_rate(const char *folder);
