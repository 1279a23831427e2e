/* Sessions' events between clients and an edge: over encrypted links on ENet, or within one process. For main
 * loops only; one thread each. */
#pragma once

#include "common/net/greeting.h"
#include "common/net/link.h"
#include "common/transport/address.h"

/* An edge tells any more that it is full. One socket can dial one server 4,095 times. */
enum { TRANSPORT_MAX_PEERS = 32000 };

typedef struct {
    enum { TRANSPORT_CONNECTED, TRANSPORT_PACKET, TRANSPORT_CLOSED } kind;
    PeerId peer;
    Bytes packet; /* Borrowed until the next receive, like the reason. */
    /* Once connected. Both are zero in memory, and only a dialler learns a fingerprint. */
    Address address;
    Fingerprint fingerprint;
    const char *reason; /* Why a server refused the greeting, or NULL. Nothing proves who said so. */
} TransportEvent;

typedef struct Transport Transport;
struct Transport {
    /* Never waits. False when there is nothing more for now. */
    bool (*receive)(Transport *transport, TransportEvent *event);
    /* False if the peer is gone, or too far behind. */
    bool (*send)(Transport *transport, PeerId peer, Postage postage, Bytes event);
    /* What was sent still goes out, bulk aside. No further event names the peer. */
    void (*close)(Transport *transport, PeerId peer);
    /* Sends what is due. It returns the ms until more will be, which may be INT_MAX. */
    int (*flush)(Transport *transport);
    /* Closes every peer, giving last events a moment to arrive. */
    void (*destroy)(Transport *transport);
    /* NULL in memory, and for a peer that is gone. */
    const Link *(*link)(Transport *transport, PeerId peer);
    /* Only a hint, and it may be NULL: the peer will be sent something after four others that were named so.
     */
    void (*expect)(Transport *transport, PeerId peer);
    int descriptor; /* Readable when there may be something to receive; -1 in memory. */
};

/* For each IP address; 0 is no limit. */
typedef struct {
    int connections, connections_per_minute;
    bool include_loopback;
} AddressLimits;

#define DEFAULT_ADDRESS_LIMITS ((AddressLimits){64, 240, false})

/* Port 0 picks one, and is replaced by it. NULL on failure. Callers wait until it has an identity. */
Transport *transport_listen(Address *address, AddressLimits limits, Error *error);
void transport_identify(Transport *listening, const Identity *identity);
size_t transport_link_count(const Transport *listening);

/* A socket for up to `peer_count` calls of transport_dial. NULL on failure. */
Transport *transport_for_dialling(size_t peer_count, Error *error);
/* TRANSPORT_CONNECTED or TRANSPORT_CLOSED follows, unless this gives 0. */
PeerId transport_dial(Transport *transport, Address server);

/* Two ends, already connected to each other. Each is destroyed by itself. */
void transport_in_memory(Transport **one, Transport **other);
