/* From an ENet connection to an open link. */
#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/transport/sealed_state.h"

enum {
    HELLO_AGAIN_US = 250 * 1000,
    /* Each costs a signature and a key exchange, and a crowd of newcomers must leave time for those who play.
     */
    HELLOS_PER_BATCH = 12,
    HELLO_BATCH_US = 10 * 1000,
};

#define FULL "This server has as many connections as it can hold. Try again later."
#define CROWDED "Too many players are connected from your address. Close one of them and try again."
#define HASTY "Your address has connected too often. Wait a minute and try again."

int64_t sealed_say_hello(Sealed *self, const Peer *peer, int64_t now_us) {
    self->scratch.size = 0;
    greeter_say_hello(&peer->greeter, &self->scratch);
    endpoint_send(self->endpoint, peer->id, buffer_bytes(&self->scratch));
    return now_us + HELLO_AGAIN_US;
}

static void open_link(Sealed *self, Peer *peer, LinkKeys *keys, TransportEvent *event) {
    peer->link = link_create(self->is_edge ? &link_from_edge : &link_from_client, keys, clock_now_us());
    peer->stage = PEER_OPEN;
    self->link_count++;
    explicit_bzero(keys, sizeof *keys);
    explicit_bzero(&peer->greeter, sizeof peer->greeter);
    uint64_t key = sealed_address_key(peer);
    id_map_put_number(&self->open_by_address, key, id_map_get_number(&self->open_by_address, key) + 1);
    sealed_look_again(self, peer);
    *event = (TransportEvent){TRANSPORT_CONNECTED, peer->id, .address = peer->address};
}

static bool hear_refusal(Sealed *self, Peer *peer, Bytes packet, TransportEvent *event) {
    Message message;
    if (!message_decode(&(WireReader){.rest = packet}, HOP_EDGE_CLIENT, &message) ||
        message.type != MESSAGE_FAREWELL)
        return false;
    memcpy(self->refusal, message.farewell.reason, sizeof self->refusal);
    *event = (TransportEvent){TRANSPORT_CLOSED, peer->id, .reason = self->refusal};
    endpoint_close(self->endpoint, peer->id);
    sealed_forget(self, peer);
    return true;
}

static bool hear_answer(Sealed *self, Peer *peer, Bytes packet, TransportEvent *event) {
    LinkKeys keys;
    Fingerprint fingerprint;
    if (!greeter_hear_answer(&peer->greeter, packet, &keys, &fingerprint)) return false;
    open_link(self, peer, &keys, event);
    event->fingerprint = fingerprint;
    return true;
}

bool sealed_hear_greeting(Sealed *self, Peer *peer, const EndpointEvent *heard, TransportEvent *event) {
    if (!self->is_edge) {
        if (peer->stage != PEER_GREETING) return false;
        return (heard->kind == ENDPOINT_DATAGRAM ? hear_answer : hear_refusal)(self, peer, heard->packet,
                                                                               event);
    }
    if (peer->link) {
        if (peer->greeting.size) endpoint_send(self->endpoint, peer->id, buffer_bytes(&peer->greeting));
    } else if (!peer->greeting.size && heard->packet.size) {
        buffer_append(&peer->greeting, heard->packet.data, heard->packet.size);
        ring_push(&self->hellos, peer->id);
    }
    return false;
}

/* In the clear and by ENet's own means, as every version can read it. */
static void refuse(Sealed *self, Peer *peer, const char *reason) {
    Message message = {.type = MESSAGE_FAREWELL};
    text_copy_clean(message.farewell.reason, sizeof message.farewell.reason, reason);
    self->scratch.size = 0;
    message_encode(&self->scratch, &message);
    endpoint_send_reliably(self->endpoint, peer->id, buffer_bytes(&self->scratch));
    endpoint_close(self->endpoint, peer->id);
    sealed_forget(self, peer);
}

static bool is_crowded(Sealed *self, const Peer *peer) {
    const Doorkeeper *doorkeeper = endpoint_doorkeeper(self->endpoint);
    uint64_t most = (uint64_t)doorkeeper->rules.per_address_max;
    return most && doorkeeper_limits(doorkeeper, peer->address) &&
           id_map_get_number(&self->open_by_address, sealed_address_key(peer)) >= most;
}

static bool answer(Sealed *self, Peer *peer, TransportEvent *event) {
    LinkKeys keys;
    self->scratch.size = 0;
    const char *problem = self->link_count >= self->links_max ? FULL
                          : is_crowded(self, peer)            ? CROWDED
                                                              : NULL;
    if (!problem && !doorkeeper_allows_another(endpoint_doorkeeper(self->endpoint), peer->address))
        problem = HASTY;
    if (!problem)
        problem = greeting_answer(&self->identity, buffer_bytes(&peer->greeting), &keys, &self->scratch);
    if (problem) {
        refuse(self, peer, problem);
        return false;
    }
    peer->greeting.size = 0;
    buffer_append(&peer->greeting, self->scratch.data, self->scratch.size);
    endpoint_send(self->endpoint, peer->id, buffer_bytes(&peer->greeting));
    open_link(self, peer, &keys, event);
    return true;
}

static bool may_answer_another(Sealed *self) {
    if (clock_now_us() >= self->hellos_resume_us) {
        self->hellos_left = HELLOS_PER_BATCH;
        self->hellos_resume_us = clock_now_us() + HELLO_BATCH_US;
    }
    return self->hellos_left > 0;
}

bool sealed_answer_next_hello(Sealed *self, TransportEvent *event) {
    while (self->has_identity && ring_count(&self->hellos) && may_answer_another(self)) {
        Peer *peer = sealed_find(self, *ring_front(&self->hellos));
        ring_pop(&self->hellos);
        self->hellos_left--;
        if (peer && answer(self, peer, event)) return true;
    }
    return false;
}
