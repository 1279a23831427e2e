/* An edge's transport among clients that are slow, many or loud, on real sockets. */
#include "common/base/clock.h"
#include "common/transport/sealed_state.h"
#include "tests/support/test.h"

#include <unistd.h>

enum { CLIENTS_MAX = 12, PATIENCE_MS = 60 * 1000 };

typedef struct {
    Transport *transport;
    PeerId peer, at_edge;
    bool is_paused, is_connected, is_closed;
    Error refusal;
    size_t events;
} Client;

typedef struct {
    Transport *edge;
    Address address;
    Client clients[CLIENTS_MAX];
    size_t count;
    PeerId last_connected, last_closed;
} Hall;

static Hall *open_hall(AddressLimits limits) {
    Hall *hall = memory_alloc(1, sizeof *hall);
    assert_true(address_resolve("127.0.0.1:0", &hall->address, &(Error){0}));
    hall->edge = transport_listen(&hall->address, limits, &(Error){0});
    assert_non_null(hall->edge);
    Identity identity = identity_from_seed(&(SecureKey){0});
    transport_identify(hall->edge, &identity);
    return hall;
}

static void step_client(Client *client) {
    for (TransportEvent event; client->transport->receive(client->transport, &event);) {
        client->is_connected |= event.kind == TRANSPORT_CONNECTED;
        client->is_closed |= event.kind == TRANSPORT_CLOSED;
        client->events += event.kind == TRANSPORT_PACKET;
        if (event.reason) error_format(&client->refusal, "%s", event.reason);
    }
    client->transport->flush(client->transport);
}

static void step(Hall *hall) {
    for (TransportEvent event; hall->edge->receive(hall->edge, &event);) {
        if (event.kind == TRANSPORT_CONNECTED) hall->last_connected = event.peer;
        if (event.kind == TRANSPORT_CLOSED) hall->last_closed = event.peer;
    }
    hall->edge->flush(hall->edge);
    for (size_t i = 0; i < hall->count; i++) {
        if (!hall->clients[i].is_paused) step_client(&hall->clients[i]);
    }
    usleep(200);
}

#define STEP_UNTIL(hall, condition)                                                                          \
    for (int64_t deadline_ms = clock_now_ms() + PATIENCE_MS; !(condition); step(hall))                       \
    assert_true(clock_now_ms() < deadline_ms)

static void close_hall(Hall *hall) {
    for (Client *client = hall->clients; client < hall->clients + hall->count; client++) {
        client->is_paused = false;
        client->transport->close(client->transport, client->peer);
    }
    for (int i = 0; i < 20; i++) step(hall);
    for (size_t i = 0; i < hall->count; i++) hall->clients[i].transport->destroy(hall->clients[i].transport);
    hall->edge->destroy(hall->edge);
    free(hall);
}

static Client *knock(Hall *hall) {
    Client *client = &hall->clients[hall->count++];
    client->transport = transport_for_dialling(1, &(Error){0});
    client->peer = transport_dial(client->transport, hall->address);
    return client;
}

static Client *enter(Hall *hall) {
    Client *client = knock(hall);
    STEP_UNTIL(hall, client->is_connected || client->is_closed);
    client->at_edge = hall->last_connected;
    return client;
}

static void assert_is_served(Hall *hall, Client *client) {
    size_t before = client->events;
    assert_true(
        hall->edge->send(hall->edge, client->at_edge, (Postage){0}, (Bytes){(const uint8_t *)"hi", 2}));
    STEP_UNTIL(hall, client->events > before);
}

static void a_client_that_does_not_read_is_dropped_at_its_limit_while_another_is_served(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){0});
    Client *slow = enter(hall), *quick = enter(hall);
    slow->is_paused = true;
    static const uint8_t event[PACKET_MAX_FROM_SERVER];
    size_t sent = 0;
    for (; hall->edge->send(hall->edge, slow->at_edge, (Postage){0}, (Bytes){event, sizeof event});
         sent += sizeof event)
        assert_is_served(hall, quick);
    assert_in_range(sent, link_from_edge.backlog_max_bytes - 2 * sizeof event,
                    link_from_edge.backlog_max_bytes + link_from_edge.out.open_max_bytes);
    STEP_UNTIL(hall, hall->last_closed == slow->at_edge);
    assert_is_served(hall, quick);
    close_hall(hall);
}

static void a_flood_of_datagrams_costs_only_its_sender_the_connection(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){0});
    Client *loud = enter(hall), *quiet = enter(hall);
    for (int64_t end_ms = clock_now_ms() + PATIENCE_MS; !hall->last_closed && clock_now_ms() < end_ms;
         step(hall)) {
        for (int i = 0; i < 1000; i++)
            endpoint_send(((Sealed *)loud->transport)->endpoint, loud->peer,
                          (Bytes){(const uint8_t *)"noise", 5});
    }
    assert_int_equal(hall->last_closed, loud->at_edge);
    assert_is_served(hall, quiet);
    close_hall(hall);
}

static void an_address_with_too_many_connections_is_told_so_until_one_closes(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){.connections = 2, .include_loopback = true});
    Client *first = enter(hall);
    assert_true(enter(hall)->is_connected);
    assert_contains(enter(hall)->refusal.text, "Too many players are connected from your address");
    first->transport->close(first->transport, first->peer);
    STEP_UNTIL(hall, hall->last_closed == first->at_edge);
    assert_true(enter(hall)->is_connected);
    close_hall(hall);
}

static void an_address_that_connects_too_often_is_told_to_wait(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){.connections_per_minute = 2, .include_loopback = true});
    for (int i = 0; i < 2; i++) assert_true(enter(hall)->is_connected);
    assert_contains(enter(hall)->refusal.text, "too often");
    close_hall(hall);
}

/* The caller never reads the answers, as one who gave another's address could not. */
static void requests_that_are_never_proven_use_up_none_of_the_limits(void **state) {
    (void)state;
    enum { REQUESTS = 200 };
    Hall *hall = open_hall((AddressLimits){2, 2, true});
    Endpoint *deaf = endpoint_open(NULL, REQUESTS, (DoorRules){0}, &(Error){0});
    for (int i = 0; i < REQUESTS; i++, step(hall)) {
        endpoint_dial(deaf, hall->address);
        endpoint_flush(deaf);
    }
    assert_true(enter(hall)->is_connected);
    close_hall(hall);
    endpoint_destroy(deaf);
}

static void a_dial_that_is_closed_as_it_connects_is_never_heard_of_again(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){0});
    Client *client = knock(hall);
    step_client(client);
    client->is_paused = true;
    for (int i = 0; i < 20; i++) step(hall);
    client->transport->close(client->transport, client->peer);
    client->is_paused = false;
    for (int i = 0; i < 20; i++) step(hall);
    assert_false(client->is_connected || client->is_closed);
    close_hall(hall);
}

static void loopback_is_exempt_unless_it_is_included(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){1, 1, false});
    for (int i = 0; i < 8; i++) assert_true(enter(hall)->is_connected);
    close_hall(hall);
}

static void what_was_sent_before_closing_arrives_first(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){0});
    Client *client = enter(hall);
    static const uint8_t event[1000];
    for (int i = 0; i < 20; i++)
        hall->edge->send(hall->edge, client->at_edge, (Postage){URGENCY_LATER}, (Bytes){event, sizeof event});
    hall->edge->close(hall->edge, client->at_edge);
    STEP_UNTIL(hall, client->is_closed);
    assert_int_equal(client->events, 20);
    assert_int_equal(hall->last_closed, 0);
    close_hall(hall);
}

static void a_full_edge_says_so_until_one_leaves(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){0});
    ((Sealed *)hall->edge)->links_max = 1;
    Client *first = enter(hall);
    assert_contains(enter(hall)->refusal.text, "as many connections as it can hold");
    first->transport->close(first->transport, first->peer);
    STEP_UNTIL(hall, hall->last_closed == first->at_edge);
    assert_true(enter(hall)->is_connected);
    close_hall(hall);
}

static void give_turns(Hall *hall, const Client *one, const Client *other) {
    static const uint8_t news[10];
    hall->edge->send(hall->edge, one->at_edge, (Postage){.has_waited = true}, (Bytes){news, sizeof news});
    hall->edge->send(hall->edge, other->at_edge, (Postage){.has_waited = true}, (Bytes){news, sizeof news});
}

/* The link is replaced by one that has less patience, and that the client's datagrams do not open. */
static void a_client_that_is_sent_news_all_the_time_is_still_dropped_when_it_falls_silent(void **state) {
    (void)state;
    Hall *hall = open_hall((AddressLimits){0});
    Client *silent = enter(hall), *other = enter(hall);
    Peer *peer = sealed_find((Sealed *)hall->edge, silent->at_edge);
    LinkConfig impatient = link_from_edge;
    impatient.silence_ms = 50;
    link_destroy(peer->link);
    peer->link = link_create(&impatient, &(LinkKeys){0}, clock_now_us());
    STEP_UNTIL(hall, (give_turns(hall, silent, other), hall->last_closed == silent->at_edge));
    assert_is_served(hall, other);
    close_hall(hall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_does_not_read_is_dropped_at_its_limit_while_another_is_served),
        cmocka_unit_test(a_flood_of_datagrams_costs_only_its_sender_the_connection),
        cmocka_unit_test(an_address_with_too_many_connections_is_told_so_until_one_closes),
        cmocka_unit_test(an_address_that_connects_too_often_is_told_to_wait),
        cmocka_unit_test(requests_that_are_never_proven_use_up_none_of_the_limits),
        cmocka_unit_test(a_dial_that_is_closed_as_it_connects_is_never_heard_of_again),
        cmocka_unit_test(loopback_is_exempt_unless_it_is_included),
        cmocka_unit_test(what_was_sent_before_closing_arrives_first),
        cmocka_unit_test(a_full_edge_says_so_until_one_leaves),
        cmocka_unit_test(a_client_that_is_sent_news_all_the_time_is_still_dropped_when_it_falls_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
