#include "client/connection/carrier.h"

#include "common/base/clock.h"

#include <string.h>

enum { REDIAL_TIMEOUT_MS = 1000, REDIAL_ROUND_TRIPS = 10 };
/* The pause grows once each edge has had its try. */
enum { REDIAL_PAUSE_MS = 250, REDIALS_PER_PAUSE = 4, REDIAL_PAUSE_MAX_MS = 3000 };
enum { UDP_AND_IP_BYTES = 28 };

Carrier carrier_create(Transport *transport, const SessionConfig *config) {
    return (Carrier){.session = session_create(config), .transport = transport, .dialled_ms = clock_now_ms()};
}

Carrier carrier_dial(Transport *transport, Address server, const SessionConfig *config) {
    Carrier carrier = carrier_create(transport, config);
    carrier.server = server;
    carrier.peer = transport_dial(transport, server);
    return carrier;
}

static void lose(Carrier *carrier) {
    Error reason = {"The connection to the server was lost."};
    if (session_phase(carrier->session) == SESSION_CONNECTING) {
        error_format(&reason, "No answer from %s. Check the address, and that the server is running.",
                     address_text(carrier->server).text);
    }
    if (carrier->connected && !session_is_resuming(carrier->session)) {
        carrier->former_peer = carrier->peer;
    } else {
        carrier->transport->close(carrier->transport, carrier->peer);
    }
    carrier->peer = 0;
    carrier->connected = false;
    session_lose_connection(carrier->session, reason.text);
}

static void dial_another_edge(Carrier *carrier) {
    Error unreported;
    carrier->redials++;
    carrier->dialled_ms = clock_now_ms();
    if (address_resolve(session_next_address(carrier->session), &carrier->server, &unreported))
        carrier->peer = transport_dial(carrier->transport, carrier->server);
    if (!carrier->peer) lose(carrier);
}

static int64_t redial_pause_ms(const Carrier *carrier) {
    int64_t pause_ms = (int64_t)REDIAL_PAUSE_MS * (1 + carrier->redials / REDIALS_PER_PAUSE);
    return pause_ms < REDIAL_PAUSE_MAX_MS ? pause_ms : REDIAL_PAUSE_MAX_MS;
}

static void finish_redialling(Carrier *carrier) {
    if (carrier->former_peer) carrier->transport->close(carrier->transport, carrier->former_peer);
    carrier->former_peer = 0;
    carrier->redials = 0;
}

/* On a poor link, acknowledgements may be all that arrives for a while. */
static void listen_for_life(Carrier *carrier) {
    const Link *link = carrier_link(carrier);
    LinkStatus status = link ? link_status(link) : (LinkStatus){0};
    if (status.datagrams_received > carrier->traffic.datagrams_down)
        session_note_sign_of_life(carrier->session);
    if (link) carrier->trip_ms = status.least_trip_us / 1000;
    carrier->traffic = (CarriedTraffic){status.bytes_received - UDP_AND_IP_BYTES * status.datagrams_received,
                                        status.datagrams_received, status.datagrams_sent};
}

static void mind_the_connection(Carrier *carrier) {
    Session *session = carrier->session;
    bool resuming = session_is_resuming(session);
    int64_t waited_ms = clock_now_ms() - carrier->dialled_ms;
    int64_t patience_ms =
        resuming ? REDIAL_TIMEOUT_MS + REDIAL_ROUND_TRIPS * carrier->trip_ms : CONNECT_TIMEOUT_MS;
    if (resuming && !carrier->peer) {
        if (waited_ms >= redial_pause_ms(carrier)) dial_another_edge(carrier);
    } else if (carrier->connected ? session_wants_another_edge(session) : waited_ms > patience_ms) {
        lose(carrier);
    }
}

static void begin(Carrier *carrier, const TransportEvent *event) {
    carrier->peer = event->peer;
    if (carrier->identity.text[0] && strcmp(carrier->identity.text, event->fingerprint.text) != 0) {
        session_end(carrier->session,
                    "Another world has taken the place of the one that you were in. Connect again to "
                    "play in that.");
        return;
    }
    carrier->identity = event->fingerprint;
    carrier->connected = true;
    if (carrier->server.port) session_set_home(carrier->session, address_text(carrier->server).text);
    session_connected(carrier->session);
}

void carrier_handle(Carrier *carrier, const TransportEvent *event) {
    if (carrier->former_peer && event->peer == carrier->former_peer) return;
    switch (event->kind) {
    case TRANSPORT_CONNECTED: begin(carrier, event); break;
    case TRANSPORT_PACKET: session_receive(carrier->session, event->packet, clock_now_ms()); break;
    case TRANSPORT_CLOSED:
        if (event->reason) session_end(carrier->session, event->reason);
        lose(carrier);
        break;
    }
}

bool carrier_receive(Carrier *carrier) {
    bool any = false;
    for (TransportEvent event; carrier->transport->receive(carrier->transport, &event); any = true)
        carrier_handle(carrier, &event);
    return any;
}

const Link *carrier_link(const Carrier *carrier) {
    return carrier->transport->link(carrier->transport, carrier->peer);
}

/* A send fails only as the peer goes, and the last packets that it sent may still explain why. */
static void send_each_message(Carrier *carrier, Bytes messages) {
    Postage postage;
    for (Bytes message; postage_take_next(&messages, HOP_CLIENT_EDGE, &message, &postage);)
        carrier->transport->send(carrier->transport, carrier->peer, postage, message);
}

bool carrier_send(Carrier *carrier) {
    Session *session = carrier->session;
    Buffer *output = session_output(session);
    bool has_output = output->size != 0;
    if (has_output) send_each_message(carrier, buffer_bytes(output));
    output->size = 0;
    listen_for_life(carrier);
    mind_the_connection(carrier);
    if (!session_is_resuming(session)) finish_redialling(carrier);
    if (session_phase(session) == SESSION_ENDED) carrier->transport->close(carrier->transport, carrier->peer);
    return has_output;
}
