/* A whole cluster and its clients on virtual time: the real cores, sessions and store, with everything
 * between them made up from one seed. The guarantees G1 to G5 are checked throughout. */
#pragma once

#include "common/map/atlas.h"

/* Put in on purpose, from outside the product's code, to show that the checks notice. */
typedef enum {
    FAULT_NONE,
    FAULT_ABORT_ON_TIMEOUT,
    FAULT_NO_EPOCH_CHECK,
    FAULT_NO_REQUEST_ID,
    FAULT_NO_VERSION_ON_TAKEOVER,
    FAULT_TRUST_REPLY,
    FAULT_NO_GATE,
    FAULT_UNCONDITIONAL_ERRAND,
    FAULT_COUNT,
} Fault;

/* What a run has been through. */
typedef enum {
    SEEN_ACTION,
    SEEN_REMOTE_ACTION,
    SEEN_TRADE,
    SEEN_MIGRATION,
    SEEN_HANDOVER,
    SEEN_TAKEOVER,
    SEEN_TIMEOUT,
    SEEN_UNKNOWN_COMMIT,
    SEEN_FENCED_ALIVE,
    SEEN_RESUME,
    SEEN_SECOND_LOGIN,
    SEEN_GAME_CALL,
    SEEN_PRIZE,
    SEEN_ERRAND,
    SEEN_NEW_STEWARD,
    SEEN_SUMMONS,
    SEEN_ROOM_LOAD,
    SEEN_OWNING,
    SEEN_REGROWTH,
    SEEN_LITTER,
    SEEN_COUNT,
} Seen;

extern const char *const fault_names[FAULT_COUNT], *const seen_names[SEEN_COUNT];

typedef struct {
    Error violation; /* Empty if the guarantees held. */
    uint64_t seen[SEEN_COUNT];
    uint64_t digest; /* Of every packet and when it arrived. */
} SimResult;

/* The world that every run plays in. */
Atlas *sim_load_world(Error *error);

/* `traces` prints all that happens. */
SimResult sim_run(Atlas *world, uint64_t seed, Fault fault, bool traces);
