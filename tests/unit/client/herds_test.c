/* A playing session is fed wildlife by hand, on a clock of the test's own. */
#include "client/session/wildlife.h"
#include "common/base/clock.h"
#include "common/base/random.h"
#include "common/world/cell.h"
#include "tests/unit/client/playground.h"

enum { HERD_MS = 800, FRAME_MS = 10, SQUARES = 64 };

static Session *session;
static int64_t now_ms, lateness_ms;

static int open_session(void **state) {
    playground_open(state);
    session = connection_session(*state);
    now_ms = clock_now_ms();
    lateness_ms = 0;
    return 0;
}

static void pass(int64_t ms) {
    session_step(session, now_ms += ms);
}

static void deliver(Message message) {
    Buffer packet = {0};
    message_encode(&packet, &message);
    session_receive(session, buffer_bytes(&packet), now_ms);
    buffer_free(&packet);
    assert_int_equal(session_phase(session), SESSION_PLAYING);
}

static ObjectId wild(uint64_t number) {
    return (ObjectId){WILD_ID_BIT | number};
}

static Beast hare(uint64_t number, int32_t x) {
    return (Beast){wild(number), {x, 100}, .looks = {"hare", .size = 30}};
}

static void send_herd(CellKey cell, const Beast *beasts, size_t count, Bytes cover) {
    Buffer run = {0};
    for (size_t i = 0; i < count; i++) encode_beast(&run, &beasts[i]);
    deliver(
        (Message){MESSAGE_HERD, .herd = {{cell, HERD_MS, cover, now_ms - lateness_ms}, buffer_bytes(&run)}});
    buffer_free(&run);
}

static void send_beast(Beast beast) {
    send_herd(cell_at(0, beast.at), &beast, 1, (Bytes){0});
}

static int32_t x_of(uint64_t number) {
    const Beast *beast = session_beast(session, wild(number));
    assert_non_null(beast);
    return session_beast_position(session, beast).x;
}

static size_t count_beasts(void) {
    size_t count = 0;
    for (size_t cursor = 0; session_next_beast(session, &cursor);) count++;
    return count;
}

/* Returns the shortest and the longest step between frames. */
static Point watch(uint64_t number, int64_t ms) {
    Point steps = {INT32_MAX, 0};
    for (int32_t before = x_of(number); ms > 0; ms -= FRAME_MS) {
        pass(FRAME_MS);
        int32_t step = x_of(number) - before;
        steps = (Point){step < steps.x ? step : steps.x, step > steps.y ? step : steps.y};
        before += step;
    }
    return steps;
}

static void a_beast_crosses_cells_without_a_halt_or_a_jump_though_messages_are_late(void **state) {
    (void)state;
    static const int jitter_ms[] = {0, 120, -120, 60, 80, -140, 0, 100};
    send_beast(hare(1, 100));
    assert_int_equal(x_of(1), 100);
    for (size_t i = 0; i < COUNT_OF(jitter_ms); i++) {
        int32_t shown = x_of(1);
        send_beast(hare(1, 340 + 240 * (int32_t)i));
        assert_in_range(x_of(1), shown, shown + 2); /* A quick report takes back what the clock has slewed. */
        Point steps = watch(1, HERD_MS + jitter_ms[i]);
        lateness_ms += jitter_ms[i];
        assert_in_range(steps.x, 2, 4);
        assert_in_range(steps.y, 2, 4);
    }
    assert_int_equal(count_beasts(), 1);
    assert_false(session_beast_pose(session, session_beast(session, wild(1))).faces_left);
}

static void a_beast_that_is_in_no_cell_lingers_for_two_ticks_and_then_goes(void **state) {
    (void)state;
    send_beast(hare(1, 790));
    for (int tick = 1; tick <= 4; tick++) {
        pass(HERD_MS);
        send_herd(cell_key(0, 0, 0), NULL, 0, (Bytes){0});
        if (tick <= 2) assert_int_equal(x_of(1), 790);
    }
    assert_int_equal(count_beasts(), 0);
}

static void a_death_removes_one_at_once_and_does_not_slow_the_rest(void **state) {
    (void)state;
    send_herd(cell_key(0, 0, 0), (Beast[]){hare(1, 100), hare(2, 100)}, 2, (Bytes){0});
    send_herd(cell_key(0, 0, 0), (Beast[]){hare(1, 300), hare(2, 300)}, 2, (Bytes){0});
    pass(HERD_MS / 2);
    send_herd(cell_key(0, 0, 0), (Beast[]){{wild(1), .dead = true}, hare(2, 300)}, 2, (Bytes){0});
    assert_null(session_beast(session, wild(1)));
    pass(HERD_MS);
    assert_int_equal(x_of(2), 300);
}

static void a_silent_cell_is_forgotten_and_asked_for_again(void **state) {
    (void)state;
    uint8_t cover[SQUARES] = {[2 * 8 + 3] = 9};
    Point square = {350, 250};
    Beast first = hare(1, 100), brief = {wild(1), .at = {500, 100}};
    assert_false(session_has_wildlife(session));
    send_herd(cell_key(0, 0, 0), &first, 1, (Bytes){cover, sizeof cover});
    assert_int_equal(session_plant_cover(session, square), 9);
    assert_int_equal(session_plant_cover(session, (Point){250, 350}), COVER_NONE);
    pass(10000);
    assert_int_equal(count_beasts(), 0);
    assert_int_equal(session_plant_cover(session, square), COVER_NONE);

    send_beast(brief);
    assert_int_equal(count_beasts(), 0);
    Buffer *output = session_output(session);
    output->size = 0;
    pass(FRAME_MS);
    Message asked;
    assert_true(message_decode(&(WireReader){.rest = buffer_bytes(output)}, HOP_CLIENT_EDGE, &asked));
    assert_int_equal(asked.type, MESSAGE_LACKING);
    assert_int_equal(asked.lacking.cells[0], cell_key(0, 0, 0));
}

static void what_makes_no_sense_is_left_out(void **state) {
    (void)state;
    Beast avatar = hare(1, 100), indoors = hare(2, 100);
    avatar.id = session_self(session)->state.id;
    send_beast(avatar);
    send_herd(cell_key(1, 0, 0), &indoors, 1, (Bytes){0});
    assert_int_equal(count_beasts(), 0);
    uint8_t cover[SQUARES];
    memset(cover, 255, sizeof cover);
    send_herd(cell_key(0, -1, -1), NULL, 0, (Bytes){cover, 5});
    assert_int_equal(session_plant_cover(session, (Point){-800, -800}), COVER_NONE);
    send_herd(cell_key(0, -1, -1), NULL, 0, (Bytes){cover, sizeof cover});
    assert_int_equal(session_plant_cover(session, (Point){-1, -1}), COVER_LUSH);
}

static void a_flood_is_bounded_and_leaves_room_once_it_is_over(void **state) {
    (void)state;
    for (int32_t cell = 0; cell < 6000; cell++) {
        Beast beasts[5];
        for (size_t i = 0; i < COUNT_OF(beasts); i++) beasts[i] = hare((uint64_t)cell * 5 + i + 10, 100);
        send_herd(cell_key(0, cell, 5), beasts, COUNT_OF(beasts), (Bytes){0});
    }
    assert_int_equal(count_beasts(), 16384);
    pass(10000);
    send_beast(hare(1, 100));
    assert_int_equal(count_beasts(), 1);
}

static void damaged_runs_are_read_as_far_as_they_go(void **state) {
    (void)state;
    Random random = {7};
    Buffer run = {0};
    Beast beast = hare(1, 100);
    session_examine(session, beast.id);
    for (int i = 0; i < 3000; i++) {
        run.size = 0;
        if (i % 3 == 0) encode_beast(&run, &beast);
        if (i % 3 == 1) encode_series(&run, &(Series){"Chart", .hundredths_count = 2, .hundredths = {1, 2}});
        for (int gene = 0; i % 3 == 2 && gene < 40; gene++)
            encode_gene_reading(&run, &(GeneReading){"ears", 1, 2, 3});
        run.data[random_next(&random) % run.size] = (uint8_t)random_next(&random);
        deliver((Message){MESSAGE_HERD, .herd = {{cell_key(0, 0, 0), 1}, buffer_bytes(&run)}});
        deliver((Message){MESSAGE_CHARTS, .charts.series = buffer_bytes(&run)});
        deliver((Message){MESSAGE_EXAMINED, .examined = {.beast = beast, .genes = buffer_bytes(&run)}});
        assert_in_range(session_examined(session)->genes_count, 0, EXAMINED_GENES_MAX);
        ARRAY_EACH (series, &session_charts(session)->series) assert_true(series->hundredths_count);
        pass(1);
    }
    buffer_free(&run);
}

static void only_the_answer_about_the_animal_last_asked_about_counts(void **state) {
    (void)state;
    session_examine(session, wild(1));
    deliver((Message){MESSAGE_EXAMINED, .examined = {.beast = hare(1, 0), .generation = 4}});
    assert_int_equal(session_examined(session)->shown.generation, 4);
    session_examine(session, wild(2));
    assert_null(session_examined(session));
    deliver((Message){MESSAGE_EXAMINED, .examined = {.beast = hare(2, 0), .generation = 6}});
    deliver((Message){MESSAGE_EXAMINED, .examined = {.beast = hare(1, 0), .generation = 4}});
    assert_int_equal(session_examined(session)->shown.generation, 6);
}

#define session_test(test) cmocka_unit_test_setup_teardown(test, open_session, playground_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(a_beast_crosses_cells_without_a_halt_or_a_jump_though_messages_are_late),
        session_test(a_beast_that_is_in_no_cell_lingers_for_two_ticks_and_then_goes),
        session_test(a_death_removes_one_at_once_and_does_not_slow_the_rest),
        session_test(a_silent_cell_is_forgotten_and_asked_for_again),
        session_test(what_makes_no_sense_is_left_out),
        session_test(a_flood_is_bounded_and_leaves_room_once_it_is_over),
        session_test(damaged_runs_are_read_as_far_as_they_go),
        session_test(only_the_answer_about_the_animal_last_asked_about_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
