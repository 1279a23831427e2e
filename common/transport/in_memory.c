#include "common/base/ring.h"
#include "common/transport/transport.h"

#include <limits.h>

enum { THE_PEER = 1 };

typedef struct MemoryEnd {
    Transport transport;
    struct MemoryEnd *other; /* NULL once either end has closed. */
    RING(Buffer) inbox;
    Buffer lent;
    bool told_connected, told_closed;
} MemoryEnd;

static bool receive(Transport *transport, TransportEvent *event) {
    MemoryEnd *end = (MemoryEnd *)transport;
    buffer_free(&end->lent);
    *event = (TransportEvent){.peer = THE_PEER};
    if (end->told_closed) return false;
    if (!end->told_connected) {
        event->kind = TRANSPORT_CONNECTED;
        end->told_connected = true;
    } else if (ring_count(&end->inbox)) {
        end->lent = *ring_front(&end->inbox);
        ring_pop(&end->inbox);
        event->kind = TRANSPORT_PACKET;
        event->packet = buffer_bytes(&end->lent);
    } else if (!end->other) {
        event->kind = TRANSPORT_CLOSED;
        end->told_closed = true;
    } else {
        return false;
    }
    return true;
}

static bool send_packet(Transport *transport, PeerId peer, Postage postage, Bytes packet) {
    (void)postage;
    MemoryEnd *end = (MemoryEnd *)transport;
    if (peer != THE_PEER || !end->other) return false;
    Buffer copy = {0};
    buffer_append(&copy, packet.data, packet.size);
    ring_push(&end->other->inbox, copy);
    return true;
}

static void close_peer(Transport *transport, PeerId peer) {
    MemoryEnd *end = (MemoryEnd *)transport;
    if (peer != THE_PEER) return;
    if (end->other) end->other->other = NULL;
    end->other = NULL;
    end->told_closed = true;
}

static int flush(Transport *transport) {
    (void)transport;
    return INT_MAX;
}

static const Link *link_of(Transport *transport, PeerId peer) {
    (void)transport, (void)peer;
    return NULL;
}

static void destroy(Transport *transport) {
    MemoryEnd *end = (MemoryEnd *)transport;
    close_peer(transport, THE_PEER);
    for (; ring_count(&end->inbox); ring_pop(&end->inbox)) buffer_free(ring_front(&end->inbox));
    ring_free(&end->inbox);
    buffer_free(&end->lent);
    free(end);
}

void transport_in_memory(Transport **one, Transport **other) {
    MemoryEnd *first = memory_alloc(1, sizeof *first), *second = memory_alloc(1, sizeof *second);
    first->transport = second->transport =
        (Transport){receive, send_packet, close_peer, flush, destroy, link_of, NULL, -1};
    first->other = second;
    second->other = first;
    *one = &first->transport;
    *other = &second->transport;
}
