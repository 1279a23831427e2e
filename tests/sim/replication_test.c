/* What the middleware does for objects. In most tests Ada has every feature, and her twin, who does and is
 * sent the same, lacks one. */
#include "common/world/gate.h"
#include "tests/sim/border.h"
#include "tests/sim/lab.h"
#include "tests/sim/yard.h"
#include "tests/unit/sketch.h"

#include <stdio.h>

static const Point south = {1000, 1800};

static Player *twin_without(Rig *rig, Feature feature) {
    Player *twin = rig_join(rig, (SessionConfig){.name = "Twin", .features_off = feature});
    settle(rig);
    return twin;
}

static Point position_seen(const Player *viewer, const char *name) {
    const Session *session = rig_session(viewer);
    Point position;
    assert_true(session_position(session, world_find(session_world(session), id_of(rig_of(viewer), name)),
                                 &position));
    return position;
}

static bool sees_in_step(const Player *viewer, const char *name, const char *walker) {
    return point_within(position_seen(viewer, name), master_position(rig_of(viewer), walker), 20);
}

static void watch_ben_carry_an_apple(Yard y, Feature off) {
    Player *twin = twin_without(y.rig, off);
    assert_ok(act(y.ben, "take", "Apple"));
    assert_ok(session_walk_to(rig_session(y.ben), south, 0));
    settle(y.rig);
    rig_forget_traffic(y.ada);
    rig_advance(y.rig, 600);
    assert_int_equal(count_received(y.ada, MESSAGE_MOVED, NULL), 0);
    assert_true(sees_in_step(y.ada, "Ben", "Ben") && sees_in_step(y.ada, "Apple", "Ben"));
    assert_false(sees_in_step(twin, "Ben", "Ben"));
}

static void a_walker_is_predicted_between_its_legs(void **state) {
    watch_ben_carry_an_apple(yard_of(state), FEATURE_PREDICTION);
}

static void a_walk_is_shown_by_the_clock_of_the_object_that_it_is_related_to(void **state) {
    watch_ben_carry_an_apple(yard_of(state), FEATURE_SHARED_CLOCKS);
}

static bool walks_on_through_an_update(Player *player, const char *item) {
    Rig *rig = rig_of(player);
    rig_set_lagging(player, true);
    assert_ok(begin(player, "take", item));
    settle(rig);
    assert_ok(session_walk_to(rig_session(player), south, 0));
    rig_advance(rig, 400);
    Point before = shown_position(player);
    rig_set_lagging(player, false);
    rig_advance(rig, RIG_FRAME_MS);
    return shown_position(player).y > before.y;
}

static void an_update_that_is_on_time_is_merged_with_ones_own_walking(void **state) {
    Yard y = yard_of(state);
    assert_true(walks_on_through_an_update(y.ada, "Apple"));
    assert_false(walks_on_through_an_update(twin_without(y.rig, FEATURE_MERGE), "Pear"));
}

static void legs_that_were_lost_with_an_edge_are_rewound(void **state) {
    Border b = border_of(state);
    Player *twin = rig_join_at(b.edges[0], (SessionConfig){.name = "Twin", .features_off = FEATURE_REWIND});
    settle(b.rig);
    server_pause(b.edges[0]);
    assert_ok(session_walk_to(rig_session(b.ada), (Point){BORDER_X - 100, 1400}, 0));
    assert_ok(session_walk_to(rig_session(twin), (Point){BORDER_X - 100, 1400}, 0));
    rig_advance(b.rig, FAILOVER_MS);
    assert_ptr_equal(rig_edge_of(twin), b.edges[1]);
    assert_true(sees_in_step(b.ada, "Ada", "Ada"));
    assert_false(sees_in_step(twin, "Twin", "Twin"));
}

static void a_hand_is_worked_out_from_its_item_and_never_sent(void **state) {
    Yard y = yard_of(state);
    Player *twin = twin_without(y.rig, FEATURE_DEPENDENT_UPDATES);
    assert_ok(act(y.ben, "take", "Apple"));
    assert_int_equal(replica(y.ada, "Ben")->hand.value, id_of(y.rig, "Apple").value);
    assert_int_equal(replica(twin, "Ben")->hand.value, 0);
    for (WireReader in = {.rest = rig_received(y.ada)}; in.rest.size;) {
        Message message;
        assert_true(message_decode(&in, HOP_EDGE_CLIENT, &message));
        if (message.type == MESSAGE_UPDATE) assert_int_equal(message.update.state.hand.value, 0);
    }
    assert_ok(act(y.ben, "put", "Ben"));
    assert_int_equal(replica(y.ada, "Ben")->hand.value, 0);
}

static void what_was_in_a_holder_is_collected_when_the_holder_goes(void **state) {
    Yard y = yard_of(state);
    Player *twin = twin_without(y.rig, FEATURE_COLLECTION);
    assert_ok(act(y.ben, "take", "Apple"));
    rig_forget_traffic(y.ada);
    assert_ok(walk(y.ben, (Point){1000, 3500}));
    assert_null(replica(y.ada, "Ben"));
    assert_null(replica(y.ada, "Apple"));
    assert_int_equal(count_received(y.ada, MESSAGE_GONE, NULL), 1);
    assert_non_null(replica(twin, "Apple"));
    assert_ok(walk(y.ben, YARD_SPAWN));
    assert_int_equal(replica(y.ada, "Ben")->hand.value, id_of(y.rig, "Apple").value);
}

static void contents_that_are_still_in_the_gate_are_collected_too(void **state) {
    Yard y = yard_of(state);
    rig_hold_back(y.rig, (Traffic){HOP_EDGE_CLIENT, .about = id_of(y.rig, "Chest")});
    assert_ok(act(y.ada, "take", "Apple"));
    assert_ok(act(y.ada, "open", "Chest"));
    assert_ok(act(y.ada, "open", "Purse"));
    assert_ok(begin(y.ada, "put", "Purse"));
    settle(y.rig);
    session_close(rig_session(y.ada), id_of(y.rig, "Chest"));
    settle(y.rig);
    rig_deliver_held(y.rig);
    settle(y.rig);
    assert_null(replica(y.ada, "Purse"));
    assert_null(replica(y.ada, "Apple"));
    assert_null(replica(y.ada, "Ducat"));
}

/* The Ducat is in the Purse, which is in the Chest. */
static void lose_the_purse(Player *player) {
    Rig *rig = rig_of(player);
    rig_hold_back(rig, (Traffic){HOP_EDGE_CLIENT, .about = id_of(rig, "Purse")});
    assert_ok(act(player, "open", "Chest"));
    assert_ok(send_request(player, request_for(player, 1000, "open", "Purse")));
    rig_lose_held(rig);
    assert_true(replica(player, "Ducat") && replica(player, "Chest") && !replica(player, "Purse"));
}

static void holding_a_coin_and_a_chest_brings_in_the_purse_between_them(void **state) {
    Yard y = yard_of(state);
    Player *twin = twin_without(y.rig, FEATURE_BRINGING_IN);
    lose_the_purse(y.ada);
    lose_the_purse(twin);
    rig_advance(y.rig, GATE_PATIENCE_MS);
    assert_near(position_seen(y.ada, "Ducat"), master_position(y.rig, "Chest"), 0);
    assert_null(replica(twin, "Purse"));
}

static void a_relation_brings_in_nothing_that_may_not_be_known(void **state) {
    Yard y = yard_of(state);
    lose_the_purse(y.ada);
    rig_hold_back(y.rig, (Traffic){HOP_EDGE_CLIENT, .about = id_of(y.rig, "Purse")});
    session_close(rig_session(y.ada), id_of(y.rig, "Chest"));
    settle(y.rig);
    rig_lose_held(y.rig);
    assert_non_null(replica(y.ada, "Ducat"));
    rig_forget_traffic(y.ada);
    rig_advance(y.rig, GATE_PATIENCE_MS);
    assert_int_equal(count_sent(y.ada, MESSAGE_RESEND, NULL), 1);
    assert_int_equal(count_received(y.ada, MESSAGE_UPDATE, NULL), 0);
    assert_null(replica(y.ada, "Ducat"));
}

static void opening_one_container_too_many_keeps_those_that_it_lies_in(void **state) {
    (void)state;
    enum { BAGS = OPEN_MAX_CONTAINERS };
    char names[BAGS][16];
    Thing things[BAGS + 4] = {{"spawn", "Spawn", {1000, 1000}},
                              {"container", "Chest", {1050, 1000}, .capacity_kg = 99},
                              {"item", "Coin", .inside = names[BAGS - 1], .weight_kg = 0.1}};
    for (int i = 0; i < BAGS; i++) {
        snprintf(names[i], sizeof names[i], "Bag %d", i);
        things[3 + i] = (Thing){"item", names[i], .inside = "Chest", .weight_kg = 0.1, .capacity_kg = 1};
    }
    Rig *rig = rig_create(sketch_map(scratch_folder(), "store.tmx", things));
    rig_start(rig, "server", AS_ONLY_SERVER);
    rig_await_order(rig);
    Player *ada = join(rig, "Ada");
    assert_ok(act(ada, "open", "Chest"));
    for (int i = 0; i < BAGS; i++) assert_ok(act(ada, "open", names[i]));
    assert_false(session_is_open(rig_session(ada), id_of(rig, names[0])));
    assert_ok(act(ada, "get", "Coin"));
    rig_destroy(rig);
}

static void a_games_panel_is_decoded_only_when_it_is_looked_at(void **state) {
    Yard y = yard_of(state);
    Player *twin = twin_without(y.rig, FEATURE_DELAYED_EVALUATION);
    Lab lab = {.lua = "function rules.actions.count(game) game.state.n = (game.state.n or 0) + 1 end\n"
                      "function rules.view(game, _, ui) ui:text('count ' .. (game.state.n or 0)) end",
               .xml = "<action name='count'/>"};
    uint64_t instance = lab_start(y.ben, lab);
    assert_ok(lab_join(y.ada, instance));
    assert_ok(lab_join(twin, instance));
    for (int i = 0; i < 3; i++) assert_ok(lab_act(y.ben, "count", NULL).result);
    const Replication *adas = session_replication(rig_session(y.ada));
    assert_int_equal(adas->evaluations, 0);
    assert_string_equal(lab_shown(y.ada), "lab|count 3|");
    assert_string_equal(lab_shown(y.ada), "lab|count 3|");
    assert_int_equal(adas->evaluations, 1);
    assert_true(session_replication(rig_session(twin))->evaluations > 3);
}

static Result walk_through_a_freeze_that_is_over_when_it_is_heard_of(Player *player, Player *host) {
    assert_ok(session_walk_to(rig_session(player), (Point){1000, 3000}, 0));
    rig_set_lagging(player, true);
    assert_ok(lab_act(host, "freeze", NULL).result);
    assert_ok(lab_act(host, "thaw", NULL).result);
    rig_set_lagging(player, false);
    return await(player, EVENT_WALK_ENDED);
}

static void the_walker_reacts_only_once_the_transport_context_has_finished(void **state) {
    Yard y = yard_of(state);
    Player *twin = twin_without(y.rig, FEATURE_SEPARATE_CONTEXTS);
    Lab lab = {.xml = "<changes what='speed'/><action name='freeze'/><action name='thaw'/>",
               .lua = "local function pace(game, speed)\n"
                      "  for _, player in ipairs(game:players()) do player.speed = speed end\n"
                      "end\n"
                      "function rules.actions.freeze(game) pace(game, 0) end\n"
                      "function rules.actions.thaw(game) pace(game, 1) end"};
    uint64_t instance = lab_start(y.ben, lab);
    assert_ok(lab_join(y.ada, instance));
    assert_ok(lab_join(twin, instance));
    assert_ok(walk_through_a_freeze_that_is_over_when_it_is_heard_of(y.ada, y.ben));
    assert_result(walk_through_a_freeze_that_is_over_when_it_is_heard_of(twin, y.ben), RESULT_FROZEN);
}

static void stop_dropping_clocks(void *rig, const Session *session) {
    (void)session;
    if (rig_held_count(rig) > 2) rig_lose_held(rig);
}

static void a_player_whose_first_clock_is_dropped_starts_with_the_next(void **state) {
    Yard y = yard_of(state);
    rig_hold_back(y.rig, (Traffic){HOP_EDGE_CLIENT, MESSAGE_CLOCK});
    rig_on_frame(y.ada, stop_dropping_clocks, y.rig);
    Player *cleo = rig_join(y.rig, (SessionConfig){.name = "Cleo"});
    assert_in_range(session_time_ms(rig_session(cleo)), rig_now_ms(y.rig) - TICK_MS, rig_now_ms(y.rig));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_walker_is_predicted_between_its_legs),
        YARD_TEST(a_walk_is_shown_by_the_clock_of_the_object_that_it_is_related_to),
        YARD_TEST(an_update_that_is_on_time_is_merged_with_ones_own_walking),
        BORDER_TEST(legs_that_were_lost_with_an_edge_are_rewound),
        YARD_TEST(a_hand_is_worked_out_from_its_item_and_never_sent),
        YARD_TEST(what_was_in_a_holder_is_collected_when_the_holder_goes),
        YARD_TEST(contents_that_are_still_in_the_gate_are_collected_too),
        YARD_TEST(holding_a_coin_and_a_chest_brings_in_the_purse_between_them),
        YARD_TEST(a_relation_brings_in_nothing_that_may_not_be_known),
        cmocka_unit_test(opening_one_container_too_many_keeps_those_that_it_lies_in),
        YARD_TEST(a_games_panel_is_decoded_only_when_it_is_looked_at),
        YARD_TEST(the_walker_reacts_only_once_the_transport_context_has_finished),
        YARD_TEST(a_player_whose_first_clock_is_dropped_starts_with_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
