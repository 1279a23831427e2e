/* Who gets in: guesses, addresses, invites, bans and a full server. */
#include "common/base/duration.h"
#include "common/base/text.h"
#include "server/edge/doorman.h"
#include "tests/sim/yard.h"

enum { HOME = 0x0A000001, CAFE = 0x0A000002, STRANGERS = 0x0B000000 };

static const AdmissionPolicy strict = {
    .logins_per_minute = 20, .wrong_passwords_per_hour = 15, .registrations_per_hour = 2};

static Server *open_server(void **state, AdmissionPolicy policy) {
    Rig *rig = *state = yard_create_bare();
    rig_set_admission(rig, policy);
    Server *server = rig_start(rig, "only", AS_ONLY_SERVER);
    rig_await_order(rig);
    return server;
}

static int close_server(void **state) {
    rig_destroy(*state);
    return 0;
}

/* "in", or why not. */
static const char *try_config(Server *server, Ipv4 from, SessionConfig config) {
    Rig *rig = server_rig(server);
    rig_set_address(rig, from);
    const Session *session = rig_session(rig_log_in_at(server, config));
    for (int frames = 0; session_phase(session) < SESSION_PLAYING && frames < 1000; frames++)
        rig_advance(rig, RIG_FRAME_MS);
    return session_phase(session) == SESSION_PLAYING ? "in" : session_end_reason(session);
}

static const char *try(Server *server, Ipv4 from, const char *name, const char *password) {
    return try_config(server, from, (SessionConfig){.name = name, .password = password});
}

#define assert_in(outcome) assert_string_equal(outcome, "in")

static int guesses_heard(Server *server, Ipv4 from, const char *name, int tries) {
    int heard = 0;
    for (int i = 0; i < tries; i++)
        heard += strstr(try(server, from, name, "guess"), "Wrong password") != NULL;
    return heard;
}

static void guesses_at_an_account_run_out_even_on_loopback_and_come_back(void **state) {
    Server *server = open_server(state, strict);
    assert_in(try(server, IPV4_LOOPBACK, "Ada", "sesame"));
    assert_int_equal(guesses_heard(server, IPV4_LOOPBACK, "ADA", 25), 10);
    assert_contains(try(server, IPV4_LOOPBACK, "Ada", "sesame"), "too many wrong passwords. Try again in ");
    assert_in(try(server, CAFE, "Ada", "sesame"));
    rig_advance(*state, MINUTE_MS);
    assert_in(try(server, IPV4_LOOPBACK, "Ada", "sesame"));
}

static void guesses_made_all_at_once_gain_nothing(void **state) {
    Server *server = open_server(state, (AdmissionPolicy){0});
    assert_in(try(server, HOME, "Ada", "sesame"));
    Player *guessers[20];
    for (size_t i = 0; i < COUNT_OF(guessers); i++)
        guessers[i] = rig_log_in_at(server, (SessionConfig){.name = "Ada", .password = "guess"});
    settle(*state);
    int heard = 0;
    for (size_t i = 0; i < COUNT_OF(guessers); i++)
        heard += strstr(session_end_reason(rig_session(guessers[i])), "Wrong password") != NULL;
    assert_int_equal(heard, 10);
}

static void one_address_cannot_go_from_account_to_account(void **state) {
    Server *server = open_server(state, strict);
    assert_in(try(server, HOME, "Ada", "sesame"));
    assert_in(try(server, HOME, "Ben", "barley"));
    assert_int_equal(guesses_heard(server, STRANGERS, "Ada", 9) + guesses_heard(server, STRANGERS, "Ben", 9),
                     15);
    assert_int_equal(
        guesses_heard(server, IPV4_LOOPBACK, "Ada", 9) + guesses_heard(server, IPV4_LOOPBACK, "Ben", 9), 18);
}

static void many_addresses_get_few_guesses_and_lock_nobody_out(void **state) {
    (void)state;
    Doorman doorman = {.policy = DEFAULT_ADMISSION_POLICY};
    const Account ada = {.avatar = {7}, .address = HOME};
    int heard = 0;
    int64_t now_ms = 0;
    for (; now_ms < HOUR_MS; now_ms += 1000) {
        for (Ipv4 i = 0; i < 50; i++) heard += !doorman_allow_guess(&doorman, STRANGERS + i, &ada, now_ms);
        doorman_tick(&doorman, now_ms);
    }
    assert_in_range(heard, 50, 30 + 60 + 50 * 4);
    assert_int_equal(doorman_allow_guess(&doorman, CAFE, &ada, now_ms), 0);
    for (int typo = 0; typo < 10; typo++)
        assert_int_equal(doorman_allow_guess(&doorman, HOME, &ada, now_ms), 0);
    doorman_tick(&doorman, now_ms + 2 * HOUR_MS);
    assert_int_equal(doorman.guesses.count + doorman.guesses_at.count + doorman.guesses_at_from.count, 0);
    doorman_free(&doorman);
}

static void an_address_may_register_and_log_in_only_so_often(void **state) {
    Server *server = open_server(state, strict);
    assert_in(try(server, HOME, "Ada", ""));
    assert_in(try(server, HOME, "Ben", ""));
    assert_contains(try(server, HOME, "Cy", ""), "Too many accounts");
    assert_in(try(server, CAFE, "Cy", ""));
    for (int i = 3; i < 20; i++) assert_in(try(server, HOME, "Ada", ""));
    assert_contains(try(server, HOME, "Ada", ""), "too many logins");
    for (int i = 0; i < 3; i++) assert_in(try(server, IPV4_LOOPBACK, (char[]){'D', (char)('a' + i), 0}, ""));
}

static void an_address_whose_clients_keep_breaking_the_rules_has_to_wait(void **state) {
    Server *server = open_server(state, strict);
    rig_set_address(*state, STRANGERS);
    for (int i = 0; i < 5; i++) rig_send(rig_connect(*state), &(Message){.type = MESSAGE_JOIN});
    assert_contains(try(server, STRANGERS, "Mallory", ""), "too many logins");
    assert_in(try(server, HOME, "Ada", ""));
}

static void loopback_can_be_limited_too(void **state) {
    Server *server =
        open_server(state, (AdmissionPolicy){.limits_loopback = true, .registrations_per_hour = 1});
    assert_in(try(server, IPV4_LOOPBACK, "Ada", ""));
    assert_contains(try(server, IPV4_LOOPBACK, "Ben", ""), "Too many accounts");
}

static void a_name_that_passes_for_another_or_for_none_is_refused(void **state) {
    Server *server = open_server(state, (AdmissionPolicy){0});
    const char *const pairs[][2] = {{"Zoë", "ZOE\u0308"},       {"Жанна", "жАННА"},
                                    {"Straße", "STRASSE"},      {"Ben", "\uFF22e\u200Bn"},
                                    {"A B", "A\u00A0 B\u2800"}, {"한", "\u1112\u1161\u11AB"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_in(try(server, HOME, pairs[i][0], "mine"));
        assert_contains(try(server, HOME, pairs[i][1], "theirs"), "or one like it is taken");
    }
    assert_contains(try(server, HOME, "\u3164\u200B", "x"), "can be seen");
    assert_contains(try(server, HOME, "The Console", "x"), "server's own");
    assert_in(try(server, HOME, "Zoe", "another"));
}

static void put_invite(Server *server, const char *code, uint32_t uses, int64_t life_ms) {
    StoreRequest *request = store_request_create(STORE_PUT_INVITE, 0);
    request->invite = (Invite){.uses_left = uses, .until_ms = rig_now_ms(server_rig(server)) + life_ms};
    invite_code_tidy(request->invite.code, code);
    server_ask_store(server, request);
}

static void an_invite_lets_in_as_many_as_it_says_while_it_lasts(void **state) {
    Server *server =
        open_server(state, (AdmissionPolicy){.invite_only = true, .wrong_passwords_per_hour = 3});
    put_invite(server, "abcd-efgh", 2, HOUR_MS);
    put_invite(server, "soon-over", 1, 1);
    assert_contains(try(server, HOME, "Ada", ""), "needs an invite");
    assert_contains(try_config(server, HOME, (SessionConfig){"Ada", .invite = "soon-over"}), "out of date");
    assert_in(try_config(server, HOME, (SessionConfig){"Ada", .invite = " ABCD efgh"}));
    assert_in(try_config(server, HOME, (SessionConfig){"Ada", .invite = "abcd-efgh"}));
    Player *ben = rig_log_in_at(server, (SessionConfig){"Ben", .invite = "abcd-efgh"});
    assert_contains(try_config(server, CAFE, (SessionConfig){"Cy", .invite = "abcd-efgh"}), "used up");
    settle(*state);
    assert_int_equal(session_phase(rig_session(ben)), SESSION_PLAYING);
    for (int i = 0; i < 2; i++) try_config(server, HOME, (SessionConfig){"Cy", .invite = "a-guess"});
    assert_contains(try_config(server, HOME, (SessionConfig){"Cy", .invite = "a-guess"}),
                    "too many wrong invite");
}

static void put_sanction(Server *server, Sanction sanction) {
    StoreRequest *request = store_request_create(STORE_PUT_SANCTION, 0);
    request->sanction = sanction;
    server_ask_store(server, request);
}

static void give_role(Server *server, const char *name, Role role) {
    StoreRequest *request = store_request_create(STORE_SET_ROLE, 0);
    text_copy_clean(request->account.name, sizeof request->account.name, name);
    request->account.role = role;
    server_ask_store(server, request);
}

static void a_ban_ends_by_itself_and_one_of_a_network_spares_admins(void **state) {
    Server *server = open_server(state, (AdmissionPolicy){0});
    assert_in(try(server, HOME, "Ada", "sesame"));
    assert_in(try(server, HOME, "Ben", ""));
    uint64_t ada = id_of(*state, "Ada").value;
    put_sanction(server, (Sanction){SANCTION_BAN, ada, ada, rig_now_ms(*state) + 3000, .reason = "rude"});
    assert_string_equal(try(server, CAFE, "Ada", "sesame"),
                        "You are banned from this server for 3 seconds: rude");
    rig_advance(*state, 3000);
    assert_in(try(server, CAFE, "Ada", "sesame"));

    put_sanction(server,
                 (Sanction){SANCTION_ADDRESS_BAN, STRANGERS, STRANGERS + 255, .until_ms = FOREVER_MS});
    give_role(server, "Ben", ROLE_ADMIN);
    assert_string_equal(try(server, STRANGERS, "Ada", "sesame"), "Your address is banned from this server.");
    assert_contains(try(server, STRANGERS + 255, "New", ""), "address is banned");
    assert_in(try(server, STRANGERS + 256, "New", ""));
    assert_in(try(server, STRANGERS, "Ben", ""));
}

static void a_full_server_takes_only_staff_and_those_who_are_on(void **state) {
    Server *server = open_server(state, (AdmissionPolicy){.max_players = 1});
    Player *ben = join_at(server, "Ben");
    rig_leave(ben);
    assert_in(try(server, HOME, "Ada", ""));
    assert_contains(try(server, HOME, "Ben", ""), "full");
    assert_contains(try(server, HOME, "Cy", ""), "full");
    assert_in(try(server, CAFE, "Ada", ""));
    give_role(server, "Ben", ROLE_MODERATOR);
    assert_in(try(server, HOME, "Ben", ""));
}

static void a_login_waits_for_as_long_as_the_store_or_its_hash_takes(void **state) {
    Server *server = open_server(state, strict);
    rig_set_store(*state, RIG_STORE_HELD);
    Player *ada = rig_log_in_at(server, (SessionConfig){.name = "Ada"});
    rig_advance(*state, 2 * MINUTE_MS);
    rig_set_store(*state, RIG_STORE_WORKING);
    rig_advance(*state, 1000);
    assert_int_equal(session_phase(rig_session(ada)), SESSION_PLAYING);
}

static void durations_and_networks_are_read_strictly(void **state) {
    (void)state;
    int64_t duration_ms;
    assert_true(duration_parse("1H30m", &duration_ms) && duration_ms == 90 * MINUTE_MS);
    const char *const no_durations[] = {
        "", "3", "0m", "-1h", "3days", "1.5h", "h", "99999999999999999999w", "5300w"};
    for (size_t i = 0; i < COUNT_OF(no_durations); i++)
        assert_false(duration_parse(no_durations[i], &duration_ms));
    Network network;
    assert_true(network_parse("10.1.2.3/15", &network));
    assert_string_equal(network_text(network).text, "10.0.0.0/15");
    assert_int_equal(network.last, 0x0A01FFFF);
    const char *const no_networks[] = {"",           "10.1.2",      "10.1.2.256", "10.1.2.3/",
                                       "10.1.2.3/0", "10.1.2.3/33", "Ada"};
    for (size_t i = 0; i < COUNT_OF(no_networks); i++) assert_false(network_parse(no_networks[i], &network));
}

#define SERVER_TEST(test) cmocka_unit_test_teardown(test, close_server)

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(guesses_at_an_account_run_out_even_on_loopback_and_come_back),
        SERVER_TEST(guesses_made_all_at_once_gain_nothing),
        SERVER_TEST(one_address_cannot_go_from_account_to_account),
        cmocka_unit_test(many_addresses_get_few_guesses_and_lock_nobody_out),
        SERVER_TEST(an_address_may_register_and_log_in_only_so_often),
        SERVER_TEST(an_address_whose_clients_keep_breaking_the_rules_has_to_wait),
        SERVER_TEST(loopback_can_be_limited_too),
        SERVER_TEST(a_name_that_passes_for_another_or_for_none_is_refused),
        SERVER_TEST(an_invite_lets_in_as_many_as_it_says_while_it_lasts),
        SERVER_TEST(a_ban_ends_by_itself_and_one_of_a_network_spares_admins),
        SERVER_TEST(a_full_server_takes_only_staff_and_those_who_are_on),
        SERVER_TEST(a_login_waits_for_as_long_as_the_store_or_its_hash_takes),
        cmocka_unit_test(durations_and_networks_are_read_strictly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
