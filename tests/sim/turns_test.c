/* When a client is told what, at ease and under load. */
#include "server/host/strain.h"
#include "tests/sim/yard.h"

#include <stdio.h>

enum { CROWD = 150, SECOND_US = 1000 * 1000 };

static void strain(Yard y, Strain level) {
    edge_set_strain(core_edge(server_core(rig_edge_of(y.ada))), level);
}

static void on_a_clear_link_a_transaction_is_one_event_without_a_nonce(void **state) {
    Yard y = yard_of(state);
    rig_forget_traffic(y.ben);
    assert_ok(act(y.ada, "take", "Apple"));
    Message last;
    assert_int_equal(count_received(y.ben, MESSAGE_UPDATE, &last), 2);
    assert_int_equal(last.update.nonce.participants_count, 0);
    assert_in_range(rig_events_received(y.ben), 1, 1 + count_received(y.ben, MESSAGE_CLOCK, NULL));
    assert_replicas_match_masters(y.ben);
}

static void where_nothing_moves_only_the_time_is_sent(void **state) {
    Yard y = yard_of(state);
    rig_forget_traffic(y.ben);
    rig_advance(y.rig, (int64_t)10 * CLOCK_INTERVAL_MS);
    assert_int_equal(count_received(y.ben, MESSAGE_CLOCK, NULL), 10);
    assert_int_equal(rig_events_received(y.ben), 10);
}

/* Of twelve, each begun a tick later in the round than the last. */
static int64_t longest_wait_for_a_leg_ms(Yard y, int32_t at_y) {
    int64_t longest_ms = 0;
    assert_ok(walk(y.ben, (Point){1000, at_y}));
    for (int32_t leg = 1; leg <= 12; leg++) {
        rig_advance(y.rig, (int64_t)13 * TICK_MS - rig_now_ms(y.rig) % ((int64_t)12 * TICK_MS) +
                               (int64_t)leg * TICK_MS);
        Point goal = {1000 + 10 * leg, at_y};
        int64_t began_ms = rig_now_ms(y.rig);
        assert_ok(session_walk_to(rig_session(y.ben), goal, 0));
        while (!point_equal(replica(y.ada, "Ben")->motion.to, goal) && rig_now_ms(y.rig) - began_ms < 2000)
            rig_advance(y.rig, RIG_FRAME_MS);
        if (rig_now_ms(y.rig) - began_ms > longest_ms) longest_ms = rig_now_ms(y.rig) - began_ms;
    }
    return longest_ms;
}

static void a_leg_waits_longer_as_the_strain_rises_and_a_distant_one_longest(void **state) {
    static const struct {
        Strain strain;
        int64_t near_ms, distant_ms;
    } waits[] = {{STRAIN_NONE, 50, 50},
                 {STRAIN_SOME, 100, 100},
                 {STRAIN_HEAVY, 200, 200},
                 {STRAIN_OVERLOAD, 200, 600}};
    Yard y = yard_of(state);
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        strain(y, waits[i].strain);
        assert_int_equal(longest_wait_for_a_leg_ms(y, 1500), waits[i].near_ms);
        assert_int_equal(longest_wait_for_a_leg_ms(y, 2500), waits[i].distant_ms);
    }
}

static void in_overload_actions_are_answered_at_once_and_onlookers_get_the_sum(void **state) {
    static const char *const steps[][2] = {
        {"take", "Apple"}, {"put", "Ada"}, {"get", "Apple"}, {"drop", NULL}};
    Yard y = yard_of(state);
    strain(y, STRAIN_OVERLOAD);
    rig_forget_traffic(y.ben);
    int64_t began_ms = rig_now_ms(y.rig);
    for (size_t i = 0; i < 3 * COUNT_OF(steps); i++) {
        assert_ok(begin(y.ada, steps[i % COUNT_OF(steps)][0], steps[i % COUNT_OF(steps)][1]));
        assert_ok(await(y.ada, EVENT_ACTION_ENDED));
    }
    assert_in_range(rig_now_ms(y.rig) - began_ms, 0, 3 * COUNT_OF(steps) * 2 * RIG_FRAME_MS);
    settle(y.rig);
    assert_in_range(count_received(y.ben, MESSAGE_UPDATE, NULL), 2, 6);
    assert_replicas_match_masters(y.ben);
}

static void one_who_loses_a_race_between_turns_is_shown_why(void **state) {
    Yard y = yard_of(state);
    strain(y, STRAIN_HEAVY);
    for (int round = 0; round < 4; round++) {
        assert_ok(begin(y.ada, "take", "Apple"));
        assert_ok(await(y.ada, EVENT_ACTION_ENDED));
        if (begin(y.ben, "take", "Apple") == RESULT_OK)
            assert_result(await(y.ben, EVENT_ACTION_ENDED), RESULT_TAKEN);
        assert_int_equal(replica(y.ben, "Apple")->holder.value, id_of(y.rig, "Ada").value);
        assert_ok(act(y.ada, "drop", NULL));
    }
}

static void an_own_action_brings_along_the_transaction_that_it_builds_on(void **state) {
    Yard y = yard_of(state);
    strain(y, STRAIN_HEAVY);
    int unseen = 0;
    for (uint64_t round = 1; round <= 4; round++) {
        assert_ok(act(y.ben, "take", "Apple"));
        assert_ok(begin(y.ben, "drop", NULL));
        assert_ok(await(y.ben, EVENT_ACTION_ENDED));
        unseen += replica(y.ada, "Apple")->holder.value != 0;
        rig_send(y.ada,
                 &(Message){MESSAGE_REQUEST, .request = {request_for(y.ada, 2 * round, "take", "Apple")}});
        for (int frame = 0; frame < 4 && !replica(y.ada, "Ada")->hand.value; frame++)
            rig_advance(y.rig, RIG_FRAME_MS);
        assert_int_equal(replica(y.ada, "Ada")->hand.value, id_of(y.rig, "Apple").value);
        assert_int_equal(replica(y.ada, "Ben")->version, master(y.rig, "Ben").version);
        Act drop = request_for(y.ada, 2 * round + 1, "drop", NULL);
        drop.point = YARD_SPAWN;
        assert_ok(send_request(y.ada, drop));
    }
    assert_int_not_equal(unseen, 0);
}

static void a_barrier_stands_between_news_that_goes_together_and_news_that_goes_apart(void **state) {
    static const LinkCondition conditions[] = {LINK_CLEAR, LINK_LOSSY, LINK_CONGESTED, LINK_CLEAR};
    static const size_t barriers_by_then[] = {0, 1, 1, 2};
    Yard y = yard_of(state);
    rig_forget_traffic(y.ben);
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        rig_set_link(y.ben, conditions[i]);
        assert_ok(walk(y.ada, (Point){1000, 1100 + 100 * (int32_t)i}));
        assert_int_equal(rig_barriers_received(y.ben), barriers_by_then[i]);
    }
}

static void what_lay_there_before_comes_without_nonces(void **state) {
    Yard y = yard_of(state);
    rig_set_link(y.ada, LINK_LOSSY);
    assert_ok(act(y.ada, "enter", "Gate"));
    rig_leave(y.ben);
    settle(y.rig);
    Player *cat = rig_log_in_at(rig_edge_of(y.ada), (SessionConfig){.name = "Cat"});
    rig_set_link(cat, LINK_LOSSY);
    rig_advance(y.rig, 2000);
    assert_non_null(replica(cat, "Chest"));
    WireReader in = {.rest = rig_received(cat)};
    for (Message message; in.rest.size && message_decode(&in, HOP_EDGE_CLIENT, &message);) {
        if (message.type == MESSAGE_UPDATE) assert_int_equal(message.update.nonce.participants_count, 0);
    }
}

static void asking_again_for_one_who_has_just_left_brings_all_of_its_leaving(void **state) {
    Yard y = yard_of(state);
    strain(y, STRAIN_HEAVY);
    assert_ok(act(y.ben, "take", "Apple"));
    ObjectId ben = id_of(y.rig, "Ben");
    rig_advance(y.rig, (int64_t)4 * TICK_MS - rig_now_ms(y.rig) % ((int64_t)4 * TICK_MS));
    rig_forget_traffic(y.ada);
    rig_leave(y.ben);
    rig_advance(y.rig, RIG_FRAME_MS);
    assert_int_equal(count_received(y.ada, MESSAGE_GONE, NULL), 0);
    rig_send(y.ada, &(Message){MESSAGE_RESEND, .resend = {ben}});
    rig_advance(y.rig, RIG_FRAME_MS);
    assert_int_equal(count_received(y.ada, MESSAGE_GONE, NULL), 3); /* Ben, the apple, and the answer. */
}

static Player *join_bare(Rig *rig, size_t number) {
    Message login = {.type = MESSAGE_LOGIN};
    snprintf(login.login.name, sizeof login.login.name, "Extra %zu", number);
    Player *player = rig_connect(rig);
    rig_send(player, &(Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION}});
    rig_send(player, &login);
    return player;
}

static void in_a_crowd_everyone_has_a_turn_although_others_leave_meanwhile(void **state) {
    Yard y = yard_of(state);
    Player *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) crowd[i] = join_bare(y.rig, i);
    settle(y.rig);
    for (size_t i = 0; i < CROWD; i++) rig_send(crowd[i], &(Message){.type = MESSAGE_JOIN});
    settle(y.rig);
    Edge *edge = core_edge(server_core(rig_edge_of(y.ada)));
    assert_true(edge_has_turns_left(edge));
    for (size_t i = 0; i < CROWD; i++) (i % 10 ? rig_forget_traffic : rig_leave)(crowd[i]);
    assert_ok(walk(y.ada, (Point){1000, 1200}));
    for (size_t i = 0; i < CROWD; i++) {
        if (i % 10) assert_int_equal(count_received(crowd[i], MESSAGE_MOVED, NULL), 1);
    }
    edge_take_turns(edge, rig_now_ms(y.rig));
    assert_false(edge_has_turns_left(edge));
    assert_int_equal(edge_player_count(edge), 2 + CROWD - CROWD / 10);
}

static Strain after_a_second(StrainGauge *gauge, int busy_percent, size_t clients) {
    return strain_measure(gauge, gauge->work_then_us + (int64_t)busy_percent * SECOND_US / 100, clients,
                          gauge->since_us + SECOND_US);
}

static void strain_rises_with_the_work_and_falls_only_well_below_it(void **state) {
    (void)state;
    static const struct {
        int busy_percent;
        Strain then;
    } seconds[] = {{20, STRAIN_NONE},  {100, STRAIN_SOME},     {15, STRAIN_SOME},      {30, STRAIN_HEAVY},
                   {90, STRAIN_HEAVY}, {100, STRAIN_OVERLOAD}, {101, STRAIN_OVERLOAD}, {90, STRAIN_OVERLOAD},
                   {5, STRAIN_HEAVY},  {15, STRAIN_HEAVY},     {5, STRAIN_SOME},       {5, STRAIN_NONE},
                   {0, STRAIN_NONE}};
    StrainGauge gauge = strain_gauge(TICK_MS), slow = strain_gauge(4 * TICK_MS);
    for (size_t i = 0; i < COUNT_OF(seconds); i++)
        assert_int_equal(after_a_second(&gauge, seconds[i].busy_percent, 1000), seconds[i].then);
    assert_int_equal(after_a_second(&gauge, 100, 10), STRAIN_NONE);
    assert_int_equal(after_a_second(&slow, 0, 1000), STRAIN_HEAVY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(on_a_clear_link_a_transaction_is_one_event_without_a_nonce),
        YARD_TEST(where_nothing_moves_only_the_time_is_sent),
        YARD_TEST(a_leg_waits_longer_as_the_strain_rises_and_a_distant_one_longest),
        YARD_TEST(in_overload_actions_are_answered_at_once_and_onlookers_get_the_sum),
        YARD_TEST(one_who_loses_a_race_between_turns_is_shown_why),
        YARD_TEST(an_own_action_brings_along_the_transaction_that_it_builds_on),
        YARD_TEST(a_barrier_stands_between_news_that_goes_together_and_news_that_goes_apart),
        YARD_TEST(what_lay_there_before_comes_without_nonces),
        YARD_TEST(asking_again_for_one_who_has_just_left_brings_all_of_its_leaving),
        YARD_TEST(in_a_crowd_everyone_has_a_turn_although_others_leave_meanwhile),
        cmocka_unit_test(strain_rises_with_the_work_and_falls_only_well_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
