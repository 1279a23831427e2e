/* One of the server's computer players, playing in a client's session. */
#pragma once

#include "client/session/session.h"
#include "client/standalone/standalone.h"

typedef struct StandIn StandIn;

typedef struct {
    Result result;
    GameEnding ending; /* With RESULT_OK. */
    Error failure;     /* Otherwise. */
} StandInOutcome;

/* With `instance` 0 it joins the oldest that will have it, or else a new one. NULL if the folder cannot be
 * read or has no sound computer.lua. */
StandIn *stand_in_create(Session *session, const char *folder, uint64_t instance, Error *error);

typedef struct {
    const char *game;
    uint64_t instance;
    int number; /* By which a computer.lua tells its players apart. */
} StandInPart;

/* By the subgame as that host has loaded it. The host must outlive it. */
StandIn *stand_in_create_beside(const Standalone *standalone, Session *session, StandInPart part,
                                Error *error);
/* Whether the host has such a subgame, with a computer.lua. */
bool stand_in_is_written(const Standalone *standalone, const char *game);
/* How many players that is written for. 0 if it is not sound. */
int stand_in_planned_players(const Standalone *standalone, const char *game);

void stand_in_destroy(StandIn *stand_in);

/* After each step of the session: hand it each event, then let it step. That is true once it is done. */
void stand_in_notice(StandIn *stand_in, const SessionEvent *event);
bool stand_in_step(StandIn *stand_in, StandInOutcome *outcome);
