/* One UDP socket with its ENet connections, which carry bare packets. For main loops only; one thread each.
 * It never times a connection out: anyone could forge ENet's signs of life, so links have their own. */
#pragma once

#include "common/net/link.h"
#include "common/transport/doorkeeper.h"

enum { ENDPOINT_MAX_PEERS = 1 << 16 };

typedef struct Endpoint Endpoint;

typedef struct {
    enum { ENDPOINT_CONNECTED, ENDPOINT_DATAGRAM, ENDPOINT_RELIABLE_PACKET, ENDPOINT_CLOSED } kind;
    PeerId peer;
    Bytes packet;       /* Borrowed until the next receive. */
    int64_t arrived_us; /* At this machine, on the clock of clock_now_us. */
} EndpointEvent;

/* No two connections have the same at one time, and the numbers are kept low. */
static inline size_t endpoint_index_of(PeerId id) {
    return id % ENDPOINT_MAX_PEERS;
}

/* With a NULL address it only dials. Port 0 picks one, and is replaced by it. NULL on failure, with errno. */
Endpoint *endpoint_open(Address *address, size_t peer_count, DoorRules rules, Error *error);
/* Gives the goodbyes a moment to arrive. */
void endpoint_destroy(Endpoint *endpoint);
/* Readable when there may be something to receive. */
int endpoint_descriptor(const Endpoint *endpoint);
Doorkeeper *endpoint_doorkeeper(Endpoint *endpoint);

/* ENDPOINT_CONNECTED or ENDPOINT_CLOSED follows. 0 if every slot is taken. */
PeerId endpoint_dial(Endpoint *endpoint, Address server);
/* Never waits. False when there is nothing more for now. */
bool endpoint_receive(Endpoint *endpoint, EndpointEvent *event);
/* The index of the connection whose datagram will come after `skipped` others, if that is known; or SIZE_MAX.
 */
size_t endpoint_peek(const Endpoint *endpoint, unsigned skipped);
void endpoint_prefetch(const Endpoint *endpoint, size_t index);
/* All that arrived before this time has been received. */
int64_t endpoint_drained_us(const Endpoint *endpoint);
/* When to receive even if nothing has come, since ENet has something to repeat. It may be INT64_MAX. */
int64_t endpoint_due_us(const Endpoint *endpoint);

/* These ignore a peer that is gone. */

void endpoint_send(Endpoint *endpoint, PeerId id, Bytes datagram);
void endpoint_send_reliably(Endpoint *endpoint, PeerId id, Bytes packet);
/* Sends all that the link has due. */
void endpoint_send_from(Endpoint *endpoint, PeerId id, Link *link, int64_t now_us);
void endpoint_flush(Endpoint *endpoint);
/* What was sent still goes out. No further event names the peer. */
void endpoint_close(Endpoint *endpoint, PeerId id);
/* The same, but it frees the slot at once: what was sent may be lost, and the peer may not be told. */
void endpoint_abandon(Endpoint *endpoint, PeerId id);
Address endpoint_peer_address(const Endpoint *endpoint, PeerId id);
