/* All of a server but its I/O: an edge, a world node, or both, and its part in the cluster, wired together.
 * The host drives it with real sockets and a real clock; the simulator drives it with neither. */
#pragma once

#include "server/cluster/cluster.h"
#include "server/core/liaison.h"
#include "server/edge/edge.h"
#include "server/node/node.h"
#include "server/subgame/games.h"
#include "server/wildlife/wildlife.h"

typedef struct {
    ClientPorts clients;
    void (*send_to_member)(void *context, Epoch to, Postage postage, Bytes packet);
    void (*submit)(void *context, StoreRequest *request); /* Takes it over, until core_complete. */
    void *context;
    Log log;
} CorePorts;

typedef struct {
    const char *name;
    MemberStatus status; /* Its roles and addresses. */
    bool alone;
    const Atlas *atlas; /* Borrowed. */
    Rules rules;
    Admission admission;
    CorePorts ports;
    int threads; /* The most that the wildlife may use. 0 is 1. */
} CoreConfig;

typedef struct Core Core;

/* It takes no part in the cluster until core_start. */
Core *core_create(const CoreConfig *config);
void core_destroy(Core *core);

void core_start(Core *core, Epoch epoch, int64_t now_ms);
/* For when its lease has ended: drops every master and link. Its clients stay, and wait. Store requests that
 * are under way must still be completed, before any core_start, and only the edge's are heeded. */
void core_stop(Core *core, int64_t now_ms);

void core_link_up(Core *core, Epoch member, int64_t now_ms);
void core_link_down(Core *core, Epoch member, int64_t now_ms);
void core_receive(Core *core, Epoch from, Bytes packet, int64_t now_ms);
void core_complete(Core *core, const StoreRequest *request, int64_t now_ms);
void core_tick(Core *core, int64_t now_ms);
/* Until its parts have nothing more to say to each other, and all else has gone to the ports. */
void core_flush(Core *core, int64_t now_ms);

/* A draining node is given no cells, and hands over those that it has, with their players. */
void core_set_draining(Core *core, bool draining, int64_t now_ms);
/* It has nothing left to hand over, or nobody to hand it to. */
bool core_is_drained(const Core *core);

/* NULL if it does not have that role; the last two also while it is stopped. */
Edge *core_edge(const Core *core);
Node *core_node(const Core *core);
Cluster *core_cluster(const Core *core);
Games *core_games(const Core *core);
Liaison *core_liaison(const Core *core);
/* NULL if the world has none. */
Wildlife *core_wildlife(const Core *core);
const Directory *core_directory(const Core *core);

/* How many of that type have come from other members. */
uint64_t core_mesh_messages(const Core *core, MessageType type);
