#include "common/base/clock.h"
#include "tests/unit/mesh/servers.h"

/* The first crowd outnumbers a mesh's slots, and each later one the calls that it keeps waiting. */
enum { FIRST_CROWD = 400, LATER_CROWD = 120, EVERYONE = FIRST_CROWD + 2 * LATER_CROWD, GROUP = 20 };

/* A connection to a test's server, driven by hand. */
typedef struct {
    Endpoint *endpoint;
    PeerId peer;
    Buffer received;
} Caller;

static void await_event(Servers *servers, Caller *caller, unsigned kind) {
    EndpointEvent event;
    for (int64_t began_ms = clock_now_ms(); !endpoint_receive(caller->endpoint, &event);) {
        assert_true(clock_now_ms() - began_ms < PATIENCE_MS);
        servers_step(servers);
    }
    if (event.kind == ENDPOINT_DATAGRAM) { /* From a link, which the caller does not keep. */
        await_event(servers, caller, kind);
        return;
    }
    assert_int_equal(event.kind, kind);
    if (event.packet.size) buffer_append(&caller->received, event.packet.data, event.packet.size);
}

static Caller begin_call(const Server *server) {
    Error error;
    Address own = any_loopback_port();
    Caller caller = {.endpoint = endpoint_open(&own, 1, (DoorRules){0}, &error)};
    assert_non_null(caller.endpoint);
    caller.peer = endpoint_dial(caller.endpoint, server->address);
    endpoint_flush(caller.endpoint);
    return caller;
}

static Caller call(Servers *servers, const Server *server) {
    Caller caller = begin_call(server);
    await_event(servers, &caller, ENDPOINT_CONNECTED);
    return caller;
}

static void say(Caller *caller, Bytes packet) {
    endpoint_send_reliably(caller->endpoint, caller->peer, packet);
}

static void say_hello(Caller *caller, SecureChannel *channel, uint32_t version) {
    MeshKey key = key_from("ours");
    Buffer hello = {0};
    secure_dial(channel, &key, version, 2, 1, &hello);
    say(caller, buffer_bytes(&hello));
    buffer_free(&hello);
}

static void end_call(Caller *caller) {
    endpoint_abandon(caller->endpoint, caller->peer);
    endpoint_destroy(caller->endpoint);
    buffer_free(&caller->received);
}

static void assert_one_line(Server *server, const Server *about, const char *cause) {
    assert_int_equal(server_log_lines(server), 1);
    assert_contains(buffer_text(&server->log), address_text(about->address).text);
    assert_contains(buffer_text(&server->log), cause);
}

static void a_member_with_another_secret_gets_no_link_and_both_say_why_once(void **state) {
    Server *ours = servers_add(*state, 1, "ours"), *theirs = servers_add(*state, 2, "theirs");
    server_list(ours, theirs);
    server_list(theirs, ours);
    servers_await_log(*state, theirs, "refuses");
    servers_run_for(*state, 1200);
    assert_int_equal(ours->changes.size + theirs->changes.size, 0);
    assert_one_line(ours, theirs, "another secret");
    assert_one_line(theirs, ours, "another secret");
}

static void an_unlisted_epoch_gets_no_link(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    Server *unlisted = servers_add(*state, 3, "ours");
    server_list(unlisted, answerer);
    servers_await_log(*state, answerer, "\n");
    assert_one_line(answerer, unlisted, "not a member");
    assert_string_equal(buffer_text(&answerer->changes), "+2 ");
    assert_int_equal(unlisted->changes.size, 0);
}

static void a_dial_meant_for_an_earlier_epoch_gets_no_link(void **state) {
    Server *restarted = servers_add(*state, 2, "ours"), *dialler = servers_add(*state, 3, "ours");
    server_list(restarted, dialler);
    mesh_set_members(dialler->mesh, &(MeshMember){1, restarted->address}, 1);
    servers_run_for(*state, 600);
    assert_int_equal(restarted->changes.size + dialler->changes.size, 0);
}

static void assert_refused(Servers *servers, Caller *caller, Server *server, const char *cause) {
    await_event(servers, caller, ENDPOINT_CLOSED);
    assert_contains(buffer_text(&server->log), cause);
    end_call(caller);
}

static void strangers_are_sent_nothing_and_the_log_tells_them_apart(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    Caller caller = call(*state, answerer);
    assert_refused(*state, &caller, answerer, "not a Tusk server");
    caller = call(*state, answerer);
    say(&caller, text_bytes("let me in"));
    assert_refused(*state, &caller, answerer, "not a Tusk server");
    caller = call(*state, answerer);
    say_hello(&caller, &(SecureChannel){0}, PROTOCOL_VERSION + 1);
    assert_refused(*state, &caller, answerer, "another version");
    assert_int_equal(server_log_lines(answerer), 2);
    assert_string_equal(buffer_text(&answerer->changes), "+2 ");
}

static void a_hello_without_its_proof_displaces_no_link(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    Caller caller = call(*state, answerer);
    say_hello(&caller, &(SecureChannel){0}, PROTOCOL_VERSION);
    await_event(*state, &caller, ENDPOINT_RELIABLE_PACKET);
    say(&caller, text_bytes("thirty-two bytes, but no proof.."));
    assert_refused(*state, &caller, answerer, "another secret");
    servers_assert_carries(*state, dialler, answerer);
    assert_string_equal(buffer_text(&answerer->changes), "+2 ");
}

static void say_sealed(Caller *caller, const LinkKeys *keys, uint8_t number, Bytes contents, uint8_t damage) {
    Buffer out = {0};
    buffer_append(&out, &number, 1);
    buffer_append(&out, contents.data, contents.size);
    seal(keys, number, &out, 1);
    out.data[out.size - 1] ^= damage;
    say(caller, buffer_bytes(&out));
    buffer_free(&out);
}

static void a_forged_datagram_is_ignored_and_a_senseless_one_ends_the_link(void **state) {
    Servers *servers = *state;
    Server *server = servers_add(servers, 1, "ours");
    mesh_set_members(server->mesh, &(MeshMember){2, any_loopback_port()}, 1);
    Caller caller = call(servers, server);
    SecureChannel channel;
    Buffer out = {0};
    say_hello(&caller, &channel, PROTOCOL_VERSION);
    await_event(servers, &caller, ENDPOINT_RELIABLE_PACKET);
    assert_int_equal(secure_handshake(&channel, buffer_bytes(&caller.received), &out), SECURE_OK);
    say(&caller, buffer_bytes(&out));
    buffer_free(&out);
    const Bytes one_event = {(const uint8_t[]){0, 0, 0, 2, 'h', 'i'}, 6};
    say_sealed(&caller, &channel.keys, 1, one_event, 1);
    endpoint_flush(caller.endpoint);
    servers_run_for(servers, 50);
    assert_int_equal(server->packets.count, 0);
    say_sealed(&caller, &channel.keys, 1, one_event, 0);
    say_sealed(&caller, &channel.keys, 2, (Bytes){(const uint8_t[]){9}, 1}, 0);
    assert_refused(servers, &caller, server, "broke the rules");
    assert_string_equal(buffer_text(&server->changes), "+2 -2 ");
    assert_int_equal(server->packets.count, 1);
}

static void arrive(Servers *servers, const Server *server, Caller *crowd, size_t count, bool connects) {
    for (Caller *group = crowd; group < crowd + count; group += GROUP) {
        for (size_t i = 0; i < GROUP; i++) group[i] = begin_call(server);
        servers_step(servers);
        for (size_t i = 0; connects && i < GROUP; i++) {
            await_event(servers, &group[i], ENDPOINT_CONNECTED);
            endpoint_flush(group[i].endpoint);
        }
    }
    servers_step(servers);
}

/* A whole crowd arrives between every two steps of a member's handshake, which must pass at the first try. */
static void assert_links_through_a_crowd(Servers *servers, bool crowd_connects) {
    Server *answerer = servers_add(servers, 1, "ours"), *dialler = servers_add(servers, 2, "ours");
    server_list(answerer, dialler);
    server_list(dialler, answerer);
    Caller everyone[EVERYONE];
    for (size_t arrived = 0, count = FIRST_CROWD; arrived < EVERYONE; arrived += count, count = LATER_CROWD) {
        dialler->paused = true;
        arrive(servers, answerer, everyone + arrived, count, crowd_connects);
        dialler->paused = false;
        servers_step(servers);
    }
    servers_step(servers);
    assert_string_equal(buffer_text(&answerer->changes), "+2 ");
    servers_assert_carries(servers, dialler, answerer);
    for (size_t i = 0; i < EVERYONE; i++) end_call(&everyone[i]);
}

static void a_crowd_that_never_finishes_connecting_keeps_no_member_out(void **state) {
    assert_links_through_a_crowd(*state, false);
}

static void a_crowd_that_connects_and_says_nothing_keeps_no_member_out(void **state) {
    assert_links_through_a_crowd(*state, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVERS_TEST(a_member_with_another_secret_gets_no_link_and_both_say_why_once),
        SERVERS_TEST(an_unlisted_epoch_gets_no_link),
        SERVERS_TEST(a_dial_meant_for_an_earlier_epoch_gets_no_link),
        SERVERS_TEST(strangers_are_sent_nothing_and_the_log_tells_them_apart),
        SERVERS_TEST(a_hello_without_its_proof_displaces_no_link),
        SERVERS_TEST(a_forged_datagram_is_ignored_and_a_senseless_one_ends_the_link),
        SERVERS_TEST(a_crowd_that_never_finishes_connecting_keeps_no_member_out),
        SERVERS_TEST(a_crowd_that_connects_and_says_nothing_keeps_no_member_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
