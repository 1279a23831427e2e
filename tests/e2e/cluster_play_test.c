/* A healthy cluster looks like one server to its players, while nodes come and go in good order. */
#include "tests/e2e/crossroads.h"

enum { A, B, C, D };

static void nodes_started_together_share_out_one_world(void **state) {
    Fleet *fleet = *state;
    FleetNode *nodes = crossroads_start(fleet);
    for (int i = A; i <= C; i++)
        assert_int_equal(fleet_listing(&nodes[A], &nodes[i]).cells, fleet->cell_count / 3);
    assert_int_equal(fleet_audit(fleet), CROSSROADS_ITEMS);
}

static void a_player_sees_takes_and_walks_across_borders(void **state) {
    FleetNode *nodes = crossroads_start(*state);
    Process *ada = fleet_join(*state, &nodes[C], "Ada"), *ben = fleet_join(*state, &nodes[B], "Ben");
    AWAIT(bot_is_on(ada, &nodes[A]) && bot_find(ada, "Rose") && bot_find(ada, "Daisy"));
    bot_can(ada, "take", "Rose");
    bot_can(ada, "put", "Chest");
    bot_can(ada, "open", "Chest");
    bot_can(ada, "get", "Rose");
    assert_true(bot_is_on(ada, &nodes[A]) && fleet_count(*state, "actions forwarded") >= 3);
    AWAIT(strcmp(holder_seen(ben, "Rose"), "Ada") == 0);

    bot_do(ada, "go 19 22");
    AWAIT(bot_is_on(ada, &nodes[B]));
    bot_can(ada, "put", "Ada");
    bot_do(ada, "go 19 27");
    AWAIT(bot_is_on(ada, &nodes[C]));
    assert_stands_at(ada, 19, 27);
    bot_can(ada, "take", "Daisy");
    assert_string_equal(holder_seen(ada, "Rose"), "Ada");
    AWAIT(strcmp(holder_seen(ben, "Daisy"), "Ada") == 0);
    assert_true(json_number(bot_find(ben, "Ada"), "y") == 27);
}

static void edges_and_world_nodes_can_be_separate_servers(void **state) {
    Fleet *fleet = *state;
    FleetNode *nodes = fleet->nodes;
    nodes[A].role = nodes[B].role = "edge";
    nodes[C].role = "world";
    crossroads_use(fleet);
    fleet_start(fleet, 3);
    Process *ada = fleet_join(fleet, &nodes[A], "Ada"), *ben = fleet_join(fleet, &nodes[B], "Ben");
    bot_can(ada, "take", "Rose");
    AWAIT(strcmp(holder_seen(ben, "Rose"), "Ada") == 0);
    assert_true(bot_is_on(ada, &nodes[C]));
    Listing edge = fleet_listing(&nodes[C], &nodes[A]), world = fleet_listing(&nodes[A], &nodes[C]);
    assert_string_equal(edge.role, "edge");
    assert_string_equal(world.role, "world");
    assert_true(edge.cells == 0 && world.cells == fleet->cell_count && world.clients == 0);
    assert_fails_with_one_message(fleet_admin(&nodes[A], "drain"), "no cells");
    assert_fails_with_one_message(fleet_admin(&nodes[C], "drain"), "no other world node");
}

static void chat_and_admin_commands_reach_every_edge(void **state) {
    FleetNode *nodes = crossroads_start(*state);
    Process *ada = fleet_join(*state, &nodes[A], "Ada"), *ben = fleet_join(*state, &nodes[B], "Ben");
    AWAIT(bot_find(ben, "Ada"));
    bot_do(ada, "say hello");
    AWAIT(strstr(chat_heard(ben), "say Ada: hello"));
    assert_int_equal(fleet_admin(&nodes[C], "announce", "Supper").status, 0);
    AWAIT(strstr(chat_heard(ada), "Supper"));
    AWAIT(strstr(chat_heard(ben), "Supper"));
    const char *players = fleet_admin(&nodes[A], "players").output;
    assert_contains(players, "2 online\nAda (player)");
    assert_contains(players, "Ben (through another server)");
    AWAIT(fleet_listing(&nodes[C], &nodes[A]).avatars == 2 &&
          fleet_listing(&nodes[C], &nodes[B]).clients == 1);
    bot_do(ada, "say /whisper ben psst");
    AWAIT(strstr(chat_heard(ben), "whisper Ada: psst"));
    assert_int_equal(fleet_admin(&nodes[C], "teleport", "Ada", "19", "27").status, 0);
    AWAIT(bot_is_on(ada, &nodes[C]));
    assert_int_equal(fleet_admin(&nodes[C], "ban", "Ben", "1h").status, 0);
    assert_contains(json_text(bot_ask(ben, "wait 100"), "message"), "banned");
}

static void a_second_login_on_another_node_leaves_one_session(void **state) {
    FleetNode *nodes = crossroads_start(*state);
    Process *first = fleet_join(*state, &nodes[B], "Ada");
    bot_can(first, "take", "Tomato");
    Process *second = fleet_join(*state, &nodes[C], "Ada");
    bot_is_refused(first, "not_connected", "wait 100");
    assert_contains(json_text(bot_ask(first, "look"), "message"), "logged in");
    assert_string_equal(holder_seen(second, "Tomato"), "Ada");
    bot_do(second, "drop 15 22");
    assert_int_equal(fleet_count(*state, " online"), 1);
}

static void a_node_joins_with_no_map_and_takes_its_share(void **state) {
    Fleet *fleet = *state;
    FleetNode *nodes = fleet->nodes;
    crossroads_use(fleet);
    fleet_start(fleet, 1);
    Process *ada = fleet_join(fleet, &nodes[A], "Ada");
    bot_can(ada, "take", "Rose");
    nodes[B].map = NULL;
    fleet_add(fleet, &nodes[B]);
    assert_true(fleet_listing(&nodes[A], &nodes[B]).cells > 0);
    Process *ben = fleet_join(fleet, &nodes[B], "Ben");
    AWAIT(strcmp(holder_seen(ben, "Rose"), "Ada") == 0);
    bot_can(ada, "put", "Chest");
}

static void a_drained_node_has_nothing_until_it_is_undrained(void **state) {
    FleetNode *nodes = crossroads_start(*state);
    Process *ada = fleet_join(*state, &nodes[A], "Ada");
    bot_can(ada, "take", "Tomato");
    bot_can(ada, "put", "Bag");
    bot_can(ada, "take", "Bag");
    assert_int_equal(fleet_admin(&nodes[A], "drain").status, 0);
    AWAIT(strcmp(fleet_listing(&nodes[B], &nodes[A]).state, "drained") == 0);
    AWAIT(!bot_is_on(ada, &nodes[A]));
    assert_string_equal(holder_seen(ada, "Tomato"), "Bag");
    bot_do(ada, "drop 15 22");
    assert_int_equal(fleet_admin(&nodes[A], "undrain").status, 0);
    AWAIT(fleet_listing(&nodes[B], &nodes[A]).cells > 0);
}

static void a_rolling_restart_drops_nobody(void **state) {
    Fleet *fleet = *state;
    FleetNode *nodes = crossroads_start(fleet);
    Process *ada = fleet_join(fleet, &nodes[A], "Ada"), *ben = fleet_join(fleet, &nodes[C], "Ben");
    bot_do(ben, "go 19 27");
    for (int i = A; i <= C; i++) {
        bot_can(ada, "take", "Rose");
        bot_can(ben, "take", "Daisy");
        fleet_node_stop(&nodes[i]);
        bot_do(ada, "drop 16.2 22");
        fleet_add(fleet, &nodes[i]);
        bot_do(ben, "drop 19 27");
    }
    assert_stands_at(ben, 19, 27);
    assert_int_equal(fleet_count(fleet, " online"), 2);
}

static void a_role_changed_on_one_server_counts_on_another_at_once(void **state) {
    FleetNode *nodes = crossroads_start(*state);
    Process *ada = fleet_join(*state, &nodes[A], "Ada");
    assert_int_equal(fleet_admin(&nodes[B], "role", "Ada", "admin").status, 0);
    bot_do(ada, "say /nodes");
    AWAIT(strstr(chat_heard(ada), "EPOCH"));
    assert_int_equal(fleet_admin(&nodes[B], "role", "Ada", "player").status, 0);
    bot_do(ada, "say /role Ada admin");
    AWAIT(strstr(chat_heard(ada), "That needs the role admin."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FLEET(nodes_started_together_share_out_one_world),
        WITH_FLEET(a_player_sees_takes_and_walks_across_borders),
        WITH_FLEET(edges_and_world_nodes_can_be_separate_servers),
        WITH_FLEET(chat_and_admin_commands_reach_every_edge),
        WITH_FLEET(a_second_login_on_another_node_leaves_one_session),
        WITH_FLEET(a_node_joins_with_no_map_and_takes_its_share),
        WITH_FLEET(a_drained_node_has_nothing_until_it_is_undrained),
        WITH_FLEET(a_rolling_restart_drops_nobody),
        WITH_FLEET(a_role_changed_on_one_server_counts_on_another_at_once),
    };
    return fleet_run_tests(tests);
}
