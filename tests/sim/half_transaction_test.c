/* With any one participant's update delayed, a client goes from before a transaction to after it in one
 * frame. */
#include "common/world/gate.h"
#include "tests/sim/border.h"
#include "tests/sim/yard.h"

enum { MOST_PARTICIPANTS = 4 };

typedef struct {
    const char *type, *operand;
} Step;

/* One after another, in one world. */
static const struct {
    Step step;
    const char *participants[MOST_PARTICIPANTS];
} transactions[] = {
    {{"take", "Apple"}, {"Ada", "Apple"}},
    {{"put", "Chest"}, {"Ada", "Apple", "Chest"}},
    {{"get", "Apple"}, {"Ada", "Apple", "Chest"}},
    {{"put", "Ada"}, {"Ada", "Apple"}},
    {{"get", "Apple"}, {"Ada", "Apple"}},
    {{"put", "Purse"}, {"Ada", "Apple", "Purse", "Chest"}},
    {{"get", "Apple"}, {"Ada", "Apple", "Purse", "Chest"}},
    {{"drop", NULL}, {"Ada", "Apple"}},
};

/* Counts the frames in which any participant looks different from the frame before. */
typedef struct {
    ObjectId ids[MOST_PARTICIPANTS];
    uint64_t versions[MOST_PARTICIPANTS];
    int changes;
} Watch;

static void watch_frame(void *context, const Session *session) {
    Watch *watch = context;
    bool changed = false;
    for (size_t i = 0; i < MOST_PARTICIPANTS; i++) {
        const Object *object = world_find(session_world(session), watch->ids[i]);
        uint64_t version = object ? object->state.version : 0;
        changed |= version != watch->versions[i];
        watch->versions[i] = version;
    }
    watch->changes += changed;
}

static void start_watching(Watch *watch, Player *player, const char *const *participants) {
    *watch = (Watch){0};
    for (size_t i = 0; i < MOST_PARTICIPANTS && participants[i]; i++)
        watch->ids[i] = id_of(rig_of(player), participants[i]);
    watch_frame(watch, rig_session(player));
    watch->changes = 0;
    rig_on_frame(player, watch_frame, watch);
}

static void expect_changes(Player *player, const Watch *watch, int expected, size_t transaction,
                           const char *late) {
    rig_on_frame(player, NULL, NULL);
    if (watch->changes != expected)
        fail_msg("with %s late in transaction %zu, %s saw %d changes", late, transaction,
                 session_self(rig_session(player))->state.name, watch->changes);
    assert_replicas_match_masters(player);
}

static void play_delayed(Yard y, size_t transaction, Traffic delayed, const char *late,
                         int expected_changes) {
    const char *const *participants = transactions[transaction].participants;
    Watch actor, onlooker;
    start_watching(&actor, y.ada, participants);
    start_watching(&onlooker, y.ben, participants);

    rig_hold_back(y.rig, delayed);
    assert_ok(begin(y.ada, transactions[transaction].step.type, transactions[transaction].step.operand));
    settle(y.rig);
    /* A whole node may be silent for as long as it takes to replace it. */
    if (delayed.from) rig_advance(y.rig, SUSPICION_MS);
    rig_deliver_held(y.rig);
    assert_ok(await(y.ada, EVENT_ACTION_ENDED));
    settle(y.rig);

    expect_changes(y.ada, &actor, expected_changes, transaction, late);
    expect_changes(y.ben, &onlooker, expected_changes, transaction, late);
}

static void open_containers(Yard y) {
    assert_ok(act(y.ada, "open", "Chest"));
    assert_ok(act(y.ada, "open", "Purse"));
    assert_ok(act(y.ben, "open", "Chest"));
}

/* Only there can one message be late: on a clear link they are all one event. */
static void make_links_lossy(Yard y) {
    rig_set_link(y.ada, LINK_LOSSY);
    rig_set_link(y.ben, LINK_LOSSY);
    settle(y.rig);
}

static void play_all(Hop hop, bool gate_off) {
    Yard y = {.rig = yard_create_bare()};
    rig_start(y.rig, "node", AS_NODE);
    rig_start(y.rig, "edge", AS_EDGE);
    rig_await_order(y.rig);
    y.ada = rig_join(y.rig, (SessionConfig){.name = "Ada", .gate_off = gate_off});
    y.ben = rig_join(y.rig, (SessionConfig){.name = "Ben", .gate_off = gate_off});
    if (hop == HOP_EDGE_CLIENT) make_links_lossy(y);
    open_containers(y);
    for (size_t turn = 0; turn < MOST_PARTICIPANTS; turn++) {
        for (size_t i = 0; i < COUNT_OF(transactions); i++) {
            const char *const *participants = transactions[i].participants;
            const char *late = participants[turn] ? participants[turn] : participants[0];
            play_delayed(y, i, (Traffic){hop, .about = id_of(y.rig, late)}, late, gate_off ? 2 : 1);
        }
    }
    rig_destroy(y.rig);
}

static void a_delay_between_node_and_edge_shows_no_half_transaction(void **state) {
    (void)state;
    play_all(HOP_NODE_EDGE, false);
}

static void a_delay_between_edge_and_client_shows_no_half_transaction(void **state) {
    (void)state;
    play_all(HOP_EDGE_CLIENT, false);
}

static void with_the_gate_off_every_one_of_those_delays_shows_half(void **state) {
    (void)state;
    play_all(HOP_EDGE_CLIENT, true);
}

static void play_across_border(Border b, const Server *late_node) {
    Yard y = {b.rig, b.ada, b.ben};
    open_containers(y);
    for (size_t i = 0; i < COUNT_OF(transactions); i++)
        play_delayed(y, i, (Traffic){HOP_NODE_EDGE, .from = late_node}, "one node", 1);
}

static void a_delay_from_the_actors_node_shows_no_half_transaction(void **state) {
    Border b = border_of(state);
    play_across_border(b, b.west);
}

static void a_delay_from_the_deciding_node_shows_no_half_transaction(void **state) {
    Border b = border_of(state);
    play_across_border(b, b.east);
}

static void a_client_that_waits_past_the_bound_asks_for_a_snapshot(void **state) {
    Yard y = yard_of(state);
    make_links_lossy(y);
    rig_hold_back(y.rig, (Traffic){HOP_EDGE_CLIENT, .about = id_of(y.rig, "Apple")});
    assert_ok(begin(y.ada, "take", "Apple"));
    settle(y.rig);
    rig_lose_held(y.rig);
    rig_advance(y.rig, GATE_PATIENCE_MS / 2);
    assert_true(session_is_acting(rig_session(y.ada)));
    assert_int_equal(replica(y.ben, "Ada")->hand.value, 0);
    assert_int_equal(count_sent(y.ben, MESSAGE_RESEND, NULL), 0);

    rig_advance(y.rig, GATE_PATIENCE_MS);
    assert_false(session_is_acting(rig_session(y.ada)));
    assert_ok(await(y.ada, EVENT_ACTION_ENDED));
    assert_replicas_match_masters(y.ada);
    assert_replicas_match_masters(y.ben);
    Message asked;
    assert_int_equal(count_sent(y.ben, MESSAGE_RESEND, &asked), 1);
    assert_int_equal(asked.resend.id.value, id_of(y.rig, "Apple").value);
}

static void walking_is_seen_while_a_transaction_waits(void **state) {
    Yard y = yard_of(state);
    Point goal = {1000, 1300};
    make_links_lossy(y);
    rig_hold_back(y.rig, (Traffic){HOP_EDGE_CLIENT, .about = id_of(y.rig, "Apple")});
    assert_ok(begin(y.ada, "take", "Apple"));
    settle(y.rig);
    assert_ok(walk(y.ada, goal));
    assert_near(replica(y.ben, "Ada")->motion.to, goal, 0);
    assert_int_equal(replica(y.ben, "Ada")->hand.value, 0);
    rig_deliver_held(y.rig);
    settle(y.rig);
    assert_replicas_match_masters(y.ada);
    assert_replicas_match_masters(y.ben);
}

static void the_death_of_the_actors_node_after_the_commit_shows_no_half_transaction(void **state) {
    Border b = border_of(state);
    Watch actor, onlooker;
    start_watching(&actor, b.ada, NAMES("Ada", "Apple"));
    start_watching(&onlooker, b.ben, NAMES("Ada", "Apple"));
    server_set_store(b.west, RIG_STORE_HELD);
    assert_ok(begin(b.ada, "take", "Apple"));
    settle(b.rig);
    server_kill(b.west);
    assert_ok(await(b.ada, EVENT_ACTION_ENDED));
    settle(b.rig);
    expect_changes(b.ada, &actor, 1, 0, "a dead node");
    expect_changes(b.ben, &onlooker, 1, 0, "a dead node");
}

static void the_death_of_the_deciding_node_after_the_commit_shows_no_half_transaction(void **state) {
    Border b = border_of(state);
    assert_ok(act(b.ada, "take", "Pear"));
    assert_ok(act(b.ada, "open", "Chest"));
    assert_ok(act(b.ben, "open", "Chest"));
    Watch actor, onlooker;
    start_watching(&actor, b.ada, NAMES("Ada", "Pear", "Chest"));
    start_watching(&onlooker, b.ben, NAMES("Ada", "Pear", "Chest"));
    server_set_store(b.east, RIG_STORE_UNHEARD);
    assert_ok(begin(b.ada, "put", "Chest"));
    settle(b.rig);
    server_kill(b.east);
    rig_advance(b.rig, FAILOVER_MS);
    assert_ok(await(b.ada, EVENT_ACTION_ENDED));
    expect_changes(b.ada, &actor, 1, 0, "a dead node");
    expect_changes(b.ben, &onlooker, 1, 0, "a dead node");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delay_between_node_and_edge_shows_no_half_transaction),
        cmocka_unit_test(a_delay_between_edge_and_client_shows_no_half_transaction),
        cmocka_unit_test(with_the_gate_off_every_one_of_those_delays_shows_half),
        BORDER_TEST(a_delay_from_the_actors_node_shows_no_half_transaction),
        BORDER_TEST(a_delay_from_the_deciding_node_shows_no_half_transaction),
        YARD_TEST(a_client_that_waits_past_the_bound_asks_for_a_snapshot),
        YARD_TEST(walking_is_seen_while_a_transaction_waits),
        BORDER_TEST(the_death_of_the_actors_node_after_the_commit_shows_no_half_transaction),
        BORDER_TEST(the_death_of_the_deciding_node_after_the_commit_shows_no_half_transaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
