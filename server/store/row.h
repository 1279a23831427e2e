/* An object as the store keeps it. Only its own row says where it is. */
#pragma once

#include "common/base/array.h"
#include "common/world/action.h"

/* The place where an item waits between a subgame's making or fetching it and its being placed. No map can
 * have this name, and no node masters what is there. */
#define BACKSTAGE "@backstage"

/* What a subgame makes has this bit, and a serial number from the GameCounters. */
#define GAME_ID_BIT ((uint64_t)1 << 40)

/* In a holder, or else at a point of a named place. */
typedef struct {
    ObjectId holder;
    bool in_hand;
    const char *place; /* Borrowed from the atlas, or from the request that it is in. NULL if held. */
    Point point;
} Location;

typedef struct {
    ObjectId id;
    uint64_t version;
    ObjectClass object_class;
    char type[TYPE_NAME_MAX + 1];
    char name[OBJECT_NAME_MAX + 1];
    Location location;
    uint32_t weight_g, capacity_g;
    bool own_weight, own_capacity; /* From its map object, not its type. */
    ObjectId origin;
    bool moved;            /* By an action, ever. From then on its map has no say in where it is. */
    bool lent;             /* A subgame made it, and will take it back. */
    uint64_t last_request; /* The latest that an avatar committed, or the latest order that placed an item. */
    int64_t dropped_ms;    /* When it became litter; 0 if it is none. */
    Ownership ownership;
    Nonce nonce; /* Of the latest transaction that it took part in; empty if none. */
} Row;

typedef ARRAY(Row) Rows;

static inline bool row_is_from_subgame(const Row *row) {
    return (row->id.value & GAME_ID_BIT) != 0;
}

/* NULL if it is not among them. */
const Row *rows_find(const Rows *rows, ObjectId id);

/* A room's name is kept in `arena`. */
Location location_of(const Atlas *atlas, Whereabouts whereabouts, Arena *arena);
bool location_equal(Location a, Location b);
bool location_matches(Location location, const Atlas *atlas, const ObjectState *state);
bool location_is_backstage(Location location);

/* Its hand and load are left for containment_recount. False if it lies in a place that the atlas lacks. */
bool row_to_state(const Row *row, const Atlas *atlas, ObjectState *state);
