/* What a link promises about order, deadlines and what may be dropped. */
#include "tests/unit/net/span.h"

static const Postage urgent = {URGENCY_NOW, .lane = LANE_NONE}, ordinary = {URGENCY_TICK, .lane = LANE_NONE};
static const Impairment slow = {.delay_ms = 3, .bytes_per_s = 20e3};

enum { SUBJECTS = 6 };

static Postage any_postage(Random *random) {
    if (!random_below(random, 60)) return (Postage){.lane = LANE_ALL};
    if (!random_below(random, 12)) return (Postage){URGENCY_BULK, .lane = LANE_FILES};
    static const Lane lanes[] = {LANE_STATE, LANE_STATE, LANE_TALK, LANE_NONE, LANE_NONE};
    Postage postage = {random_below(random, URGENCY_BULK), random_below(random, RELEVANCE_COUNT),
                       lanes[random_below(random, COUNT_OF(lanes))],
                       .subject = random_below(random, SUBJECTS)};
    if (postage.subject && random_below(random, 2)) {
        postage.series = postage.lane + 1;
        postage.relevance = RELEVANCE_MUST;
    }
    return postage;
}

static size_t any_size(Random *random) {
    return SPAN_EVENT_LEAST_BYTES + random_below(random, random_below(random, 15) ? 100 : 6000);
}

static Impairment any_impairment(Random *random) {
    return (Impairment){(int)random_below(random, 200), (int)random_below(random, 2) * 60,
                        random_below(random, 4) * 0.1, random_below(random, 2) * 0.1,
                        random_below(random, 4) * 20e3};
}

static bool must_precede(const Postage *earlier, const Postage *later) {
    if (later->lane == LANE_ALL) return earlier->urgency != URGENCY_BULK;
    /* State that takes the place of older state may pass a barrier with it. */
    if (earlier->lane == LANE_ALL) return !later->series;
    return (earlier->lane == later->lane && earlier->lane != LANE_NONE) ||
           (earlier->subject && earlier->subject == later->subject);
}

static void assert_in_order(const Span *span, uint64_t seed) {
    const Record *records = span->records.items;
    for (size_t later = 0; later < span->records.count; later++) {
        for (size_t earlier = 0; records[later].arrival && earlier < later; earlier++) {
            if (records[earlier].arrival > records[later].arrival &&
                must_precede(&records[earlier].postage, &records[later].postage))
                fail_msg("seed %d: event %zu overtook %zu", (int)seed, later, earlier);
        }
    }
}

static bool was_superseded(const Span *span, size_t index) {
    const Postage *postage = &span->records.items[index].postage;
    for (const Record *later = &span->records.items[index + 1];
         postage->series && later < span->records.items + span->records.count; later++) {
        if (later->arrival && later->postage.subject == postage->subject &&
            later->postage.series == postage->series)
            return true;
    }
    return false;
}

static void assert_nothing_vital_is_lost(const Span *span, uint64_t seed) {
    for (size_t i = 0; i < span->records.count; i++) {
        const Record *record = &span->records.items[i];
        if (!record->arrival && record->postage.relevance == RELEVANCE_MUST && !was_superseded(span, i))
            fail_msg("seed %d: event %zu is lost", (int)seed, i);
    }
}

static void on_any_path_events_keep_their_order_and_those_that_must_arrive_do_so_once(void **state) {
    (void)state;
    uint64_t dropped = 0, superseded = 0, resent = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)soak_size(40, 5000); seed++) {
        Random random = {seed};
        Span *span = span_create(&link_from_edge, any_impairment(&random), seed);
        for (int i = 0; i < 400; i++) {
            span_send(span, any_postage(&random), any_size(&random));
            if (!random_below(&random, 6)) span_run(span, random_below(&random, 40));
        }
        span_settle(span);
        assert_in_order(span, seed);
        assert_nothing_vital_is_lost(span, seed);
        LinkStatus status = link_status(span->edge);
        dropped += status.dropped, superseded += status.superseded, resent += status.resent;
        span_destroy(span);
    }
    assert_true(dropped && superseded && resent);
}

static void on_an_idle_link_every_event_meets_its_deadline(void **state) {
    (void)state;
    Random random = {1};
    Span *span = span_create(&link_from_edge, (Impairment){0}, 1);
    for (int i = 0; i < 1000; i++) {
        span_send(span, any_postage(&random), 20);
        span_run(span, 5 + random_below(&random, 100));
    }
    span_settle(span);
    for (size_t i = 0; i < span->records.count; i++) {
        const Record *record = &span->records.items[i];
        if (record->arrival)
            assert_in_range(span_delay_ms(span, i), 0, urgency_delay_ms(record->postage.urgency));
    }
    span_destroy(span);
}

static Span *quiet_span(const LinkConfig *config, Impairment impairment) {
    Span *span = span_create(config, impairment, 1);
    span_run(span, 1500);
    span->datagrams_down = 0;
    return span;
}

static void events_that_may_wait_share_a_datagram_until_it_is_full_or_an_urgent_one_comes(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, (Impairment){0});
    for (int i = 0; i < 10; i++, span_run(span, 2)) span_send(span, ordinary, 20);
    assert_int_equal(span->datagrams_down, 0);
    span_send(span, urgent, 20);
    span_run(span, 1);
    assert_int_equal(span->arrivals, 11);
    assert_int_equal(span->datagrams_down, 1);
    span_run(span, 20);
    for (int i = 0; i < 15; i++) span_send(span, ordinary, 100);
    span_run(span, 1);
    assert_true(span->arrivals > 11);
    span_destroy(span);
}

static void under_a_backlog_the_classes_arrive_by_urgency(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, slow);
    for (int urgency = URGENCY_BULK; urgency >= 0; urgency--) {
        for (int i = 0; i < 20; i++) span_send(span, (Postage){urgency, .lane = LANE_NONE}, 100);
    }
    span_settle(span);
    for (size_t i = 0; i < (size_t)20 * URGENCY_COUNT; i++)
        assert_int_equal(span->records.items[i].arrival, (URGENCY_BULK - i / 20) * 20 + i % 20 + 1);
    span_destroy(span);
}

static void waiting_state_is_replaced_and_keeps_its_place(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, slow);
    Postage walk = {URGENCY_TICK, RELEVANCE_MUST, LANE_NONE, .series = 1, .subject = 7};
    size_t first = span_send(span, walk, 20);
    for (int i = 0; i < 50; i++) span_send(span, ordinary, 100);
    size_t second = span_send(span, walk, 20);
    span_settle(span);
    assert_int_equal(span->records.items[first].arrival, 0);
    assert_int_equal(span->records.items[second].arrival, 1);
    span_destroy(span);
}

static void a_tagged_update_is_never_replaced(void **state) {
    (void)state;
    Message update = {MESSAGE_UPDATE, .update.state.id = {5}};
    assert_int_not_equal(postage_of(&update).series, 0);
    update.update.nonce.participants_count = 1;
    assert_int_equal(postage_of(&update).series, 0);
}

static void what_matters_little_expires_in_a_backlog(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, slow);
    for (int i = 0; i < 300; i++) span_send(span, ordinary, 200);
    size_t low = span_send(span, (Postage){URGENCY_TICK, RELEVANCE_LOW, LANE_NONE}, 20);
    size_t high = span_send(span, (Postage){URGENCY_TICK, RELEVANCE_HIGH, LANE_NONE}, 20);
    span_settle(span);
    assert_int_equal(span->records.items[low].arrival, 0);
    assert_true(span_delay_ms(span, high) > relevance_lifetime_ms(RELEVANCE_LOW));
    span_destroy(span);
}

static void
a_full_backlog_sheds_the_least_relevant_first_and_refuses_only_when_all_must_arrive(void **state) {
    (void)state;
    LinkConfig small = link_from_edge;
    small.backlog_max_bytes = 35000;
    Span *span = quiet_span(&small, slow);
    for (Relevance relevance = RELEVANCE_HIGH; relevance <= RELEVANCE_LOW; relevance++) {
        for (int i = 0; i < 10; i++) span_send(span, (Postage){URGENCY_TICK, relevance, LANE_NONE}, 1000);
    }
    for (int i = 0; i < 15; i++) span_send(span, ordinary, 1000);
    assert_int_equal(link_status(span->edge).dropped, 10);
    span_settle(span);
    for (size_t i = 0; i < 35; i++) assert_int_equal(!span->records.items[i].arrival, i / 10 == 1);
    size_t taken = 0;
    while (span_try_to_send(span, ordinary, 1000)) taken++;
    assert_in_range(taken, 30, 35);
    span_destroy(span);
}

static void retries_follow_relevance(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, (Impairment){.delay_ms = 10, .loss = 0.3});
    size_t lost[RELEVANCE_COUNT] = {0};
    for (int i = 0; i < 600; i++, span_run(span, 60))
        span_send(span, (Postage){URGENCY_TICK, i % RELEVANCE_COUNT}, 20);
    span_settle(span);
    ARRAY_EACH (record, &span->records) lost[record->postage.relevance] += !record->arrival;
    assert_int_equal(lost[RELEVANCE_MUST] + lost[RELEVANCE_HIGH], 0);
    assert_in_range(lost[RELEVANCE_LOW], 40, 80);
    span_destroy(span);
}

static void a_lost_event_goes_again_ahead_of_the_backlog_and_holds_up_no_other_subject(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, slow);
    span->down.impairment.loss = 1;
    size_t lost = span_send(span, (Postage){URGENCY_TICK, .lane = LANE_NONE, .subject = 1}, 20);
    span_run(span, 51);
    span->down.impairment.loss = 0;
    size_t same = span_send(span, (Postage){.lane = LANE_NONE, .subject = 1}, 20);
    size_t other = span_send(span, (Postage){.lane = LANE_NONE, .subject = 2}, 20);
    for (int i = 0; i < 400; i++) span_send(span, ordinary, 200);
    span_settle(span);
    assert_int_equal(span->records.items[other].arrival, 1);
    assert_int_equal(span->records.items[same].arrival, span->records.items[lost].arrival + 1);
    assert_true(span->records.items[lost].arrival < 20);
    span_destroy(span);
}

static int64_t urgent_delay_ms(bool corrects_errors, double loss, uint64_t *spares) {
    LinkConfig config = link_from_edge;
    config.corrects_errors = corrects_errors;
    Span *span = quiet_span(&config, (Impairment){.delay_ms = 150, .loss = loss});
    for (int i = 0; i < 500; i++, span_run(span, 70)) span_send(span, urgent, 40);
    span_settle(span);
    int64_t delay_ms = span_percentile_ms(span, URGENCY_NOW, 100, 95);
    *spares = link_status(span->edge).spares;
    span_destroy(span);
    return delay_ms;
}

static void on_a_lossy_link_urgent_events_are_repeated_unasked_and_save_a_round_trip(void **state) {
    (void)state;
    uint64_t spares;
    assert_true(urgent_delay_ms(false, 0.2, &spares) > 450);
    assert_true(urgent_delay_ms(true, 0.2, &spares) < 180);
    urgent_delay_ms(true, 0, &spares);
    assert_int_equal(spares, 0);
}

static void an_event_that_has_waited_elsewhere_goes_at_once_and_only_once(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, (Impairment){.delay_ms = 3});
    size_t event = span_send(span, (Postage){URGENCY_LATER, .has_waited = true}, 20);
    span_run(span, 300);
    assert_in_range(span_delay_ms(span, event), 3, 4);
    assert_int_equal(postage_spare_copies((Postage){URGENCY_NOW, .has_waited = true}, 0.2), 0);
    span_destroy(span);
}

static void a_link_is_lossy_or_congested_only_while_it_is(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, slow);
    for (int phase = 0; phase < 3; phase++) {
        span->down.impairment.loss = phase == 1 ? 0.1 : 0;
        for (int i = 0; i < 400; i++, span_run(span, 50)) span_send(span, urgent, 20);
        assert_int_equal(link_condition(span->edge), phase == 1 ? LINK_LOSSY : LINK_CLEAR);
    }
    span_send(span, ordinary, (size_t)100 * 1000);
    assert_int_equal(link_condition(span->edge), LINK_CONGESTED);
    span_destroy(span);
}

static void the_largest_event_arrives_and_a_larger_one_is_refused(void **state) {
    (void)state;
    Span *span = quiet_span(&link_from_edge, (Impairment){5, 20, 0.2, 0.1});
    size_t largest = span_send(span, ordinary, PACKET_MAX_FROM_SERVER);
    span_settle(span);
    assert_int_not_equal(span->records.items[largest].arrival, 0);
    assert_false(span_try_to_send(span, ordinary, PACKET_MAX_FROM_SERVER + 1));
    span_destroy(span);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_any_path_events_keep_their_order_and_those_that_must_arrive_do_so_once),
        cmocka_unit_test(on_an_idle_link_every_event_meets_its_deadline),
        cmocka_unit_test(events_that_may_wait_share_a_datagram_until_it_is_full_or_an_urgent_one_comes),
        cmocka_unit_test(under_a_backlog_the_classes_arrive_by_urgency),
        cmocka_unit_test(waiting_state_is_replaced_and_keeps_its_place),
        cmocka_unit_test(a_tagged_update_is_never_replaced),
        cmocka_unit_test(what_matters_little_expires_in_a_backlog),
        cmocka_unit_test(a_full_backlog_sheds_the_least_relevant_first_and_refuses_only_when_all_must_arrive),
        cmocka_unit_test(retries_follow_relevance),
        cmocka_unit_test(a_lost_event_goes_again_ahead_of_the_backlog_and_holds_up_no_other_subject),
        cmocka_unit_test(on_a_lossy_link_urgent_events_are_repeated_unasked_and_save_a_round_trip),
        cmocka_unit_test(an_event_that_has_waited_elsewhere_goes_at_once_and_only_once),
        cmocka_unit_test(a_link_is_lossy_or_congested_only_while_it_is),
        cmocka_unit_test(the_largest_event_arrives_and_a_larger_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
