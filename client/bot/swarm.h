/* The load generator: many real sessions in one process. */
#pragma once

#include "client/bot/scenario.h"
#include "client/bot/watcher.h"
#include "client/connection/carrier.h"

#include <stdio.h>

enum { SWARM_MAX_EDGES = 64 };

typedef struct {
    Address edges[SWARM_MAX_EDGES]; /* The players are dealt out among them. */
    int edge_count;
    const char *prefix, *password; /* The players are PREFIX-1, PREFIX-2 and so on. */
    const char *invite;            /* May be NULL. */
    int players, at_once;          /* How many may be logging in at one time. */
    int watchers;                  /* How many keep all that they are told, and report on it. */
    Scenario scenario;
    double warm_up_seconds, seconds;
    double pace;         /* Each looter's actions a second. 0 for as many as it can. */
    double stay_seconds; /* How long a player stays on average, before another visit begins. 0 for ever. */
    FILE *journal;       /* Gets a line for each action that the server reported as done. May be NULL. */
    FILE *marks;         /* Gets a line as the measuring begins, and one as it ends. May be NULL. */
} SwarmConfig;

typedef struct {
    int connected, dropped, visits, watchers;
    Error first_loss; /* Why the first player failed to join, or was dropped. */
    int journal_errno;
    double joining_seconds, seconds, cpu_seconds;
    uint64_t actions_ok, actions_failed, legs;
    uint64_t bytes_down; /* Of messages. */
    CarriedTraffic traffic;
    Histogram action_times;
    Observations seen;
} SwarmReport;

/* Ends early if nobody is left or the journal fails. False if it could not start at all. */
bool swarm_run(const SwarmConfig *config, SwarmReport *report, Error *error);

void swarm_print_json(const SwarmReport *report);
void swarm_print_text(const SwarmReport *report);

/* `tusk-bot swarm`; returns the exit status. */
int swarm_main(int argc, char **argv);
