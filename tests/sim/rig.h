/* The real servers, store and client sessions in one thread, on virtual time. Only the rig's own files
 * know how the servers are wired. Nothing happens between calls to rig_advance. */
#pragma once

#include "client/session/session.h"
#include "server/core/core.h"

enum { RIG_FRAME_MS = 10, RIG_PATIENCE_MS = 60 * 1000 };

typedef struct Rig Rig;
/* Each stays readable after it has ended, until the rig is destroyed. */
typedef struct Player Player;
typedef struct Server Server;

/* With a stored world, and no servers yet. */
Rig *rig_create(const char *map_path);
void rig_destroy(Rig *rig);
/* Kills the servers without warning, and starts new ones on the same store. Every connection ends. */
void rig_restart(Rig *rig);
/* For a rig without players or running servers. The stored objects stay as they are. */
void rig_replace_map(Rig *rig, const char *map_path);
void rig_advance(Rig *rig, int64_t duration_ms);
/* The servers' clock. */
int64_t rig_now_ms(const Rig *rig);

/* Players. */

/* Returns once it is playing. If it loses its edge, it resumes at another as a real client would. */
Player *rig_join_at(Server *edge, SessionConfig config);
/* At the first edge that is running, like rig_connect. */
Player *rig_join(Rig *rig, SessionConfig config);
/* Returns at once, so it may yet be refused. */
Player *rig_log_in_at(Server *edge, SessionConfig config);
/* Where connections come from, from now on. At first it is loopback. */
void rig_set_address(Rig *rig, Ipv4 address);
/* A connection without a session: it says only what the test sends. */
Player *rig_connect(Rig *rig);
void rig_leave(Player *player);
/* Breaks its connection, and leaves the session to do what it can. */
void rig_cut_off(Player *player);
/* The same, but its edge is not told. */
void rig_go_silent(Player *player);
bool rig_is_connected(const Player *player);
Server *rig_edge_of(const Player *player);
Rig *rig_of(const Player *player);
Session *rig_session(const Player *player);
/* Called after each frame of its session. */
void rig_on_frame(Player *player, void (*callback)(void *context, const Session *session), void *context);

/* Links. */

/* As one packet, behind the session's back. */
void rig_send(Player *player, const Message *message);
void rig_send_bytes(Player *player, Bytes packet);
/* All that has crossed its link each way, since it connected or since rig_forget_traffic. */
Bytes rig_received(const Player *player);
Bytes rig_sent(const Player *player);
void rig_forget_traffic(Player *player);
/* While it lags, all that it is sent waits. */
void rig_set_lagging(Player *player, bool lagging);
/* Its edge is told so, though nothing is really held up. */
void rig_set_link(Player *player, LinkCondition condition);
/* How many events it has been sent since the same moment, and how many of those nothing may overtake. */
size_t rig_events_received(const Player *player);
size_t rig_barriers_received(const Player *player);
/* Of the latest event about that object. */
Urgency rig_urgency_about(const Player *player, ObjectId id);

/* Which messages on a hop: any other field that is left out matches all. */
typedef struct {
    Hop hop;
    MessageType type; /* A Hello cannot be singled out. */
    ObjectId about;
    const Server *from;
} Traffic;

/* Those messages wait, and the rest overtake them. One choice at a time. */
void rig_hold_back(Rig *rig, Traffic traffic);
size_t rig_held_count(const Rig *rig);
/* Lets later messages pass, while those that are held wait on. So do the next two. */
void rig_stop_holding(Rig *rig);
void rig_deliver_held(Rig *rig);
void rig_lose_held(Rig *rig);
/* Delivers a copy of each that is held. */
void rig_duplicate_held(Rig *rig);

/* The store. */

typedef enum {
    RIG_STORE_WORKING,
    RIG_STORE_HELD,    /* Requests wait. */
    RIG_STORE_UNHEARD, /* Requests are carried out, and their answers wait. */
    RIG_STORE_FAILING, /* Writes fail. */
    RIG_STORE_STALLED, /* Requests wait, and the servers know it. */
} RigStore;

void rig_set_store(Rig *rig, RigStore mode);
void server_set_store(Server *server, RigStore mode);
/* Takes the request over, and advances until it has been carried out. */
void server_ask_store(Server *server, StoreRequest *request);
/* Borrowed until the rig advances. */
const Rows *rig_rows(Rig *rig);
/* Fails the test unless the stored world passes its audit. Returns the number of items. */
size_t rig_audit(Rig *rig);

/* Puts the folder into the store's library through a server that is running, and waits for all to have it. */
void rig_put_subgame(Rig *rig, const char *folder);
void rig_remove_subgame(Rig *rig, const char *name);

/* The servers. */

typedef enum { AS_NODE = 1, AS_EDGE = 2, AS_BOTH = AS_NODE | AS_EDGE, AS_ONLY_SERVER = AS_BOTH | 4 } Duties;

/* For those that start from now on. */
void rig_set_admission(Rig *rig, AdmissionPolicy policy);
/* The name is borrowed. */
Server *rig_start(Rig *rig, const char *name, Duties duties);
/* Advances until those that are running are all linked, and have the cells that the plan gives them. */
void rig_await_order(Rig *rig);
/* Without warning. Its clients notice at once; other servers only when its lease ends. */
void server_kill(Server *server);
/* Starts one that was killed, under the same name. */
void server_revive(Server *server);
/* It does nothing until it is woken, and what is sent to it waits. */
void server_pause(Server *server);
void server_wake(Server *server);
void server_drain(Server *server);
Rig *server_rig(const Server *server);
/* NULL while it is dead. */
Core *server_core(const Server *server);
Epoch server_epoch(const Server *server);
const NodeCounts *server_counts(const Server *server);

const Atlas *rig_atlas(const Rig *rig);
/* Of the nodes that are running. NULL if none has it; fails the test if two do. */
Server *rig_node_of(const Rig *rig, ObjectId id);
/* Borrowed until the rig advances. NULL if no node has it. */
const ObjectState *rig_master(const Rig *rig, ObjectId id);
/* Until the next restart. Clients keep the default behaviours. */
void rig_add_behaviour(Rig *rig, Behaviour behaviour);
void rig_add_action_type(Rig *rig, const ActionType *type);
