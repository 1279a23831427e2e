/* The receiving end of a link: pieces come in any order, any number of times, and events come out once. */
#pragma once

#include "common/base/array.h"
#include "common/base/ring.h"
#include "common/net/piece.h"

typedef struct {
    enum { SLOT_MISSING, SLOT_HELD, SLOT_DONE } state;
    LinkPiece piece;                    /* While it is held, with bytes of its own. */
    uint64_t first_waiter, next_waiter; /* A list of the held pieces that wait for this one. */
} PieceSlot;

typedef struct {
    uint64_t last_piece;
    Buffer bytes;
} PartialEvent;

/* Set the two limits, and leave the rest zero. */
typedef struct {
    size_t event_max_bytes, held_max_bytes;
    RING(PieceSlot) slots; /* By number less one. All before the first are done. */
    ARRAY(uint64_t) unblocked;
    ARRAY(PartialEvent) partial;
    size_t held_bytes, partial_bytes;
    Buffer ready; /* Events, each after its size. */
    size_t ready_taken;
} Assembly;

/* False if the sender has broken the rules or the limits. */
bool assembly_add(Assembly *assembly, const LinkPiece *piece);
/* The event is borrowed until the next call of either. */
bool assembly_next(Assembly *assembly, Bytes *event);
void assembly_free(Assembly *assembly);
