/* Reading from the records who plays in what, and whose an item is. */
#pragma once

#include "server/subgame/state.h"

/* A player's seats, the one that has the last word first: children before parents, then the latest joined. */
typedef struct {
    const Record *items[SEATS_MAX_PER_PLAYER];
    size_t count;
} Seats;

Seats seats_by_rank(const Games *games, const Records *records, ObjectId player);

/* The player's seat in any instance of that game. NULL if there is none. */
const Record *seat_in_game(const Records *records, uint64_t game_key, ObjectId player);

/* The player's seat in the instance that has lent it, or in any of those that share it. */
const Record *seat_with_lender(const Records *records, const Record *loan, ObjectId player);

/* Whether it is a player or a thing of an instance that the viewer is in. A game that is always on has
 * everyone, and does not count. */
bool seats_are_shared(const Games *games, const Records *records, ObjectId viewer, ObjectId object);

/* The instances that hear of its moves: the one that has lent it, or those that share it and have players, or
 * else the oldest of those. Empty ones cost nothing to make by the thousand. The caller frees them. */
Keys loan_lenders(const Records *records, const Record *loan);
/* Whether the player is one of its lender's, or outsiders have that much access. If not, says why. */
bool loan_allows(const Games *games, const Records *records, const Record *loan, ObjectId player,
                 Access needed, Error *why);
/* What its game lets outsiders do with it. */
Access loan_access(const Games *games, const Record *loan);

int32_t team_score(const Instance *instance, const char *team);
