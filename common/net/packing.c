/* What goes into the next datagram: class by class, first what was lost and then what is new. */
#include "common/net/flight.h"

enum {
    SPARE_AFTER_US = 8 * 1000, /* Apart from the original, since losses come in bursts. */
    SPARE_MAX_BYTES = 300,
    SPARES_WAITING_MAX = 256,
};

typedef struct {
    Buffer *out;
    size_t most_bytes;
    uint64_t previous; /* The latest piece in it. */
    int64_t now_us;
    bool is_full;
} Packing;

/* Bulk leaves a quarter free, so that a download cannot shut the others out. */
static bool has_room_for_new(const Flight *flight, Urgency urgency) {
    size_t quarters = urgency == URGENCY_BULK ? 3 : 4;
    return ring_count(&flight->pieces) < PIECES_OPEN_MAX / 4 * quarters &&
           flight->open_bytes + DATAGRAM_MAX_BYTES <= flight->open_max_bytes / 4 * quarters;
}

static int64_t class_may_go_at_us(const Flight *flight, Urgency urgency) {
    size_t window_bytes = pace_window_bytes(&flight->pace) * (urgency == URGENCY_NOW ? 2 : 1);
    if (flight->bytes_under_way >= window_bytes) return INT64_MAX;
    return pace_allows_at_us(&flight->pace, urgency == URGENCY_NOW);
}

static int64_t new_events_due_us(const Flight *flight) {
    return flight->backlog.bytes >= pace_datagram_bytes(&flight->pace) ? 0 : flight->backlog.due_us;
}

static int64_t later_of(int64_t one, int64_t other) {
    return one > other ? one : other;
}

int64_t flight_sends_at_us(const Flight *flight) {
    int64_t earliest_us = INT64_MAX;
    if (ring_count(&flight->spares))
        earliest_us =
            later_of(ring_front(&flight->spares)->due_us, class_may_go_at_us(flight, URGENCY_LATER));
    for (Urgency urgency = 0; urgency <= URGENCY_BULK; urgency++) {
        bool has_lost = ring_count(&flight->resends[urgency]) != 0;
        if (!has_lost && !(flight->backlog.queues[urgency].first && has_room_for_new(flight, urgency)))
            continue;
        int64_t at_us =
            later_of(has_lost ? 0 : new_events_due_us(flight), class_may_go_at_us(flight, urgency));
        if (at_us < earliest_us) earliest_us = at_us;
    }
    return earliest_us;
}

/* Behind the datagram that has just been packed. */
static bool rest_may_follow(const Flight *flight, int64_t now_us) {
    size_t bytes = pace_datagram_bytes(&flight->pace) + flight->backlog.bytes;
    return pace_allows_burst(&flight->pace, bytes, now_us) && has_room_for_new(flight, URGENCY_BULK) &&
           flight->bytes_under_way + bytes < pace_window_bytes(&flight->pace);
}

bool flight_is_held_back(const Flight *flight, int64_t now_us) {
    bool has_due =
        flight->backlog.events && new_events_due_us(flight) <= now_us && !rest_may_follow(flight, now_us);
    for (size_t i = 0; i < URGENCY_COUNT; i++) has_due |= ring_count(&flight->resends[i]) != 0;
    return has_due;
}

static size_t room_in(const Packing *packing) {
    size_t used = packing->out->size + PIECE_HEADER_MAX_BYTES;
    return used < packing->most_bytes ? packing->most_bytes - used : 0;
}

static void put(Flight *flight, Packing *packing, SentPiece *sent) {
    piece_write(packing->out, &sent->piece, packing->previous);
    packing->previous = sent->piece.number;
    sent->copies_under_way++;
    flight->next_is_pressing |= sent->retries || postage_is_pressing(sent->event->postage);
    ring_push(&flight->carried, sent->piece.number);
}

static void plan_spares(Flight *flight, uint64_t number, int copies, int64_t now_us) {
    if (copies && ring_count(&flight->spares) < SPARES_WAITING_MAX)
        ring_push(&flight->spares, (SpareCopy){number, now_us + SPARE_AFTER_US, copies - 1});
}

static void put_with_spares(Flight *flight, Packing *packing, SentPiece *sent) {
    put(flight, packing, sent);
    if (!flight->corrects_errors || sent->piece.bytes.size > SPARE_MAX_BYTES) return;
    int copies = postage_spare_copies(sent->event->postage, flight->pace.loss);
    plan_spares(flight, sent->piece.number, copies, packing->now_us);
}

static SentPiece *if_still_missing(Flight *flight, uint64_t number) {
    SentPiece *sent = ring_has(&flight->pieces, number) ? ring_at(&flight->pieces, number) : NULL;
    return sent && !sent->has_arrived ? sent : NULL;
}

/* An old piece goes alone if it must, since it may have been cut for larger datagrams than today's. */
static bool takes_again(Packing *packing, const SentPiece *sent) {
    packing->is_full = packing->previous && (!room_in(packing) || sent->piece.bytes.size > room_in(packing));
    return !packing->is_full;
}

static void pack_resends(Flight *flight, Packing *packing, Urgency urgency) {
    for (; !packing->is_full && ring_count(&flight->resends[urgency]); ring_pop(&flight->resends[urgency])) {
        SentPiece *sent = if_still_missing(flight, *ring_front(&flight->resends[urgency]));
        if (!sent) continue;
        if (!takes_again(packing, sent)) return;
        put_with_spares(flight, packing, sent);
        flight->pieces_resent++;
    }
}

static void pack_spares(Flight *flight, Packing *packing) {
    while (!packing->is_full && ring_count(&flight->spares)) {
        SpareCopy spare = *ring_front(&flight->spares);
        SentPiece *sent = if_still_missing(flight, spare.piece);
        if (spare.due_us > packing->now_us || (sent && !takes_again(packing, sent))) return;
        ring_pop(&flight->spares);
        /* After a round trip a resend is as quick, and is sent only if it is needed. */
        if (!sent || packing->now_us - spare.due_us > flight->pace.trip_us) continue;
        put(flight, packing, sent);
        plan_spares(flight, spare.piece, spare.more, packing->now_us);
        flight->spares_sent++;
    }
}

static void name_predecessors(const Flight *flight, const Outgoing *event, LinkPiece *piece) {
    uint64_t barrier = ring_has(&flight->pieces, flight->last_barrier) ? flight->last_barrier : 0;
    if (event->last_piece) {
        piece->flags |= PIECE_CONTINUES;
        piece->after[0] = event->last_piece;
        piece->after[1] = barrier > event->last_piece ? barrier : 0;
    } else if (event->postage.lane == LANE_ALL) {
        piece->flags |= PIECE_IS_BARRIER;
    } else {
        /* A barrier follows all before it, and all after it follow the barrier. */
        for (size_t i = 0; i < COUNT_OF(piece->after); i++) {
            const Outgoing *earlier = event->earlier[BY_LANE + i];
            if (earlier && earlier->last_piece > barrier) piece->after[i] = earlier->last_piece;
        }
        if (piece->after[1] == piece->after[0]) piece->after[1] = 0;
        if (!piece->after[0] && !piece->after[1]) piece->after[0] = barrier;
    }
}

static SentPiece *cut(Flight *flight, const Packing *packing, Outgoing *event, size_t size) {
    LinkPiece piece = {.number = flight->pieces.end, .bytes = {event->bytes + event->sent, size}};
    if (event->sent + size < event->size) piece.flags = PIECE_HAS_MORE;
    name_predecessors(flight, event, &piece);
    /* Full datagrams are then of one size, which lets the kernel take them as a train. */
    if (piece.flags & PIECE_HAS_MORE)
        piece.bytes.size = size -= piece_header_bytes(&piece, packing->previous);
    if (event->postage.lane == LANE_ALL) flight->last_barrier = piece.number;
    backlog_note_sent(&flight->backlog, event, (uint32_t)size, piece.number);
    flight->open_bytes += size;
    ring_push(&flight->pieces, (SentPiece){piece, event, 0, 0, false});
    return ring_at(&flight->pieces, piece.number);
}

static void pack_new(Flight *flight, Packing *packing, Urgency urgency) {
    for (Outgoing *event; !packing->is_full && has_room_for_new(flight, urgency) &&
                          (event = backlog_peek(&flight->backlog, urgency, packing->now_us));) {
        size_t left = event->size - event->sent, room = room_in(packing);
        /* A short event stays whole: it can then be given up, and is not lost twice as often. */
        bool may_cut = room >= PIECE_CUT_LEAST_BYTES + PIECE_HEADER_MAX_BYTES &&
                       (!packing->previous || event->size > packing->most_bytes / 2);
        packing->is_full = !room || left > room;
        if (!packing->is_full || may_cut)
            put_with_spares(flight, packing, cut(flight, packing, event, packing->is_full ? room : left));
    }
}

void flight_pack(Flight *flight, size_t most_bytes, int64_t now_us, Buffer *out) {
    Packing packing = {out, most_bytes, .now_us = now_us};
    for (Urgency urgency = 0; urgency <= URGENCY_BULK; urgency++) {
        bool has_spares = urgency == URGENCY_BULK && ring_count(&flight->spares);
        if (!flight->backlog.queues[urgency].first && !ring_count(&flight->resends[urgency]) && !has_spares)
            continue;
        if (packing.is_full || now_us < class_may_go_at_us(flight, urgency)) return;
        if (urgency == URGENCY_BULK) pack_spares(flight, &packing);
        pack_resends(flight, &packing, urgency);
        pack_new(flight, &packing, urgency);
    }
}
