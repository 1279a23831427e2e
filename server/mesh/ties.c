#include "server/mesh/ties.h"

#include "common/base/clock.h"

#include <limits.h>

static void drop_for(Mesh *mesh, Member *member, Complaint complaint) {
    complain(&mesh->complaints, complaint, member->address, mesh->now_ms);
    tie_drop(mesh, member);
}

void tie_raise(Mesh *mesh, Member *member, Connection *connection) {
    tie_drop(mesh, member);
    member->tie = (Tie){connection->peer,
                        link_create(&link_between_servers, &connection->channel.keys, clock_now_us()), false};
    member->refusals = 0;
    secure_wipe(&connection->channel);
    connection->peer = 0;
    array_push(&mesh->events, (QueuedEvent){.event = {MESH_UP, .epoch = member->epoch}});
}

void tie_drop(Mesh *mesh, Member *member) {
    if (!member->tie.peer) return;
    endpoint_abandon(mesh->endpoint, member->tie.peer);
    link_destroy(member->tie.link);
    member->tie = (Tie){0};
    array_push(&mesh->events, (QueuedEvent){.event = {MESH_DOWN, .epoch = member->epoch}});
}

void tie_on_event(Mesh *mesh, Member *member, const EndpointEvent *event) {
    if (event->kind == ENDPOINT_CLOSED) {
        tie_drop(mesh, member);
    } else if (link_receive(member->tie.link, event->packet, event->arrived_us) == LINK_BROKEN) {
        drop_for(mesh, member, COMPLAINT_DAMAGED);
    }
    for (Bytes packet; member->tie.link && link_next_event(member->tie.link, &packet);) {
        QueuedEvent queued = {.event = {MESH_PACKET, .epoch = member->epoch}};
        buffer_append(&queued.packet, packet.data, packet.size);
        array_push(&mesh->events, queued);
    }
}

void tie_send(Mesh *mesh, Member *member, Postage postage, Bytes packet) {
    if (!link_send(member->tie.link, postage, packet, clock_now_us()))
        drop_for(mesh, member,
                 packet.size > MESH_PACKET_MAX_BYTES ? COMPLAINT_TOO_LARGE : COMPLAINT_TOO_SLOW);
}

void ties_drop_silent(Mesh *mesh) {
    ARRAY_EACH (member, &mesh->members) {
        if (member->tie.link && link_is_silent(member->tie.link, mesh->now_ms * 1000)) tie_drop(mesh, member);
    }
}

int ties_flush(Mesh *mesh) {
    int64_t now_us = clock_now_us(), wait_ms = INT_MAX;
    ARRAY_EACH (member, &mesh->members) {
        if (!member->tie.link) continue;
        endpoint_send_from(mesh->endpoint, member->tie.peer, member->tie.link, now_us);
        int64_t its_ms = (link_due_us(member->tie.link) - now_us + 999) / 1000;
        if (its_ms < wait_ms) wait_ms = its_ms > 0 ? its_ms : 0;
    }
    return (int)wait_ms;
}
