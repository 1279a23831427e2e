/* Owning and locking containers. The east locker is on another node than the players. */
#include "tests/village/hamlet.h"

static Result with_guest(Player *player, const char *type, const char *container, const char *guest) {
    Session *session = rig_session(player);
    Rig *rig = rig_of(player);
    Result result =
        session_act(session, (Action){session_action_type(session, type), .target = id_of(rig, container),
                                      .guest = guest ? id_of(rig, guest) : NO_OBJECT});
    if (result == RESULT_OK) result = await(player, EVENT_ACTION_ENDED);
    settle(rig);
    return result;
}

static void a_stranger_can_do_nothing_with_a_locked_chest_and_learns_nothing(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ben, "take", "Sack"));
    assert_ok(act(h->ada, "claim", "East locker"));
    assert_ok(act(h->ada, "take", "Axe"));
    rig_forget_traffic(h->ben);
    assert_ok(act(h->ada, "put", "East locker"));
    assert_string_equal(replica(h->ben, "East locker")->ownership.owner_name, "Ada");
    assert_null(replica(h->ben, "Axe"));
    rig_forget_traffic(h->ben);
    assert_result(lie(h->ben, "open", "East locker"), RESULT_LOCKED);
    assert_result(lie(h->ben, "put", "East locker"), RESULT_LOCKED);
    assert_result(lie(h->ben, "open", "Purse"), RESULT_GONE);
    assert_result(lie(h->ben, "claim", "East locker"), RESULT_OWNED);
    const char *const owners_own[] = {"unlock", "lock", "let_in", "shut_out", "give_up"};
    for (size_t i = 0; i < COUNT_OF(owners_own); i++)
        assert_result(lie(h->ben, owners_own[i], "East locker"), RESULT_NOT_YOURS);
    Bytes told = rig_received(h->ben);
    assert_true(!memmem(told.data, told.size, "Purse", 5) && !memmem(told.data, told.size, "Axe", 3));
    assert_false(session_is_open(rig_session(h->ben), id_of(h->rig, "East locker")));
}

static void locking_shuts_it_on_one_who_is_looking_in(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ben, "open", "East locker"));
    assert_ok(act(h->ben, "open", "Purse"));
    assert_non_null(replica(h->ben, "Ducat"));
    assert_ok(act(h->ada, "claim", "East locker"));
    assert_true(!replica(h->ben, "Purse") && !replica(h->ben, "Ducat"));
    assert_false(session_is_open(rig_session(h->ben), id_of(h->rig, "East locker")));
    assert_ok(act(h->ada, "unlock", "East locker"));
    assert_null(replica(h->ben, "Purse"));
    assert_ok(act(h->ben, "open", "East locker"));
    assert_ok(act(h->ben, "get", "Purse"));
}

static void the_master_refuses_a_thief_whose_edge_has_not_heard_of_the_lock(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ben, "open", "East locker"));
    assert_ok(act(h->ben, "open", "Purse"));
    rig_hold_back(h->rig, (Traffic){HOP_NODE_EDGE, MESSAGE_UPDATE, .about = id_of(h->rig, "East locker")});
    assert_ok(begin(h->ada, "claim", "East locker"));
    settle(h->rig);
    assert_non_null(replica(h->ben, "Ducat"));
    assert_result(lie(h->ben, "get", "Ducat"), RESULT_LOCKED);
    rig_deliver_held(h->rig);
    assert_ok(await(h->ada, EVENT_ACTION_ENDED));
}

static void a_friend_is_let_in_until_shut_out_and_all_of_it_outlasts_a_crash(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ada, "claim", "East locker"));
    assert_result(with_guest(h->ada, "let_in", "East locker", "Axe"), RESULT_NO_SUCH_GUEST);
    assert_ok(with_guest(h->ada, "let_in", "East locker", "Ben"));
    hamlet_restart(h);
    assert_ok(act(h->ben, "open", "East locker"));
    assert_result(act(h->ben, "unlock", "East locker"), RESULT_NOT_YOURS);
    assert_ok(with_guest(h->ada, "shut_out", "East locker", "Ben"));
    assert_null(replica(h->ben, "Purse"));
    assert_result(with_guest(h->ada, "shut_out", "East locker", NULL), RESULT_NOT_A_GUEST);
    assert_result(lie(h->ben, "open", "East locker"), RESULT_LOCKED);
}

static void a_player_owns_only_so_many_on_whichever_nodes_and_only_what_the_map_offers(void **state) {
    Hamlet *h = *state;
    assert_result(lie(h->ben, "claim", "Barrel"), RESULT_NOT_CLAIMABLE);
    assert_result(lie(h->ben, "claim", "Sack"), RESULT_NOT_CLAIMABLE);
    assert_ok(act(h->ada, "claim", "West locker"));
    assert_ok(act(h->ada, "claim", "East locker"));
    assert_result(act(h->ada, "claim", "Third locker"), RESULT_OWNS_ENOUGH);
    assert_ok(act(h->ada, "give_up", "East locker"));
    assert_ok(act(h->ada, "claim", "Third locker"));
    assert_result(act(h->ada, "claim", "East locker"), RESULT_OWNS_ENOUGH);
    assert_false(stored(h->rig, "East locker").ownership.locked);
}

static void of_two_who_claim_at_once_one_gets_it(void **state) {
    Hamlet *h = *state;
    assert_ok(begin(h->ada, "claim", "West locker"));
    assert_ok(begin(h->ben, "claim", "West locker"));
    bool ada_has_it = await(h->ada, EVENT_ACTION_ENDED) == RESULT_OK;
    assert_true(ada_has_it != (await(h->ben, EVENT_ACTION_ENDED) == RESULT_OK));
    assert_string_equal(stored(h->rig, "West locker").ownership.owner_name, ada_has_it ? "Ada" : "Ben");
}

static void a_games_thing_cannot_be_locked_away_and_a_game_keeps_its_own_lock(void **state) {
    Hamlet *h = *state;
    Lab lab = {.xml = "<action name='lock'/>", .lua = "function rules.actions.lock() end"};
    lab_start(h->ada, lab);
    assert_ok(lab_run(h->ada, lab, "player:lend('item', 'Orb')"));
    settle(h->rig);
    assert_ok(act(h->ada, "claim", "West locker"));
    assert_result(act(h->ada, "put", "West locker"), RESULT_REFUSED);
    assert_ok(act(h->ada, "put", "Third locker"));
    assert_result(act(h->ada, "claim", "Third locker"), RESULT_IN_USE_BY_GAME);
}

int run_lock_tests(void) {
    const struct CMUnitTest locks[] = {
        HAMLET_TEST(a_stranger_can_do_nothing_with_a_locked_chest_and_learns_nothing),
        HAMLET_TEST(locking_shuts_it_on_one_who_is_looking_in),
        HAMLET_TEST(the_master_refuses_a_thief_whose_edge_has_not_heard_of_the_lock),
        HAMLET_TEST(a_friend_is_let_in_until_shut_out_and_all_of_it_outlasts_a_crash),
        HAMLET_TEST(a_player_owns_only_so_many_on_whichever_nodes_and_only_what_the_map_offers),
        HAMLET_TEST(of_two_who_claim_at_once_one_gets_it),
        HAMLET_TEST(a_games_thing_cannot_be_locked_away_and_a_game_keeps_its_own_lock),
    };
    return cmocka_run_group_tests(locks, NULL, NULL);
}
