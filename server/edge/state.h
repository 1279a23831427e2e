/* What the files of the edge share. */
#pragma once

#include "common/world/cell.h"
#include "common/world/gate.h"
#include "server/edge/allowance.h"
#include "server/edge/doorman.h"
#include "server/edge/edge.h"
#include "server/edge/mailing.h"

typedef struct Client Client;
typedef struct Credentials Credentials;
typedef struct Shelf Shelf;

typedef struct {
    Object object;
    ARRAY(Client *) watchers; /* The clients that know it. */
    Buffer snapshot;          /* Its untagged Update, encoded once; empty if out of date. */
    Point position;           /* If it has no holder: as of the latest tick or change. */
    CellKey cell;
    SlotSet vouchers; /* The nodes that have sent this version and not taken it back. With none, it is an
                         orphan. */
    int64_t orphaned_ms, in_transit_until_ms;
    ObjectId masters_hand; /* state.hand is this only once the item's own replica agrees. */
    bool gone;             /* While its watchers are being told. */
    bool version_rose;     /* Likewise. */
    uint64_t mark;         /* Equal to Edge.mark while it is in the set being worked on. */
    size_t stroll;         /* Of a figure that is walking: its place in Edge.strolls, from 1. */
} Replica;

typedef enum {
    STAGE_GREETING = 1,
    STAGE_NAMELESS = 2,
    STAGE_CHECKING = 4, /* Waiting for the store or the password's hash. */
    STAGE_LOADING = 8,
    STAGE_JOINING = 16,
    STAGE_PLAYING = 32,
    STAGE_DROPPED = 64, /* To be freed by the next flush. */
} Stage;

enum { WALKS_KEPT = 8 };

/* The way from a client to its avatar's master, and what to say again when that changes. */
typedef struct {
    Slot node;
    bool attached; /* That node has said that the avatar is there. */
    int64_t attached_ms, ask_again_ms;
    JoinedMessage joined;
    Act act; /* Its request is 0 once it has been answered. */
    WalkMessage walks[WALKS_KEPT];
    uint32_t walk_count, acted_after_walk;
    struct {
        bool pending;
        uint64_t number;
        SlotSet unanswered;
        int64_t since_ms;
    } sync;
} Route;

typedef struct {
    int64_t muted_until_ms;
    ARRAY(ObjectId) ignored;
    char *last_whisperer; /* NULL if there has been none. */
} Voice;

struct Client {
    PeerId peer;
    Ipv4 address;
    Stage stage;
    int64_t waiting_since_ms; /* For its login, or for its next word while it loads. */
    Account account;
    Credentials *credentials; /* While it logs in, or changes its password. */
    uint8_t token[TOKEN_BYTES];
    bool is_congested; /* As of the latest tick. */
    unsigned messages_this_tick;
    Allowance walks, chat, offers, game_calls, examinations, charts, inspections;
    Allowance shouts, password_changes, resends, trifles, excess;
    Voice voice;
    bool in_first_person;
    Route route;
    bool watches_owners, is_owed_owners;
    uint64_t may_fetch; /* In bytes. */

    Replica *self; /* While playing. */
    IdMap known;   /* Of Replica. */
    CellRange subscribed;
    ARRAY(ObjectId) opened; /* Oldest first. */
    uint64_t mark;
};

typedef struct {
    Replica *replica;
    int64_t distance_squared;
} Candidate;

typedef struct {
    Replica *figure;
    int64_t due_ms; /* To be located again. */
} Stroll;

typedef ARRAY(Replica *) Replicas;
typedef ARRAY(Client *) Clients;

struct Edge {
    EdgeConfig config;
    EdgeHooks hooks;
    EdgeNature nature;
    int64_t now_ms, clock_due_ms;
    Random random;
    Shelf *shelf;
    IdMap clients;   /* By peer. */
    IdMap by_avatar; /* Those that have logged in. */
    Clients dropped;
    bool has_dropped; /* Since their views were last ended. */
    Doorman doorman;
    size_t logins_waiting;
    Post to_nodes;
    uint64_t tokens_made, syncs_sent;
    uint64_t edges_digest; /* Of the other edges, as clients were last told. */

    World *replicas;
    Gate *gate;
    Grid grid; /* A cell's listeners are a count of clients. */
    IdMap avatars;
    ARRAY(Stroll) strolls;
    IdMap orphans;
    /* By id, the version below which news of it is out of date. The older half is dropped now and then. */
    IdMap floors, old_floors;
    int64_t floors_due_ms;

    /* Scratch space, kept so that the tick does not allocate. */
    uint64_t mark;
    ARRAY(Candidate) near_avatars, near_objects;
    Replicas changed, leaving;
    ARRAY(ObjectId) ids;
    Clients affected;
    Mailing told, gathered;
    const Client *gathering_for;
    Buffer outgoing, encoded, news, news_before;
};

static inline Replica *replica_find(const Edge *edge, ObjectId id) {
    return (Replica *)world_find(edge->replicas, id);
}

static inline bool replica_is_avatar(const Replica *replica) {
    return replica->object.state.object_class == OBJECT_CLASS_AVATAR;
}

static inline bool replica_is_figure(const Replica *replica) {
    return replica->object.state.object_class == OBJECT_CLASS_FIGURE;
}

static inline Replica *replica_root(const Edge *edge, const Replica *replica) {
    return replica ? (Replica *)world_root(edge->replicas, &replica->object) : NULL;
}

/* The client that plays it here, or NULL. */
static inline Client *client_playing(const Edge *edge, const Replica *avatar) {
    Client *client = avatar ? id_map_get(&edge->by_avatar, avatar->object.state.id.value) : NULL;
    return client && client->self ? client : NULL;
}

static inline void tell_all_nodes(Edge *edge, const Message *message) {
    post_send(&edge->to_nodes, edge->config.directory->linked_nodes, message);
}

static inline bool client_knows(const Client *client, ObjectId id) {
    return id_map_get(&client->known, id.value) != NULL;
}

/* NULL if it has gone or been dropped. */
static inline Client *client_find(const Edge *edge, PeerId peer) {
    Client *client = id_map_get(&edge->clients, peer);
    return client && client->stage != STAGE_DROPPED ? client : NULL;
}
