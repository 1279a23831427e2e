#include "common/transport/junction.h"

#include "common/base/array.h"

#include <assert.h>
#include <limits.h>

/* A peer's id is its part's index, above the id that the part gave it. */
enum { PART_SHIFT = 48 };

typedef struct {
    Transport transport;
    ARRAY(Transport *) parts;
} Junction;

static Transport *part_of(Transport *transport, PeerId peer) {
    const Junction *junction = (Junction *)transport;
    size_t index = peer >> PART_SHIFT;
    return index < junction->parts.count ? junction->parts.items[index] : NULL;
}

static PeerId id_within_part(PeerId peer) {
    return peer & (((PeerId)1 << PART_SHIFT) - 1);
}

static bool receive(Transport *transport, TransportEvent *event) {
    const Junction *junction = (Junction *)transport;
    for (size_t i = 0; i < junction->parts.count; i++) {
        Transport *part = junction->parts.items[i];
        if (!part->receive(part, event)) continue;
        event->peer |= (PeerId)i << PART_SHIFT;
        return true;
    }
    return false;
}

static bool send_packet(Transport *transport, PeerId peer, Postage postage, Bytes packet) {
    Transport *part = part_of(transport, peer);
    return part && part->send(part, id_within_part(peer), postage, packet);
}

static void close_peer(Transport *transport, PeerId peer) {
    Transport *part = part_of(transport, peer);
    if (part) part->close(part, id_within_part(peer));
}

static int flush(Transport *transport) {
    int wait_ms = INT_MAX;
    ARRAY_EACH (part, &((Junction *)transport)->parts) {
        int its_ms = (*part)->flush(*part);
        if (its_ms < wait_ms) wait_ms = its_ms;
    }
    return wait_ms;
}

static const Link *link_of(Transport *transport, PeerId peer) {
    Transport *part = part_of(transport, peer);
    return part ? part->link(part, id_within_part(peer)) : NULL;
}

static void expect(Transport *transport, PeerId peer) {
    Transport *part = part_of(transport, peer);
    if (part && part->expect) part->expect(part, id_within_part(peer));
}

static void destroy(Transport *transport) {
    Junction *junction = (Junction *)transport;
    ARRAY_EACH (part, &junction->parts) (*part)->destroy(*part);
    array_free(&junction->parts);
    free(junction);
}

Transport *transport_junction(void) {
    Junction *junction = memory_alloc(1, sizeof *junction);
    junction->transport = (Transport){receive, send_packet, close_peer, flush, destroy, link_of, expect, -1};
    return &junction->transport;
}

void transport_junction_add(Transport *junction, Transport *part) {
    assert(part->descriptor < 0 || junction->descriptor < 0);
    if (part->descriptor >= 0) junction->descriptor = part->descriptor;
    array_push(&((Junction *)junction)->parts, part);
}
