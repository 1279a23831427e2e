/* The swarm's sockets. A member is stepped only when it has heard something or its time has come. */
#include "client/bot/swarm_state.h"
#include "common/base/clock.h"

#include <unistd.h>

/* The time between passes. Waking for each datagram would cost the server as well as the swarm. */
enum { PASS_LEAST_US = 2000, PASS_MOST_US = 5000, PLAYERS_PER_PASS_US = 2 };

static bool open_socket(Swarm *swarm, Error *error) {
    Transport *transport = transport_for_dialling((size_t)PLAYERS_PER_SOCKET * PEERS_PER_CARRIER, error);
    if (!transport) return false;
    array_push(&swarm->sockets, (Socket){.transport = transport, .members = &swarm->members[swarm->dialled]});
    array_push(&swarm->watched, (struct pollfd){.fd = transport->descriptor, .events = POLLIN});
    return true;
}

bool sockets_dial_next(Swarm *swarm, Error *error) {
    if (swarm->dialled % PLAYERS_PER_SOCKET == 0 && !open_socket(swarm, error)) return false;
    Socket *socket = &swarm->sockets.items[swarm->sockets.count - 1];
    Member *member = &socket->members[socket->member_count++];
    member->number = ++swarm->dialled;
    visit_begin(swarm, socket, member);
    socket->due_ms = 0;
    return true;
}

/* False if there was nothing in it for the member's session. */
static bool hand_over(Swarm *swarm, Member *member, TransportEvent event) {
    if (member->carrier.peer != event.peer) return false;
    if (event.kind == TRANSPORT_PACKET && member->is_sieved) {
        sieve_strain(&member->sieve, event.packet, &swarm->strained);
        if (!swarm->strained.size) return false;
        event.packet = buffer_bytes(&swarm->strained);
    }
    carrier_handle(&member->carrier, &event);
    return true;
}

static void take_events(Swarm *swarm, Socket *socket) {
    for (TransportEvent event; socket->transport->receive(socket->transport, &event);) {
        Member *member = id_map_get(&socket->by_peer, event.peer);
        if (member && hand_over(swarm, member, event)) socket->steps_due_ms[member - socket->members] = 0;
        if (event.kind == TRANSPORT_CLOSED) id_map_remove(&socket->by_peer, event.peer);
        if (swarm->measuring) swarm->report->bytes_down += event.packet.size;
    }
}

static int64_t step(Swarm *swarm, Socket *socket, Member *member, int64_t now_ms) {
    if (member->stage == MEMBER_AWAY) visit_again_if_due(swarm, socket, member, now_ms);
    PeerId before = member->carrier.peer;
    int64_t due_ms = member_step(swarm, member, now_ms);
    if (member->carrier.peer == before) return due_ms; /* It changes when the session resumes. */
    id_map_remove(&socket->by_peer, before);
    if (member->carrier.peer) id_map_put(&socket->by_peer, member->carrier.peer, member);
    return due_ms;
}

static void serve(Swarm *swarm, Socket *socket) {
    take_events(swarm, socket);
    int64_t now_ms = clock_now_ms(), earliest_ms = INT64_MAX;
    for (size_t i = 0; i < socket->member_count; i++) {
        int64_t *due_ms = &socket->steps_due_ms[i];
        if (*due_ms <= now_ms) *due_ms = step(swarm, socket, &socket->members[i], now_ms);
        if (*due_ms < earliest_ms) earliest_ms = *due_ms;
    }
    socket->due_ms = now_ms + socket->transport->flush(socket->transport);
    if (earliest_ms < socket->due_ms) socket->due_ms = earliest_ms;
}

void sockets_serve(Swarm *swarm) {
    int32_t pass_us = clamp_i32(swarm->dialled / PLAYERS_PER_PASS_US, PASS_LEAST_US, PASS_MOST_US);
    int64_t early_us = swarm->passed_us + pass_us - clock_now_us();
    if (early_us > 0) usleep((useconds_t)early_us);
    swarm->passed_us = clock_now_us();
    /* Not epoll, which would be told of each datagram, at its sender's expense. */
    poll(swarm->watched.items, swarm->watched.count, 0);
    for (size_t i = 0; i < swarm->sockets.count; i++) {
        Socket *socket = &swarm->sockets.items[i];
        if (swarm->watched.items[i].revents || socket->due_ms <= swarm->passed_us / 1000)
            serve(swarm, socket);
    }
}

void sockets_close(Swarm *swarm) {
    ARRAY_EACH (socket, &swarm->sockets) socket->transport->flush(socket->transport);
    ARRAY_EACH (socket, &swarm->sockets) {
        socket->transport->destroy(socket->transport);
        id_map_free(&socket->by_peer);
    }
    array_free(&swarm->sockets);
    array_free(&swarm->watched);
    buffer_free(&swarm->strained);
}
