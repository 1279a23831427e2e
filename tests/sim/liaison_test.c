/* What administrators and whisperers ask of players who are on other servers. */
#include "tests/sim/border.h"

static Liaison *liaison_of(const Server *server) {
    return core_liaison(server_core(server));
}

static void keep_answer(void *context, const FavourDoneMessage *done) {
    *(FavourDoneMessage *)context = *done;
}

static FavourDoneMessage ask(Border b, FavourMessage favour) {
    FavourDoneMessage done = {.result = RESULT_ACTION_PENDING};
    liaison_ask(liaison_of(b.edges[0]), favour, keep_answer, &done);
    for (int waited_ms = 0; done.result == RESULT_ACTION_PENDING; waited_ms += RIG_FRAME_MS) {
        assert_true(waited_ms <= FAVOUR_PATIENCE_MS + 2 * TICK_MS);
        rig_advance(b.rig, RIG_FRAME_MS);
    }
    settle(b.rig);
    return done;
}

static size_t lines_heard(Player *listener) {
    settle(rig_of(listener));
    size_t count = count_received(listener, MESSAGE_CHAT, NULL);
    rig_forget_traffic(listener);
    return count;
}

static void whisper(Border b, const char *speaker, const char *listener) {
    liaison_direct(liaison_of(b.edges[0]),
                   &(DirectiveMessage){DIRECTIVE_KIND_WHISPER, id_of(b.rig, listener),
                                       .speaker = id_of(b.rig, speaker), .text = "psst"});
}

static void a_whisper_reaches_one_player_on_another_edge(void **state) {
    Border b = border_of(state);
    Player *cy = join_at(b.edges[1], "Cy");
    whisper(b, "Ada", "Ben");
    assert_int_equal(lines_heard(b.ben), 1);
    assert_int_equal(lines_heard(cy) + lines_heard(b.ada), 0);
}

static void an_ignored_player_is_unheard_on_any_edge_and_cannot_offer_a_trade(void **state) {
    Border b = border_of(state);
    StoreRequest *request = store_request_create(STORE_IGNORE, 0);
    request->ignoring = (Ignoring){id_of(b.rig, "Ben"), .speaker = id_of(b.rig, "Ada")};
    server_ask_store(b.west, request);
    Player *ben = join_at(b.edges[0], "Ben"), *cy = join_at(b.edges[1], "Cy");
    settle(b.rig);
    session_say(rig_session(b.ada), "hello");
    whisper(b, "Ada", "Ben");
    assert_ok(session_trade_open(rig_session(b.ada), id_of(b.rig, "Ben")));
    assert_int_equal(lines_heard(ben), 0);
    assert_int_equal(lines_heard(cy), 1);
    assert_int_equal(session_trade_inviter(rig_session(ben)).value, 0);
    assert_heard(cy, ben);
}

static void a_mute_holds_at_another_edge_until_its_end(void **state) {
    Border b = border_of(state);
    liaison_direct(liaison_of(b.west), &(DirectiveMessage){DIRECTIVE_KIND_MUTE, id_of(b.rig, "Ben"),
                                                           .until_ms = rig_now_ms(b.rig) + 2000});
    settle(b.rig);
    session_say(rig_session(b.ben), "hello");
    assert_int_equal(lines_heard(b.ada), 0);
    assert_int_equal(lines_heard(b.ben), 1);
    rig_advance(b.rig, 2000);
    assert_heard(b.ben, b.ada);
}

static void a_teleport_crosses_nodes_and_keeps_the_players_looks(void **state) {
    Border b = border_of(state);
    Player *cy = rig_join_at(b.edges[1], (SessionConfig){.name = "Cy", .appearance = 5});
    assert_ok(act(cy, "take", "Pear"));
    Point far = {BORDER_X + 600, 1500};
    FavourDoneMessage done =
        ask(b, (FavourMessage){.kind = FAVOUR_KIND_TELEPORT, id_of(b.rig, "Cy"), .point = far});
    assert_ok(done.result);
    assert_near(done.point, far, 0);
    assert_near(shown_position(cy), far, 0);
    assert_mastered_by(b.rig, b.east, NAMES("Cy", "Pear"));
    assert_int_equal(replica(b.ada, "Cy")->appearance, 5);
    assert_near(ask(b, (FavourMessage){.kind = FAVOUR_KIND_LOCATE, .avatar = id_of(b.rig, "Cy")}).point, far,
                0);
    assert_all_agree(b);
}

static void looks_are_kept_until_a_login_chooses_others(void **state) {
    Border b = border_of(state);
    const uint8_t chosen[] = {3, 0, 6, 0}, shown[] = {3, 3, 6, 6};
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        rig_join_at(b.edges[i % 2], (SessionConfig){.name = "Ben", .appearance = chosen[i]});
        settle(b.rig);
        assert_int_equal(replica(b.ada, "Ben")->appearance, shown[i]);
    }
}

static void a_favour_that_cannot_be_done_says_why(void **state) {
    Border b = border_of(state);
    FavourMessage teleport = {.kind = FAVOUR_KIND_TELEPORT, id_of(b.rig, "Ben"), .point = BORDER_SPAWN};
    rig_set_store(b.rig, RIG_STORE_FAILING);
    assert_result(ask(b, teleport).result, RESULT_STORE_UNAVAILABLE);
    rig_set_store(b.rig, RIG_STORE_WORKING);
    server_pause(b.east);
    assert_result(ask(b, (FavourMessage){.kind = FAVOUR_KIND_LOCATE, .avatar = teleport.avatar}).result,
                  RESULT_UNKNOWN);
    server_wake(b.east);
    rig_leave(b.ben);
    settle(b.rig);
    assert_result(ask(b, teleport).result, RESULT_GONE);
}

static void an_item_is_made_once_by_the_node_that_has_its_place(void **state) {
    Border *b = *state;
    assert_ok(ask(*b, (FavourMessage){.kind = FAVOUR_KIND_GIVE, id_of(b->rig, "Ben"), .type = "bag"}).result);
    assert_ok(
        ask(*b, (FavourMessage){.kind = FAVOUR_KIND_LAY_DOWN, .point = BORDER_SPAWN, .type = "rose"}).result);
    assert_int_not_equal(replica(b->ada, "Ben")->hand.value, 0);
    b->items += 2;
    assert_int_equal(rig_audit(b->rig), b->items);
    assert_all_agree(*b);
}

static void one_server_can_drain_another(void **state) {
    Border b = border_of(state);
    liaison_set_draining(liaison_of(b.edges[0]),
                         directory_slot(core_directory(server_core(b.edges[0])), server_epoch(b.east)), true);
    rig_advance(b.rig, FAILOVER_MS);
    assert_mastered_by(b.rig, b.west, NAMES("Ben", "Apple"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BORDER_TEST(a_whisper_reaches_one_player_on_another_edge),
        BORDER_TEST(an_ignored_player_is_unheard_on_any_edge_and_cannot_offer_a_trade),
        BORDER_TEST(a_mute_holds_at_another_edge_until_its_end),
        BORDER_TEST(a_teleport_crosses_nodes_and_keeps_the_players_looks),
        BORDER_TEST(looks_are_kept_until_a_login_chooses_others),
        BORDER_TEST(a_favour_that_cannot_be_done_says_why),
        BORDER_TEST(an_item_is_made_once_by_the_node_that_has_its_place),
        BORDER_TEST(one_server_can_drain_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
