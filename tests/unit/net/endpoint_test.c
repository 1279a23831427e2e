/* Many connections on one socket, and their datagrams beside plain ENet's. */
#include "common/base/clock.h"
#include "common/transport/breather.h"
#include "common/transport/endpoint.h"
#include "common/transport/envelope.h"
#include "common/transport/udp.h"
#include "tests/support/test.h"

#include <enet/enet.h>

enum { PATIENCE_MS = 60 * 1000 };

#define REPEAT_UNTIL(condition, step)                                                                        \
    for (int64_t deadline_ms = clock_now_ms() + PATIENCE_MS; !(condition); (step))                           \
    assert_true(clock_now_ms() < deadline_ms)

/* It sends each datagram back. */
typedef struct {
    Endpoint *endpoint;
    Address address;
    size_t connected, closed;
} Echo;

static Address any_loopback_port(void) {
    Address address;
    assert_true(address_resolve("127.0.0.1:0", &address, &(Error){0}));
    return address;
}

static Echo open_echo(void) {
    Echo echo = {.address = any_loopback_port()};
    echo.endpoint =
        endpoint_open(&echo.address, ENDPOINT_MAX_PEERS, (DoorRules){.unproven_max = 1024}, &(Error){0});
    assert_non_null(echo.endpoint);
    return echo;
}

static void step_echo(Echo *echo) {
    for (EndpointEvent event; endpoint_receive(echo->endpoint, &event);) {
        echo->connected += event.kind == ENDPOINT_CONNECTED;
        echo->closed += event.kind == ENDPOINT_CLOSED;
        if (event.kind == ENDPOINT_DATAGRAM) endpoint_send(echo->endpoint, event.peer, event.packet);
    }
}

/* Each of its connections says its own id, and must hear just that. */
typedef struct {
    Endpoint *endpoint;
    PeerId peers[ENVELOPE_NUMBERS];
    size_t count, echoes;
} Crowd;

static void say_id(Crowd *crowd, PeerId peer) {
    endpoint_send(crowd->endpoint, peer, (Bytes){(const uint8_t *)&peer, sizeof peer});
}

static void step_crowd(Crowd *crowd, Echo *echo) {
    step_echo(echo);
    for (EndpointEvent event; endpoint_receive(crowd->endpoint, &event);) {
        assert_int_not_equal(event.kind, ENDPOINT_CLOSED);
        if (event.kind == ENDPOINT_CONNECTED) {
            say_id(crowd, crowd->peers[crowd->count++] = event.peer);
        } else {
            assert_memory_equal(event.packet.data, &event.peer, sizeof event.peer);
            crowd->echoes++;
        }
    }
}

static void add_to_crowd(Crowd *crowd, Echo *echo, size_t count) {
    size_t expected = crowd->echoes + count;
    for (size_t i = 0; i < count; i++) assert_int_not_equal(endpoint_dial(crowd->endpoint, echo->address), 0);
    REPEAT_UNTIL(crowd->echoes == expected, step_crowd(crowd, echo));
}

static void assert_all_are_still_echoed(Crowd *crowd, Echo *echo) {
    for (size_t i = 0; i < crowd->count; i++) {
        say_id(crowd, crowd->peers[i]);
        REPEAT_UNTIL(crowd->echoes == crowd->count + i + 1, step_crowd(crowd, echo));
    }
}

/* Past 4,095 the first crowd's numbers come round again, so that its later connections need others. */
static void one_port_holds_more_connections_than_an_enet_host(void **state) {
    (void)state;
    enum { GROUP = 50, GROUPS = 90 };
    Echo echo = open_echo();
    Crowd crowds[2] = {0};
    for (size_t i = 0; i < 2; i++)
        crowds[i].endpoint = endpoint_open(NULL, ENVELOPE_NUMBERS, (DoorRules){0}, &(Error){0});
    for (size_t i = 0; i < GROUPS; i++) add_to_crowd(&crowds[i % 3 == 0], &echo, GROUP);
    for (size_t i = 0; i < 2; i++) assert_all_are_still_echoed(&crowds[i], &echo);
    assert_int_equal(echo.connected, GROUP * GROUPS);
    assert_int_equal(echo.closed, 0);
    for (size_t i = 0; i < 2; i++) endpoint_destroy(crowds[i].endpoint);
    endpoint_destroy(echo.endpoint);
}

static void a_second_endpoint_cannot_have_the_same_port(void **state) {
    (void)state;
    Echo echo = open_echo();
    Error error;
    assert_null(endpoint_open(&echo.address, 1, (DoorRules){0}, &error));
    assert_contains(error.text, "already in use");
    endpoint_destroy(echo.endpoint);
}

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    size_t echoes;
} Plain;

static void step_plain(Plain *plain, Echo *echo) {
    for (ENetEvent event; enet_host_service(plain->host, &event, 0) > 0; enet_packet_destroy(event.packet))
        plain->echoes += event.type == ENET_EVENT_TYPE_RECEIVE;
    step_echo(echo);
}

/* ENet puts them into one datagram. */
static void assert_are_echoed(Plain *plain, Echo *echo, size_t count) {
    size_t expected = plain->echoes + count;
    for (size_t i = 0; i < count; i++)
        enet_peer_send(plain->peer, 0, enet_packet_create("hi", 2, ENET_PACKET_FLAG_UNSEQUENCED));
    REPEAT_UNTIL(plain->echoes == expected, step_plain(plain, echo));
}

static void plain_enet_is_heard_whether_its_packets_come_alone_or_together(void **state) {
    (void)state;
    Echo echo = open_echo();
    Plain plain = {.host = enet_host_create(NULL, 1, 1, 0, 0)};
    plain.peer = enet_host_connect(plain.host, &(ENetAddress){echo.address.host, echo.address.port}, 1, 0);
    REPEAT_UNTIL(echo.connected, step_plain(&plain, &echo));
    plain.peer->packetThrottleDeceleration = 0;
    for (int round = 0; round < 4; round++) {
        plain.peer->outgoingUnsequencedGroup += 40000; /* As if so many had come alone. */
        assert_are_echoed(&plain, &echo, 1);
        assert_are_echoed(&plain, &echo, 3);
    }
    enet_peer_disconnect(plain.peer, 0);
    REPEAT_UNTIL(echo.closed, step_plain(&plain, &echo));
    enet_host_destroy(plain.host);
    endpoint_destroy(echo.endpoint);
}

/* The kernel takes no train from a socket that leaves out checksums. */
static void send_trains(int are_refused) {
    enum { COUNT = 60 };
    static const size_t sizes[] = {900, 1200, 1200, 1200, 300, 300, 1200, 40};
    Address address = any_loopback_port();
    Udp *udp = udp_open(&address, &(Error){0});
    assert_int_equal(
        setsockopt(udp_descriptor(udp), SOL_SOCKET, SO_NO_CHECK, &are_refused, sizeof are_refused), 0);
    for (size_t i = 0; i < COUNT; i++) {
        size_t size = sizes[i < COUNT_OF(sizes) ? i : 1];
        memset(udp_send_more(udp, address, size), (int)i, size);
    }
    udp_flush(udp);
    for (size_t i = 0; i < COUNT; i++) {
        UdpDatagram datagram;
        REPEAT_UNTIL(udp_receive(udp, &datagram), (void)0);
        assert_int_equal(datagram.bytes.size, sizes[i < COUNT_OF(sizes) ? i : 1]);
        assert_true(datagram.bytes.data[0] == i && datagram.bytes.data[datagram.bytes.size - 1] == i);
    }
    udp_close(udp);
}

static void datagrams_that_are_sent_as_trains_arrive_as_they_were_given(void **state) {
    (void)state;
    send_trains(false);
    send_trains(true);
}

static void only_a_crowd_that_keeps_waking_the_server_waits_for_the_next_beat(void **state) {
    (void)state;
    Breather few = {0}, quiet = {0}, busy = {0};
    int steps = 0;
    for (int64_t now_ms = 1; now_ms < 1000; now_ms++)
        assert_int_equal(breather_note_step(&few, 5, now_ms), now_ms);
    for (int64_t now_ms = 1; now_ms < 1000; now_ms += 15)
        assert_int_equal(breather_note_step(&quiet, 500, now_ms), now_ms);
    for (int64_t now_ms = 1; now_ms < 1000; steps++) now_ms = breather_note_step(&busy, 500, now_ms) + 1;
    assert_in_range(steps, 1000 / BREATHER_BEAT_MS, 1000 / BREATHER_BEAT_MS + BREATHER_FREE_STEPS);
    assert_int_equal(breather_note_step(&busy, 500, 1203), 1203);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_port_holds_more_connections_than_an_enet_host),
        cmocka_unit_test(a_second_endpoint_cannot_have_the_same_port),
        cmocka_unit_test(plain_enet_is_heard_whether_its_packets_come_alone_or_together),
        cmocka_unit_test(datagrams_that_are_sent_as_trains_arrive_as_they_were_given),
        cmocka_unit_test(only_a_crowd_that_keeps_waking_the_server_waits_for_the_next_beat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
