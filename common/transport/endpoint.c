#include "common/transport/endpoint.h"

#include "common/base/clock.h"

#include <enet/enet.h>
#include <errno.h>
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <time.h>

enum {
    SLOT_BITS = 12,
    SOCKET_BUFFER_BYTES = 4 << 20,
    PACKET_MAX_BYTES = 2048,
    FROM_CLIENT_WAITING_MAX_BYTES = 128 << 10,
    FROM_SERVER_WAITING_MAX_BYTES = 1 << 20,
    /* These three govern only connecting and parting. */
    FIRST_RETRY_MS = 200,
    TIMEOUT_LEAST_MS = 5000,
    TIMEOUT_MOST_MS = 10000,
    NEVER_MS = 12 * 60 * 60 * 1000,
    LINGER_MS = 300,
    DATAGRAMS_PER_SERVICE = 256, /* ENet stops reading there, whether or not more are waiting. */
    SERVICES_PER_ROUND = 32,     /* So that a flood cannot keep the caller from its other work. */
};

typedef struct {
    PeerId peer; /* 0 when the slot is free or closing. */
    int64_t arrived_us;
} Slot;

struct Endpoint {
    ENetHost *host;
    Slot *slots;
    uint64_t peers_so_far;
    ENetPacket *lent;
    int services_this_round;
    bool socket_is_empty, has_unsent;
    int64_t drained_us, serviced_us;
    Doorkeeper doorkeeper;
    Buffer datagram;
};

/* Replaces the library's wall clock, whose steps would time every peer out. */
enet_uint32 enet_time_get(void) {
    return (enet_uint32)clock_now_ms();
}

static Slot *slot_of(const Endpoint *endpoint, const ENetPeer *peer) {
    return &endpoint->slots[peer - endpoint->host->peers];
}

static ENetPeer *find_peer(const Endpoint *endpoint, PeerId id) {
    size_t index = id & ((1U << SLOT_BITS) - 1);
    bool exists = id && index < endpoint->host->peerCount && endpoint->slots[index].peer == id;
    return exists ? &endpoint->host->peers[index] : NULL;
}

static PeerId adopt(Endpoint *endpoint, ENetPeer *peer) {
    enet_peer_timeout(peer, 0, TIMEOUT_LEAST_MS, TIMEOUT_MOST_MS);
    enet_peer_ping_interval(peer, NEVER_MS);
    size_t index = (size_t)(peer - endpoint->host->peers);
    return endpoint->slots[index].peer = ++endpoint->peers_so_far << SLOT_BITS | index;
}

/* By the kernel's stamp, so that a slow frame or tick is not mistaken for a queue in the network. */
static int64_t arrival_us(const Endpoint *endpoint) {
    struct timespec stamp, wall;
    int64_t now_us = clock_now_us();
    if (ioctl(endpoint->host->socket, SIOCGSTAMPNS, &stamp) != 0) return now_us;
    clock_gettime(CLOCK_REALTIME, &wall);
    int64_t at_us = now_us - (wall.tv_sec - stamp.tv_sec) * 1000000 - (wall.tv_nsec - stamp.tv_nsec) / 1000;
    return at_us > now_us ? now_us : at_us < endpoint->drained_us ? endpoint->drained_us : at_us;
}

/* ENet shows it each datagram first, and drops the datagram if it returns 1. */
static int look_at_datagram(ENetHost *host, ENetEvent *event) {
    (void)event;
    if (host->receivedDataLength < 2) return 1;
    Endpoint *endpoint = host->peers[0].data;
    size_t index =
        (size_t)(host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (index == ENET_PROTOCOL_MAXIMUM_PEER_ID) return !doorkeeper_admits(&endpoint->doorkeeper, host);
    if (index < host->peerCount && host->peers[index].address.host == host->receivedAddress.host)
        endpoint->slots[index].arrived_us = arrival_us(endpoint);
    return 0;
}

static int service(Endpoint *endpoint, ENetEvent *raw, enet_uint32 wait_ms) {
    endpoint->host->recalculateBandwidthLimits = 0; /* Or each join sends every peer a command. */
    endpoint->has_unsent = false;
    return enet_host_service(endpoint->host, raw, wait_ms);
}

/* Ends a round, with false, once the socket is drained. An error is one bad datagram, and never fatal. */
static bool next_raw_event(Endpoint *endpoint, ENetEvent *raw) {
    while (enet_host_check_events(endpoint->host, raw) <= 0) {
        if (endpoint->socket_is_empty || endpoint->services_this_round == SERVICES_PER_ROUND) {
            if (endpoint->socket_is_empty) endpoint->drained_us = endpoint->serviced_us;
            endpoint->socket_is_empty = false;
            endpoint->services_this_round = 0;
            return false;
        }
        endpoint->services_this_round++;
        endpoint->serviced_us = clock_now_us();
        enet_uint32 before = endpoint->host->totalReceivedPackets;
        /* Given no event to fill, ENet drops a packet that is read together with the end of its sender's
         * handshake. It stops reading at such an event, but not at a packet. */
        int outcome = service(endpoint, raw, 0);
        endpoint->socket_is_empty = (!outcome || (outcome > 0 && raw->type == ENET_EVENT_TYPE_RECEIVE)) &&
                                    endpoint->host->totalReceivedPackets - before < DATAGRAMS_PER_SERVICE;
        if (outcome > 0) break;
    }
    return true;
}

static bool translate(Endpoint *endpoint, const ENetEvent *raw, EndpointEvent *event) {
    Slot *slot = slot_of(endpoint, raw->peer);
    *event = (EndpointEvent){ENDPOINT_CLOSED, slot->peer, .arrived_us = slot->arrived_us};
    if (raw->type == ENET_EVENT_TYPE_CONNECT) {
        raw->peer->packetThrottleDeceleration = 0; /* The throttle would discard what a link has paced. */
        event->kind = ENDPOINT_CONNECTED;
        if (!slot->peer) event->peer = adopt(endpoint, raw->peer);
    } else if (raw->type == ENET_EVENT_TYPE_RECEIVE) {
        endpoint->lent = raw->packet;
        event->kind =
            raw->packet->flags & ENET_PACKET_FLAG_RELIABLE ? ENDPOINT_RELIABLE_PACKET : ENDPOINT_DATAGRAM;
        event->packet = (Bytes){raw->packet->data, raw->packet->dataLength};
    } else {
        slot->peer = 0;
    }
    return event->peer != 0;
}

bool endpoint_receive(Endpoint *endpoint, EndpointEvent *event) {
    for (ENetEvent raw;;) {
        enet_packet_destroy(endpoint->lent);
        endpoint->lent = NULL;
        if (!next_raw_event(endpoint, &raw)) return false;
        if (translate(endpoint, &raw, event)) return true;
    }
}

int64_t endpoint_drained_us(const Endpoint *endpoint) {
    return endpoint->drained_us;
}

static void send_as(Endpoint *endpoint, PeerId id, Bytes bytes, enet_uint32 flags) {
    ENetPeer *peer = find_peer(endpoint, id);
    ENetPacket *packet = peer ? enet_packet_create(bytes.data, bytes.size, flags) : NULL;
    if (packet && enet_peer_send(peer, 0, packet) != 0) enet_packet_destroy(packet);
    endpoint->has_unsent = true;
}

void endpoint_send(Endpoint *endpoint, PeerId id, Bytes datagram) {
    send_as(endpoint, id, datagram, ENET_PACKET_FLAG_UNSEQUENCED);
}

void endpoint_send_reliably(Endpoint *endpoint, PeerId id, Bytes packet) {
    ENetPeer *peer = find_peer(endpoint, id);
    /* A few lost acknowledgements of a handshake must not end the link that it has opened. */
    if (peer) enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    send_as(endpoint, id, packet, ENET_PACKET_FLAG_RELIABLE);
}

void endpoint_send_from(Endpoint *endpoint, PeerId id, Link *link, int64_t now_us) {
    while (link_next_datagram(link, now_us, &endpoint->datagram))
        endpoint_send(endpoint, id, buffer_bytes(&endpoint->datagram));
}

void endpoint_flush(Endpoint *endpoint) {
    if (endpoint->has_unsent) enet_host_flush(endpoint->host);
    endpoint->has_unsent = false;
}

static ENetPeer *let_go(Endpoint *endpoint, PeerId id) {
    ENetPeer *peer = find_peer(endpoint, id);
    if (peer) slot_of(endpoint, peer)->peer = 0;
    endpoint->has_unsent = true;
    return peer;
}

void endpoint_close(Endpoint *endpoint, PeerId id) {
    ENetPeer *peer = let_go(endpoint, id);
    if (!peer) return;
    enet_peer_timeout(peer, 0, TIMEOUT_LEAST_MS, TIMEOUT_MOST_MS);
    enet_peer_disconnect_later(peer, 0);
}

void endpoint_abandon(Endpoint *endpoint, PeerId id) {
    ENetPeer *peer = let_go(endpoint, id);
    if (peer) enet_peer_disconnect_now(peer, 0);
}

static bool any_peer_is_left(const ENetHost *host) {
    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) return true;
    }
    return false;
}

void endpoint_destroy(Endpoint *endpoint) {
    endpoint->doorkeeper.rules.unproven_max = 0;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) endpoint_close(endpoint, endpoint->slots[i].peer);
    int64_t deadline_ms = clock_now_ms() + LINGER_MS;
    while (any_peer_is_left(endpoint->host) && clock_now_ms() < deadline_ms) {
        ENetEvent raw;
        if (service(endpoint, &raw, 5) > 0) enet_packet_destroy(raw.packet);
    }
    enet_packet_destroy(endpoint->lent);
    enet_host_destroy(endpoint->host);
    doorkeeper_free(&endpoint->doorkeeper);
    buffer_free(&endpoint->datagram);
    free(endpoint->slots);
    free(endpoint);
}

static bool bind_to(ENetHost *host, Address *address, Error *error) {
    if (enet_socket_bind(host->socket, &(ENetAddress){address->host, address->port}) == 0 &&
        enet_socket_get_address(host->socket, &host->address) == 0) {
        address->port = host->address.port;
        return true;
    }
    int cause = errno;
    error_format(error, "cannot listen on %s: %s", address_text(*address).text,
                 cause == EADDRINUSE ? "the port is already in use" : strerror(cause));
    enet_host_destroy(host);
    errno = cause;
    return false;
}

Endpoint *endpoint_open(Address *address, size_t peer_count, DoorRules rules, Error *error) {
    bool has_libraries = secure_start_up() && enet_initialize() == 0;
    ENetHost *host = has_libraries ? enet_host_create(NULL, peer_count, 1, 0, 0) : NULL;
    if (!host) error_format(error, "cannot open a UDP socket: %s", strerror(errno));
    if (!host || (address && !bind_to(host, address, error))) return NULL;
    bool takes_clients = address && !rules.one_request_per_port;
    host->maximumPacketSize = PACKET_MAX_BYTES;
    host->maximumWaitingData = takes_clients ? FROM_CLIENT_WAITING_MAX_BYTES : FROM_SERVER_WAITING_MAX_BYTES;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    Endpoint *endpoint = memory_alloc(1, sizeof *endpoint);
    *endpoint = (Endpoint){host, memory_alloc(peer_count, sizeof(Slot)), .drained_us = clock_now_us(),
                           .doorkeeper = doorkeeper_create(rules)};
    host->peers[0].data = endpoint; /* A host has no such field of its own. */
    host->intercept = look_at_datagram;
    arrival_us(endpoint); /* Asking once turns the stamps on. */
    return endpoint;
}

int endpoint_descriptor(const Endpoint *endpoint) {
    return endpoint->host->socket;
}

Doorkeeper *endpoint_doorkeeper(Endpoint *endpoint) {
    return &endpoint->doorkeeper;
}

PeerId endpoint_dial(Endpoint *endpoint, Address server) {
    ENetPeer *peer = enet_host_connect(endpoint->host, &(ENetAddress){server.host, server.port}, 1, 0);
    if (!peer) return 0;
    peer->roundTripTime = FIRST_RETRY_MS;
    endpoint->has_unsent = true;
    return adopt(endpoint, peer);
}

Address endpoint_peer_address(const Endpoint *endpoint, PeerId id) {
    const ENetPeer *peer = find_peer(endpoint, id);
    return peer ? (Address){peer->address.host, peer->address.port} : (Address){0};
}
