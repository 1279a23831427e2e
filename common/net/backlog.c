/* Whatever must arrive before an event stands ahead of it in its queue, or in a more urgent one. So events
 * can be taken from the fronts, the most urgent first, without looking further. */
#include "common/net/backlog.h"

#include "common/base/array.h"

enum { CAPACITY_STEP = 128, BLANKS_MAX_BYTES = 8 << 10 };

static Outgoing *pop_blank(Backlog *backlog) {
    Outgoing *blank = backlog->blanks;
    backlog->blanks = blank->later[BY_URGENCY];
    backlog->blank_bytes -= sizeof *blank + blank->capacity;
    return blank;
}

static Outgoing *take_blank(Backlog *backlog, size_t size) {
    Outgoing *blank = backlog->blanks ? pop_blank(backlog) : NULL;
    uint32_t capacity = blank ? blank->capacity : 0;
    /* One that is far too large would hold memory that the backlog's limit does not count. */
    if (!blank || capacity < size || capacity > 2 * (size + CAPACITY_STEP)) {
        free(blank);
        capacity = (uint32_t)(size + CAPACITY_STEP - size % CAPACITY_STEP);
        blank = memory_resize(NULL, 1, sizeof *blank + capacity);
    }
    *blank = (Outgoing){.capacity = capacity};
    return blank;
}

static void keep_as_blank(Backlog *backlog, Outgoing *event) {
    if (backlog->blank_bytes + sizeof *event + event->capacity > BLANKS_MAX_BYTES) {
        free(event);
        return;
    }
    event->later[BY_URGENCY] = backlog->blanks;
    backlog->blanks = event;
    backlog->blank_bytes += sizeof *event + event->capacity;
}

static void chain_insert(Outgoing *event, ChainKind chain, Outgoing *earlier) {
    event->earlier[chain] = earlier;
    event->later[chain] = earlier ? earlier->later[chain] : NULL;
    if (earlier) earlier->later[chain] = event;
    if (event->later[chain]) event->later[chain]->earlier[chain] = event;
}

/* True if it was the last. */
static bool chain_remove(Outgoing *event, ChainKind chain) {
    if (event->earlier[chain]) event->earlier[chain]->later[chain] = event->later[chain];
    if (event->later[chain]) event->later[chain]->earlier[chain] = event->earlier[chain];
    return !event->later[chain];
}

/* Behind `earlier`, or last if that is NULL. */
static void enqueue(Backlog *backlog, Outgoing *event, Outgoing *earlier) {
    ClassQueue *queue = &backlog->queues[event->postage.urgency];
    chain_insert(event, BY_URGENCY, earlier ? earlier : queue->last);
    if (!queue->first) queue->first = event;
    if (!event->later[BY_URGENCY]) queue->last = event;
    event->is_waiting = true;
    queue->events++;
    queue->bytes += event->size - event->sent;
    backlog->events++;
    backlog->bytes += event->size - event->sent;
    backlog->events_by_relevance[event->postage.relevance]++;
}

static void dequeue(Backlog *backlog, Outgoing *event) {
    ClassQueue *queue = &backlog->queues[event->postage.urgency];
    if (queue->first == event) queue->first = event->later[BY_URGENCY];
    if (chain_remove(event, BY_URGENCY)) queue->last = event->earlier[BY_URGENCY];
    event->is_waiting = false;
    queue->events--;
    queue->bytes -= event->size - event->sent;
    backlog->events--;
    backlog->bytes -= event->size - event->sent;
    backlog->events_by_relevance[event->postage.relevance]--;
}

static void move_to(Backlog *backlog, Outgoing *event, Urgency urgency) {
    dequeue(backlog, event);
    event->postage.urgency = urgency;
    enqueue(backlog, event, NULL);
}

static Outgoing *less_urgent_predecessor(const Outgoing *event, Urgency urgency) {
    for (ChainKind chain = BY_LANE; chain < CHAIN_COUNT; chain++) {
        Outgoing *earlier = event->earlier[chain];
        if (earlier && earlier->is_waiting && earlier->postage.urgency > urgency) return earlier;
    }
    return NULL;
}

/* Depth first, on a stack of its own, since a lane may be thousands long. */
static void promote_predecessors(Backlog *backlog, const Outgoing *event, Urgency urgency) {
    ARRAY(Outgoing *) path = {0};
    for (;;) {
        Outgoing *earlier = less_urgent_predecessor(path.count ? path.items[path.count - 1] : event, urgency);
        if (earlier) {
            array_push(&path, earlier);
        } else if (path.count) {
            move_to(backlog, path.items[--path.count], urgency);
        } else {
            break;
        }
    }
    array_free(&path);
}

static void promote_all_but_bulk(Backlog *backlog) {
    for (Urgency urgency = URGENCY_NOW + 1; urgency < URGENCY_BULK; urgency++) {
        while (backlog->queues[urgency].first) move_to(backlog, backlog->queues[urgency].first, URGENCY_NOW);
    }
}

static void join_lane_and_subject(Backlog *backlog, Outgoing *event) {
    const Postage *postage = &event->postage;
    if (postage->lane < LANE_NONE) {
        chain_insert(event, BY_LANE, backlog->last_in_lane[postage->lane]);
        backlog->last_in_lane[postage->lane] = event;
    }
    if (postage->subject) {
        chain_insert(event, BY_SUBJECT, id_map_get(&backlog->last_by_subject, postage->subject));
        id_map_put(&backlog->last_by_subject, postage->subject, event);
    }
}

bool outgoing_is_superseded(const Outgoing *event) {
    const Outgoing *next = event->later[BY_SUBJECT];
    /* What lies between the two in their lane may count on the first. */
    return next && event->postage.series && next->postage.series == event->postage.series &&
           (event->postage.lane == LANE_NONE || event->later[BY_LANE] == next);
}

/* It keeps the place of one that it replaces, or a subject that changes often would never get its turn. */
static void take_place(Backlog *backlog, Outgoing *event) {
    Outgoing *old = event->earlier[BY_SUBJECT];
    bool replaces = old && !old->last_piece && outgoing_is_superseded(old);
    if (replaces && old->postage.urgency <= event->postage.urgency) {
        event->postage.urgency = old->postage.urgency;
        enqueue(backlog, event, old);
    } else {
        promote_predecessors(backlog, event, event->postage.urgency);
        enqueue(backlog, event, NULL);
    }
    if (replaces) backlog_release(backlog, old);
    backlog->superseded += replaces;
}

void backlog_add(Backlog *backlog, Postage postage, Bytes bytes, int64_t due_us, int64_t now_us) {
    if (!backlog->events || due_us < backlog->due_us) backlog->due_us = due_us;
    if (postage.lane == LANE_ALL) {
        postage.urgency = URGENCY_NOW;
        promote_all_but_bulk(backlog);
    }
    Outgoing *event = take_blank(backlog, bytes.size);
    event->postage = postage;
    event->expires_us = now_us + (int64_t)relevance_lifetime_ms(postage.relevance) * 1000;
    event->size = (uint32_t)bytes.size;
    if (bytes.size) memcpy(event->bytes, bytes.data, bytes.size);
    join_lane_and_subject(backlog, event);
    take_place(backlog, event);
}

/* Once a piece of it is out, the receiver is holding that for the rest. */
static bool may_drop(const Outgoing *event) {
    return event->postage.relevance != RELEVANCE_MUST && !event->last_piece;
}

static void drop(Backlog *backlog, Outgoing *event) {
    backlog_release(backlog, event);
    backlog->dropped++;
}

static bool fits(const Backlog *backlog, size_t most_bytes) {
    return backlog->bytes + backlog->events * sizeof(Outgoing) <= most_bytes;
}

static void drop_all_of(Backlog *backlog, Relevance relevance) {
    for (Urgency urgency = 0; urgency <= URGENCY_BULK && backlog->events_by_relevance[relevance]; urgency++) {
        for (Outgoing *event = backlog->queues[urgency].first, *next; event; event = next) {
            next = event->later[BY_URGENCY];
            if (event->postage.relevance == relevance && may_drop(event)) drop(backlog, event);
        }
    }
}

bool backlog_shrink(Backlog *backlog, size_t most_bytes) {
    if (!fits(backlog, most_bytes)) drop_all_of(backlog, RELEVANCE_LOW);
    if (!fits(backlog, most_bytes)) drop_all_of(backlog, RELEVANCE_HIGH);
    return fits(backlog, most_bytes);
}

Outgoing *backlog_peek(Backlog *backlog, Urgency urgency, int64_t now_us) {
    Outgoing *event = backlog->queues[urgency].first;
    while (event && may_drop(event) && now_us >= event->expires_us) {
        Outgoing *expired = event;
        event = event->later[BY_URGENCY];
        drop(backlog, expired);
    }
    return event;
}

void backlog_note_sent(Backlog *backlog, Outgoing *event, uint32_t size, uint64_t piece) {
    event->last_piece = piece;
    event->sent += size;
    backlog->queues[event->postage.urgency].bytes -= size;
    backlog->bytes -= size;
    if (event->sent == event->size) dequeue(backlog, event);
}

void backlog_release(Backlog *backlog, Outgoing *event) {
    const Postage *postage = &event->postage;
    if (event->is_waiting) dequeue(backlog, event);
    if (postage->lane < LANE_NONE && chain_remove(event, BY_LANE))
        backlog->last_in_lane[postage->lane] = event->earlier[BY_LANE];
    if (postage->subject && chain_remove(event, BY_SUBJECT)) {
        id_map_remove(&backlog->last_by_subject, postage->subject);
        if (event->earlier[BY_SUBJECT])
            id_map_put(&backlog->last_by_subject, postage->subject, event->earlier[BY_SUBJECT]);
    }
    keep_as_blank(backlog, event);
}

void backlog_free(Backlog *backlog) {
    for (Urgency urgency = 0; urgency <= URGENCY_BULK; urgency++) {
        for (Outgoing *event = backlog->queues[urgency].first, *next; event; event = next) {
            next = event->later[BY_URGENCY];
            free(event);
        }
    }
    while (backlog->blanks) free(pop_blank(backlog));
    id_map_free(&backlog->last_by_subject);
    *backlog = (Backlog){0};
}
