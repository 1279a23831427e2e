/* What one player of a swarm does. */
#pragma once

#include "client/session/session.h"

typedef enum { SCENARIO_TOWN, SCENARIO_CROWD, SCENARIO_LOOT, SCENARIO_VILLAGE } Scenario;

typedef struct {
    Scenario scenario;
    Area square; /* What walkers keep to. */
    Random random;
    bool walking, has_walked;
    int64_t rests_until_ms;
    double action_interval_ms, action_due_ms; /* The interval is 0 for as fast as it can. */
    ObjectId shunned;                         /* The last that it failed to get. */
    bool has_stowed; /* It has tried the item in its hand in the inventory already. */
} Mind;

/* For a session that is playing. */
Mind mind_create(Scenario scenario, int players, const Session *session, uint64_t seed);

/* Has it act so many times a second, from a random start. */
void mind_set_pace(Mind *mind, const Session *session, double actions_per_s);

void mind_hear(Mind *mind, const Session *session, const SessionEvent *event);

/* Starts the next walk or action, if the last is over. */
void mind_step(Mind *mind, Session *session);
/* When that will be, by the session's clock. INT64_MAX while it waits for the server. */
int64_t mind_due_ms(const Mind *mind, const Session *session);
