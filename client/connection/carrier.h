/* Carries one session's bytes over one peer of a transport, which other carriers may share. */
#pragma once

#include "client/session/session.h"
#include "common/transport/transport.h"

enum {
    CONNECT_TIMEOUT_MS = 8000,
    PEERS_PER_CARRIER = 4, /* Connections that were given up linger in their slots. */
};

/* The bytes are UDP's payload. */
typedef struct {
    uint64_t bytes_down, datagrams_down, datagrams_up;
} CarriedTraffic;

typedef struct {
    Session *session;
    Transport *transport;
    PeerId peer; /* It changes when the session resumes, and is 0 between two tries. */
    Address server;
    Fingerprint identity; /* Of the first edge. Any later one must have the same. */
    int64_t dialled_ms, trip_ms;
    bool connected;
    /* One that went silent. Closing it would log the player out, so that waits until the session is back. */
    PeerId former_peer;
    int redials;            /* In a row. */
    CarriedTraffic traffic; /* Over its present link, as of the latest carrier_send. */
} Carrier;

/* Creates the session, which is the caller's to destroy. It starts when it is handed TRANSPORT_CONNECTED. */
Carrier carrier_create(Transport *transport, const SessionConfig *config);
/* The same, and dials. It trusts whoever answers. */
Carrier carrier_dial(Transport *transport, Address server, const SessionConfig *config);

void carrier_handle(Carrier *carrier, const TransportEvent *event);
/* Handles all that has come, on a transport of its own. False if nothing had. */
bool carrier_receive(Carrier *carrier);

/* Hands the session's output to the transport, and hangs up once it has ended. False if there was none. */
bool carrier_send(Carrier *carrier);
/* NULL in memory, and between two connections. */
const Link *carrier_link(const Carrier *carrier);
