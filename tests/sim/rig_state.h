/* What the files of the rig share. */
#pragma once

#include "server/db/db.h"
#include "tests/sim/rig.h"
#include "tests/support/test.h"

enum { RIG_SERVERS_MAX = 8 };

struct Player {
    Rig *rig;
    Server *edge;
    PeerId peer;
    Session *session;
    bool connected, lagging;
    LinkCondition link;
    size_t events, barriers;
    IdMap urgencies; /* By subject, plus one. */
    Buffer inbox, received, sent;
    void (*on_frame)(void *context, const Session *session);
    void *frame_context;
};

typedef struct {
    StoreRequest *request;
    bool carried_out;
} StoreJob;

/* On its way to a player, or else to one life of a server. */
typedef struct {
    Server *sender;
    Epoch from, to;
    Player *player;
    Buffer bytes;
} Parcel;

typedef ARRAY(Parcel) Parcels;

struct Server {
    Rig *rig;
    const char *name;
    Duties duties;
    Core *core;
    Lease lease;
    bool paused;
    Epoch linked[RIG_SERVERS_MAX]; /* The life of each other server that this one has been linked to. */
    Parcels inbox;
    ARRAY(PasswordJob) passwords;
    RigStore store_mode;
    ARRAY(StoreJob) store_jobs;
};

struct Rig {
    Ipv4 address;
    AdmissionPolicy admission;
    int64_t now_ms;
    Atlas *atlas;
    ARRAY(Server) servers; /* With room for all from the start, so that none moves. */
    ARRAY(Player *) players;
    PeerId last_peer;

    Db *db;
    Lease reader;
    StoreRequest *everything; /* NULL if out of date. */

    bool holding;
    Traffic held_traffic;
    Parcels held;
};

static inline bool server_is_running(const Server *server) {
    return server->core && !server->paused;
}

/* rig_servers.c */
void servers_step(Rig *rig);

/* rig_links.c. The context of a port is its Server. */
void links_send_to_member(void *context, Epoch to, Postage postage, Bytes packet);
bool links_send_to_client(void *context, PeerId peer, Postage postage, Bytes packet);
LinkCondition links_condition(void *context, PeerId peer);
/* False if some that are running cannot be linked yet. */
bool links_connect(Rig *rig);
/* False if nothing was waiting. */
bool links_deliver(Server *server);
void parcels_free(Parcels *parcels);

/* rig_store.c */
void store_open(Rig *rig, const char *map_path);
void store_close(Rig *rig);
void store_join(Server *server);
void store_submit(void *context, StoreRequest *request);
void store_step(Server *server);

/* rig_players.c */
/* NULL unless it is connected. */
Player *players_find(const Rig *rig, PeerId peer);
void players_send(Rig *rig);
void players_run_frames(Rig *rig);
void players_destroy(Rig *rig);
