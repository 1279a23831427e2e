/* An edge's link to a client over a bad path, on virtual time, with a record of every event sent down it. */
#pragma once

#include "common/net/bad_path.h"
#include "common/net/link.h"
#include "tests/support/test.h"

enum { SPAN_STEP_US = 1000, SPAN_EVENT_LEAST_BYTES = 4 };

typedef struct {
    Postage postage;
    size_t size;
    int64_t sent_us, arrived_us;
    size_t arrival; /* Its place among the arrivals, from 1; 0 until then. */
} Record;

typedef struct {
    int64_t now_us;
    Link *edge, *client;
    BadPath down, up;
    ARRAY(Record) records;
    size_t arrivals, datagrams_down;
} Span;

/* Both directions are impaired alike. */
Span *span_create(const LinkConfig *edge, Impairment impairment, uint64_t seed);
void span_destroy(Span *span);

/* It returns the index of its record, or fails the test if the link refuses. */
size_t span_send(Span *span, Postage postage, size_t size);
bool span_try_to_send(Span *span, Postage postage, size_t size);
/* Fails the test if an event arrives twice or damaged, or a link breaks or falls silent. */
void span_run(Span *span, int64_t duration_ms);
/* Until nothing is waiting or under way. */
void span_settle(Span *span);

static inline int64_t span_delay_ms(const Span *span, size_t index) {
    return (span->records.items[index].arrived_us - span->records.items[index].sent_us) / 1000;
}

/* Of the events of that urgency from record `first` on, all of which must have arrived. */
int64_t span_percentile_ms(const Span *span, Urgency urgency, size_t first, int percent);
