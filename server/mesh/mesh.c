#include "common/base/clock.h"
#include "server/mesh/calls.h"
#include "server/mesh/dials.h"
#include "server/mesh/ties.h"

#include <poll.h>

enum {
    UNPROVEN_MAX = 32, /* Besides one for each member's address. */
    /* Links or dials, calls, and what is not yet reported, twice over to spare. */
    PEER_COUNT = MESH_MEMBERS_MAX + CALLS_MAX + 2 * (MESH_MEMBERS_MAX + UNPROVEN_MAX),
    LINGER_MS = 300,
};

Mesh *mesh_open(Address *address, const MeshKey *key, Log log, Error *error) {
    DoorRules rules = {UNPROVEN_MAX, .one_request_per_port = true};
    Endpoint *endpoint = endpoint_open(address, PEER_COUNT, rules, error);
    if (!endpoint) return NULL;
    Mesh *mesh = memory_alloc(1, sizeof *mesh);
    mesh->endpoint = endpoint;
    mesh->key = *key;
    mesh->complaints.log = log;
    return mesh;
}

static void forget_everyone(Mesh *mesh) {
    mesh_set_members(mesh, NULL, 0);
    for (size_t i = 0; i < CALLS_MAX; i++) hang_up(mesh, &mesh->calls[i]);
    ARRAY_EACH (queued, &mesh->events) buffer_free(&queued->packet);
    mesh->events.count = mesh->events_handed_out = 0;
}

static bool has_unsent_bytes(const Mesh *mesh) {
    ARRAY_EACH (member, &mesh->members) {
        if (member->tie.link && !link_is_flushed(member->tie.link)) return true;
    }
    return false;
}

static void hand_over_last_packets(Mesh *mesh) {
    int64_t deadline_ms = clock_now_ms() + LINGER_MS;
    ARRAY_EACH (member, &mesh->members) {
        if (member->tie.link) link_hurry(member->tie.link);
    }
    mesh_flush(mesh);
    for (MeshEvent ignored; has_unsent_bytes(mesh) && clock_now_ms() < deadline_ms;) {
        if (mesh_receive(mesh, &ignored)) continue;
        mesh_flush(mesh);
        poll(&(struct pollfd){.fd = mesh_descriptor(mesh), .events = POLLIN}, 1, 1);
    }
}

void mesh_close(Mesh *mesh) {
    if (!mesh) return;
    hand_over_last_packets(mesh);
    ARRAY_EACH (member, &mesh->members) endpoint_close(mesh->endpoint, member->tie.peer);
    forget_everyone(mesh);
    endpoint_destroy(mesh->endpoint);
    array_free(&mesh->members);
    array_free(&mesh->events);
    buffer_free(&mesh->lent);
    buffer_free(&mesh->scratch);
    explicit_bzero(&mesh->key, sizeof mesh->key);
    free(mesh);
}

void mesh_set_epoch(Mesh *mesh, Epoch epoch) {
    if (epoch == mesh->epoch) return;
    forget_everyone(mesh);
    mesh->epoch = epoch;
}

static bool is_listed(Epoch epoch, const MeshMember *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (members[i].epoch == epoch) return true;
    }
    return false;
}

static void remove_member(Mesh *mesh, size_t index) {
    Member *member = &mesh->members.items[index];
    tie_drop(mesh, member);
    hang_up(mesh, &member->dial);
    array_remove_unordered(&mesh->members, index);
}

static void note_member(Mesh *mesh, MeshMember listed) {
    if (!mesh->epoch || !listed.epoch || listed.epoch == mesh->epoch) return;
    Member *known = find_member(mesh, listed.epoch);
    if (known) {
        known->address = listed.address;
    } else if (mesh->members.count < MESH_MEMBERS_MAX) {
        array_push(&mesh->members, (Member){listed.epoch, .address = listed.address});
    } else {
        complain(&mesh->complaints, COMPLAINT_TOO_MANY, listed.address, clock_now_ms());
    }
}

void mesh_set_members(Mesh *mesh, const MeshMember *members, size_t count) {
    for (size_t i = mesh->members.count; i-- > 0;) {
        if (!is_listed(mesh->members.items[i].epoch, members, count)) remove_member(mesh, i);
    }
    for (size_t i = 0; i < count; i++) note_member(mesh, members[i]);
    Address addresses[MESH_MEMBERS_MAX];
    for (size_t i = 0; i < mesh->members.count; i++) addresses[i] = mesh->members.items[i].address;
    doorkeeper_expect(endpoint_doorkeeper(mesh->endpoint), addresses, mesh->members.count);
}

static void route(Mesh *mesh, const EndpointEvent *event) {
    ARRAY_EACH (member, &mesh->members) {
        if (event->peer == member->tie.peer) {
            tie_on_event(mesh, member, event);
            return;
        }
        if (event->peer == member->dial.peer) {
            dial_on_event(mesh, member, event);
            return;
        }
    }
    call_on_event(mesh, event);
}

/* False once the socket is drained. */
static bool read_one(Mesh *mesh) {
    mesh->now_ms = clock_now_ms();
    ties_drop_silent(mesh); /* Before reading: after a pause, what waits in the socket is stale. */
    EndpointEvent event;
    if (endpoint_receive(mesh->endpoint, &event)) {
        route(mesh, &event);
        return true;
    }
    dials_tend(mesh);
    calls_tend(mesh);
    endpoint_flush(mesh->endpoint);
    return false;
}

static bool hand_out(Mesh *mesh, MeshEvent *event) {
    while (mesh->events_handed_out < mesh->events.count) {
        QueuedEvent *queued = &mesh->events.items[mesh->events_handed_out++];
        buffer_free(&mesh->lent);
        mesh->lent = queued->packet;
        queued->packet = (Buffer){0};
        *event = (MeshEvent){queued->event.kind, queued->event.epoch, buffer_bytes(&mesh->lent)};
        Member *member = find_member(mesh, event->epoch);
        if (member && event->kind == MESH_UP) member->tie.announced = member->tie.peer != 0;
        if (member || event->kind != MESH_PACKET) return true;
    }
    mesh->events.count = mesh->events_handed_out = 0;
    return false;
}

bool mesh_receive(Mesh *mesh, MeshEvent *event) {
    buffer_free(&mesh->lent);
    for (bool more = true; !hand_out(mesh, event); more = read_one(mesh)) {
        if (!more) return false;
    }
    return true;
}

void mesh_send(Mesh *mesh, Epoch to, Postage postage, Bytes packet) {
    Member *member = find_member(mesh, to);
    if (member && member->tie.announced) tie_send(mesh, member, postage, packet);
}

int mesh_flush(Mesh *mesh) {
    mesh->now_ms = clock_now_ms();
    int wait_ms = ties_flush(mesh);
    endpoint_flush(mesh->endpoint);
    return wait_ms;
}

int mesh_descriptor(const Mesh *mesh) {
    return endpoint_descriptor(mesh->endpoint);
}
