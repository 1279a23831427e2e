/* A link finds its path's capacity, and keeps the backlog at home. */
#include "tests/unit/net/span.h"

enum { CHUNK_BYTES = 16 * 1024 };

typedef struct {
    double bytes_per_s;
    int64_t urgent_p99_ms;
} Download;

/* With an urgent event every 37 ms. */
static Download download(Span *span, int seconds) {
    size_t first = span->records.count;
    uint64_t before = link_status(span->client).bytes_received;
    for (int ms = 0; ms < seconds * 1000; ms++, span_run(span, 1)) {
        while (link_status(span->edge).own.waiting[URGENCY_BULK] < 4)
            span_send(span, (Postage){URGENCY_BULK, .lane = LANE_FILES}, CHUNK_BYTES);
        if (ms % 37 == 0 && ms < seconds * 1000 - 1500) span_send(span, (Postage){.lane = LANE_NONE}, 40);
    }
    Download result = {(double)(link_status(span->client).bytes_received - before) / seconds,
                       span_percentile_ms(span, URGENCY_NOW, first, 99)};
    if (getenv("TUSK_LOGS"))
        print_message("%.0f B/s, p99 %d ms\n", result.bytes_per_s, (int)result.urgent_p99_ms);
    return result;
}

static void assert_fills_without_a_queue(Impairment path, double least_share, int most_extra_ms) {
    Span *span = span_create(&link_from_edge, path, 1);
    download(span, 5);
    Download result = download(span, 15);
    assert_in_range(result.bytes_per_s, path.bytes_per_s * (1 - path.loss) * least_share,
                    path.bytes_per_s * 1.05);
    assert_in_range(result.urgent_p99_ms, path.delay_ms, path.delay_ms + path.jitter_ms + most_extra_ms);
    span_destroy(span);
}

static void a_download_fills_the_path_and_urgent_events_hardly_notice(void **state) {
    (void)state;
    assert_fills_without_a_queue((Impairment){3, .bytes_per_s = 56e3}, 0.9, 50);
    assert_fills_without_a_queue((Impairment){50, .bytes_per_s = 56e3}, 0.9, 50);
    assert_fills_without_a_queue((Impairment){150, .bytes_per_s = 56e3}, 0.85, 90);
    assert_fills_without_a_queue((Impairment){20, .bytes_per_s = 1e6}, 0.85, 30);
    assert_fills_without_a_queue((Impairment){20, .bytes_per_s = 10e3}, 0.85, 200);
}

static void neither_loss_nor_jitter_is_taken_for_a_full_path(void **state) {
    (void)state;
    assert_fills_without_a_queue((Impairment){150, .loss = 0.2, .bytes_per_s = 200e3}, 0.7, 600);
    assert_fills_without_a_queue((Impairment){30, .jitter_ms = 40, .bytes_per_s = 200e3}, 0.7, 80);
}

static void it_follows_a_path_that_narrows_widens_and_lengthens(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){10, .bytes_per_s = 400e3}, 1);
    download(span, 4);
    span->down.impairment.bytes_per_s = 56e3;
    download(span, 5);
    assert_in_range(download(span, 5).urgent_p99_ms, 10, 60);
    span->down.impairment.bytes_per_s = 400e3;
    download(span, 4);
    assert_true(download(span, 3).bytes_per_s > 340e3);
    span->down.impairment.delay_ms = 100;
    download(span, 7);
    assert_true(download(span, 3).bytes_per_s > 300e3);
    span_destroy(span);
}

static void random_events_that_nearly_fill_the_path_build_no_lasting_backlog(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){3, .bytes_per_s = 56e3}, 1);
    Random random = {1};
    for (int ms = 0; ms < 30 * 1000; ms += 10, span_run(span, 10)) {
        for (int i = 0; i < 20; i++) {
            if (random_unit(&random) < 0.1075)
                span_send(span,
                          (Postage){random_below(&random, 2) ? URGENCY_NOW : URGENCY_TICK, .lane = LANE_NONE},
                          200);
        }
    }
    span_settle(span);
    if (getenv("TUSK_LOGS"))
        print_message("%d %d ms\n", (int)span_percentile_ms(span, URGENCY_TICK, 0, 50),
                      (int)span_percentile_ms(span, URGENCY_TICK, 0, 95));
    assert_in_range(span_percentile_ms(span, URGENCY_TICK, 0, 95), 0, 500);
    span_destroy(span);
}

static void a_queue_on_the_way_back_does_not_slow_a_download(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){10, .bytes_per_s = 56e3}, 1);
    download(span, 3);
    for (int i = 1; i <= 3; i++) {
        span->up.busy_until_us = span->now_us + (int64_t)150 * 1000;
        assert_true(download(span, 2).bytes_per_s > 45e3);
    }
    span_destroy(span);
}

static void short_bursts_do_not_drive_the_rate_far_above_what_they_use(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){150}, 1);
    for (int i = 0; i < 40; i++, span_run(span, 400)) span_send(span, (Postage){URGENCY_BULK}, CHUNK_BYTES);
    assert_in_range(link_status(span->edge).rate, 40e3, 1e6);
    span_destroy(span);
}

static void it_measures_the_round_trip_and_the_loss(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){40, .loss = 0.2}, 1);
    for (int i = 0; i < 1000; i++, span_run(span, 20)) span_send(span, (Postage){0}, 40);
    LinkStatus status = link_status(span->edge);
    assert_in_range(status.trip_us, 79 * 1000, 83 * 1000);
    assert_in_range(status.loss * 100, 10, 30);
    assert_in_range(link_status(span->client).theirs.loss_per_mille, 100, 300);
    span_destroy(span);
}

static void an_idle_link_stays_alive_cheaply_and_a_cut_one_falls_silent(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){20}, 1);
    span_run(span, 30000);
    assert_in_range(span->datagrams_down, 30, 70);
    span->up.impairment.loss = 1;
    span_run(span, link_from_edge.silence_ms - link_from_client.keep_alive_ms - 100);
    assert_false(link_is_silent(span->edge, span->now_us));
    span_run(span, link_from_client.keep_alive_ms + 200);
    assert_true(link_is_silent(span->edge, span->now_us));
    span_destroy(span);
}

static const Postage news = {URGENCY_TICK, .has_waited = true};

/* It returns the last event. */
static size_t stream(Span *span, int count, int every_ms, size_t size) {
    for (int i = 0; i < count; i++, span_run(span, every_ms)) span_send(span, news, size);
    return span->records.count - 1;
}

static Span *streaming_span(void) {
    Span *span = span_create(&link_from_edge, (Impairment){.delay_ms = 20}, 1);
    stream(span, 200, 50, 60);
    return span;
}

static void a_steady_stream_on_a_clean_link_costs_few_answers_and_few_bytes(void **state) {
    (void)state;
    enum { SECONDS = 10, EVENTS = SECONDS * 20, UDP_AND_IP_BYTES = 28 };
    Span *span = streaming_span();
    LinkStatus before = link_status(span->edge);
    stream(span, EVENTS, 50, 60);
    LinkStatus after = link_status(span->edge);
    assert_int_equal(after.datagrams_sent - before.datagrams_sent, EVENTS);
    assert_in_range(after.datagrams_received - before.datagrams_received, SECONDS - 1, SECONDS + 1);
    assert_in_range((after.bytes_sent - before.bytes_sent) / EVENTS - UDP_AND_IP_BYTES + SEAL_BYTES - 60, 30,
                    35);
    assert_int_equal(after.resent, 0);
    span_destroy(span);
}

static size_t send_and_lose(Span *span, Postage postage) {
    span->down.impairment.loss = 1;
    size_t lost = span_send(span, postage, 60);
    span_run(span, 1);
    span->down.impairment.loss = 0;
    return lost;
}

/* At several moments, since a keep-alive may happen to reveal it. */
static void assert_first_loss_is_repaired(Postage postage, int events_after, int within_ms) {
    for (int offset = 0; offset < 20; offset += 5) {
        Span *span = streaming_span();
        stream(span, offset, 50, 60);
        size_t lost = send_and_lose(span, postage);
        span_run(span, 49);
        stream(span, events_after, 50, 60);
        span_run(span, 2000);
        assert_in_range(span_delay_ms(span, lost), 20, within_ms);
        span_destroy(span);
    }
}

static void a_loss_in_a_stream_that_asks_for_no_answers_is_still_repaired_soon(void **state) {
    (void)state;
    assert_first_loss_is_repaired(news, 30, 50 + 3 * 20 + 5);
    assert_first_loss_is_repaired(news, 0, 400 + 3 * 20 + 5);
    assert_first_loss_is_repaired((Postage){URGENCY_NOW}, 0, 280 + 3 * 20 + 5);
}

static void events_of_a_few_datagrams_come_to_go_in_one_piece_on_a_fast_path(void **state) {
    (void)state;
    Span *span = span_create(&link_from_edge, (Impairment){0}, 1);
    size_t first = stream(span, 25, 200, 4000) + 1;
    uint64_t answers = link_status(span->edge).datagrams_received;
    stream(span, 25, 200, 4000);
    assert_in_range(span_percentile_ms(span, URGENCY_TICK, first, 100), 0, 1);
    assert_in_range(link_status(span->edge).datagrams_received - answers, 4, 12);
    span_destroy(span);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_download_fills_the_path_and_urgent_events_hardly_notice),
        cmocka_unit_test(neither_loss_nor_jitter_is_taken_for_a_full_path),
        cmocka_unit_test(it_follows_a_path_that_narrows_widens_and_lengthens),
        cmocka_unit_test(random_events_that_nearly_fill_the_path_build_no_lasting_backlog),
        cmocka_unit_test(a_queue_on_the_way_back_does_not_slow_a_download),
        cmocka_unit_test(short_bursts_do_not_drive_the_rate_far_above_what_they_use),
        cmocka_unit_test(it_measures_the_round_trip_and_the_loss),
        cmocka_unit_test(an_idle_link_stays_alive_cheaply_and_a_cut_one_falls_silent),
        cmocka_unit_test(a_steady_stream_on_a_clean_link_costs_few_answers_and_few_bytes),
        cmocka_unit_test(a_loss_in_a_stream_that_asks_for_no_answers_is_still_repaired_soon),
        cmocka_unit_test(events_of_a_few_datagrams_come_to_go_in_one_piece_on_a_fast_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
