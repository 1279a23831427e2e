#include "common/base/random.h"
#include "common/world/cell.h"
#include "common/world/motion.h"
#include "tests/support/test.h"

static const Motion five_metres = {.from = {0, 0}, .to = {300, -400}, .start_ms = 1000, .speed_cm_s = 100};

static void a_walker_waits_then_walks_then_stays(void **state) {
    (void)state;
    assert_true(point_equal(motion_position(&five_metres, 0), five_metres.from));
    assert_true(point_equal(motion_position(&five_metres, 3500), (Point){150, -200}));
    assert_true(point_equal(motion_position(&five_metres, 9000), five_metres.to));
    assert_true(motion_is_under_way(&five_metres, 5999));
    assert_false(motion_is_under_way(&five_metres, 6000));
}

static void a_turn_starts_where_the_last_leg_had_got_to(void **state) {
    (void)state;
    Motion turned = motion_turn(&five_metres, 3500, (Point){150, 0}, 200);
    assert_true(point_equal(turned.from, (Point){150, -200}));
    assert_int_equal(motion_end_ms(&turned), 4500);
}

static void turning_to_where_one_is_means_standing(void **state) {
    (void)state;
    Motion stopped = motion_turn(&five_metres, 3500, (Point){150, -200}, 100);
    assert_int_equal(motion_end_ms(&stopped), 0);
    assert_true(point_equal(motion_position(&stopped, 0), (Point){150, -200}));
}

static void many_short_legs_are_no_quicker_than_one_long_one(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        Motion leg = motion_standing((Point){0});
        for (int i = 0; i < 50; i++) {
            Point next = {leg.to.x + 1, leg.to.y + (int32_t)random_below(&random, 2)};
            leg = motion_turn(&leg, motion_end_ms(&leg), next, 400);
        }
        Motion direct = {.to = leg.to, .speed_cm_s = 400};
        assert_true(motion_end_ms(&leg) >= motion_end_ms(&direct));
    }
}

static void the_longest_slowest_leg_does_not_overflow(void **state) {
    (void)state;
    Motion across = {.from = {-COORDINATE_LIMIT_CM, 0}, .to = {COORDINATE_LIMIT_CM, 0}, .speed_cm_s = 1};
    assert_true(point_within(motion_position(&across, motion_end_ms(&across) / 4 * 3),
                             (Point){COORDINATE_LIMIT_CM / 2, 0}, 1));
}

static Point near_the_origin(Random *random) {
    return (Point){(int32_t)random_below(random, 3000) - 1500, (int32_t)random_below(random, 3000) - 1500};
}

static void a_walker_is_in_its_cell_for_as_long_as_promised_and_seldom_much_longer(void **state) {
    (void)state;
    Random random = {7};
    int early = 0;
    for (int i = 0; i < 2000; i++) {
        Motion leg = {near_the_origin(&random), near_the_origin(&random), 1000, 400};
        Area cell = cell_area(cell_of(leg.from));
        int64_t until_ms = motion_stays_until_ms(&leg, cell);
        assert_int_equal(until_ms == INT64_MAX, area_contains(cell, leg.to));
        if (until_ms == INT64_MAX) continue;
        assert_true(area_contains(cell, motion_position(&leg, until_ms)));
        early += area_contains(cell, motion_position(&leg, until_ms + 50));
    }
    assert_in_range(early, 0, 100);
}

static void cells_divide_evenly_across_zero_and_differ_by_place(void **state) {
    (void)state;
    assert_true(cell_at(0, (Point){0, 0}) == cell_at(0, (Point){CELL_CM - 1, CELL_CM - 1}));
    assert_true(cell_at(0, (Point){-1, 0}) == cell_at(0, (Point){-CELL_CM, 0}));
    assert_true(cell_at(0, (Point){-1, 0}) != cell_at(0, (Point){0, 0}));
    assert_true(cell_at(1, (Point){0, 0}) != cell_at(0, (Point){0, 0}));
    assert_int_equal(cell_range_count(cells_around(0, (Point){0, 0}, 1)), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_waits_then_walks_then_stays),
        cmocka_unit_test(a_turn_starts_where_the_last_leg_had_got_to),
        cmocka_unit_test(turning_to_where_one_is_means_standing),
        cmocka_unit_test(many_short_legs_are_no_quicker_than_one_long_one),
        cmocka_unit_test(the_longest_slowest_leg_does_not_overflow),
        cmocka_unit_test(a_walker_is_in_its_cell_for_as_long_as_promised_and_seldom_much_longer),
        cmocka_unit_test(cells_divide_evenly_across_zero_and_differ_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
