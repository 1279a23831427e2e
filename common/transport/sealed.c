/* The transport over ENet: a link for each peer, and a timetable of when each has something to do. */
#include "common/base/clock.h"
#include "common/transport/sealed_state.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>

enum {
    UNPROVEN_MAX = 1024,
    SPARE_SLOTS = 2 * UNPROVEN_MAX, /* So that a full edge can still say so. */
    GREETING_PATIENCE_US = 15 * 1000 * 1000,
    PARTING_PATIENCE_US = 3 * 1000 * 1000,
    LINGER_MS = 300,
    /* From one client. Acknowledging the fastest download takes half of this. */
    DATAGRAM_INTERVAL_US = 200,
    DATAGRAM_BURST = 5000,
};

static Peer *add_peer(Sealed *self, PeerId id) {
    Peer *peer = memory_alloc(1, sizeof *peer);
    *peer = (Peer){id, endpoint_peer_address(self->endpoint, id),
                   .patience_us = clock_now_us() + GREETING_PATIENCE_US};
    while (self->peers.count <= endpoint_index_of(id)) array_push(&self->peers, NULL);
    self->peers.items[endpoint_index_of(id)] = peer;
    self->peer_count++;
    sealed_look_again(self, peer);
    return peer;
}

void sealed_forget(Sealed *self, Peer *peer) {
    uint64_t key = sealed_address_key(peer), open = id_map_get_number(&self->open_by_address, key);
    if (peer->link && open == 1) id_map_remove(&self->open_by_address, key);
    if (peer->link && open > 1) id_map_put_number(&self->open_by_address, key, open - 1);
    self->peers.items[endpoint_index_of(peer->id)] = NULL;
    self->peer_count--;
    self->link_count -= peer->link != NULL;
    link_destroy(peer->link);
    buffer_free(&peer->greeting);
    explicit_bzero(peer, sizeof *peer);
    free(peer);
}

/* An edge's owner first hears of a peer when its link opens. */
static void give_up(Sealed *self, Peer *peer) {
    if (peer->stage == PEER_OPEN || (!self->is_edge && peer->stage != PEER_PARTING))
        ring_push(&self->lost, peer->id);
    endpoint_abandon(self->endpoint, peer->id);
    sealed_forget(self, peer);
}

static Peer *find_open(const Sealed *self, PeerId id) {
    Peer *peer = sealed_find(self, id);
    return peer && peer->stage == PEER_OPEN ? peer : NULL;
}

static bool floods(Peer *peer, const EndpointEvent *heard) {
    if (peer->flooded_until_us < heard->arrived_us) peer->flooded_until_us = heard->arrived_us;
    peer->flooded_until_us += DATAGRAM_INTERVAL_US;
    return peer->flooded_until_us - heard->arrived_us > (int64_t)DATAGRAM_INTERVAL_US * DATAGRAM_BURST;
}

static void hear_datagram(Sealed *self, Peer *peer, const EndpointEvent *heard) {
    link_prefetch(peer->link);
    LinkVerdict verdict = link_receive(peer->link, heard->packet, heard->arrived_us);
    if (verdict == LINK_BROKEN) give_up(self, peer);
    if (verdict != LINK_ACCEPTED) return;
    if (peer->greeting.size) buffer_free(&peer->greeting);
    self->being_read = peer->id;
    sealed_look_again(self, peer);
}

/* True if it has filled the event. */
static bool hear(Sealed *self, const EndpointEvent *heard, TransportEvent *event) {
    Peer *peer = sealed_find(self, heard->peer);
    if (heard->kind == ENDPOINT_CONNECTED) {
        if (!peer) peer = add_peer(self, heard->peer);
        if (peer->stage == PEER_DIALLING) peer->stage = PEER_GREETING;
        sealed_look_again(self, peer);
    } else if (heard->kind == ENDPOINT_CLOSED || (self->is_edge && floods(peer, heard))) {
        give_up(self, peer);
    } else if (!peer->link || is_greeting(heard->packet)) {
        return sealed_hear_greeting(self, peer, heard, event);
    } else {
        hear_datagram(self, peer, heard);
    }
    return false;
}

static bool next_from_link(Sealed *self, TransportEvent *event) {
    Peer *peer = sealed_find(self, self->being_read);
    for (Bytes packet; peer && link_next_event(peer->link, &packet);) {
        *event = (TransportEvent){TRANSPORT_PACKET, peer->id, .packet = packet};
        if (peer->stage == PEER_OPEN) return true;
    }
    self->being_read = 0;
    return false;
}

static bool next_loss(Sealed *self, TransportEvent *event) {
    while (ring_count(&self->lost)) {
        *event = (TransportEvent){TRANSPORT_CLOSED, .peer = *ring_front(&self->lost)};
        ring_pop(&self->lost);
        if (event->peer) return true;
    }
    return false;
}

static bool receive(Transport *transport, TransportEvent *event) {
    Sealed *self = (Sealed *)transport;
    for (EndpointEvent heard;;) {
        if (next_from_link(self, event) || next_loss(self, event) || sealed_answer_next_hello(self, event))
            return true;
        if (!endpoint_receive(self->endpoint, &heard)) break;
        sealed_foresee(self, endpoint_peek(self->endpoint, SEALED_FORESIGHT - 1));
        if (hear(self, &heard, event)) return true;
    }
    return false;
}

/* The link stays until the next flush, since the caller may be reading from it. */
static void begin_parting(Sealed *self, Peer *peer, int64_t patience_us) {
    peer->stage = PEER_PARTING;
    peer->patience_us = clock_now_us() + patience_us;
    if (peer->link) link_hurry(peer->link);
    sealed_look_again(self, peer);
}

static bool is_silent(const Sealed *self, const Peer *peer) {
    return link_is_silent(peer->link, endpoint_drained_us(self->endpoint));
}

/* An edge gives its clients their turns one by one. Each one's datagram is made as soon as the next one's
 * turn begins, while its link is still in the cache. */
static void turn_to(Sealed *self, const Peer *peer) {
    link_prefetch(peer->link);
    const Peer *last = self->has_written_turn ? find_open(self, self->being_written) : NULL;
    if (last && !is_silent(self, last)) {
        endpoint_send_from(self->endpoint, last->id, last->link, clock_now_us());
        timetable_set(&self->timetable, endpoint_index_of(last->id), link_due_us(last->link));
    }
    self->being_written = peer->id;
    self->has_written_turn = false;
}

static bool send_event(Transport *transport, PeerId id, Postage postage, Bytes event) {
    Sealed *self = (Sealed *)transport;
    Peer *peer = find_open(self, id);
    if (!peer) return false;
    if (id != self->being_written) turn_to(self, peer);
    self->has_written_turn |= postage.has_waited;
    sealed_look_again(self, peer);
    if (link_send(peer->link, postage, event, clock_now_us())) return true;
    ring_push(&self->lost, id);
    begin_parting(self, peer, 0);
    return false;
}

static void close_peer(Transport *transport, PeerId id) {
    Sealed *self = (Sealed *)transport;
    Peer *peer = sealed_find(self, id);
    if (peer && peer->stage != PEER_PARTING) begin_parting(self, peer, peer->link ? PARTING_PATIENCE_US : 0);
    for (uint64_t i = self->lost.first; i < self->lost.end; i++) {
        if (*ring_at(&self->lost, i) == id) *ring_at(&self->lost, i) = 0;
    }
}

static int64_t attend_link(Sealed *self, Peer *peer, int64_t now_us) {
    endpoint_send_from(self->endpoint, peer->id, peer->link, now_us);
    if (peer->stage == PEER_OPEN || !link_is_flushed(peer->link)) return link_due_us(peer->link);
    endpoint_close(self->endpoint, peer->id);
    sealed_forget(self, peer);
    return INT64_MAX;
}

/* It returns the next appointment, if the peer is still there. Keep-alives bring every link here often. */
static int64_t attend(Sealed *self, Peer *peer, int64_t now_us) {
    if (peer->stage == PEER_OPEN ? is_silent(self, peer) : now_us >= peer->patience_us) {
        give_up(self, peer);
        return INT64_MAX;
    }
    if (!peer->link)
        return peer->stage == PEER_GREETING && !self->is_edge ? sealed_say_hello(self, peer, now_us)
                                                              : peer->patience_us;
    return attend_link(self, peer, now_us);
}

static void keep_appointments(Sealed *self) {
    timetable_stir_due(&self->timetable, clock_now_us());
    for (size_t index; timetable_take(&self->timetable, &index);) {
        sealed_foresee(self, timetable_peek(&self->timetable, SEALED_FORESIGHT - 1));
        Peer *peer = self->peers.items[index];
        /* The clock is read for each, or the time that the others took would seem a queue in the network. */
        if (peer) timetable_set(&self->timetable, index, attend(self, peer, clock_now_us()));
    }
}

static int flush(Transport *transport) {
    Sealed *self = (Sealed *)transport;
    keep_appointments(self);
    self->has_written_turn = false;
    endpoint_flush(self->endpoint);
    int64_t now_us = clock_now_us(), due_us = endpoint_due_us(self->endpoint);
    if (self->timetable.earliest_us < due_us) due_us = self->timetable.earliest_us;
    if (ring_count(&self->hellos) && self->hellos_resume_us < due_us) due_us = self->hellos_resume_us;
    if (ring_count(&self->lost) || due_us <= now_us) return 0;
    return due_us == INT64_MAX ? INT_MAX : (int)((due_us - now_us + 999) / 1000);
}

static void linger(Sealed *self) {
    int64_t deadline_ms = clock_now_ms() + LINGER_MS;
    for (flush(&self->transport); self->peer_count && clock_now_ms() < deadline_ms; flush(&self->transport)) {
        poll(&(struct pollfd){.fd = self->transport.descriptor, .events = POLLIN}, 1, 2);
        for (TransportEvent event; receive(&self->transport, &event);)
            close_peer(&self->transport, event.peer);
    }
}

static void destroy(Transport *transport) {
    Sealed *self = (Sealed *)transport;
    endpoint_doorkeeper(self->endpoint)->rules.unproven_max = 0;
    ring_free(&self->hellos);
    ARRAY_EACH (peer, &self->peers) {
        if (*peer) close_peer(transport, (*peer)->id);
    }
    linger(self);
    ARRAY_EACH (peer, &self->peers) {
        if (*peer) sealed_forget(self, *peer);
    }
    endpoint_destroy(self->endpoint);
    array_free(&self->peers);
    id_map_free(&self->open_by_address);
    timetable_free(&self->timetable);
    ring_free(&self->hellos);
    ring_free(&self->lost);
    buffer_free(&self->scratch);
    explicit_bzero(&self->identity, sizeof self->identity);
    free(self);
}

static const Link *link_of(Transport *transport, PeerId id) {
    const Peer *peer = find_open((Sealed *)transport, id);
    return peer ? peer->link : NULL;
}

static void expect(Transport *transport, PeerId id) {
    sealed_foresee((Sealed *)transport, endpoint_index_of(id));
}

static Transport *create(Endpoint *endpoint, bool is_edge) {
    if (!endpoint) return NULL;
    Sealed *self = memory_alloc(1, sizeof *self);
    self->transport = (Transport){receive, send_event, close_peer, flush,
                                  destroy, link_of,    expect,     endpoint_descriptor(endpoint)};
    self->endpoint = endpoint;
    self->is_edge = is_edge;
    self->links_max = TRANSPORT_MAX_PEERS;
    return &self->transport;
}

Transport *transport_listen(Address *address, AddressLimits limits, Error *error) {
    DoorRules rules = {UNPROVEN_MAX, limits.connections, limits.connections_per_minute,
                       limits.include_loopback, false};
    Endpoint *endpoint = endpoint_open(address, TRANSPORT_MAX_PEERS + SPARE_SLOTS, rules, error);
    if (!endpoint && errno == EADDRINUSE)
        error_format(error, "%s; choose another with --listen", error->text);
    return create(endpoint, true);
}

void transport_identify(Transport *listening, const Identity *identity) {
    Sealed *self = (Sealed *)listening;
    self->identity = *identity;
    self->has_identity = true;
}

size_t transport_link_count(const Transport *listening) {
    return ((const Sealed *)listening)->link_count;
}

Transport *transport_for_dialling(size_t peer_count, Error *error) {
    return create(endpoint_open(NULL, peer_count, (DoorRules){0}, error), false);
}

PeerId transport_dial(Transport *transport, Address server) {
    Sealed *self = (Sealed *)transport;
    PeerId id = endpoint_dial(self->endpoint, server);
    if (id) add_peer(self, id)->greeter = greeter_create();
    return id;
}
