/* Which server a client ends up with: its identity, its version, and the nearest of its edges. */
#include "client/connection/connection.h"
#include "common/transport/endpoint.h"
#include "tests/e2e/net/detour.h"
#include "tests/e2e/stage.h"

#include <sys/stat.h>

#define STRANGER "0123-4567-89ab-cdef-0123-4567-89ab-cdef"

static const Thing things[] = {{"Start", "spawn", 5, 5}};

static int open_stage(void **state) {
    *state = stage_open(PLAN(12, things), scratch_folder());
    return 0;
}

static Fingerprint identity_logged_by(const Server *server) {
    const char *line = strstr(process_errors(server->process), "by the identity ");
    assert_non_null(line);
    Fingerprint fingerprint = {0};
    memcpy(fingerprint.text, line + strlen("by the identity "), sizeof fingerprint.text - 1);
    return fingerprint;
}

static Finished visit(const char *address, const char *identity) {
    return process_run(ARGS(TUSK_BOT, "--connect", address, "--name", "Ada",
                            identity ? "--server-identity" : NULL, identity),
                       "");
}

static void restart_at_the_same_port(Stage *stage) {
    Server before = stage->server;
    stage_stop(stage);
    stage->server =
        server_start_with(ARGS("--fast-passwords", "--data", stage->data, "--listen", before.address));
}

static void an_identity_lasts_and_a_change_is_warned_about_once(void **state) {
    Stage *stage = *state;
    Fingerprint first = identity_logged_by(&stage->server);
    assert_string_equal(visit(stage->server.address, NULL).errors, "");
    restart_at_the_same_port(stage);
    assert_string_equal(visit(stage->server.address, NULL).errors, "");
    const char *key = scratch_path(stage->data, "identity.key");
    struct stat status;
    assert_true(stat(key, &status) == 0 && (status.st_mode & 0777) == 0600);
    unlink(key);
    restart_at_the_same_port(stage);
    Finished warned = visit(stage->server.address, NULL);
    assert_int_equal(warned.status, 0);
    assert_contains(warned.errors, "identity has changed");
    assert_contains(warned.errors, first.text);
    assert_string_equal(visit(stage->server.address, NULL).errors, "");
}

static void a_server_without_the_identity_asked_for_is_not_logged_in_to(void **state) {
    Stage *stage = *state;
    assert_fails_with_one_message(visit(stage->server.address, STRANGER), "password was not sent");
    assert_null(strstr(process_errors(stage->server.process), "Ada"));
    Fingerprint right = identity_logged_by(&stage->server);
    assert_int_equal(visit(stage->server.address, right.text).status, 0);
}

/* No socket is opened: the address is only looked at. `other` is another edge in the list, or NULL. */
static unsigned verdict_on(const char *name, const char *other, const Fingerprint *shown,
                           const Fingerprint *wanted) {
    Address far = {0x010200C0, DEFAULT_PORT};
    return known_servers_check((ServerName[]){{name, far}, {other, far}}, other ? 2 : 1, 0, shown, wanted)
        .verdict;
}

static void edges_that_are_listed_together_must_show_one_identity(void **state) {
    (void)state;
    setenv("XDG_DATA_HOME", scratch_folder(), true);
    Fingerprint first = {STRANGER}, second = {"ffff-4567-89ab-cdef-0123-4567-89ab-cdef"};
    assert_int_equal(verdict_on("eu.example", "us.example", &first, NULL), IDENTITY_NEW);
    assert_int_equal(verdict_on("us.example", NULL, &second, NULL), IDENTITY_REFUSED);
    assert_int_equal(verdict_on("new.example", "eu.example", &second, NULL), IDENTITY_REFUSED);
    assert_int_equal(verdict_on("new.example", "eu.example", &first, NULL), IDENTITY_KNOWN);
}

static void elsewhere_than_on_loopback_a_changed_identity_is_refused_until_it_is_asked_for(void **state) {
    (void)state;
    setenv("XDG_DATA_HOME", scratch_folder(), true);
    Fingerprint first = {STRANGER}, second = {"ffff-4567-89ab-cdef-0123-4567-89ab-cdef"};
    assert_int_equal(verdict_on("World.example", NULL, &first, NULL), IDENTITY_NEW);
    for (int i = 0; i < 2; i++)
        assert_int_equal(verdict_on(" world.example:7373", NULL, &second, NULL), IDENTITY_REFUSED);
    assert_int_equal(verdict_on("world.example", NULL, &first, NULL), IDENTITY_KNOWN);
    assert_int_equal(verdict_on("world.example", NULL, &second, &second), IDENTITY_NEW);
    assert_int_equal(verdict_on("world.example", NULL, &first, NULL), IDENTITY_REFUSED);
}

static void a_damaged_identity_file_is_named_and_kept(void **state) {
    (void)state;
    const char *data = scratch_folder(), *key = scratch_write(data, "identity.key", "short");
    Finished run = process_run(ARGS(TUSK_SERVER, "run", "--data", data, "--listen", "127.0.0.1:0", "--map",
                                    plan_write(PLAN(12, things), scratch_folder(), "world.tmx")),
                               NULL);
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, key);
    struct stat status;
    assert_true(stat(key, &status) == 0 && status.st_size == 5);
}

static void of_several_edges_a_client_takes_the_nearest_that_answers(void **state) {
    Stage *stage = *state;
    Detour *dead = detour_open(&stage->server, (Impairment){.loss = 1}, NULL, NULL);
    Detour *far = detour_open(&stage->server, (Impairment){.delay_ms = 70}, NULL, NULL);
    char *addresses =
        memory_format("%s,%s, %s", dead->front.address, far->front.address, stage->server.address);
    Connection *connection = connection_open_remote(addresses, &(SessionConfig){.name = "Ada"}, &(Error){0});
    free(addresses);
    while (session_phase(connection_session(connection)) < SESSION_PLAYING) connection_pump(connection, 10);
    assert_int_equal(session_phase(connection_session(connection)), SESSION_PLAYING);
    assert_true(link_status(connection_link(connection)).least_trip_us < 140000);
    connection_close(connection);
    detour_close(dead);
    detour_close(far);
}

/* As the releases before encryption did: in the clear, and reliably. */
static bool greet_plainly(Endpoint *endpoint, Message *answer) {
    for (EndpointEvent event; endpoint_receive(endpoint, &event);) {
        if (event.kind == ENDPOINT_RELIABLE_PACKET)
            return message_decode(&(WireReader){event.packet}, HOP_EDGE_CLIENT, answer);
        const uint8_t hello_and_login[] = {MESSAGE_HELLO, 1, 3, 2, 1, 3, 'A', 'd', 'a'};
        endpoint_send_reliably(endpoint, event.peer, (Bytes){hello_and_login, sizeof hello_and_login});
    }
    endpoint_flush(endpoint);
    return false;
}

static void a_client_of_an_earlier_release_is_told_to_upgrade(void **state) {
    Address server;
    assert_true(address_resolve(((Stage *)*state)->server.address, &server, &(Error){0}));
    Endpoint *endpoint = endpoint_open(NULL, 1, (DoorRules){0}, &(Error){0});
    endpoint_dial(endpoint, server);
    Message answer;
    AWAIT(greet_plainly(endpoint, &answer));
    assert_int_equal(answer.type, MESSAGE_FAREWELL);
    assert_contains(answer.farewell.reason, "Your Tusk is older");
    endpoint_destroy(endpoint);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(an_identity_lasts_and_a_change_is_warned_about_once),
        STAGED(a_server_without_the_identity_asked_for_is_not_logged_in_to),
        cmocka_unit_test(elsewhere_than_on_loopback_a_changed_identity_is_refused_until_it_is_asked_for),
        cmocka_unit_test(edges_that_are_listed_together_must_show_one_identity),
        cmocka_unit_test(a_damaged_identity_file_is_named_and_kept),
        STAGED(of_several_edges_a_client_takes_the_nearest_that_answers),
        STAGED(a_client_of_an_earlier_release_is_told_to_upgrade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
