/* The load generator: many real sessions in one process. */
#pragma once

#include "client/bot/histogram.h"
#include "client/bot/scenario.h"
#include "common/transport/transport.h"

#include <stdio.h>

typedef struct {
    Address server;
    const char *prefix, *password; /* The players are PREFIX-1, PREFIX-2 and so on. */
    const char *invite;            /* May be NULL. */
    int players, at_once;          /* How many may be logging in at one time. */
    Scenario scenario;
    double seconds;
    double stay_seconds; /* How long a player stays on average, before another visit begins. 0 for ever. */
    FILE *journal;       /* Gets a line for each action that the server reported as done. May be NULL. */
} SwarmConfig;

typedef struct {
    int connected, dropped, visits;
    Error first_loss; /* Why the first player failed to join, or was dropped. */
    int journal_errno;
    double seconds;
    uint64_t actions_ok, actions_failed, bytes_down;
    Histogram action_times, move_times;
} SwarmReport;

/* Ends early if nobody is left or the journal fails. False if it could not start at all. */
bool swarm_run(const SwarmConfig *config, SwarmReport *report, Error *error);

/* `tusk-bot swarm`; returns the exit status. */
int swarm_main(int argc, char **argv);
