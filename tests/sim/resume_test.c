/* Coming back to a server that hosts alone. */
#include "tests/sim/yard.h"

static Server *make_home(Player *player) {
    Server *server = rig_edge_of(player);
    session_set_home(rig_session(player), core_directory(server_core(server))->members[THIS_MEMBER].name);
    return server;
}

typedef enum { LINK_BREAKS, SERVER_DIES, SERVER_STOPS, MISHAP_COUNT } Mishap;

static void suffer(Player *player, Server *server, Mishap mishap) {
    if (mishap == LINK_BREAKS) rig_cut_off(player);
    if (mishap == SERVER_STOPS) edge_send_all_away(core_edge(server_core(server)), "Back soon.");
    rig_advance(rig_of(player), RIG_FRAME_MS);
    if (mishap == LINK_BREAKS) return;
    server_kill(server);
    rig_advance(rig_of(player), 3000);
    assert_true(session_is_resuming(rig_session(player)));
    server_revive(server);
}

/* Dropping and taking would each fail if they were done a second time, and raise the version if redone. */
static void a_pending_action_happens_once_wherever_it_had_got_to(void **state) {
    Yard y = yard_of(state);
    Server *server = make_home(y.ada);
    const RigStore stages[] = {RIG_STORE_HELD, RIG_STORE_UNHEARD, RIG_STORE_WORKING};
    for (Mishap mishap = 0; mishap < MISHAP_COUNT; mishap++) {
        for (size_t i = 0; i < COUNT_OF(stages); i++) {
            Row before = stored(y.rig, "Apple");
            server_set_store(server, stages[i]);
            rig_set_lagging(y.ada, true);
            assert_ok(before.location.in_hand ? begin(y.ada, "drop", NULL) : begin(y.ada, "take", "Apple"));
            settle(y.rig);
            rig_set_lagging(y.ada, mishap != SERVER_STOPS);
            suffer(y.ada, server, mishap);
            rig_set_lagging(y.ada, false);
            server_set_store(server, RIG_STORE_WORKING);
            Result result = await(y.ada, EVENT_ACTION_ENDED);
            if (result != RESULT_OK)
                fail_msg("mishap %d, stage %zu: %s", mishap, i, session_end_reason(rig_session(y.ada)));
            rig_advance(y.rig, 1000);
            assert_int_equal(stored(y.rig, "Apple").version, before.version + 1);
            assert_replicas_match_masters(y.ada);
        }
    }
}

static void a_server_that_stays_away_leaves_the_action_unknown(void **state) {
    Yard y = yard_of(state);
    Server *server = make_home(y.ada);
    server_set_store(server, RIG_STORE_HELD);
    assert_ok(begin(y.ada, "take", "Apple"));
    settle(y.rig);
    edge_send_all_away(core_edge(server_core(server)), "The server is shutting down.");
    core_flush(server_core(server), rig_now_ms(y.rig));
    server_kill(server);
    int64_t lost_ms = rig_now_ms(y.rig);
    assert_result(await(y.ada, EVENT_ACTION_ENDED), RESULT_UNKNOWN);
    assert_in_range(rig_now_ms(y.rig) - lost_ms, 15000, 16000);
    assert_string_equal(session_end_reason(rig_session(y.ada)), "The server is shutting down.");
}

static void a_player_who_comes_back_before_being_missed_never_leaves(void **state) {
    Yard y = yard_of(state);
    Player *cy = join(y.rig, "Çy");
    rig_leave(cy);
    cy = join(y.rig, "çY");
    make_home(cy);
    Sighting sighting;
    settle(y.rig);
    keep_in_sight(&sighting, y.ada, NAMES("Çy"));
    rig_go_silent(cy);
    rig_advance(y.rig, 1000);
    assert_ok(act(cy, "take", "Apple"));
    rig_on_frame(y.ada, NULL, NULL);
}

static void a_session_does_not_come_back_over_a_later_login(void **state) {
    Yard y = yard_of(state);
    Server *server = make_home(y.ada);
    server_kill(server);
    server_revive(server);
    rig_set_lagging(y.ada, true);
    Player *later = join(y.rig, "Ada");
    rig_cut_off(y.ada);
    rig_set_lagging(y.ada, false);
    rig_advance(y.rig, 1000);
    assert_contains(session_end_reason(rig_session(y.ada)), "somewhere else");
    assert_ok(act(later, "take", "Apple"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_pending_action_happens_once_wherever_it_had_got_to),
        YARD_TEST(a_server_that_stays_away_leaves_the_action_unknown),
        YARD_TEST(a_player_who_comes_back_before_being_missed_never_leaves),
        YARD_TEST(a_session_does_not_come_back_over_a_later_login),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
