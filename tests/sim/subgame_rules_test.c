/* Subgames' actions, their say in the default ones, and what they do to players. */
#include "server/subgame/receipts.h"
#include "tests/sim/lab.h"
#include "tests/sim/yard.h"

static SessionEvent attempt(Player *player, const char *type, const char *operand) {
    assert_ok(begin(player, type, operand));
    SessionEvent ended = lab_await(player, EVENT_ACTION_ENDED);
    settle(rig_of(player));
    return ended;
}

static void an_action_needs_a_fitting_target_in_reach_and_a_refusal_undoes_it(void **state) {
    Yard y = yard_of(state);
    lab_start(y.ada,
              (Lab){.xml = "<action name='poke' target='player'/>",
                    .lua = "function rules.actions.poke(game, player, target)\n"
                           "  player.score = player.score + 1 player:give('item', 'Medal')\n"
                           "  if player.score > 1 then return 'Leave ' .. target.name .. ' alone.' end\n"
                           "end"});
    assert_result(lab_act(y.ada, "poke", "Apple").result, RESULT_WRONG_TARGET);
    assert_ok(lab_act(y.ada, "poke", "Ben").result);
    assert_string_equal(lab_act(y.ada, "poke", "Ben").message, "Leave Ben alone.");
    assert_int_equal(session_joined_game_at(rig_session(y.ada), 0)->shown.score, 1);
    assert_int_equal(lab_stored_count(y.rig, "Medal"), 1);
    assert_ok(walk(y.ben, (Point){1000, 1400}));
    assert_result(lab_act(y.ada, "poke", "Ben").result, RESULT_OUT_OF_REACH);
}

static void an_action_that_is_not_available_is_neither_offered_nor_done(void **state) {
    Yard y = yard_of(state);
    Lab lab = {.xml = "<action name='boast'/>",
               .lua =
                   "function rules.available.boast(game, player) return player.score > 0 end\n"
                   "function rules.actions.boast(game, player) game:announce(player.name .. ' boasts.') end"};
    lab_start(y.ada, lab);
    assert_int_equal(session_joined_game_at(rig_session(y.ada), 0)->shown.actions_count, 1);
    assert_result(lab_act(y.ada, "boast", NULL).result, RESULT_REFUSED);
    assert_ok(lab_run(y.ada, lab, "player.score = 1"));
    assert_int_equal(session_joined_game_at(rig_session(y.ada), 0)->shown.actions_count, 2);
    assert_ok(lab_act(y.ada, "boast", NULL).result);
    Message chat;
    assert_int_equal(count_received(y.ada, MESSAGE_CHAT, &chat), 1);
    assert_string_equal(chat.chat.text, "Ada boasts.");
    assert_int_equal(count_received(y.ben, MESSAGE_CHAT, NULL), 0);
}

static void the_lowest_subgame_is_asked_first_and_the_default_last(void **state) {
    Yard y = yard_of(state);
    Lab parent = {.xml = "<override action='take'/>",
                  .lua = "function rules.overrides.take(game, action)\n"
                         "  if action.item.name ~= 'Log' then return 'refuse', 'Parent says no.' end\n"
                         "end"};
    Lab child = {"child", "parent='lab'", "<override action='take'/>",
                 .lua = "function rules.overrides.take(game, action) return action.item.name == 'Apple' and "
                        "'accept' or 'pass' end\n"
                        "function rules.accepted.take(game, action) action.player:give('item', 'Pip of ' .. "
                        "action.item.name) end"};
    lab_start(y.ada, parent);
    lab_start(y.ada, child);
    assert_ok(attempt(y.ada, "take", "Apple").result);
    assert_held_by(y.rig, "Apple", NULL);
    assert_held_by(y.rig, "Pip of Apple", "Ada");
    assert_string_equal(attempt(y.ada, "take", "Pear").message, "Parent says no.");
    assert_ok(attempt(y.ada, "take", "Log").result);
    assert_held_by(y.rig, "Log", "Ada");
    assert_ok(attempt(y.ben, "take", "Pear").result);
}

static void a_game_can_override_what_outsiders_do(void **state) {
    Yard y = yard_of(state);
    uint64_t instance = lab_start(y.ada, (Lab){.xml = "<override action='open' for='outsiders'/>",
                                               .lua = "function rules.overrides.open(game, action) return "
                                                      "'refuse', action.player.name .. ', keep out.' end"});
    assert_string_equal(attempt(y.ben, "open", "Chest").message, "Ben, keep out.");
    assert_ok(attempt(y.ada, "open", "Chest").result);
    assert_ok(lab_leave(y.ada, instance));
    assert_ok(attempt(y.ben, "open", "Chest").result);
}

static void an_action_on_nothing_never_reaches_a_script(void **state) {
    Yard y = yard_of(state);
    lab_start(
        y.ada,
        (Lab){.xml = "<override action='take' for='everyone'/>",
              .lua = "function rules.overrides.take(game, action) return action.item.type:upper() end"});
    for (uint64_t request = 1000; request < 1000 + 2 * FAULTS_MAX; request++) {
        Act take = request_for(y.ben, request, "take", NULL);
        take.item.value = request % 2 ? MAP_ID_BIT | 1 : 0;
        assert_result(send_request(y.ben, take), RESULT_GONE);
    }
    assert_int_equal(lab_counts(y.ada)->faults, 0);
}

static void the_rules_hear_of_their_players_default_actions(void **state) {
    Yard y = yard_of(state);
    lab_start(y.ada, (Lab){.lua = "function rules.done(game, action)\n"
                                  "  game.state.log = (game.state.log or '') .. action.name .. ' ' .. "
                                  "(action.item or action.target).name .. ','\n"
                                  "end\n"
                                  "function rules.view(game, player, ui) ui:text(game.state.log or '') end"});
    assert_ok(act(y.ben, "take", "Pear"));
    assert_ok(act(y.ada, "take", "Apple"));
    assert_ok(act(y.ada, "drop", NULL));
    assert_ok(walk(y.ada, (Point){800, 1000}));
    assert_string_equal(lab_shown(y.ada), "lab|take Apple,drop Apple,enter Gate,|");
}

static int64_t time_to_walk(Player *player, Point to) {
    int64_t start_ms = rig_now_ms(rig_of(player));
    assert_ok(session_walk_to(rig_session(player), to, 0));
    assert_ok(await(player, EVENT_WALK_ENDED));
    return rig_now_ms(rig_of(player)) - start_ms;
}

static void speed_and_looks_change_until_the_player_leaves(void **state) {
    Yard y = yard_of(state);
    Lab lab = {.xml = "<changes what='speed'/><changes what='looks'/>"};
    uint64_t instance = lab_start(y.ada, lab);
    assert_ok(lab_run(y.ada, lab, "player.speed = 2 player.look = 'rose' player.badge = 'It'"));
    assert_string_equal(replica(y.ben, "Ada")->guise.look, "rose");
    assert_in_range(time_to_walk(y.ada, (Point){1000, 1800}), 990, 1050);
    assert_near(master_position(y.rig, "Ada"), (Point){1000, 1800}, 20);
    assert_ok(lab_leave(y.ada, instance));
    assert_string_equal(replica(y.ben, "Ada")->guise.badge, "");
    assert_in_range(time_to_walk(y.ada, YARD_SPAWN), 1990, 2050);
}

static void a_frozen_player_cannot_walk_whatever_its_client_sends(void **state) {
    Yard y = yard_of(state);
    Lab lab = {.xml = "<changes what='speed'/>"};
    lab_start(y.ada, lab);
    assert_ok(lab_run(y.ada, lab, "player.speed = 0"));
    rig_send(y.ada, &(Message){MESSAGE_WALK, .walk = {.course = master(y.rig, "Ada").course,
                                                      .start_ms = rig_now_ms(y.rig),
                                                      .to = {1000, 1800}}});
    rig_advance(y.rig, 1000);
    assert_near(master_position(y.rig, "Ada"), YARD_SPAWN, 0);
}

static void a_carrying_limit_can_be_lowered_or_raised_and_the_audit_holds(void **state) {
    Yard y = yard_of(state);
    Lab lab = {.xml = "<changes what='carrying'/>"};
    uint64_t instance = lab_start(y.ada, lab);
    assert_ok(lab_run(y.ada, lab, "player.carrying = 5"));
    assert_ok(act(y.ada, "take", "Boulder"));
    assert_result(act(y.ada, "put", "Ada"), RESULT_TOO_HEAVY);
    assert_ok(lab_run(y.ada, lab, "player.carrying = 30"));
    assert_ok(act(y.ada, "put", "Ada"));
    assert_ok(lab_leave(y.ada, instance));
    assert_int_equal(master(y.rig, "Ada").capacity_g, DEFAULT_RULES.inventory_g);
    assert_ok(act(y.ada, "take", "Apple"));
    assert_result(act(y.ada, "put", "Ada"), RESULT_TOO_HEAVY);
}

static void a_hidden_player_is_withheld_with_every_step_and_word(void **state) {
    Yard y = yard_of(state);
    Lab lab = {.xml = "<changes what='visibility'/>"};
    uint64_t instance = lab_start(y.ada, lab);
    assert_ok(lab_join(y.ben, instance));
    Player *outsider = join(y.rig, "Cat");
    assert_ok(lab_run(y.ada, lab, "player:hide{from = 'players'}"));
    assert_null(replica(y.ben, "Ada"));
    rig_forget_traffic(y.ben);
    assert_ok(walk(y.ada, (Point){1000, 1500}));
    assert_heard(y.ada, outsider);
    assert_int_equal(count_received(y.ben, MESSAGE_MOVED, NULL) + count_received(y.ben, MESSAGE_CHAT, NULL),
                     0);
    assert_ok(lab_leave(y.ada, instance));
    assert_non_null(replica(y.ben, "Ada"));
}

static void an_override_is_asked_only_about_what_is_within_reach(void **state) {
    Yard y = yard_of(state);
    lab_start(y.ada,
              (Lab){.xml = "<override action='take'/><override action='drop'/><override action='enter'/>",
                    .lua = "local function accept(game, action) return action.item and action.item.name == "
                           "'Apple' and action.name == 'take' and 'pass' or 'accept' end\n"
                           "rules.overrides = {take = accept, drop = accept, enter = accept}"});
    assert_ok(act(y.ada, "take", "Apple"));
    assert_ok(walk(y.ada, (Point){1000, 1400}));
    assert_result(send_request(y.ada, request_for(y.ada, 1000, "take", "Pear")), RESULT_OUT_OF_REACH);
    assert_result(send_request(y.ada, request_for(y.ada, 1001, "enter", "Gate")), RESULT_OUT_OF_REACH);
    Act drop = request_for(y.ada, 1002, "drop", NULL);
    drop.point = YARD_SPAWN;
    assert_result(send_request(y.ada, drop), RESULT_OUT_OF_REACH);
}

static void the_partner_in_a_trade_is_always_a_player(void **state) {
    Yard y = yard_of(state);
    lab_start(y.ada, (Lab){.xml = "<override action='trade'/>",
                           .lua = "function rules.overrides.trade(game, action) return 'refuse', "
                                  "action.target.name .. #action.target.state end"});
    Act trade = request_for(y.ada, 1000, "trade", "Chest");
    assert_result(send_request(y.ada, trade), RESULT_NO_TRADE);
    trade.request++;
    trade.target.value = MAP_ID_BIT | 1;
    assert_result(send_request(y.ada, trade), RESULT_NO_TRADE);
    assert_result(send_request(y.ada, request_for(y.ada, 1002, "trade", "Ben")), RESULT_REFUSED);
}

static void what_was_accepted_from_a_player_who_has_left_since_is_dropped(void **state) {
    Yard y = yard_of(state);
    uint64_t instance = lab_start(
        y.ada, (Lab){.xml = "<override action='take'/>",
                     .lua = "function rules.overrides.take() return 'accept' end\n"
                            "function rules.accepted.take(game, action) action.player.score = 1 end"});
    rig_set_store(y.rig, RIG_STORE_HELD);
    assert_ok(begin(y.ada, "take", "Apple"));
    settle(y.rig);
    rig_send(y.ada, &(Message){MESSAGE_GAME_REQUEST, .game_request.call = {(uint64_t)1 << 61, GAME_VERB_LEAVE,
                                                                           .instance = instance}});
    settle(y.rig);
    rig_set_store(y.rig, RIG_STORE_WORKING);
    assert_ok(await(y.ada, EVENT_ACTION_ENDED));
    settle(y.rig);
    assert_int_equal(lab_joined_count(y.ada), 0);
    assert_int_equal(lab_counts(y.ada)->faults, 0);
}

static void a_newcomers_action_waits_for_its_seat_in_a_game_that_is_always_on(void **state) {
    Yard y = yard_of(state);
    Player *crowd[] = {y.ada, y.ben, join(y.rig, "Cat")};
    lab_put(y.rig,
            (Lab){.attributes = "instances='always'",
                  .xml = "<override action='take'/>",
                  .lua =
                      "function rules.join(game, player) for i = 1, 400000 do end player.state.rank = 0 end\n"
                      "function rules.overrides.take(game, action) return action.player.state.rank "
                      "< 1 and 'refuse' end"});
    Player *unseated = NULL;
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        if (!lab_joined_count(crowd[i])) unseated = crowd[i];
    }
    assert_non_null(unseated);
    assert_result(act(unseated, "take", "Apple"), RESULT_REFUSED);
}

static void a_flood_of_requests_gets_nobody_past_an_override(void **state) {
    Yard y = yard_of(state);
    lab_start(y.ada,
              (Lab){.xml = "<override action='take' for='outsiders'/>",
                    .lua = "function rules.overrides.take() for i = 1, 5000 do end return 'refuse' end"});
    for (uint64_t request = 1000; request < 1200; request++)
        rig_send(y.ben,
                 &(Message){MESSAGE_REQUEST, .request = {request_for(y.ben, request, "take", "Apple")}});
    settle(y.rig);
    assert_held_by(y.rig, "Apple", NULL);
}

static bool has_receipt(const Player *witness, ObjectId player) {
    const Games *games = core_games(server_core(rig_edge_of(witness)));
    return records_get(&games->follower.records, RECORD_KIND_RECEIPT, player.value) != NULL;
}

static void a_receipt_outlasts_resuming_and_goes_when_its_player_stays_away(void **state) {
    Yard y = yard_of(state);
    ObjectId ada = session_self(rig_session(y.ada))->state.id,
             ben = session_self(rig_session(y.ben))->state.id;
    assert_ok(lab_join(y.ben, lab_start(y.ada, (Lab){.xml = "", .lua = ""})));
    rig_leave(y.ben);
    rig_advance(y.rig, RECEIPT_LIFE_MS);
    assert_true(has_receipt(y.ada, ben));
    rig_advance(y.rig, (int64_t)3 * ABSENCE_MS);
    assert_false(has_receipt(y.ada, ben));
    assert_true(has_receipt(y.ada, ada));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_receipt_outlasts_resuming_and_goes_when_its_player_stays_away),
        YARD_TEST(an_action_needs_a_fitting_target_in_reach_and_a_refusal_undoes_it),
        YARD_TEST(an_action_that_is_not_available_is_neither_offered_nor_done),
        YARD_TEST(the_lowest_subgame_is_asked_first_and_the_default_last),
        YARD_TEST(a_game_can_override_what_outsiders_do),
        YARD_TEST(an_action_on_nothing_never_reaches_a_script),
        YARD_TEST(the_rules_hear_of_their_players_default_actions),
        YARD_TEST(speed_and_looks_change_until_the_player_leaves),
        YARD_TEST(a_frozen_player_cannot_walk_whatever_its_client_sends),
        YARD_TEST(a_carrying_limit_can_be_lowered_or_raised_and_the_audit_holds),
        YARD_TEST(a_hidden_player_is_withheld_with_every_step_and_word),
        YARD_TEST(an_override_is_asked_only_about_what_is_within_reach),
        YARD_TEST(the_partner_in_a_trade_is_always_a_player),
        YARD_TEST(what_was_accepted_from_a_player_who_has_left_since_is_dropped),
        YARD_TEST(a_newcomers_action_waits_for_its_seat_in_a_game_that_is_always_on),
        YARD_TEST(a_flood_of_requests_gets_nobody_past_an_override),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
