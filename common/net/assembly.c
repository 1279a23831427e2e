#include "common/net/assembly.h"

#include "common/net/classes.h"

enum { KEPT_BYTES = 4096 };

static PieceSlot *slot_of(Assembly *assembly, uint64_t number) {
    return ring_at(&assembly->slots, number - 1);
}

static bool is_done(Assembly *assembly, uint64_t number) {
    return number <= assembly->slots.first || slot_of(assembly, number)->state == SLOT_DONE;
}

static PartialEvent *find_partial(Assembly *assembly, const LinkPiece *piece) {
    if (!(piece->flags & PIECE_CONTINUES)) {
        if (assembly->partial.count > assembly->held_max_bytes / PIECE_CUT_LEAST_BYTES + URGENCY_COUNT)
            return NULL;
        array_push(&assembly->partial, (PartialEvent){0});
        return &assembly->partial.items[assembly->partial.count - 1];
    }
    ARRAY_EACH (partial, &assembly->partial) {
        if (partial->last_piece == piece->after[0]) return partial;
    }
    return NULL;
}

static bool add_to_long_event(Assembly *assembly, const LinkPiece *piece) {
    PartialEvent *partial = find_partial(assembly, piece);
    if (!partial || partial->bytes.size + piece->bytes.size > assembly->event_max_bytes) return false;
    partial->last_piece = piece->number;
    buffer_append(&partial->bytes, piece->bytes.data, piece->bytes.size);
    assembly->partial_bytes += piece->bytes.size;
    /* A sender cuts into only the first event of each queue. Any others lack a piece that is open. */
    if (piece->flags & PIECE_HAS_MORE)
        return assembly->partial_bytes <=
               assembly->event_max_bytes * 2 * URGENCY_COUNT + assembly->held_max_bytes;
    wire_write_bytes(&assembly->ready, buffer_bytes(&partial->bytes));
    assembly->partial_bytes -= partial->bytes.size;
    buffer_free(&partial->bytes);
    array_remove_unordered(&assembly->partial, (size_t)(partial - assembly->partial.items));
    return true;
}

static void mark_done(Assembly *assembly, uint64_t number) {
    PieceSlot *slot = slot_of(assembly, number);
    slot->state = SLOT_DONE;
    for (uint64_t waiter = slot->first_waiter; waiter; waiter = slot_of(assembly, waiter)->next_waiter)
        array_push(&assembly->unblocked, waiter);
    if (number != assembly->slots.first + 1) return;
    while (ring_count(&assembly->slots) && ring_front(&assembly->slots)->state == SLOT_DONE)
        ring_pop(&assembly->slots);
    const PieceSlot *front = ring_count(&assembly->slots) ? ring_front(&assembly->slots) : NULL;
    if (front && front->state == SLOT_HELD && front->piece.flags & PIECE_IS_BARRIER)
        array_push(&assembly->unblocked, front->piece.number);
}

static bool make_ready(Assembly *assembly, const LinkPiece *piece) {
    if (piece->flags & (PIECE_HAS_MORE | PIECE_CONTINUES)) return add_to_long_event(assembly, piece);
    if (!(piece->flags & PIECE_IS_VOID)) wire_write_bytes(&assembly->ready, piece->bytes);
    return true;
}

static bool deliver(Assembly *assembly, const LinkPiece *piece) {
    mark_done(assembly, piece->number);
    return make_ready(assembly, piece);
}

/* True if it has to; it is then woken by mark_done. */
static bool wait_if_need_be(Assembly *assembly, const LinkPiece *piece) {
    if (piece->flags & PIECE_IS_BARRIER) return piece->number != assembly->slots.first + 1;
    for (size_t i = 0; i < COUNT_OF(piece->after); i++) {
        if (is_done(assembly, piece->after[i])) continue;
        PieceSlot *awaited = slot_of(assembly, piece->after[i]);
        slot_of(assembly, piece->number)->next_waiter = awaited->first_waiter;
        awaited->first_waiter = piece->number;
        return true;
    }
    return false;
}

static bool deliver_unblocked(Assembly *assembly) {
    bool ok = true;
    while (ok && assembly->unblocked.count) {
        LinkPiece piece = slot_of(assembly, assembly->unblocked.items[--assembly->unblocked.count])->piece;
        if (wait_if_need_be(assembly, &piece)) continue;
        ok = deliver(assembly, &piece);
        assembly->held_bytes -= piece.bytes.size;
        free((void *)piece.bytes.data);
    }
    return ok;
}

static bool hold(Assembly *assembly, const LinkPiece *piece) {
    PieceSlot *slot = slot_of(assembly, piece->number);
    uint8_t *copy = memory_alloc(piece->bytes.size + 1, 1);
    if (piece->bytes.size) memcpy(copy, piece->bytes.data, piece->bytes.size);
    slot->state = SLOT_HELD;
    slot->piece = *piece;
    slot->piece.bytes.data = copy;
    assembly->held_bytes += piece->bytes.size;
    return assembly->held_bytes <= assembly->held_max_bytes;
}

bool assembly_add(Assembly *assembly, const LinkPiece *piece) {
    if (piece->number <= assembly->slots.first) return true;
    if (!ring_count(&assembly->slots) &&
        piece->number == assembly->slots.end + 1) { /* In turn: it needs no slot. */
        assembly->slots.first = ++assembly->slots.end;
        return make_ready(assembly, piece);
    }
    if (piece->number - assembly->slots.first > PIECES_OPEN_MAX) return false;
    while (assembly->slots.end < piece->number) ring_push(&assembly->slots, (PieceSlot){0});
    if (slot_of(assembly, piece->number)->state != SLOT_MISSING) return true;
    if (wait_if_need_be(assembly, piece)) return hold(assembly, piece);
    return deliver(assembly, piece) && deliver_unblocked(assembly);
}

bool assembly_next(Assembly *assembly, Bytes *event) {
    Buffer *ready = &assembly->ready;
    if (assembly->ready_taken == ready->size) {
        assembly->ready_taken = ready->size = 0;
        if (ready->capacity > KEPT_BYTES) buffer_free(ready);
        return false;
    }
    WireReader in = {.rest = {ready->data + assembly->ready_taken, ready->size - assembly->ready_taken}};
    *event = wire_read_bytes(&in, in.rest.size);
    assembly->ready_taken = ready->size - in.rest.size;
    return true;
}

void assembly_free(Assembly *assembly) {
    for (uint64_t i = assembly->slots.first; i < assembly->slots.end; i++) {
        const PieceSlot *slot = ring_at(&assembly->slots, i);
        if (slot->state == SLOT_HELD) free((void *)slot->piece.bytes.data);
    }
    ring_free(&assembly->slots);
    array_free(&assembly->unblocked);
    ARRAY_EACH (partial, &assembly->partial) buffer_free(&partial->bytes);
    array_free(&assembly->partial);
    buffer_free(&assembly->ready);
}
