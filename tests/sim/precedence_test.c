/* Which events the edge puts first, and how often one crosses the backbone. */
#include "tests/sim/border.h"
#include "tests/sim/lab.h"
#include "tests/sim/yard.h"

static Urgency urgency_of_a_step(Player *viewer, Player *walker, int32_t y) {
    assert_ok(walk(walker, (Point){YARD_SPAWN.x, y}));
    return rig_urgency_about(viewer, session_self(rig_session(walker))->state.id);
}

static void on_a_congested_link_a_players_own_game_outranks_the_rest(void **state) {
    Yard y = yard_of(state);
    Player *cat = join(y.rig, "Cat");
    lab_put(y.rig, (Lab){.name = "everyone", .attributes = "instances='always'"});
    assert_ok(lab_join(y.ben, lab_start(y.ada, (Lab){0})));
    assert_int_equal(urgency_of_a_step(y.ada, y.ben, 1200), URGENCY_TICK);
    rig_set_link(y.ada, LINK_CONGESTED);
    settle(y.rig);
    assert_int_equal(urgency_of_a_step(y.ada, y.ben, 1400), URGENCY_GAME);
    assert_int_equal(urgency_of_a_step(y.ada, cat, 1400), URGENCY_TICK);
    assert_ok(lab_run(y.ada, (Lab){0}, "game:spawn('rose', game.origin, 'Prize')"));
    assert_int_equal(rig_urgency_about(y.ada, id_of(y.rig, "Prize")), URGENCY_GAME);
}

static void on_a_congested_link_passers_by_wait_and_fellow_players_do_not(void **state) {
    Yard y = yard_of(state);
    uint64_t instance = lab_start(y.ada, (Lab){0});
    rig_set_link(y.ada, LINK_CONGESTED);
    settle(y.rig);
    Player *cat = join(y.rig, "Cat");
    join(y.rig, "Dan");
    assert_ok(lab_join(cat, instance));
    assert_non_null(replica(y.ada, "Cat"));
    assert_null(replica(y.ada, "Dan"));
    rig_set_link(y.ada, LINK_CLEAR);
    settle(y.rig);
    assert_non_null(replica(y.ada, "Dan"));
}

static void an_action_is_urgent_for_its_actor_and_not_for_onlookers(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Apple"));
    assert_int_equal(rig_urgency_about(y.ada, id_of(y.rig, "Ada")), URGENCY_NOW);
    assert_int_equal(rig_urgency_about(y.ben, id_of(y.rig, "Ada")), URGENCY_TICK);
}

static void a_player_walks_at_once_while_nothing_gets_through(void **state) {
    Yard y = yard_of(state);
    rig_set_lagging(y.ada, true);
    assert_ok(session_walk_to(rig_session(y.ada), (Point){YARD_SPAWN.x, YARD_SPAWN.y + 800}, 0));
    rig_advance(y.rig, 100);
    assert_near(shown_position(y.ada), (Point){YARD_SPAWN.x, YARD_SPAWN.y + 40}, 5);
}

static void an_event_crosses_the_backbone_once_for_each_edge(void **state) {
    Border b = border_of(state);
    Player *onlookers[] = {b.ben, join_at(b.edges[1], "Cat"), join_at(b.edges[1], "Dan")};
    settle(b.rig);
    for (size_t i = 0; i < COUNT_OF(onlookers); i++) rig_forget_traffic(onlookers[i]);
    uint64_t before = core_mesh_messages(server_core(b.edges[1]), MESSAGE_MOVED);
    assert_ok(walk(b.ada, (Point){BORDER_SPAWN.x - 200, BORDER_SPAWN.y}));
    assert_int_equal(core_mesh_messages(server_core(b.edges[1]), MESSAGE_MOVED) - before, 1);
    for (size_t i = 0; i < COUNT_OF(onlookers); i++)
        assert_int_equal(count_received(onlookers[i], MESSAGE_MOVED, NULL), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(on_a_congested_link_a_players_own_game_outranks_the_rest),
        YARD_TEST(on_a_congested_link_passers_by_wait_and_fellow_players_do_not),
        YARD_TEST(an_action_is_urgent_for_its_actor_and_not_for_onlookers),
        YARD_TEST(a_player_walks_at_once_while_nothing_gets_through),
        BORDER_TEST(an_event_crosses_the_backbone_once_for_each_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
