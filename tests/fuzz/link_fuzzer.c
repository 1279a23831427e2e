/* What comes before any message: ENet's envelope, both handshakes, and the datagrams of a link, here without
 * their seals. */
#include "common/net/greeting.h"
#include "common/net/link.h"
#include "common/net/secure.h"
#include "common/transport/envelope.h"
#include "tests/fuzz/venue.h"

enum { STEP_US = 30 * 1000, DATAGRAMS_PER_STEP_MAX = 1000 };

/* A plain one is written as it was read, but for two bytes that ENet ignores. */
static void try_as_envelope(Bytes datagram) {
    Envelope envelope = envelope_read(datagram);
    REQUIRE(envelope.number < ENVELOPE_NUMBERS);
    if (envelope.kind != ENVELOPE_PLAIN) return;
    REQUIRE(ENVELOPE_BYTES + envelope.packet.size == datagram.size);
    uint8_t *copy = memory_alloc(datagram.size, 1);
    envelope_write(&envelope, copy);
    REQUIRE(memcmp(copy, datagram.data, 4) == 0 &&
            memcmp(copy + 6, datagram.data + 6, datagram.size - 6) == 0);
    free(copy);
}

static void try_as_handshakes(Bytes packet, Buffer *out) {
    static Identity identity;
    static Greeter greeter;
    if (!identity.public_key.bytes[0]) {
        REQUIRE(secure_start_up());
        identity = identity_from_seed(&(SecureKey){0});
        greeter = greeter_create();
    }
    REQUIRE(!greeting_answer(&identity, packet, &(LinkKeys){0}, out) == (out->size != 0));
    REQUIRE(!greeter_hear_answer(&greeter, packet, &(LinkKeys){0}, &(Fingerprint){0}));
    SecureChannel channel;
    secure_listen(&channel, &(SecureKey){{1}}, PROTOCOL_VERSION);
    REQUIRE(secure_handshake(&channel, packet, out) != SECURE_OK);
}

/* Its own events give the acknowledgements something to be about. */
static void send_some(Link *link, size_t variety, int64_t now_us, Buffer *out) {
    static const uint8_t filler[3000];
    Postage postage = {variety % URGENCY_COUNT,
                       variety % RELEVANCE_COUNT,
                       variety / 7 % (LANE_ALL + 1),
                       (uint32_t)variety % 2,
                       variety % 4,
                       variety % 5 == 0};
    REQUIRE(link_send(link, postage, (Bytes){filler, variety * variety % sizeof filler}, now_us));
    for (int sent = 0; link_next_datagram(link, now_us, out); sent++) REQUIRE(sent < DATAGRAMS_PER_STEP_MAX);
    REQUIRE(link_due_us(link) > now_us);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer out = {0};
    try_as_envelope((Bytes){data, size});
    try_as_handshakes((Bytes){data, size}, &out);
    int64_t now_us = STEP_US;
    Link *link = link_create(&link_from_edge, NULL, now_us);
    WireReader in = {.rest = {data, size}};
    for (Bytes datagram; venue_next_packet(&in, &datagram);) {
        send_some(link, in.rest.size, now_us, &out);
        if (link_receive(link, datagram, now_us += STEP_US) == LINK_BROKEN || now_us > (int64_t)STEP_US * 500)
            break;
        for (Bytes event; link_next_event(link, &event);) REQUIRE(event.size <= size);
    }
    link_destroy(link);
    buffer_free(&out);
    return 0;
}
