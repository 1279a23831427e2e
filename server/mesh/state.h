/* What the files of the mesh share. */
#pragma once

#include "common/base/array.h"
#include "server/mesh/complaints.h"
#include "server/mesh/mesh.h"

/* Room for every member to call at once, and for strangers besides. */
enum { CALLS_MAX = MESH_MEMBERS_MAX + 32 };

typedef struct {
    PeerId peer; /* 0 when there is none. */
    Address address;
    SecureChannel channel;
    int64_t began_ms;
} Connection;

/* A connection on which both ends have proved themselves. */
typedef struct {
    PeerId peer; /* 0 when there is none. */
    Link *link;
    bool announced; /* The caller has had MESH_UP. What it sent before was meant for an earlier link. */
} Tie;

typedef struct {
    Epoch epoch;
    Address address;
    Tie tie;
    Connection dial;
    int64_t next_dial_ms;
    int refusals, unanswered_dials; /* In a row. */
} Member;

typedef struct {
    MeshEvent event;
    Buffer packet;
} QueuedEvent;

struct Mesh {
    Endpoint *endpoint;
    MeshKey key;
    Epoch epoch;
    int64_t now_ms;
    ARRAY(Member) members;
    Connection calls[CALLS_MAX]; /* Incoming, and not yet proved. */
    ARRAY(QueuedEvent) events;   /* The socket is read only when these have all been handed out. */
    size_t events_handed_out;
    Buffer lent, scratch;
    Complaints complaints;
};

static inline Member *find_member(Mesh *mesh, Epoch epoch) {
    ARRAY_EACH (member, &mesh->members) {
        if (member->epoch == epoch) return member;
    }
    return NULL;
}

static inline void hang_up(Mesh *mesh, Connection *connection) {
    endpoint_abandon(mesh->endpoint, connection->peer);
    secure_wipe(&connection->channel);
    connection->peer = 0;
}

/* Sends `scratch` and empties it. */
static inline void send_scratch(Mesh *mesh, const Connection *connection) {
    if (mesh->scratch.size)
        endpoint_send_reliably(mesh->endpoint, connection->peer, buffer_bytes(&mesh->scratch));
    mesh->scratch.size = 0;
}
