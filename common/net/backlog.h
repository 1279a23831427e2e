/* A link's priority queues: one for each urgency, with the order that lanes and subjects ask for. */
#pragma once

#include "common/base/id_map.h"
#include "common/net/classes.h"

typedef enum { BY_URGENCY, BY_LANE, BY_SUBJECT, CHAIN_COUNT } ChainKind;

typedef struct Outgoing Outgoing;

/* An event. It leaves its queue once all of it has been sent, and its lane and subject when it is released.
 */
struct Outgoing {
    Outgoing *earlier[CHAIN_COUNT], *later[CHAIN_COUNT];
    Postage postage;
    int64_t expires_us;
    uint64_t last_piece; /* The number of its latest piece; 0 while none has been sent. */
    uint32_t size, sent, capacity;
    bool is_waiting;
    uint8_t bytes[];
};

typedef struct {
    Outgoing *first, *last;
    size_t events, bytes;
} ClassQueue;

/* {0} is empty. */
typedef struct {
    ClassQueue queues[URGENCY_COUNT];
    Outgoing *last_in_lane[LANE_NONE];
    IdMap last_by_subject;
    size_t events, bytes, events_by_relevance[RELEVANCE_COUNT]; /* That are waiting. */
    int64_t due_us;                                             /* The earliest deadline, while any waits. */
    uint64_t superseded, dropped;
    Outgoing *blanks; /* Released, and kept so that a steady stream allocates nothing. */
    size_t blank_bytes;
} Backlog;

/* What must arrive before it is given its urgency too. */
void backlog_add(Backlog *backlog, Postage postage, Bytes bytes, int64_t due_us, int64_t now_us);
/* Drops the least relevant until it takes no more memory than that. False if what must arrive takes more. */
bool backlog_shrink(Backlog *backlog, size_t most_bytes);

/* The next of that urgency that has not expired, or NULL. */
Outgoing *backlog_peek(Backlog *backlog, Urgency urgency, int64_t now_us);
/* For the event that backlog_peek gave. */
void backlog_note_sent(Backlog *backlog, Outgoing *event, uint32_t size, uint64_t piece);
/* Nothing needs it any more, as a later event has taken its place. */
bool outgoing_is_superseded(const Outgoing *event);

void backlog_release(Backlog *backlog, Outgoing *event);
/* Those that have left their queues must have been released. */
void backlog_free(Backlog *backlog);
