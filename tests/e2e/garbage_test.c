/* Bad input on the test's own server costs only its sender. */
#include "tests/e2e/stage.h"

#include "common/base/random.h"
#include "common/transport/transport.h"

#include <netinet/in.h>

static const Thing things[] = {{"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}};

static int open_stage(void **state) {
    *state = stage_open(PLAN(12, things), scratch_folder());
    return 0;
}

static Address address_of(const Stage *stage) {
    Address address;
    assert_true(address_resolve(stage->server.address, &address, &(Error){0}));
    return address;
}

/* Borrowed until the next. */
static Bytes garbage(Random *random, uint32_t most_bytes) {
    static uint8_t bytes[PACKET_MAX_FROM_CLIENT];
    size_t size = 1 + random_below(random, most_bytes);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)random_next(random);
    return (Bytes){bytes, size};
}

static void assert_plays_on(Process *bot) {
    bot_can(bot, "take", "Rose");
    bot_do(bot, "drop 6 5");
}

static void random_datagrams_leave_players_playing(void **state) {
    Process *ada = stage_join(*state, "Ada");
    Address address = address_of(*state);
    struct sockaddr_in to = {AF_INET, htons(address.port), {address.host}};
    int sender = socket(AF_INET, SOCK_DGRAM, 0);
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        Bytes bytes = garbage(&random, i % 10 ? 64 : 8000);
        assert_int_equal(sendto(sender, bytes.data, bytes.size, 0, (struct sockaddr *)&to, sizeof to),
                         bytes.size);
        if (i % 100 == 99) assert_plays_on(ada);
    }
    close(sender);
    assert_plays_on(stage_join(*state, "Ben"));
}

/* Sends garbage on each connection as it opens, and counts those that have been closed. */
static int babble(Transport *transport, Random *random, int *closed) {
    for (TransportEvent event; transport->receive(transport, &event);) {
        uint32_t most_bytes = random_below(random, 8) ? 64 : PACKET_MAX_FROM_CLIENT;
        if (event.kind == TRANSPORT_CONNECTED)
            transport->send(transport, event.peer, (Postage){0}, garbage(random, most_bytes));
        *closed += event.kind == TRANSPORT_CLOSED;
    }
    transport->flush(transport);
    return *closed;
}

static void a_garbage_packet_costs_only_its_sender_the_connection(void **state) {
    enum { SENDERS = 60 };
    Process *ada = stage_join(*state, "Ada");
    Transport *transport = transport_for_dialling(SENDERS, &(Error){0});
    assert_non_null(transport);
    for (int i = 0; i < SENDERS; i++) transport_dial(transport, address_of(*state));
    Random random = {2};
    int closed = 0;
    AWAIT(babble(transport, &random, &closed) == SENDERS);
    transport->destroy(transport);
    assert_plays_on(ada);
    assert_plays_on(stage_join(*state, "Ben"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(random_datagrams_leave_players_playing),
        STAGED(a_garbage_packet_costs_only_its_sender_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
