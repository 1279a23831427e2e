/* The sending end of a link: filling datagrams from the backlog, and repeating what does not arrive. */
#pragma once

#include "common/base/ring.h"
#include "common/net/arrivals.h"
#include "common/net/backlog.h"
#include "common/net/pace.h"
#include "common/net/piece.h"

/* What a datagram asks for. One that asks for nothing is still acknowledged, by whatever goes back next. */
typedef enum { ANSWER_NEVER, ANSWER_SOON, ANSWER_AT_ONCE } Answer;
enum { ANSWER_SOON_MS = 200 };

typedef struct {
    LinkPiece piece;
    Outgoing *event;
    int retries;
    unsigned copies_under_way;
    bool has_arrived;
} SentPiece;

typedef struct {
    enum { DATAGRAM_UNDER_WAY, DATAGRAM_OVERDUE, DATAGRAM_SETTLED } state;
    uint16_t bytes;
    bool is_prompt;
    int64_t sent_us;
    int64_t answer_by_us; /* Less the round trip. Set once it or a later one has asked. */
    uint64_t first_carried, end_carried;
} SentDatagram;

typedef struct {
    uint64_t piece;
    int64_t due_us;
    int more;
} SpareCopy;

/* Start with flight_create. */
typedef struct {
    Backlog backlog;
    bool corrects_errors;
    size_t open_max_bytes, open_bytes; /* Of the pieces since the first that has not arrived. */

    RING(SentPiece) pieces;
    RING(SentDatagram) datagrams;
    RING(uint64_t) carried; /* The datagrams' pieces, by number. */
    RING(uint64_t) resends[URGENCY_COUNT];
    RING(SpareCopy) spares;
    uint64_t last_barrier, newest_acknowledged;
    uint64_t first_awaited; /* No earlier datagram is under way with pieces in it. */
    uint64_t first_in_next; /* Where in `carried` the next datagram begins. */
    bool next_is_pressing;  /* It has a piece whose loss should be noticed without delay. */
    uint64_t first_unasked; /* Neither it nor any later datagram has asked for an answer. */
    uint64_t last_unasked;  /* The latest of those that has pieces, or 0. */
    int64_t way_out_us;
    size_t bytes_under_way;
    unsigned timeouts; /* Since the last acknowledgement. */
    uint64_t pieces_resent, spares_sent;
    Pace pace;
} Flight;

Flight flight_create(PaceRates rates, size_t open_max_bytes, int64_t now_us);
void flight_free(Flight *flight);

/* packing.c */

/* When pieces are next to be sent. INT64_MAX if none are, or not until something is acknowledged. */
int64_t flight_sends_at_us(const Flight *flight);
/* Appends the most urgent pieces that the pace allows, due or not, until `out` has `most_bytes`. */
void flight_pack(Flight *flight, size_t most_bytes, int64_t now_us, Buffer *out);
/* More is due than the pace allows. */
bool flight_is_held_back(const Flight *flight, int64_t now_us);

/* flight.c */

/* For every datagram, with whatever was packed since the last. It has the number `datagrams.end`. */
void flight_launch(Flight *flight, size_t bytes, Answer answer, int64_t now_us);
void flight_prefetch_for_answer(const Flight *flight);
void flight_acknowledge(Flight *flight, const Acknowledgement *acknowledgement, int64_t now_us);
/* When flight_find_losses may next find any, or INT64_MAX. */
int64_t flight_overdue_at_us(const Flight *flight);
void flight_find_losses(Flight *flight, int64_t now_us);

/* Some pieces are under way that no datagram has asked about. */
static inline bool flight_has_unasked(const Flight *flight) {
    return flight->last_unasked >= flight->first_awaited;
}
