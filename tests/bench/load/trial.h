/* One swarm against real servers, which are measured over the swarm's own window. */
#pragma once

#include "common/base/error.h"
#include "tests/e2e/stage.h"

enum { TRIAL_MAX_SERVERS = 4 };

typedef struct {
    const char *scenario;
    int players, seconds;
    const char *flag; /* One more for the swarm, or NULL. */
    Server servers[TRIAL_MAX_SERVERS];
    size_t server_count;
    pid_t database; /* PostgreSQL's first process, or 0. */
} Trial;

typedef struct {
    const cJSON *report; /* The swarm's. */
    bool counts;
    Error why_not;
    double cores, database_cores; /* CPU-seconds a second. The first is of all the servers, like the next. */
    double peak_mb;
    double flush_ms; /* The longest interval that an edge reported; NAN if none reports it. */
} Measured;

/* A shell command to run during each window, such as a profiler. It is given $SERVER and $SWARM. */
void trial_set_onlooker(const char *command);

/* On SQLite, as it is hosted. A NULL map is the shipped world. */
Server trial_start_server(const char *map, const char *data);
Measured trial_run(const Trial *trial);
/* Starts a lone server for it, and stops that afterwards. */
Measured trial_run_alone(Trial trial, const char *map, const char *data);

double measured_cpu_ms_per_player_s(const Measured *measured);
/* One of the swarm's totals, for each player and second. */
double measured_per_player_s(const Measured *measured, const char *key);
/* Such as "move_ms", "p99". */
double measured_part(const Measured *measured, const char *group, const char *key);

/* Disqualifies the sheet's section if it does not count. */
void measured_vouch(const Measured *measured);
/* The same, and writes what the swarm cost and its watchers saw. */
void measured_describe(const Measured *measured);
