/* Links between the members of a cluster: ENet, authenticated and encrypted with the shared secret. While
 * a link is up, each packet travels as its postage says. One thread uses it. */
#pragma once

#include "common/base/log.h"
#include "common/net/secure.h"
#include "common/transport/endpoint.h"
#include "server/store/request.h"

enum {
    MESH_SECRET_MIN_BYTES = 32,
    MESH_MEMBERS_MAX = 64,
};

typedef SecureKey MeshKey;

/* From all of a file of MESH_SECRET_MIN_BYTES or more. */
bool mesh_key_from_file(const char *path, MeshKey *key, Error *error);

/* For comparing keys without showing them. */
uint64_t mesh_key_mark(const MeshKey *key);

typedef struct Mesh Mesh;

/* Port 0 picks one, and is replaced by it. NULL on failure. */
Mesh *mesh_open(Address *address, const MeshKey *key, Log log, Error *error);
/* Gives last packets a moment to arrive. */
void mesh_close(Mesh *mesh);

/* Who this end is. A change drops every link and forgets the members, without events. */
void mesh_set_epoch(Mesh *mesh, Epoch epoch);

typedef struct {
    Epoch epoch;
    Address address;
} MeshMember;

/* The others that are alive. It keeps trying to have one link to each, and has none to anyone else. Of two
 * members the one with the higher epoch dials. Any beyond MESH_MEMBERS_MAX are left out. */
void mesh_set_members(Mesh *mesh, const MeshMember *members, size_t count);

/* For each epoch: up, any packets, down, and perhaps all that again. A link is down once it has been silent
 * for MESH_SILENCE_MS, is closed by the other end, or its member is no longer listed. */
typedef struct {
    enum { MESH_UP, MESH_PACKET, MESH_DOWN } kind;
    Epoch epoch;
    Bytes packet; /* Borrowed until the next receive. */
} MeshEvent;

/* Never waits. Also dials, so call it and mesh_flush at least every tick. */
bool mesh_receive(Mesh *mesh, MeshEvent *event);

/* A packet of any size up to 16 MiB arrives whole. Ignored if the link is not up; a link with more than
 * MESH_BACKLOG_MAX_BYTES waiting goes down. It is safe to call while a received packet is borrowed. */
void mesh_send(Mesh *mesh, Epoch to, Postage postage, Bytes packet);
/* Sends what is due. It returns the ms until more will be, which may be INT_MAX. */
int mesh_flush(Mesh *mesh);

int mesh_descriptor(const Mesh *mesh);
