/* A border between two nodes does not show. */
#include "tests/sim/border.h"
#include "tests/sim/yard.h"

static const Point deep_east = {BORDER_X + 600, 1000};

static void assert_walked_unhindered(Border b, uint32_t course, Point to) {
    assert_int_equal(master(b.rig, "Ada").course, course);
    assert_near(master_position(b.rig, "Ada"), to, 0);
    assert_all_agree(b);
}

static void a_player_sees_and_hears_across_a_border(void **state) {
    Border b = border_of(state);
    assert_non_null(replica(b.ada, "Apple"));
    assert_non_null(replica(b.ben, "Pear"));
    assert_ok(walk(b.ben, deep_east));
    assert_near(replica(b.ada, "Ben")->motion.to, deep_east, 0);
    assert_heard(b.ben, b.ada);
}

static void a_player_walks_over_with_all_it_carries_and_is_never_lost_from_sight(void **state) {
    Border b = border_of(state);
    stow(b.ada, "Sack");
    assert_ok(act(b.ada, "take", "Pear"));
    Sighting own, onlookers;
    keep_in_sight(&own, b.ada, NAMES("Ben", "Pear", "Sack", "Diary", "Apple"));
    keep_in_sight(&onlookers, b.ben, NAMES("Ada", "Pear"));
    uint32_t course = master(b.rig, "Ada").course;
    assert_ok(walk(b.ada, deep_east));
    assert_mastered_by(b.rig, b.east, NAMES("Ada", "Pear", "Sack", "Pouch", "Diary"));
    assert_string_equal(session_node_name(rig_session(b.ada)), "2 east");
    rig_advance(b.rig, (int64_t)2 * ORPHAN_GRACE_MS);
    assert_walked_unhindered(b, course, deep_east);
    assert_null(replica(b.ben, "Sack"));
}

static void turning_in_every_frame_of_a_migration_is_not_overruled(void **state) {
    Border b = border_of(state);
    Sighting onlookers;
    keep_in_sight(&onlookers, b.ben, NAMES("Ada"));
    uint32_t course = master(b.rig, "Ada").course;
    for (int frame = 0; frame < 150; frame++) {
        assert_ok(session_walk_to(rig_session(b.ada), (Point){deep_east.x, frame % 2 ? 900 : 1100}, 0));
        rig_advance(b.rig, RIG_FRAME_MS);
        assert_near(motion_position(&replica(b.ben, "Ada")->motion, rig_now_ms(b.rig)), shown_position(b.ada),
                    30);
    }
    assert_ok(walk(b.ada, deep_east));
    assert_mastered_by(b.rig, b.east, NAMES("Ada"));
    assert_walked_unhindered(b, course, deep_east);
}

static void a_turn_that_only_the_former_master_heard_is_kept(void **state) {
    Border b = border_of(state);
    uint32_t course = master(b.rig, "Ada").course;
    Point aside = {BORDER_X + 300, 1200};
    rig_hold_back(b.rig, (Traffic){HOP_NODE_NODE, MESSAGE_MIGRATE});
    assert_ok(session_walk_to(rig_session(b.ada), deep_east, 0));
    rig_advance(b.rig, 800);
    assert_int_equal(rig_held_count(b.rig), 1);
    assert_ok(session_walk_to(rig_session(b.ada), aside, 0));
    settle(b.rig);
    rig_deliver_held(b.rig);
    assert_ok(await(b.ada, EVENT_WALK_ENDED));
    assert_mastered_by(b.rig, b.east, NAMES("Ada"));
    assert_walked_unhindered(b, course, aside);
}

static void a_migration_whose_reply_is_lost_leaves_one_master(void **state) {
    Border b = border_of(state);
    assert_ok(act(b.ada, "take", "Pear"));
    uint32_t course = master(b.rig, "Ada").course;
    rig_hold_back(b.rig, (Traffic){HOP_NODE_NODE, MESSAGE_DECIDED});
    assert_ok(walk(b.ada, deep_east));
    rig_advance(b.rig, REPLY_TIMEOUT_MS);
    assert_int_equal(server_counts(b.west)->timeouts, 1);
    assert_mastered_by(b.rig, b.east, NAMES("Ada", "Pear"));
    assert_walked_unhindered(b, course, deep_east);
    assert_ok(act(b.ada, "drop", NULL));
}

static void a_migration_that_arrives_after_the_settle_does_not_happen(void **state) {
    Border b = border_of(state);
    rig_hold_back(b.rig, (Traffic){HOP_NODE_NODE, MESSAGE_MIGRATE});
    assert_ok(walk(b.ada, BORDER_EAST_SIDE));
    assert_ok(walk(b.ada, BORDER_SPAWN));
    rig_advance(b.rig, REPLY_TIMEOUT_MS);
    assert_int_equal(rig_held_count(b.rig), 1);
    rig_deliver_held(b.rig);
    assert_all_agree(b);
    assert_mastered_by(b.rig, b.west, NAMES("Ada"));
}

static void an_action_at_any_moment_of_a_migration_succeeds(void **state) {
    Border b = border_of(state);
    assert_ok(act(b.ada, "take", "Pear"));
    for (int crossing = 0; crossing < 20; crossing++) {
        bool eastward = crossing % 2 == 0;
        int32_t way = eastward ? 1 : -1;
        assert_ok(session_walk_to(rig_session(b.ada), (Point){BORDER_X + 300 * way, 1000}, 0));
        while ((shown_position(b.ada).x - BORDER_X) * way < BORDER_SLACK_CM - 8)
            rig_advance(b.rig, RIG_FRAME_MS);
        rig_advance(b.rig, (int64_t)crossing / 2 * RIG_FRAME_MS);
        assert_ok(eastward ? act(b.ada, "put", "Ada") : act(b.ada, "get", "Pear"));
        rig_advance(b.rig, 300);
        assert_mastered_by(b.rig, eastward ? b.east : b.west, NAMES("Ada", "Pear"));
    }
}

static void a_migration_that_is_answered_needs_no_settling(void **state) {
    Border b = border_of(state);
    const NodeCounts *counts = node_counts(core_node(server_core(b.west)));
    NodeCounts before = *counts;
    assert_ok(walk(b.ada, BORDER_EAST_SIDE));
    assert_all_agree(b);
    assert_int_equal(counts->migrations_out, before.migrations_out + 1);
    assert_int_equal(counts->settles, before.settles);
}

static void loitering_on_a_border_causes_no_migration(void **state) {
    Border b = border_of(state);
    uint64_t version = master(b.rig, "Ada").version;
    for (int leg = 0; leg < 9; leg++)
        assert_ok(walk(b.ada, (Point){BORDER_X + (leg % 2 ? -100 : 100), 1000}));
    assert_mastered_by(b.rig, b.west, NAMES("Ada"));
    assert_int_equal(master(b.rig, "Ada").version, version);
    assert_ok(act(b.ada, "take", "Apple"));
    assert_ok(act(b.ada, "drop", NULL));
    assert_mastered_by(b.rig, b.east, NAMES("Apple"));
}

static void a_door_leads_to_a_place_on_another_node(void **state) {
    (void)state;
    Rig *rig = yard_create_bare();
    Server *above = rig_start(rig, "above", AS_BOTH), *below = rig_start(rig, "below", AS_NODE);
    rig_await_order(rig);
    Player *ada = join(rig, "Ada"), *ben = join(rig, "Ben");
    assert_ok(act(ada, "take", "Sack"));
    assert_mastered_by(rig, above, NAMES("Ada"));
    Sighting own;
    keep_in_sight(&own, ada, NAMES("Sack", "Diary"));
    assert_ok(act(ada, "enter", "Hatch"));
    assert_mastered_by(rig, below, NAMES("Ada", "Sack", "Diary", "Cheese"));
    assert_null(replica(ben, "Ada"));
    assert_null(replica(ada, "Apple"));
    assert_ok(act(ada, "put", "Ada"));
    assert_ok(act(ada, "take", "Cheese"));
    assert_replicas_match_masters(ada);
    rig_destroy(rig);
}

static void a_logout_during_a_migration_takes_the_player_out_of_the_world(void **state) {
    Border b = border_of(state);
    assert_ok(act(b.ada, "take", "Pear"));
    rig_hold_back(b.rig, (Traffic){HOP_NODE_NODE, MESSAGE_MIGRATE});
    assert_ok(walk(b.ada, BORDER_EAST_SIDE));
    rig_leave(b.ada);
    rig_deliver_held(b.rig);
    rig_advance(b.rig, UNATTENDED_MS / 5);
    assert_int_equal(server_counts(b.east)->migrations_in, 2);
    assert_true(!replica(b.ben, "Ada") && !replica(b.ben, "Pear"));
    assert_near(shown_position(join(b.rig, "Ada")), BORDER_EAST_SIDE, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BORDER_TEST(a_player_sees_and_hears_across_a_border),
        BORDER_TEST(a_player_walks_over_with_all_it_carries_and_is_never_lost_from_sight),
        BORDER_TEST(turning_in_every_frame_of_a_migration_is_not_overruled),
        BORDER_TEST(a_turn_that_only_the_former_master_heard_is_kept),
        BORDER_TEST(a_migration_whose_reply_is_lost_leaves_one_master),
        BORDER_TEST(a_migration_that_arrives_after_the_settle_does_not_happen),
        BORDER_TEST(an_action_at_any_moment_of_a_migration_succeeds),
        BORDER_TEST(a_migration_that_is_answered_needs_no_settling),
        BORDER_TEST(loitering_on_a_border_causes_no_migration),
        cmocka_unit_test(a_door_leads_to_a_place_on_another_node),
        BORDER_TEST(a_logout_during_a_migration_takes_the_player_out_of_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
