#include "server/node/node.h"

#include "server/node/commit.h"
#include "server/node/errands.h"
#include "server/node/grounds.h"
#include "server/node/players.h"
#include "server/node/publish.h"
#include "server/node/requests.h"
#include "server/node/rooms.h"
#include "server/node/rounds.h"
#include "server/node/settle.h"
#include "server/node/trade.h"
#include "server/node/ttls.h"
#include "server/node/walking.h"

enum {
    TRANSACTIONS_PER_EPOCH_BITS = 40,
    /* A player's load is this, plus about one for each message a second. */
    LOAD_PER_PLAYER = 20,
};

Node *node_create(const NodeConfig *config) {
    Node *node = memory_alloc(1, sizeof *node);
    node->config = *config;
    node->masters = world_create(sizeof(Master));
    node->controller = controller_create();
    node->last_transaction =
        config->directory->members[THIS_MEMBER].epoch << TRANSACTIONS_PER_EPOCH_BITS & INT64_MAX;
    node->to_edges.hop = HOP_NODE_EDGE;
    node->to_nodes.hop = HOP_NODE_NODE;
    grounds_begin(node);
    return node;
}

void node_destroy(Node *node) {
    if (!node) return;
    size_t cursor = 0;
    for (Player *player; (player = id_map_next(&node->players, &cursor));) free(player);
    id_map_free(&node->players);
    array_free(&node->rounds);
    array_free(&node->trade_halves);
    transactions_free(node);
    grounds_free(node);
    rooms_free(node);
    post_free(&node->to_edges);
    post_free(&node->to_nodes);
    grid_free(&node->grid);
    controller_destroy(node->controller);
    world_destroy(node->masters);
    free(node);
}

/* NULL unless it is in play through that edge. An edge that has the wrong node has been told so already. */
static Player *player_speaking(Node *node, Slot edge, ObjectId id) {
    Player *player = player_find(node, id);
    if (!player || !player->master || player->edge != edge || player->leaving) return NULL;
    player->activity++;
    player_wake(node, player);
    return player;
}

/* Any node passes talk on, so that it goes on while a speaker has no master. */
static void relay(Node *node, ObjectId heard_around, const Message *message) {
    const Master *speaker = master_find(node, heard_around);
    post_send(&node->to_edges, speaker ? speaker->seen_by : node->config.directory->linked_edges, message);
}

void node_receive(Node *node, Slot from, const Message *message, int64_t now_ms) {
    node->now_ms = now_ms;
    Player *player;
    switch (message->type) {
    case MESSAGE_JOIN: players_join(node, from, &message->join); break;
    case MESSAGE_LEAVE: players_leave(node, &message->leave); break;
    case MESSAGE_SUBSCRIPTION:
        publish_subscription(node, from, &message->subscription);
        if (message->subscription.wanted) rooms_need(node, cell_place(message->subscription.cell));
        break;
    case MESSAGE_SYNC: rooms_answer_sync(node, from, &message->sync); break;
    case MESSAGE_CHAT:
        relay(node, message->chat.kind == CHAT_KIND_SAY ? message->chat.actor : NO_OBJECT, message);
        break;
    case MESSAGE_OFFER: relay(node, NO_OBJECT, message); break;
    case MESSAGE_MIGRATE: players_admit(node, from, &message->migrate); break;
    case MESSAGE_VANISHED: grounds_note_vanished(node, message->vanished.origin); break;
    case MESSAGE_DECIDED: settle_on_reply(node, &message->decided); break;
    case MESSAGE_FORWARD:
        (message->forward.act.cell ? ttls_decide_forwarded : trade_receive_half)(node, from,
                                                                                 &message->forward);
        break;
    case MESSAGE_WALK:
        player = player_speaking(node, from, message->walk.actor);
        if (player) walking_step(node, player, &message->walk);
        break;
    case MESSAGE_REQUEST:
        player = player_speaking(node, from, message->request.act.actor);
        if (player) requests_receive(node, player, &message->request.act);
        break;
    default: break;
    }
}

static void take_up_cells(Node *node, const StoreRequest *claim) {
    publish_rows(node, &claim->rows, 0);
    grounds_note_claim(node, claim);
}

/* Completions come in order, so every action that began before the cells were closed has ended. */
static void give_up_cells(Node *node, const StoreRequest *release) {
    ARRAY_EACH (cell, &release->cells) publish_cell_departure(node, cell->key);
    rooms_give_up(node, release);
    rounds_wake_all(node);
}

void node_complete(Node *node, const StoreRequest *request, int64_t now_ms) {
    node->now_ms = now_ms;
    switch (request->kind) {
    case STORE_CLAIM_AVATAR:
    case STORE_ADMIT_AVATAR: players_loaded(node, request); break;
    case STORE_SETTLE_AVATAR: settle_completed(node, request); break;
    case STORE_COMMIT_ACTION: commit_completed(node, request); break;
    case STORE_SAVE_POSITION: walking_saved(node, request); break;
    case STORE_CLAIM_CELLS:
        if (request->status == STORE_OK) take_up_cells(node, request);
        break;
    case STORE_RELEASE_CELLS:
        if (request->status == STORE_OK) give_up_cells(node, request);
        break;
    case STORE_LOAD_ROOM: rooms_loaded(node, request); break;
    default: break;
    }
}

void node_link_down(Node *node, Slot slot, int64_t now_ms) {
    node->now_ms = now_ms;
    size_t cursor = 0;
    for (Player *player; (player = id_map_next(&node->players, &cursor));) {
        if (player->edge == slot) players_lose_edge(node, player);
    }
    publish_forget_edge(node, slot);
    post_cancel(&node->to_nodes, slot);
}

void node_tick(Node *node, int64_t now_ms) {
    node->now_ms = now_ms;
    rounds_tick(node);
    rooms_tick(node);
    grounds_tick(node);
}

void node_save_positions(Node *node, int64_t now_ms) {
    node->now_ms = now_ms;
    size_t cursor = 0;
    for (Player *player; (player = id_map_next(&node->players, &cursor));)
        walking_save(node, player, STORE_SAVE_POSITION);
}

bool node_flush(Node *node) {
    const NodePorts *ports = &node->config.ports;
    bool sent = post_flush(&node->to_edges, ports->send, ports->context);
    return post_flush(&node->to_nodes, ports->send, ports->context) || sent;
}

void node_measure_load(const Node *node, MemberStatus *status, Buffer *cell_loads) {
    IdMap loads = {0};
    ARRAY(CellKey) cells = {0};
    size_t cursor = 0;
    for (const Player *player; (player = id_map_next(&node->players, &cursor));) {
        if (!player->master || player->offstage) continue;
        CellKey cell = directory_anchor(player->master->cell);
        uint64_t before = id_map_get_number(&loads, cell),
                 load = LOAD_PER_PLAYER + player->activity / ACTIVITY_SCALE;
        if (!before) array_push(&cells, cell);
        id_map_put_number(&loads, cell, before + load);
        status->load += load;
        status->avatars++;
    }
    ARRAY_EACH (cell, &cells)
        encode_cell_load(cell_loads, &(CellLoad){*cell, (uint32_t)id_map_get_number(&loads, *cell)});
    array_free(&cells);
    id_map_free(&loads);
}

ActionController *node_controller(Node *node) {
    return node->controller;
}

void node_set_hooks(Node *node, NodeHooks hooks) {
    node->hooks = hooks;
}

void node_dress(Node *node, ObjectId avatar, int64_t now_ms) {
    node->now_ms = now_ms;
    Player *player = player_find(node, avatar);
    if (!player || !player->master) return;
    players_dress_again(node, player);
    player_wake(node, player);
}

void node_run_errand(Node *node, const ErrandMessage *errand, int64_t now_ms) {
    node->now_ms = now_ms;
    errands_run(node, errand);
}

void node_summon(Node *node, const SummonsMessage *summons, int64_t now_ms) {
    node->now_ms = now_ms;
    errands_summon(node, summons);
}

Result node_make_item(Node *node, const ObjectType *type, Whereabouts to, int64_t now_ms) {
    node->now_ms = now_ms;
    return errands_make(node, type, to);
}

Result node_free_container(Node *node, ObjectId id, int64_t now_ms) {
    node->now_ms = now_ms;
    const Master *container = master_find(node, id);
    if (!container || container->object.state.object_class != OBJECT_CLASS_CONTAINER) return RESULT_GONE;
    if (container->locked || !transaction_cell_is_open(node, container->cell)) return RESULT_BUSY;
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    Transaction transaction = {.effect = {.kind = EFFECT_SET_OWNERSHIP, .object = id}, .purpose = FOR_ADMIN};
    transaction_set_ownership(&transaction, &request->action);
    transaction_submit(node, request, &transaction, "");
    return RESULT_ACTION_PENDING;
}

void node_set_nature(Node *node, NodeNature nature) {
    node->nature = nature;
}

SlotSet node_listeners(const Node *node, CellKey cell) {
    return grid_listeners(&node->grid, cell);
}

const Object *node_next_avatar(const Node *node, size_t *cursor) {
    for (const Player *player; (player = id_map_next(&node->players, cursor));) {
        if (player->master && !player->offstage) return &player->master->object;
    }
    return NULL;
}

const World *node_masters(const Node *node) {
    return node->masters;
}

size_t node_player_count(const Node *node) {
    return node->players.count;
}

size_t node_loaded_room_count(const Node *node) {
    return rooms_count_loaded(node);
}

const NodeCounts *node_counts(const Node *node) {
    return &node->counts;
}

bool node_is_locked(const Node *node, ObjectId id) {
    const Master *master = master_find(node, id);
    if (master && master->reservations) return true;
    while (master && !master->locked) master = master_holder(node, master);
    return master != NULL;
}
