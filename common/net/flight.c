/* The fates of datagrams, and of the pieces in them. */
#include "common/net/flight.h"

enum {
    PATIENCE_SLACK_US = 80 * 1000, /* For a receiver that reads once a frame. */
    REORDERING_SLACK_US = 2 * 1000,
    TIMEOUTS_PER_BACKOFF = 4,
    BACKOFFS_MAX = 2,
    TARDINESS_MAX_US = 500 * 1000,
    DATAGRAMS_REMEMBERED = 16 * 1024,
};

Flight flight_create(PaceRates rates, size_t open_max_bytes, int64_t now_us) {
    return (Flight){.pace = pace_create(rates, now_us),
                    .open_max_bytes = open_max_bytes,
                    .pieces = {.first = 1, .end = 1},
                    .datagrams = {.first = 1, .end = 1},
                    .first_awaited = 1,
                    .first_unasked = 1};
}

static void retire_first_piece(Flight *flight) {
    const SentPiece *sent = ring_front(&flight->pieces);
    flight->open_bytes -= sent->piece.bytes.size;
    if (!(sent->piece.flags & PIECE_HAS_MORE)) backlog_release(&flight->backlog, sent->event);
    ring_pop(&flight->pieces);
}

void flight_free(Flight *flight) {
    while (ring_count(&flight->pieces)) retire_first_piece(flight);
    backlog_free(&flight->backlog);
    ring_free(&flight->pieces);
    ring_free(&flight->datagrams);
    ring_free(&flight->carried);
    ring_free(&flight->spares);
    for (size_t i = 0; i < URGENCY_COUNT; i++) ring_free(&flight->resends[i]);
}

static bool has_pieces(const SentDatagram *datagram) {
    return datagram->end_carried > datagram->first_carried;
}

static SentPiece *open_piece(Flight *flight, uint64_t carried) {
    uint64_t number = *ring_at(&flight->carried, carried);
    return ring_has(&flight->pieces, number) ? ring_at(&flight->pieces, number) : NULL;
}

/* Even a piece that is given up goes again, empty, since later ones may be waiting for it. */
static void resend(Flight *flight, SentPiece *sent) {
    const Postage *postage = &sent->event->postage;
    bool is_whole = !(sent->piece.flags & (PIECE_HAS_MORE | PIECE_CONTINUES | PIECE_IS_VOID));
    bool is_spent = sent->retries++ >= relevance_retries(postage->relevance);
    if (is_whole && (is_spent || outgoing_is_superseded(sent->event))) {
        sent->piece.flags |= PIECE_IS_VOID;
        flight->open_bytes -= sent->piece.bytes.size;
        sent->piece.bytes.size = 0;
        ++*(is_spent ? &flight->backlog.dropped : &flight->backlog.superseded);
    }
    ring_push(&flight->resends[postage->urgency], sent->piece.number);
}

static void stop_awaiting(Flight *flight, SentDatagram *datagram) {
    if (datagram->state != DATAGRAM_UNDER_WAY) return;
    datagram->state = DATAGRAM_OVERDUE;
    if (has_pieces(datagram)) flight->bytes_under_way -= datagram->bytes;
    for (uint64_t i = datagram->first_carried; i < datagram->end_carried; i++) {
        SentPiece *sent = open_piece(flight, i);
        if (sent && !--sent->copies_under_way && !sent->has_arrived) resend(flight, sent);
    }
}

static void settle(Flight *flight, SentDatagram *datagram, bool arrived) {
    for (uint64_t i = datagram->first_carried; arrived && i < datagram->end_carried; i++) {
        SentPiece *sent = open_piece(flight, i);
        if (!sent) continue;
        sent->has_arrived = true;
        memory_prefetch(sent->event, sizeof *sent->event); /* It is about to be released. */
    }
    stop_awaiting(flight, datagram);
    datagram->state = DATAGRAM_SETTLED;
    pace_note_fate(&flight->pace, datagram->bytes, arrived);
}

static bool is_awaited(const SentDatagram *datagram) {
    return datagram->state == DATAGRAM_UNDER_WAY && has_pieces(datagram);
}

static void tidy(Flight *flight) {
    while (flight->first_awaited < flight->datagrams.end &&
           !is_awaited(ring_at(&flight->datagrams, flight->first_awaited)))
        flight->first_awaited++;
    while (ring_count(&flight->datagrams) && ring_front(&flight->datagrams)->state == DATAGRAM_SETTLED) {
        while (flight->carried.first < ring_front(&flight->datagrams)->end_carried)
            ring_pop(&flight->carried);
        ring_pop(&flight->datagrams);
    }
    while (ring_count(&flight->pieces) && ring_front(&flight->pieces)->has_arrived)
        retire_first_piece(flight);
}

/* The answer will tell of the earlier ones too. */
static void await_answer(Flight *flight, int64_t by_us) {
    flight->last_unasked = 0;
    if (flight->first_unasked < flight->datagrams.first) flight->first_unasked = flight->datagrams.first;
    for (; flight->first_unasked < flight->datagrams.end; flight->first_unasked++)
        ring_at(&flight->datagrams, flight->first_unasked)->answer_by_us = by_us;
}

void flight_launch(Flight *flight, size_t bytes, Answer answer, int64_t now_us) {
    SentDatagram datagram = {.bytes = (uint16_t)(bytes + DATAGRAM_WRAPPING_BYTES),
                             .is_prompt = answer == ANSWER_AT_ONCE,
                             .sent_us = now_us,
                             .first_carried = flight->first_in_next,
                             .end_carried = flight->carried.end};
    flight->first_in_next = flight->carried.end;
    flight->next_is_pressing = false;
    if (has_pieces(&datagram)) flight->bytes_under_way += datagram.bytes;
    pace_spend(&flight->pace, datagram.bytes, now_us);
    ring_push(&flight->datagrams, datagram);
    if (answer == ANSWER_NEVER && has_pieces(&datagram)) flight->last_unasked = flight->datagrams.end - 1;
    if (answer != ANSWER_NEVER)
        await_answer(flight, now_us + (answer == ANSWER_SOON ? ANSWER_SOON_MS * 1000 : 0));
    if (ring_count(&flight->datagrams) > DATAGRAMS_REMEMBERED)
        settle(flight, ring_front(&flight->datagrams), false);
    tidy(flight);
}

static void settle_run(Flight *flight, NumberRun run) {
    for (uint64_t number = run.last; number >= run.first && number >= flight->datagrams.first; number--) {
        SentDatagram *datagram = ring_at(&flight->datagrams, number);
        if (datagram->state != DATAGRAM_SETTLED) settle(flight, datagram, true);
    }
}

/* The two clocks differ by an unknown amount, so only the changes in this mean anything. */
static int64_t way_out_us(Flight *flight, int64_t between_clocks_us) {
    int64_t change_us = (between_clocks_us - flight->way_out_us) % ARRIVAL_CLOCK_US;
    if (change_us >= ARRIVAL_CLOCK_US / 2) change_us -= ARRIVAL_CLOCK_US;
    if (change_us < -ARRIVAL_CLOCK_US / 2) change_us += ARRIVAL_CLOCK_US;
    return flight->way_out_us += change_us;
}

static void note_tardiness(Pace *pace, int64_t delay_us) {
    if (delay_us > TARDINESS_MAX_US) delay_us = TARDINESS_MAX_US;
    pace->tardiness_us += (delay_us - pace->tardiness_us) / (delay_us > pace->tardiness_us ? 2 : 16);
}

void flight_prefetch_for_answer(const Flight *flight) {
    enum { USUAL_MOST = 8 };
    const Pace *pace = &flight->pace;
    __builtin_prefetch(&pace->recent[pace->trips % PACE_RECENT_TRIPS]);
    __builtin_prefetch(&pace->recent[(pace->trips - 1) % PACE_RECENT_TRIPS]);
    for (uint64_t i = 0; i < USUAL_MOST && i < ring_count(&flight->datagrams); i++)
        __builtin_prefetch(ring_at(&flight->datagrams, flight->datagrams.first + i));
    for (uint64_t i = 0; i < USUAL_MOST && i < ring_count(&flight->pieces); i++)
        memory_prefetch(ring_at(&flight->pieces, flight->pieces.first + i), sizeof(SentPiece));
}

void flight_acknowledge(Flight *flight, const Acknowledgement *acknowledgement, int64_t now_us) {
    if (!acknowledgement->run_count) return;
    uint64_t newest = acknowledgement->runs[0].last;
    for (size_t i = 0; i < acknowledgement->run_count; i++) settle_run(flight, acknowledgement->runs[i]);
    if (newest > flight->newest_acknowledged && ring_has(&flight->datagrams, newest)) {
        int64_t sent_us = ring_at(&flight->datagrams, newest)->sent_us;
        int64_t trip_us = now_us - sent_us - acknowledgement->delay_us;
        if (ring_at(&flight->datagrams, newest)->is_prompt)
            note_tardiness(&flight->pace, acknowledgement->delay_us);
        pace_note_trip(&flight->pace, trip_us > 0 ? trip_us : 0);
        pace_note_way_out(&flight->pace, sent_us, way_out_us(flight, acknowledgement->arrived_us - sent_us),
                          now_us);
        flight->newest_acknowledged = newest;
        flight->timeouts = 0;
    }
    tidy(flight);
    flight_find_losses(flight, now_us);
}

/* A later one has arrived, so this one is lost unless it was merely overtaken. */
static int64_t passed_over_at_us(const Flight *flight) {
    if (!ring_count(&flight->datagrams) || flight->datagrams.first > flight->newest_acknowledged)
        return INT64_MAX;
    const Pace *pace = &flight->pace;
    return ring_front(&flight->datagrams)->sent_us + pace->trip_us + 4 * pace->trip_jitter_us +
           REORDERING_SLACK_US;
}

static int64_t times_out_at_us(const Flight *flight) {
    if (flight->first_awaited >= flight->first_unasked) return INT64_MAX;
    const SentDatagram *datagram = ring_at(&flight->datagrams, flight->first_awaited);
    int64_t patience_us = flight->pace.trip_us + 4 * flight->pace.trip_jitter_us + flight->pace.tardiness_us +
                          PATIENCE_SLACK_US;
    unsigned backoffs = flight->timeouts / TIMEOUTS_PER_BACKOFF;
    return datagram->answer_by_us + (patience_us << (backoffs < BACKOFFS_MAX ? backoffs : BACKOFFS_MAX));
}

int64_t flight_overdue_at_us(const Flight *flight) {
    int64_t passed_us = passed_over_at_us(flight), timeout_us = times_out_at_us(flight);
    return passed_us < timeout_us ? passed_us : timeout_us;
}

void flight_find_losses(Flight *flight, int64_t now_us) {
    for (; now_us >= passed_over_at_us(flight); tidy(flight))
        settle(flight, ring_front(&flight->datagrams), false);
    bool timed_out = now_us >= times_out_at_us(flight);
    /* It stays unsettled: a late acknowledgement still tells how long the trip has become. */
    for (; now_us >= times_out_at_us(flight); tidy(flight))
        stop_awaiting(flight, ring_at(&flight->datagrams, flight->first_awaited));
    flight->timeouts += timed_out;
}
