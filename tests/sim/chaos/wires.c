/* Between clients and edges lie real links, over paths that lose, repeat and reorder datagrams. */
#include "tests/sim/chaos/state.h"

static int64_t now_us(const Sim *sim) {
    return sim->now_ms * 1000;
}

Wire *wire_create(Sim *sim, Server *server) {
    Wire *wire = memory_alloc(1, sizeof *wire);
    *wire = (Wire){.peer = sim->wires.count + 1, .server = server->core ? server : NULL};
    wire->edge.link = link_create(&link_from_edge, NULL, now_us(sim));
    wire->client.link = link_create(&link_from_client, NULL, now_us(sim));
    array_push(&sim->wires, wire);
    return wire;
}

void wire_destroy(Wire *wire) {
    WireEnd *ends[] = {&wire->edge, &wire->client};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        link_destroy(ends[i]->link);
        pipe_free(&ends[i]->incoming);
    }
    free(wire);
}

static bool loses(Sim *sim) {
    return !sim->is_calm && roll(sim, 100) < sim->loss_percent;
}

void wire_transmit(Sim *sim, WireEnd *from, WireEnd *to) {
    Buffer datagram = {0};
    while (link_next_datagram(from->link, now_us(sim), &datagram)) {
        for (int copies = !loses(sim) + hiccup(sim); copies > 0 && !to->has_left; copies--)
            pipe_put_loosely(sim, &to->incoming, buffer_bytes(&datagram));
    }
    buffer_free(&datagram);
}

void wire_hang_up(Sim *sim, WireEnd *from, WireEnd *to) {
    if (!from->has_left) pipe_put(sim, &to->incoming, (Bytes){0});
    from->has_left = true;
}

WireNews wire_receive(Sim *sim, WireEnd *end, Bytes *event) {
    for (Buffer datagram; !link_next_event(end->link, event); buffer_free(&datagram)) {
        if (!pipe_take(sim, &end->incoming, &datagram)) return WIRE_QUIET;
        if (!datagram.size) return WIRE_HUNG_UP;
        if (link_receive(end->link, buffer_bytes(&datagram), now_us(sim)) == LINK_BROKEN)
            violate(sim, "a link broke");
    }
    return WIRE_EVENT;
}

bool wire_send(void *server, PeerId peer, Postage postage, Bytes event) {
    Sim *sim = ((Server *)server)->sim;
    Wire *wire = sim->wires.items[peer - 1];
    return wire->client.has_left || link_send(wire->edge.link, postage, event, now_us(sim));
}

/* Now and then it is wrong, and every second wire never owns up, so that news goes both ways on bad links. */
LinkCondition wire_condition(void *server, PeerId peer) {
    Sim *sim = ((Server *)server)->sim;
    if (hiccup(sim)) return (LinkCondition)roll(sim, LINK_CONGESTED + 1);
    return peer % 2 ? link_condition(sim->wires.items[peer - 1]->edge.link) : LINK_CLEAR;
}

void wire_close(void *server, PeerId peer) {
    Wire *wire = ((Server *)server)->sim->wires.items[peer - 1];
    wire->is_closed = true;
    link_hurry(wire->edge.link);
}

static void hear_client(Server *server, Wire *wire) {
    Edge *edge = core_edge(server->core);
    if (!wire->accepted) edge_connected(edge, wire->peer, IPV4_LOOPBACK, server_now_ms(server));
    wire->accepted = true;
    Bytes event;
    for (WireNews news; (news = wire_receive(server->sim, &wire->edge, &event)) != WIRE_QUIET;) {
        if (news == WIRE_EVENT) edge_receive(edge, wire->peer, event, server_now_ms(server));
        if (news == WIRE_HUNG_UP) edge_disconnected(edge, wire->peer);
    }
}

void wires_serve(Server *server) {
    ARRAY_EACH (each, &server->sim->wires) {
        Wire *wire = *each;
        if (wire->server != server) continue;
        hear_client(server, wire);
        wire_transmit(server->sim, &wire->edge, &wire->client);
        if (!wire->is_closed || !(wire->client.has_left || link_is_flushed(wire->edge.link))) continue;
        wire_hang_up(server->sim, &wire->edge, &wire->client);
        wire->server = NULL;
    }
}
