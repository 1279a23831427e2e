/* What the files of the node share. */
#pragma once

#include "common/base/agenda.h"
#include "server/node/node.h"

typedef struct Player Player;

typedef struct {
    Object object;
    Nonce nonce;           /* Of its latest transaction. Every snapshot carries it. */
    Player *player;        /* If it is an avatar. */
    CellKey cell;          /* If it has no holder. */
    SlotSet seen_by;       /* The edges that have a replica from this node. */
    bool changed;          /* Since it was last published. */
    bool locked;           /* Covers all that it holds. */
    uint32_t reservations; /* Actions under way on something inside it. */
    bool is_unmoved;       /* It is where its map put it, or where it grew back. */
    bool is_litter;
} Master;

/* In every phase but the first two, the avatar is locked. */
typedef enum {
    PHASE_LOADING,
    PHASE_FREE,
    PHASE_WRITING,  /* This node has asked the store to commit its action. */
    PHASE_WAITING,  /* Another node may be writing its row: for an action, or to take it over. */
    PHASE_SETTLING, /* The store has been asked how that ended. */
} Phase;

struct Player {
    ObjectId id;
    Master *master; /* NULL while it loads. */
    Phase phase;
    int64_t timer_ms; /* When waiting ends, or a failed settle is tried again; 0 if neither. */
    size_t round;     /* Its place in Node.rounds. */
    int64_t routine_due_ms, save_due_ms;
    uint32_t activity; /* Its recent messages, fading. */
    bool undecided;    /* Of `act`. */

    Slot edge;
    bool leaving;  /* As soon as it is free. */
    bool offstage; /* Nobody plays it, and nobody sees it: it was loaded for an errand. */
    uint64_t session;
    int64_t unattended_since_ms;

    Gait arrival; /* While it loads. */
    Epoch sender; /* While it loads by migration. */

    int64_t claimed_ms; /* The latest time at which it says that it did something. */
    uint64_t walk_sequence;
    Whereabouts saved;
    int64_t migrate_after_ms;

    Act act;                  /* Its latest. */
    Point acted_from;         /* It may walk on while that is tried again. */
    bool awaits_action;       /* The reply is about `act`, not a migration. */
    uint64_t refused_request; /* The latest that came while another was undecided. */
    int64_t patience_ends_ms;

    CellKey forwarded_to;
    Epoch migrating_to; /* Or 0, if what it waits for is no migration. */
    DecidedMessage reply;
    OutcomeMessage outcome; /* Of `act`, once that is decided. */
};

enum { ACTIVITY_SCALE = 4 }; /* A quarter fades each second, so a steady rate adds up to four times itself. */

typedef struct {
    int64_t due_ms;
    Player *player;
} Round;

/* One side of a trade, waiting for the other. */
typedef struct {
    ForwardMessage forward;
    Epoch from;
    int64_t expires_ms;
} TradeHalf;

/* A room that is needed, or lately was. Only its anchor's owner loads it. */
typedef struct {
    uint32_t place;
    enum { ROOM_UNLOADED, ROOM_LOADING, ROOM_LOADED } stage;
    int64_t needed_ms, load_after_ms;
    uint32_t writes; /* Under way, to or from its ground. */
} OpenRoom;

/* A sync tells a client that it has seen everything, so its answer waits for the rooms that are on their way.
 */
typedef struct {
    Slot edge;
    SyncMessage sync;
    uint64_t after_loads;
} HeldSync;

typedef struct {
    IdMap by_place; /* Of OpenRoom. */
    ARRAY(HeldSync) syncs;
    uint64_t loads_begun, loads_ended;
    int64_t sweep_due_ms;
} OpenRooms;

typedef struct {
    Agenda agenda;
    ARRAY(const MapObject *) regrowers;
} Grounds;

struct Node {
    NodeConfig config;
    int64_t now_ms;
    World *masters;
    Grid grid; /* A cell's listeners are a SlotSet. Edges subscribe at every node, whoever owns the cell. */
    OpenRooms rooms;
    Grounds grounds;
    IdMap players;
    ARRAY(Round) rounds;
    IdMap transactions; /* By id, while the store has them. */
    ARRAY(TradeHalf) trade_halves;
    ActionController *controller;
    NodeHooks hooks;
    NodeNature nature;
    Error explanation; /* Of the latest test's refusal; empty unless a behaviour gave one. */
    uint64_t last_transaction;
    Post to_edges, to_nodes;
    NodeCounts counts;
};

static inline Master *master_find(const Node *node, ObjectId id) {
    return (Master *)world_find(node->masters, id);
}

static inline Master *master_holder(const Node *node, const Master *master) {
    return master_find(node, master->object.state.holder);
}

static inline Master *master_root(const Node *node, const Master *master) {
    return (Master *)world_root(node->masters, &master->object);
}

static inline Player *player_find(const Node *node, ObjectId id) {
    return id_map_get(&node->players, id.value);
}

/* After any change to it: the next tick visits it. */
static inline void player_wake(Node *node, const Player *player) {
    node->rounds.items[player->round].due_ms = 0;
}

static inline void player_enter_phase(Node *node, Player *player, Phase phase, int64_t timer_ms) {
    player_wake(node, player);
    player->phase = phase;
    player->timer_ms = timer_ms;
    player->master->locked = phase != PHASE_FREE;
}

static inline void node_submit(Node *node, StoreRequest *request) {
    node->config.ports.submit(node->config.ports.context, request);
}

static inline void node_reply(Node *node, Epoch to, DecidedMessage decided) {
    post_send(&node->to_nodes, slot_bit(directory_linked_node(node->config.directory, to)),
              &(Message){MESSAGE_DECIDED, .decided = decided});
}

static inline Action node_action(const Node *node, const Act *act) {
    return (Action){controller_find_type(node->controller, act->type),
                    act->item,
                    act->target,
                    act->point,
                    act->terms,
                    act->guest};
}

static inline Whereabouts errand_destination(const ErrandMessage *errand) {
    return (Whereabouts){errand->holder, errand->in_hand, errand->place, errand->point};
}

static inline void node_report_errand(Node *node, const ObjectState *item, Result result) {
    if (node->hooks.errand_done)
        node->hooks.errand_done(node->hooks.context, &(ErrandDoneMessage){item->id, item->version, result});
}
