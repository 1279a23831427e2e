/* An offline player calls computer players into each shipped game. */
#include "client/connection/connection.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "tests/support/test.h"

#include <stdio.h>

enum { PATIENCE_MS = 60 * 1000 };

static const char map[] =
    "<map orientation='orthogonal' width='48' height='48' tilewidth='100' tileheight='100'>"
    "<properties><property name='rooms' value='home.tmx, arena.tmx'/></properties>"
    "<objectgroup><object id='1' type='spawn' x='2400' y='2400'><point/></object></objectgroup></map>";

static Connection *connection;
static Session *session;
static Company *company;

#define UNTIL(condition)                                                                                     \
    for (int64_t deadline_ms = clock_now_ms() + PATIENCE_MS; !(condition); connection_pump(connection, 5))   \
    assert_true(clock_now_ms() < deadline_ms)

static void open_world(const char *subgames) {
    const char *folder = scratch_folder();
    StandaloneConfig world = {scratch_write(folder, "green.tmx", map), scratch_path(folder, "data"),
                              subgames};
    Error error;
    connection = connection_open_standalone(&world, &(SessionConfig){.name = "Ada", .password = ""}, &error);
    if (!connection) fail_msg("%s", error.text);
    session = connection_session(connection);
    company = connection_company(connection);
    UNTIL(session_phase(session) == SESSION_PLAYING && session_subgame_at(session, 0));
}

static int close_world(void **state) {
    (void)state;
    connection_close(connection);
    return 0;
}

static SessionEvent ask(GameVerb verb, const char *name, uint64_t instance, const char *argument) {
    GameCall call = {.verb = verb, .instance = instance};
    text_copy_clean(call.name, sizeof call.name, name);
    text_copy_clean(call.argument, sizeof call.argument, argument);
    assert_int_equal(session_ask_game(session, call), RESULT_OK);
    SessionEvent event;
    UNTIL(session_next_event(session, &event) && event.kind == EVENT_GAME_ANSWERED);
    return event;
}

static uint64_t joined(const char *game) {
    const JoinedGame *view;
    for (size_t i = 0; (view = session_joined_game_at(session, i)); i++)
        if (strcmp(view->shown.game, game) == 0) return view->shown.instance;
    return 0;
}

static uint64_t start(const char *game) {
    const char *parent = session_subgame(session, game)->parent;
    if (parent) {
        UNTIL(ask(GAME_VERB_ACT, "pet_play", joined(parent), game).result == RESULT_OK);
    } else {
        assert_int_equal(ask(GAME_VERB_JOIN, "", ask(GAME_VERB_CREATE, game, 0, "").instance, "").result,
                         RESULT_OK);
    }
    UNTIL(joined(game));
    return joined(game);
}

static uint32_t players_in(uint64_t instance) {
    Error failure;
    if (company_next_failure(company, &failure)) fail_msg("%s", failure.text);
    ask(GAME_VERB_LIST, "", 0, "");
    connection_pump(connection, 20);
    const InstanceSummary *summary;
    for (size_t i = 0; (summary = session_instance_at(session, i)); i++)
        if (summary->id == instance) return summary->players;
    return 0;
}

/* The player does what an activity's lobby asks of its host. */
static bool reaches_the_arena(uint64_t instance) {
    ask(GAME_VERB_ACT, "activity_start", instance, "");
    connection_pump(connection, 50);
    return session_self(session)->state.place != 0;
}

static void leave(uint64_t instance) {
    assert_int_equal(ask(GAME_VERB_LEAVE, "", instance, "").result, RESULT_OK);
    UNTIL(!company_count(company, instance));
}

static void computer_players_join_every_shipped_game_and_go_with_the_player(void **state) {
    (void)state;
    static const struct {
        const char *game;
        uint32_t players;
    } cases[] = {{"tag", 3},           {"trick-duel", 2},      {"orbius", 4},
                 {"hide-and-seek", 4}, {"find-the-trophy", 3}, {"scavenger-hunt", 3},
                 {"quests", 2},        {"football", 2},        {"coin-search", 2},
                 {"simon", 2},         {"puzzle-gauntlet", 2}};
    open_world(NULL);
    UNTIL(joined("pets") && session_fetching_progress(session) >= 1);
    UNTIL(ask(GAME_VERB_ACT, "adopt", joined("pets"), "").result == RESULT_OK);
    for (size_t i = 0; i < (size_t)soak_size(2, COUNT_OF(cases)); i++) {
        print_message("%s\n", cases[i].game);
        uint64_t instance = start(cases[i].game);
        company_fill(company, instance);
        assert_int_equal(company_count(company, instance), cases[i].players - 1);
        UNTIL(players_in(instance) == cases[i].players);
        if (session_subgame(session, cases[i].game)->parent) UNTIL(reaches_the_arena(instance));
        leave(instance);
        UNTIL(session_self(session)->state.place == 0);
    }
}

static const char *write_game(const char *computer) {
    const char *subgames = scratch_folder(), *draft = scratch_folder();
    scratch_write(draft, "subgame.xml",
                  "<subgame title='Duet' max-players='2'><about>For two.</about></subgame>");
    scratch_write(draft, "main.lua", "return {}");
    if (computer) scratch_write(draft, "computer.lua", computer);
    assert_int_equal(rename(draft, scratch_path(subgames, "duet")), 0);
    return subgames;
}

static void no_more_come_than_fit_and_a_broken_one_says_why(void **state) {
    (void)state;
    open_world(write_game("return {players = 5, think = function() error('no idea') end}"));
    uint64_t instance = start("duet");
    company_fill(company, instance);
    assert_int_equal(company_count(company, instance), 1);
    Error failure;
    UNTIL(company_next_failure(company, &failure));
    assert_non_null(strstr(failure.text, "computer.lua:1: no idea"));
    UNTIL(company_can_call(company, instance));
}

static void none_comes_to_a_game_without_a_computer_lua(void **state) {
    (void)state;
    open_world(write_game(NULL));
    uint64_t instance = start("duet");
    company_fill(company, instance);
    assert_int_equal(company_count(company, instance), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(computer_players_join_every_shipped_game_and_go_with_the_player,
                                  close_world),
        cmocka_unit_test_teardown(no_more_come_than_fit_and_a_broken_one_says_why, close_world),
        cmocka_unit_test_teardown(none_comes_to_a_game_without_a_computer_lua, close_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
