#include "client/connection/carrier.h"

#include "common/base/clock.h"

enum { REDIAL_TIMEOUT_MS = 1000, REDIAL_PAUSE_MS = 250 };

Carrier carrier_dial(Transport *transport, Address server, const SessionConfig *config) {
    return (Carrier){session_create(config), transport, transport_dial(transport, server), server,
                     clock_now_ms(),         false};
}

Carrier carrier_in_memory(Transport *transport, const SessionConfig *config) {
    return (Carrier){.session = session_create(config), .transport = transport, .dialled_ms = clock_now_ms()};
}

static void lose(Carrier *carrier) {
    Error reason = {"The connection to the server was lost."};
    if (session_phase(carrier->session) == SESSION_CONNECTING) {
        error_format(&reason, "No answer from %s. Check the address, and that the server is running.",
                     address_text(carrier->server).text);
    }
    carrier->transport->close(carrier->transport, carrier->peer);
    carrier->peer = 0;
    carrier->connected = false;
    session_lose_connection(carrier->session, reason.text);
}

static void dial_another_edge(Carrier *carrier) {
    Error unreported;
    carrier->dialled_ms = clock_now_ms();
    if (address_resolve(session_next_address(carrier->session), &carrier->server, &unreported))
        carrier->peer = transport_dial(carrier->transport, carrier->server);
    if (!carrier->peer) lose(carrier);
}

static void mind_the_connection(Carrier *carrier) {
    Session *session = carrier->session;
    bool resuming = session_is_resuming(session);
    int64_t waited_ms = clock_now_ms() - carrier->dialled_ms;
    if (resuming && !carrier->peer) {
        if (waited_ms >= REDIAL_PAUSE_MS) dial_another_edge(carrier);
    } else if (carrier->connected ? session_wants_another_edge(session)
                                  : waited_ms > (resuming ? REDIAL_TIMEOUT_MS : CONNECT_TIMEOUT_MS)) {
        lose(carrier);
    }
}

void carrier_handle(Carrier *carrier, const TransportEvent *event) {
    switch (event->kind) {
    case TRANSPORT_CONNECTED:
        carrier->peer = event->peer;
        carrier->connected = true;
        session_connected(carrier->session);
        break;
    case TRANSPORT_PACKET: session_receive(carrier->session, event->packet, clock_now_ms()); break;
    case TRANSPORT_CLOSED: lose(carrier); break;
    }
}

bool carrier_receive(Carrier *carrier) {
    bool any = false;
    for (TransportEvent event; carrier->transport->receive(carrier->transport, &event); any = true)
        carrier_handle(carrier, &event);
    return any;
}

bool carrier_send(Carrier *carrier) {
    Transport *transport = carrier->transport;
    Session *session = carrier->session;
    Buffer *output = session_output(session);
    bool has_output = output->size != 0;
    /* A send fails only as the peer goes, and the last packets that it sent may still explain why. */
    if (has_output) transport->send(transport, carrier->peer, buffer_bytes(output));
    output->size = 0;
    mind_the_connection(carrier);
    if (session_phase(session) == SESSION_ENDED) transport->close(transport, carrier->peer);
    return has_output;
}
