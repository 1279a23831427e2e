/* What the files of the edge share. */
#pragma once

#include "common/world/cell.h"
#include "common/world/gate.h"
#include "server/edge/allowance.h"
#include "server/edge/doorman.h"
#include "server/edge/edge.h"
#include "server/edge/locator.h"
#include "server/edge/news.h"

typedef struct Credentials Credentials;
typedef struct Shelf Shelf;

typedef struct {
    Object object;
    Bulletin *bulletin;
    SlotSet vouchers; /* The nodes that have sent this version and not taken it back. With none, it is an
                         orphan. */
    int64_t orphaned_ms, in_transit_until_ms;
    ObjectId masters_hand; /* state.hand is this only once the item's own replica agrees. */
    bool gone;             /* Until the rest of its group has been applied. */
    uint64_t mark;         /* Equal to Edge.mark while it is in the set being worked on. */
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
    struct {
        bool pending;
        uint64_t number;
        SlotSet unanswered;
        int64_t since_ms;
    } sync;
    JoinedMessage joined;
    Act act; /* Its request is 0 once it has been answered. */
    WalkMessage walks[WALKS_KEPT];
    uint32_t walk_count, acted_after_walk;
} Route;

typedef struct {
    int64_t muted_until_ms;
    ARRAY(ObjectId) ignored;
    char *last_whisperer; /* NULL if there has been none. */
} Voice;

typedef struct {
    Bulletin *bulletin;
    Serial told; /* The client has all of its changes up to this. */
} Known;

typedef ARRAY(Known) Knowns;

typedef struct {
    Bulletin *own;
    Knowns known;
    Serial told;     /* As of the latest comparison. */
    uint64_t digest; /* The locator's, of its surroundings then. */
    bool is_settled; /* While the digest stays the same, there is nothing to tell. */
} View;

typedef ARRAY(Client *) Clients;

/* What every turn reads comes first, so that it takes few lines of the cache. */
struct Client {
    PeerId peer;
    Stage stage;
    LinkCondition condition; /* As of its latest turn. */
    unsigned turns, messages_this_turn;
    bool in_first_person, is_told_apart, watches_owners, is_owed_owners;
    Replica *self; /* While playing. */
    View view;
    CellRange subscribed;
    ARRAY(ObjectId) opened; /* Oldest first. */
    int64_t clock_due_ms;
    uint64_t edges_digest; /* As it was last told. */
    Route route;

    struct Shift *shift;
    uint64_t mark;
    Ipv4 address;
    int64_t waiting_since_ms; /* For its login, or for its next word while it loads. */
    Account account;
    Credentials *credentials; /* While it logs in, or changes its password. */
    uint8_t token[TOKEN_BYTES];
    Allowance walks, chat, offers, game_calls, examinations, charts, inspections;
    Allowance shouts, password_changes, resends, explanations, trifles, excess;
    Voice voice;
    uint64_t may_fetch; /* In bytes. */
};

typedef struct {
    Bulletin *walker;
    Motion motion;  /* A copy, so that the tick need not read the replica. */
    int64_t due_ms; /* To be located again. */
    uint32_t place;
} Stroll;

typedef struct {
    uint64_t district; /* As of the latest sorting. */
    PeerId peer;
    Client *client;
} Turn;

/* The clients whose turns come in the same tick. */
typedef struct Shift {
    ARRAY(Turn) turns;
    size_t left; /* How many of the last are owed a turn in this tick. */
    int64_t sort_due_ms;
} Shift;

enum { SHIFT_COUNT = 4 };

struct Edge {
    EdgeConfig config;
    EdgeHooks hooks;
    EdgeNature nature;
    int64_t now_ms;
    Random random;
    Shelf *shelf;
    IdMap clients;   /* By peer. */
    IdMap by_avatar; /* Those that have logged in. */
    Shift shifts[SHIFT_COUNT];
    Strain strain;
    unsigned ticks;
    Clients dropped;
    bool has_dropped; /* Since their views were last ended. */
    Doorman doorman;
    size_t logins_waiting, views;
    Post to_nodes;
    uint64_t tokens_made, syncs_sent;
    uint64_t edges_digest; /* Of the other edges. */

    World *replicas;
    Gate *gate;
    IdMap listeners; /* By cell: how many clients it is subscribed to for. */
    Bulletins bulletins;
    Locator locator;
    ARRAY(Stroll) strolls;
    IdMap orphans;
    /* By id, the version below which news of it is out of date. The older half is dropped now and then. */
    IdMap floors, old_floors;
    int64_t floors_due_ms;

    /* Scratch space, kept so that the tick does not allocate. */
    uint64_t mark;
    Neighbours near;
    Knowns kept;
    ARRAY(Bulletin *) leaving;
    ARRAY(Replica *) changed;
    ARRAY(ObjectId) ids;
    Clients affected;
    News news;
    Buffer outgoing, encoded;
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

/* These two are for one without a holder. */
static inline Point replica_position(const Edge *edge, const Replica *replica) {
    return motion_position(&replica->object.state.motion, edge->now_ms);
}

static inline CellKey replica_cell(const Edge *edge, const Replica *replica) {
    return cell_at(replica->object.state.place, replica_position(edge, replica));
}

static inline Replica *replica_root(const Edge *edge, const Replica *replica) {
    return replica ? (Replica *)world_root(edge->replicas, &replica->object) : NULL;
}

/* The client that plays it here, or NULL. */
static inline Client *client_playing(const Edge *edge, const Replica *avatar) {
    Client *client = avatar ? id_map_get(&edge->by_avatar, avatar->object.state.id.value) : NULL;
    return client && client->self ? client : NULL;
}

static inline bool is_subscribed(const Edge *edge, CellKey cell) {
    return id_map_get_number(&edge->listeners, cell) != 0;
}

static inline void tell_all_nodes(Edge *edge, const Message *message) {
    post_send(&edge->to_nodes, edge->config.directory->linked_nodes, message);
}

static inline const Replica *bulletin_replica(const Bulletin *bulletin) {
    return (const Replica *)bulletin->object;
}

/* NULL unless it has a replica, or is gone and still in some view. */
static inline const Bulletin *bulletin_of(const Edge *edge, ObjectId id) {
    const Replica *replica = replica_find(edge, id);
    return replica ? replica->bulletin : id_map_get(&edge->bulletins.lingering, id.value);
}

/* NULL if it is not known. */
static inline Known *view_find(const View *view, const Bulletin *bulletin) {
    ARRAY_EACH (known, &view->known) {
        if (known->bulletin == bulletin) return known;
    }
    return NULL;
}

static inline bool client_knows(const Edge *edge, const Client *client, ObjectId id) {
    const Replica *replica = replica_find(edge, id);
    return replica && view_find(&client->view, replica->bulletin);
}

/* NULL if it has gone or been dropped. */
static inline Client *client_find(const Edge *edge, PeerId peer) {
    Client *client = id_map_get(&edge->clients, peer);
    return client && client->stage != STAGE_DROPPED ? client : NULL;
}
