/* ENet connects, parts and carries reliable packets. Links' datagrams go past it, in its own format. */
#include "common/transport/endpoint.h"

#include "common/base/clock.h"
#include "common/transport/switchboard.h"

#include <poll.h>

enum {
    FROM_CLIENT_WAITING_MAX_BYTES = 128 << 10,
    FROM_SERVER_WAITING_MAX_BYTES = 1 << 20,
    /* These govern only connecting and parting. */
    FIRST_RETRY_MS = 200,
    TIMEOUT_LEAST_MS = 5000,
    TIMEOUT_MOST_MS = 10000,
    NEVER_MS = 12 * 60 * 60 * 1000,
    TEND_EVERY_US = 20 * 1000,
    LINGER_MS = 300,
};

#define NO_BANK SIZE_MAX

struct Endpoint {
    Switchboard board;
    uint64_t peers_so_far;
    size_t in_service; /* The bank whose events are being taken. */
    Delivery delivery;
    ENetPacket *lent;
    size_t next_to_tend;
    int64_t tend_at_us; /* INT64_MAX while all banks are at rest. */
    bool has_unsent;    /* In any bank. */
    Buffer datagram;
};

static Line *find_line(const Endpoint *endpoint, PeerId id) {
    size_t index = endpoint_index_of(id);
    Line *line = id && index < endpoint->board.lines.count ? &endpoint->board.lines.items[index] : NULL;
    return line && line->peer == id ? line : NULL;
}

static PeerId adopt(Endpoint *endpoint, Line *line) {
    ENetPeer *slot = switchboard_slot(&endpoint->board, line);
    enet_peer_timeout(slot, 0, TIMEOUT_LEAST_MS, TIMEOUT_MOST_MS);
    enet_peer_ping_interval(slot, NEVER_MS);
    return line->peer =
               ++endpoint->peers_so_far * ENDPOINT_MAX_PEERS + switchboard_index(&endpoint->board, line);
}

static void review(Endpoint *endpoint, Bank *bank) {
    switchboard_review(&endpoint->board, bank);
    if (bank->is_restless && endpoint->tend_at_us == INT64_MAX)
        endpoint->tend_at_us = clock_now_us() + TEND_EVERY_US;
}

static bool translate(Endpoint *endpoint, Line *line, const ENetEvent *raw, EndpointEvent *event) {
    *event =
        (EndpointEvent){ENDPOINT_CLOSED, line->peer, .arrived_us = endpoint->delivery.datagram.arrived_us};
    if (raw->type == ENET_EVENT_TYPE_CONNECT) {
        switchboard_note_connected(&endpoint->board, line);
        event->kind = ENDPOINT_CONNECTED;
        if (line->origin == LINE_CALLED) event->peer = adopt(endpoint, line);
        enet_host_flush(raw->peer->host); /* Its acknowledgement must not be overtaken by a datagram. */
    } else if (raw->type == ENET_EVENT_TYPE_RECEIVE) {
        endpoint->lent = raw->packet;
        event->kind =
            raw->packet->flags & ENET_PACKET_FLAG_RELIABLE ? ENDPOINT_RELIABLE_PACKET : ENDPOINT_DATAGRAM;
        event->packet = (Bytes){raw->packet->data, raw->packet->dataLength};
    } else {
        line->peer = 0;
    }
    return event->peer != 0;
}

static bool next_from_bank(Endpoint *endpoint, EndpointEvent *event) {
    if (endpoint->in_service == NO_BANK) return false;
    Bank *bank = &endpoint->board.banks.items[endpoint->in_service];
    udp_flush(endpoint->board.udp); /* Or a goodbye would overtake what was sent before it. */
    for (ENetEvent raw;;) {
        enet_packet_destroy(endpoint->lent);
        endpoint->lent = NULL;
        if (!bank_next_event(bank->host, &endpoint->delivery, &raw)) break;
        if (translate(endpoint, switchboard_line(&endpoint->board, bank, raw.peer), &raw, event)) return true;
    }
    review(endpoint, bank);
    endpoint->in_service = NO_BANK;
    return false;
}

/* ENet discards what lies far from the last unsequenced packet that it saw, and it sees few. */
static void catch_up(ENetPeer *slot, const Line *line) {
    slot->incomingUnsequencedGroup = (enet_uint16)(line->group_in - ENET_PEER_UNSEQUENCED_WINDOW_SIZE);
}

static void deliver_to_bank(Endpoint *endpoint, Line *line, const UdpDatagram *datagram, bool is_request) {
    ENetPeer *slot = switchboard_slot(&endpoint->board, line);
    if (line->has_bypassed) catch_up(slot, line);
    line->has_bypassed = false;
    endpoint->delivery = (Delivery){*datagram, slot, is_request};
    endpoint->in_service = switchboard_index(&endpoint->board, line) / BANK_SLOTS;
}

/* True if it has filled the event. */
static bool route(Endpoint *endpoint, const UdpDatagram *datagram, EndpointEvent *event) {
    Envelope envelope = envelope_read(datagram->bytes);
    if (envelope.kind == ENVELOPE_NONSENSE) return false;
    bool is_request = envelope.kind == ENVELOPE_REQUEST;
    Line *line = is_request ? switchboard_answer(&endpoint->board, datagram->from, envelope.request_id)
                            : switchboard_find(&endpoint->board, datagram->from, envelope.number);
    if (!line) return false;
    if (envelope.kind != ENVELOPE_PLAIN) {
        deliver_to_bank(endpoint, line, datagram, is_request);
        return false;
    }
    if (!line->peer || !line->is_connected || envelope.session != line->session_in) return false;
    line->group_in = envelope.group;
    line->has_bypassed = true;
    *event = (EndpointEvent){ENDPOINT_DATAGRAM, line->peer, envelope.packet, datagram->arrived_us};
    return true;
}

/* Takes the next restless bank into service, for its repeats and timeouts. False when all have had their
 * turn. */
static bool tend_next(Endpoint *endpoint) {
    if (!endpoint->next_to_tend) {
        if (endpoint->tend_at_us == INT64_MAX || clock_now_us() < endpoint->tend_at_us) return false;
        endpoint->tend_at_us = INT64_MAX;
    }
    while (endpoint->next_to_tend < endpoint->board.banks.count) {
        if (!endpoint->board.banks.items[endpoint->next_to_tend++].is_restless) continue;
        endpoint->in_service = endpoint->next_to_tend - 1;
        endpoint->delivery = (Delivery){.datagram.arrived_us = clock_now_us()};
        return true;
    }
    endpoint->next_to_tend = 0;
    return false;
}

bool endpoint_receive(Endpoint *endpoint, EndpointEvent *event) {
    for (UdpDatagram datagram; !next_from_bank(endpoint, event);) {
        if (!endpoint->next_to_tend && udp_receive(endpoint->board.udp, &datagram)) {
            if (route(endpoint, &datagram, event)) return true;
        } else if (!tend_next(endpoint)) {
            endpoint_flush(endpoint);
            return false;
        }
    }
    return true;
}

size_t endpoint_peek(const Endpoint *endpoint, unsigned skipped) {
    UdpDatagram datagram;
    if (!udp_peek(endpoint->board.udp, skipped, &datagram)) return SIZE_MAX;
    const Line *line =
        switchboard_find(&endpoint->board, datagram.from, envelope_read(datagram.bytes).number);
    return line ? switchboard_index(&endpoint->board, line) : SIZE_MAX;
}

void endpoint_prefetch(const Endpoint *endpoint, size_t index) {
    __builtin_prefetch(&endpoint->board.lines.items[index]);
}

int64_t endpoint_drained_us(const Endpoint *endpoint) {
    return udp_drained_us(endpoint->board.udp);
}

int64_t endpoint_due_us(const Endpoint *endpoint) {
    return endpoint->tend_at_us;
}

static void wrap(Line *line, Bytes datagram, uint8_t *out) {
    envelope_write(&(Envelope){ENVELOPE_PLAIN, line->their_number, line->session_out, ++line->group_out,
                               .packet = datagram},
                   out);
}

void endpoint_send(Endpoint *endpoint, PeerId id, Bytes datagram) {
    Line *line = find_line(endpoint, id);
    if (line && line->is_connected)
        wrap(line, datagram, udp_send(endpoint->board.udp, line->address, ENVELOPE_BYTES + datagram.size));
}

void endpoint_send_from(Endpoint *endpoint, PeerId id, Link *link, int64_t now_us) {
    Line *line = find_line(endpoint, id);
    Buffer *datagram = &endpoint->datagram;
    for (bool is_first = true; link_next_datagram(link, now_us, datagram); is_first = false) {
        if (!line) continue;
        size_t size = ENVELOPE_BYTES + datagram->size;
        wrap(line, buffer_bytes(datagram),
             (is_first ? udp_send : udp_send_more)(endpoint->board.udp, line->address, size));
    }
}

/* For a caller who is about to give ENet something to send. */
static ENetPeer *stir(Endpoint *endpoint, const Line *line) {
    endpoint->has_unsent = switchboard_bank(&endpoint->board, line)->has_unsent = true;
    return switchboard_slot(&endpoint->board, line);
}

void endpoint_send_reliably(Endpoint *endpoint, PeerId id, Bytes packet) {
    const Line *line = find_line(endpoint, id);
    if (!line) return;
    ENetPeer *slot = stir(endpoint, line);
    /* A few lost acknowledgements of a handshake must not end the link that it has opened. */
    enet_peer_timeout(slot, 0, NEVER_MS, NEVER_MS);
    ENetPacket *copy = enet_packet_create(packet.data, packet.size, ENET_PACKET_FLAG_RELIABLE);
    if (copy && enet_peer_send(slot, 0, copy) != 0) enet_packet_destroy(copy);
    udp_flush(endpoint->board.udp);
    enet_host_flush(slot->host); /* Now, so that no later datagram overtakes it. */
}

void endpoint_flush(Endpoint *endpoint) {
    udp_flush(endpoint->board.udp);
    if (!endpoint->has_unsent) return;
    endpoint->has_unsent = false;
    ARRAY_EACH (bank, &endpoint->board.banks) {
        if (!bank->has_unsent) continue;
        bank->has_unsent = false;
        enet_host_flush(bank->host);
        review(endpoint, bank);
    }
}

static ENetPeer *let_go(Endpoint *endpoint, PeerId id) {
    Line *line = find_line(endpoint, id);
    if (!line) return NULL;
    line->peer = 0;
    udp_flush(endpoint->board.udp);
    return stir(endpoint, line);
}

void endpoint_close(Endpoint *endpoint, PeerId id) {
    ENetPeer *slot = let_go(endpoint, id);
    if (!slot) return;
    enet_peer_timeout(slot, 0, TIMEOUT_LEAST_MS, TIMEOUT_MOST_MS);
    enet_peer_disconnect_later(slot, 0);
}

void endpoint_abandon(Endpoint *endpoint, PeerId id) {
    ENetPeer *slot = let_go(endpoint, id);
    if (slot) enet_peer_disconnect_now(slot, 0);
}

static void linger(Endpoint *endpoint) {
    int64_t deadline_ms = clock_now_ms() + LINGER_MS;
    for (endpoint_flush(endpoint); endpoint->board.by_number.count && clock_now_ms() < deadline_ms;) {
        poll(&(struct pollfd){.fd = endpoint_descriptor(endpoint), .events = POLLIN}, 1, 5);
        for (EndpointEvent event; endpoint_receive(endpoint, &event);) endpoint_close(endpoint, event.peer);
    }
}

void endpoint_destroy(Endpoint *endpoint) {
    endpoint->board.doorkeeper.rules.unproven_max = 0;
    ARRAY_EACH (line, &endpoint->board.lines) endpoint_close(endpoint, line->peer);
    linger(endpoint);
    enet_packet_destroy(endpoint->lent);
    switchboard_free(&endpoint->board);
    udp_close(endpoint->board.udp);
    buffer_free(&endpoint->datagram);
    free(endpoint);
}

Endpoint *endpoint_open(Address *address, size_t peer_count, DoorRules rules, Error *error) {
    if (peer_count > ENDPOINT_MAX_PEERS) peer_count = ENDPOINT_MAX_PEERS;
    if (!secure_start_up()) {
        error_format(error, "libsodium does not start");
        return NULL;
    }
    Udp *udp = udp_open(address, error);
    if (!udp) return NULL;
    bool takes_clients = address && !rules.one_request_per_port;
    size_t waiting_max_bytes = takes_clients ? FROM_CLIENT_WAITING_MAX_BYTES : FROM_SERVER_WAITING_MAX_BYTES;
    Endpoint *endpoint = memory_alloc(1, sizeof *endpoint);
    *endpoint =
        (Endpoint){{udp, doorkeeper_create(rules), peer_count, .waiting_max_bytes = waiting_max_bytes},
                   .in_service = NO_BANK,
                   .tend_at_us = INT64_MAX};
    return endpoint;
}

int endpoint_descriptor(const Endpoint *endpoint) {
    return udp_descriptor(endpoint->board.udp);
}

Doorkeeper *endpoint_doorkeeper(Endpoint *endpoint) {
    return &endpoint->board.doorkeeper;
}

PeerId endpoint_dial(Endpoint *endpoint, Address server) {
    Line *line = switchboard_dial(&endpoint->board, server);
    if (!line) return 0;
    stir(endpoint, line)->roundTripTime = FIRST_RETRY_MS;
    return adopt(endpoint, line);
}

Address endpoint_peer_address(const Endpoint *endpoint, PeerId id) {
    const Line *line = find_line(endpoint, id);
    return line ? line->address : (Address){0};
}
