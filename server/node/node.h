/* A world node: it holds the masters of its cells and players, and decides what happens to them. Messages,
 * store completions and the time go in; messages and store requests come out through its ports. */
#pragma once

#include "common/base/log.h"
#include "server/store/post.h"

enum {
    SAVE_INTERVAL_MS = 30 * 1000,
    VISIT_INTERVAL_MS = 1000,
    /* How far a client's word on when it did something may be from the node's clock. */
    CLAIM_MAX_AGE_MS = 1000,
    CLAIM_MAX_LEAD_MS = 50,
    REPLY_TIMEOUT_MS = 1000, /* After this long without another node's answer, an actor is settled. */
    ACTION_PATIENCE_MS =
        2000, /* For this long, an action is tried again if its target's master is not to be had. */
    UNATTENDED_MS = 5000,  /* An avatar that no edge has asked for this long leaves the world. */
    ROOM_LINGER_MS = 3000, /* A room that nobody has needed for this long is unloaded. */
    BORDER_SLACK_CM = 150, /* How far past its node's cells a player may stray without migrating. */
};

typedef struct {
    PostCarrier *send;
    void (*submit)(void *context, StoreRequest *request); /* Takes it over, until node_complete. */
    void *context;
    Log log;
} NodePorts;

typedef struct {
    const Atlas *atlas;         /* Borrowed. */
    const Directory *directory; /* Borrowed. */
    Rules rules;
    NodePorts ports;
} NodeConfig;

typedef struct {
    uint64_t local_actions, forwarded_actions, settles, timeouts, migrations_out, migrations_in, trades;
} NodeCounts;

/* How the subgames hear from the node. None may call back into it. */
typedef struct {
    /* Changes what it is given, which is how an avatar is when no game has a say. */
    void (*dress)(void *context, ObjectId avatar, Guise *guise, uint32_t *capacity_g);
    void (*done)(void *context, const DeedMessage *deed);
    void (*errand_done)(void *context, const ErrandDoneMessage *done);
    void (*logged_out)(void *context, const Object *avatar);
    /* Of one that is in the world: in the tick after it has changed, and at least every VISIT_INTERVAL_MS. */
    void (*visited)(void *context, const Object *avatar);
    void *context;
} NodeHooks;

/* The wildlife's part in an action that makes or uses up an item. */
typedef struct {
    /* The last test before the write. If it passes it has had its effect, has described any item made or
     * animal tamed, and has filled `receipt`, which comes back to `undo` if the write fails. */
    Result (*yield)(void *context, const ObjectState *actor, const Act *act, Row *made, Tamed *tamed,
                    Buffer *receipt);
    void (*undo)(void *context, Bytes receipt);
    void *context;
} NodeNature;

typedef struct Node Node;

Node *node_create(const NodeConfig *config);
void node_destroy(Node *node);

/* A message that came over HOP_EDGE_NODE or HOP_NODE_NODE. */
void node_receive(Node *node, Slot from, const Message *message, int64_t now_ms);
/* Its own requests, and the cluster's claims and releases of cells. The request stays the caller's. */
void node_complete(Node *node, const StoreRequest *request, int64_t now_ms);
void node_link_down(Node *node, Slot slot, int64_t now_ms);
void node_tick(Node *node, int64_t now_ms);
/* Sends what the calls above have queued. False if there was nothing. */
bool node_flush(Node *node);

/* Asks the store for every position that has changed, without waiting for SAVE_INTERVAL_MS. */
void node_save_positions(Node *node, int64_t now_ms);

/* Appends a CellLoad for each cell that has players, and fills in the status's avatars and load. */
void node_measure_load(const Node *node, MemberStatus *status, Buffer *cell_loads);

/* For adding action types and behaviours. */
ActionController *node_controller(Node *node);

void node_set_hooks(Node *node, NodeHooks hooks);
/* Asks the `dress` hook again, if this node has that avatar. */
void node_dress(Node *node, ObjectId avatar, int64_t now_ms);
/* The `errand_done` hook follows, at once or after the store has answered. Even for a fetch, or with a
 * holder, the errand's `place` must be where the outermost object lies: a room is loaded only when something
 * names it.
 */
void node_run_errand(Node *node, const ErrandMessage *errand, int64_t now_ms);
/* Moves the avatar as a door would, to the free ground nearest the point. Does nothing unless this node has
 * it, on stage, free and at that version, so the sender repeats it until it sees the outcome. */
void node_summon(Node *node, const SummonsMessage *summons, int64_t now_ms);

/* Takes its owner and its lock off. RESULT_ACTION_PENDING if it has asked the store for that; RESULT_GONE and
 * RESULT_BUSY invite another try. */
Result node_free_container(Node *node, ObjectId id, int64_t now_ms);
/* Makes an item in the empty hand of to.holder, an avatar, or else on the ground. RESULT_ACTION_PENDING if it
 * has asked the store to; RESULT_GONE if another node must. */
Result node_make_item(Node *node, const ObjectType *type, Whereabouts to, int64_t now_ms);

void node_set_nature(Node *node, NodeNature nature);
/* The edges that have subscribed to the cell. */
SlotSet node_listeners(const Node *node, CellKey cell);

/* The avatars that are in the world. Start with *cursor = 0; NULL at the end. */
const Object *node_next_avatar(const Node *node, size_t *cursor);
const World *node_masters(const Node *node);
size_t node_player_count(const Node *node);
size_t node_loaded_room_count(const Node *node);
const NodeCounts *node_counts(const Node *node);
/* Whether an action under way holds it or what it is in, so that the store may be ahead of it. */
bool node_is_locked(const Node *node, ObjectId id);
