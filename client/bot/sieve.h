/* Strains what a swarm's member hears before its session does. Most of it is of other players, and decoding
 * that costs far less than keeping it. */
#pragma once

#include "common/base/array.h"
#include "common/schema/protocol.h"

/* It lets through what concerns the player and what it carries, and whatever is no news of objects. */
typedef struct {
    bool wants_loot; /* The loose items near the player too. */
    bool is_placed;
    Point here; /* Its owner keeps this up, once the player walks. */
    ObjectId self;
    ARRAY(ObjectId) items; /* Those that it has let through. */
} Sieve;

/* Replaces `kept` with the messages that the session should have. What does not decode is left for it to
 * refuse. */
void sieve_strain(Sieve *sieve, Bytes packet, Buffer *kept);
void sieve_free(Sieve *sieve);
