/* Walking: predicted by the client, checked by the server, and saved now and then. */
#include "tests/sim/yard.h"

enum { STRIDE_CM = 4 * RIG_FRAME_MS / 10, SAVED_WITHIN_MS = 30 * 1000 };

static const Point south = {1000, 1400};

static void send_walk(Yard y, Point to, int64_t ahead_ms) {
    WalkMessage walk = {
        .course = master(y.rig, "Ada").course, .start_ms = rig_now_ms(y.rig) + ahead_ms, .to = to};
    rig_send(y.ada, &(Message){MESSAGE_WALK, .walk = walk});
}

static void assert_overruled(Yard y, Point to, int64_t ahead_ms) {
    uint32_t course = master(y.rig, "Ada").course;
    send_walk(y, to, ahead_ms);
    rig_advance(y.rig, 3000);
    assert_near(master_position(y.rig, "Ada"), YARD_SPAWN, 0);
    assert_true(master(y.rig, "Ada").course > course);
    assert_int_equal(replica(y.ada, "Ada")->course, master(y.rig, "Ada").course);
}

static void a_walk_shows_before_the_server_has_answered(void **state) {
    Yard y = yard_of(state);
    rig_set_lagging(y.ada, true);
    assert_ok(session_walk_to(rig_session(y.ada), south, 0));
    rig_advance(y.rig, 500);
    assert_near(shown_position(y.ada), (Point){1000, 1200}, STRIDE_CM);
    assert_near(master_position(y.rig, "Ada"), shown_position(y.ada), STRIDE_CM);
    assert_near(motion_position(&replica(y.ben, "Ada")->motion, rig_now_ms(y.rig)), shown_position(y.ada),
                STRIDE_CM);
}

static void an_honest_walk_round_a_wall_is_never_overruled(void **state) {
    Yard y = yard_of(state);
    ObjectState before = master(y.rig, "Ada");
    Point behind = {YARD_WALL_X + 200, 1000};
    assert_ok(walk(y.ada, behind));
    assert_near(master_position(y.rig, "Ada"), behind, 0);
    assert_int_equal(master(y.rig, "Ada").course, before.course);
    assert_int_equal(master(y.rig, "Ada").version, before.version);
    assert_result(walk(y.ada, (Point){YARD_WALL_X + 50, 1000}), RESULT_UNREACHABLE);
}

static void a_step_through_a_wall_or_off_the_map_is_overruled(void **state) {
    Yard y = yard_of(state);
    assert_overruled(y, (Point){YARD_WALL_X + 200, 1000}, 0);
    assert_overruled(y, (Point){-100, 1200}, 0);
}

static void a_step_dated_back_is_overruled(void **state) {
    Yard y = yard_of(state);
    assert_overruled(y, south, -5000);
}

static void a_step_dated_ahead_is_overruled(void **state) {
    Yard y = yard_of(state);
    assert_overruled(y, south, 5000);
}

static void a_step_cannot_be_dated_before_the_last_one(void **state) {
    Yard y = yard_of(state);
    send_walk(y, YARD_SPAWN, 0);
    assert_overruled(y, south, -500);
}

static void a_step_sent_before_an_overruling_is_ignored(void **state) {
    Yard y = yard_of(state);
    uint32_t course = master(y.rig, "Ada").course;
    send_walk(y, (Point){YARD_WALL_X + 200, 1000}, 0);
    send_walk(y, south, 0);
    rig_advance(y.rig, 2000);
    assert_near(master_position(y.rig, "Ada"), YARD_SPAWN, 0);
    assert_true(master(y.rig, "Ada").course > course);
}

static void an_overruled_client_walks_on_from_where_the_server_has_it(void **state) {
    Yard y = yard_of(state);
    assert_ok(session_walk_to(rig_session(y.ada), south, 0));
    rig_advance(y.rig, 300);
    send_walk(y, (Point){YARD_WALL_X + 200, 1000}, 0);
    assert_ok(await(y.ada, EVENT_WALK_ENDED));
    assert_near(master_position(y.rig, "Ada"), south, STRIDE_CM);
    assert_int_equal(count_sent(y.ada, MESSAGE_WALK, NULL), 3);
}

static void an_action_dated_ahead_gains_no_reach(void **state) {
    Yard y = yard_of(state);
    assert_ok(walk(y.ada, (Point){1000, 2500}));
    assert_ok(session_walk_to(rig_session(y.ada), YARD_SPAWN, 0));
    settle(y.rig);
    Act take = request_for(y.ada, 1, "take", "Apple");
    take.at_ms += 10000;
    assert_result(send_request(y.ada, take), RESULT_OUT_OF_REACH);
}

static void steering_stops_at_a_wall_and_slides_along_it(void **state) {
    Yard y = yard_of(state);
    uint32_t course = master(y.rig, "Ada").course;
    session_steer(rig_session(y.ada), 1, 0);
    rig_advance(y.rig, 3000);
    assert_near(master_position(y.rig, "Ada"), (Point){YARD_WALL_X - 15, 1000}, 14);

    session_steer(rig_session(y.ada), 1, 1);
    rig_advance(y.rig, 1000);
    assert_near(master_position(y.rig, "Ada"), (Point){YARD_WALL_X - 15, 1400}, 30);
    rig_advance(y.rig, 1000);
    session_steer(rig_session(y.ada), 0, 0);
    settle(y.rig);
    assert_true(master_position(y.rig, "Ada").x > YARD_WALL_X + 100);
    assert_int_equal(master(y.rig, "Ada").course, course);
    assert_replicas_match_masters(y.ada);
}

static void steering_at_any_angle_keeps_to_it_and_is_never_overruled(void **state) {
    Yard y = yard_of(state);
    uint32_t course = master(y.rig, "Ada").course;
    session_steer(rig_session(y.ada), 97, 26);
    rig_advance(y.rig, 1000);
    Point at = master_position(y.rig, "Ada");
    assert_true(at.x > 1300 && abs((at.x - 1000) * 26 / 97 - (at.y - 1000)) <= 2);
    /* Met so nearly square, the wall stops the walk rather than turning it. */
    rig_advance(y.rig, 2000);
    assert_near(master_position(y.rig, "Ada"), (Point){YARD_WALL_X - 15, 1130}, 16);
    session_steer(rig_session(y.ada), 26, 97);
    rig_advance(y.rig, 2000);
    assert_true(master_position(y.rig, "Ada").y > 1700);
    assert_int_equal(master(y.rig, "Ada").course, course);
}

static void steering_into_a_door_goes_through_it(void **state) {
    Yard y = yard_of(state);
    session_steer(rig_session(y.ada), -1, 0);
    assert_ok(await(y.ada, EVENT_ACTION_ENDED));
    assert_near(shown_position(y.ada), YARD_FAR_SIDE, 0);
    assert_near(master_position(y.rig, "Ada"), YARD_FAR_SIDE, 0);
}

static void a_walk_that_ends_in_a_doorway_leads_to_the_other_place(void **state) {
    Yard y = yard_of(state);
    assert_ok(walk(y.ada, (Point){1000, 800}));
    assert_string_equal(stored(y.rig, "Ada").location.place, "cellar.tmx");
    assert_non_null(replica(y.ada, "Cheese"));
    assert_null(replica(y.ada, "Apple"));
    assert_null(replica(y.ben, "Ada"));
    assert_null(replica(y.ben, "Cheese"));
}

static void a_position_is_saved_every_thirty_seconds(void **state) {
    Yard y = yard_of(state);
    for (Point before = YARD_SPAWN; before.y < 1600; before.y += 300) {
        Point after = {before.x, before.y + 300};
        int64_t start_ms = rig_now_ms(y.rig);
        assert_ok(walk(y.ada, after));
        rig_advance(y.rig, start_ms + SAVED_WITHIN_MS - 2000 - rig_now_ms(y.rig));
        assert_near(stored(y.rig, "Ada").location.point, before, 0);
        rig_advance(y.rig, 2000);
        assert_near(stored(y.rig, "Ada").location.point, after, 0);
    }
}

static void a_save_that_failed_is_made_again(void **state) {
    Yard y = yard_of(state);
    assert_ok(walk(y.ada, south));
    rig_set_store(y.rig, RIG_STORE_FAILING);
    rig_advance(y.rig, SAVED_WITHIN_MS);
    assert_near(stored(y.rig, "Ada").location.point, YARD_SPAWN, 0);
    rig_set_store(y.rig, RIG_STORE_WORKING);
    rig_advance(y.rig, SAVED_WITHIN_MS);
    assert_near(stored(y.rig, "Ada").location.point, south, 0);
}

static void a_position_is_saved_on_logout(void **state) {
    Yard y = yard_of(state);
    assert_ok(walk(y.ada, south));
    rig_leave(y.ada);
    settle(y.rig);
    assert_near(stored(y.rig, "Ada").location.point, south, 0);
    assert_near(shown_position(join(y.rig, "Ada")), south, 0);
}

static void a_crash_loses_only_the_walking_since_the_last_action(void **state) {
    Yard y = yard_of(state);
    Point at_the_pear = {1000, 1100};
    assert_ok(walk(y.ada, at_the_pear));
    assert_ok(act(y.ada, "take", "Pear"));
    assert_ok(walk(y.ada, south));
    rig_restart(y.rig);
    assert_near(shown_position(join(y.rig, "Ada")), at_the_pear, 0);
}

static void turning_very_often_is_no_quicker_than_walking(void **state) {
    Yard y = yard_of(state);
    assert_ok(walk(y.ada, (Point){2000, 200}));
    ObjectState before = master(y.rig, "Ada");
    int64_t start_ms = rig_now_ms(y.rig), turn_ms = start_ms;
    for (int frame = 0; frame < 100; frame++) {
        for (; turn_ms <= rig_now_ms(y.rig); turn_ms += 2) {
            rig_send(y.ada,
                     &(Message){MESSAGE_WALK,
                                .walk = {.course = before.course, .start_ms = turn_ms, .to = {4000, 2200}}});
        }
        rig_advance(y.rig, RIG_FRAME_MS);
    }
    double covered_cm = point_distance(before.motion.to, master_position(y.rig, "Ada"));
    assert_true(rig_is_connected(y.ada));
    assert_true(covered_cm <= (double)(rig_now_ms(y.rig) - start_ms) * DEFAULT_RULES.speed_cm_s / 1000);
}

static void a_walk_cannot_be_dated_before_the_login(void **state) {
    Yard y = yard_of(state);
    rig_leave(y.ada);
    settle(y.rig);
    Player *again = join(y.rig, "Ada");
    ObjectState before = master(y.rig, "Ada");
    WalkMessage walk = {
        .course = before.course, .start_ms = rig_now_ms(y.rig) - CLAIM_MAX_AGE_MS + 50, .to = {1000, 1390}};
    rig_send(again, &(Message){MESSAGE_WALK, .walk = walk});
    settle(y.rig);
    assert_near(master_position(y.rig, "Ada"), before.motion.to, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_walk_shows_before_the_server_has_answered),
        YARD_TEST(an_honest_walk_round_a_wall_is_never_overruled),
        YARD_TEST(a_step_through_a_wall_or_off_the_map_is_overruled),
        YARD_TEST(a_step_dated_back_is_overruled),
        YARD_TEST(a_step_dated_ahead_is_overruled),
        YARD_TEST(a_step_cannot_be_dated_before_the_last_one),
        YARD_TEST(a_step_sent_before_an_overruling_is_ignored),
        YARD_TEST(an_overruled_client_walks_on_from_where_the_server_has_it),
        YARD_TEST(an_action_dated_ahead_gains_no_reach),
        YARD_TEST(steering_stops_at_a_wall_and_slides_along_it),
        YARD_TEST(steering_at_any_angle_keeps_to_it_and_is_never_overruled),
        YARD_TEST(steering_into_a_door_goes_through_it),
        YARD_TEST(a_walk_that_ends_in_a_doorway_leads_to_the_other_place),
        YARD_TEST(a_position_is_saved_every_thirty_seconds),
        YARD_TEST(a_save_that_failed_is_made_again),
        YARD_TEST(a_position_is_saved_on_logout),
        YARD_TEST(a_crash_loses_only_the_walking_since_the_last_action),
        YARD_TEST(turning_very_often_is_no_quicker_than_walking),
        YARD_TEST(a_walk_cannot_be_dated_before_the_login),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
