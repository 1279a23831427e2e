/* Dials several edges at once, and keeps the one with the shortest round trip. */
#pragma once

#include "common/transport/transport.h"

enum { RACE_MAX_EDGES = 8 };

typedef struct {
    char name[300];
    Address address;
    PeerId peer; /* 0 once it has failed. */
    TransportEvent connected;
} Runner;

typedef struct {
    Transport *transport;
    Runner runners[RACE_MAX_EDGES];
    size_t count;
    int64_t ends_ms;
    Error refusal; /* The latest that an edge gave, if any. */
} Race;

/* `addresses` is HOST[:PORT], or several with commas between. Those that cannot be looked up are left out,
 * unless all are. */
bool race_enter(Race *race, const char *addresses, Error *error);
void race_start(Race *race, Transport *transport, int64_t patience_ms);
/* Takes the transport's events. True once it is over, with a NULL winner if none has answered. */
bool race_step(Race *race, const Runner **winner);
