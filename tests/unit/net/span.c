#include "tests/unit/net/span.h"

enum { START_US = 1000 * 1000 * 1000, SETTLE_PATIENCE_MS = 600 * 1000, SETTLE_STEP_MS = 100 };

Span *span_create(const LinkConfig *edge, Impairment impairment, uint64_t seed) {
    Span *span = memory_alloc(1, sizeof *span);
    *span =
        (Span){START_US, link_create(edge, NULL, START_US), link_create(&link_from_client, NULL, START_US),
               .down = {impairment, {seed}}, .up = {impairment, {~seed}}};
    return span;
}

void span_destroy(Span *span) {
    link_destroy(span->edge);
    link_destroy(span->client);
    bad_path_free(&span->down);
    bad_path_free(&span->up);
    array_free(&span->records);
    free(span);
}

/* Borrowed until the next. */
static const uint8_t *contents_of(uint32_t index, size_t size) {
    static uint8_t pattern[PACKET_MAX_FROM_SERVER + 256], bytes[PACKET_MAX_FROM_SERVER + 1];
    for (size_t i = pattern[0] ? sizeof pattern : 0; i < sizeof pattern; i++)
        pattern[i] = (uint8_t)hash_mix(i) | 1;
    memcpy(bytes, pattern + index % 255, size);
    memcpy(bytes, &index, sizeof index);
    return bytes;
}

bool span_try_to_send(Span *span, Postage postage, size_t size) {
    Bytes bytes = {contents_of((uint32_t)span->records.count, size), size};
    array_push(&span->records, (Record){postage, size, span->now_us});
    return link_send(span->edge, postage, bytes, span->now_us);
}

size_t span_send(Span *span, Postage postage, size_t size) {
    assert_true(span_try_to_send(span, postage, size));
    return span->records.count - 1;
}

static void note_arrival(Span *span, Bytes event) {
    uint32_t index;
    assert_true(event.size >= sizeof index);
    memcpy(&index, event.data, sizeof index);
    assert_true(index < span->records.count);
    Record *record = &span->records.items[index];
    assert_int_equal(record->arrival, 0);
    assert_int_equal(event.size, record->size);
    assert_true(memcmp(event.data, contents_of(index, event.size), event.size) == 0);
    record->arrival = ++span->arrivals;
    record->arrived_us = span->now_us;
}

static size_t serve(Span *span, Link *link, BadPath *in, BadPath *out) {
    Buffer datagram = {0};
    while (bad_path_take(in, span->now_us, &datagram)) {
        assert_int_not_equal(link_receive(link, buffer_bytes(&datagram), span->now_us), LINK_BROKEN);
        for (Bytes event; link_next_event(link, &event);) note_arrival(span, event);
    }
    size_t sent = 0;
    /* Only when it has asked to be called, as a main loop would. */
    if (link_due_us(link) <= span->now_us) {
        for (; link_next_datagram(link, span->now_us, &datagram); sent++)
            bad_path_put(out, buffer_bytes(&datagram), span->now_us);
        assert_true(link_due_us(link) > span->now_us);
    }
    buffer_free(&datagram);
    return sent;
}

void span_run(Span *span, int64_t duration_ms) {
    for (int64_t end_us = span->now_us + duration_ms * 1000; span->now_us < end_us;
         span->now_us += SPAN_STEP_US) {
        span->datagrams_down += serve(span, span->edge, &span->up, &span->down);
        serve(span, span->client, &span->down, &span->up);
    }
}

void span_settle(Span *span) {
    size_t last = span_send(span, (Postage){URGENCY_BULK, .lane = LANE_FILES}, SPAN_EVENT_LEAST_BYTES);
    for (int waited_ms = 0; !span->records.items[last].arrival || !link_is_flushed(span->edge);
         waited_ms += SETTLE_STEP_MS) {
        assert_true(waited_ms < SETTLE_PATIENCE_MS);
        span_run(span, SETTLE_STEP_MS);
    }
}

static int ascending(const void *left, const void *right) {
    return (*(const int64_t *)left > *(const int64_t *)right) -
           (*(const int64_t *)left < *(const int64_t *)right);
}

int64_t span_percentile_ms(const Span *span, Urgency urgency, size_t first, int percent) {
    ARRAY(int64_t) delays = {0};
    for (size_t i = first; i < span->records.count; i++) {
        if (span->records.items[i].postage.urgency != urgency) continue;
        assert_int_not_equal(span->records.items[i].arrival, 0);
        array_push(&delays, span_delay_ms(span, i));
    }
    array_sort(&delays, ascending);
    int64_t delay_ms = delays.count ? delays.items[(delays.count - 1) * (size_t)percent / 100] : -1;
    array_free(&delays);
    assert_int_not_equal(delay_ms, -1);
    return delay_ms;
}
