#include "server/node/publish.h"

#include "common/world/containment.h"
#include "common/world/gate.h"
#include "server/node/grounds.h"

static void send_gone(Node *node, SlotSet edges, const Master *master, CellKey to_cell) {
    const ObjectState *state = &master->object.state;
    if (edges)
        post_send(&node->to_edges, edges,
                  &(Message){MESSAGE_GONE, .gone = {state->id, master->nonce, state->version, to_cell}});
}

/* Contents go before their holder, so that whoever has a holder has all of it. An avatar's hand is public;
 * the rest of what it carries is its own edge's alone. */
static void publish(Node *node, Master *master, SlotSet audience, SlotSet own_edge) {
    const ObjectState *state = &master->object.state;
    send_gone(node, master->seen_by & ~audience, master, 0);
    WORLD_EACH_HELD (item, node->masters, state->id) {
        bool is_private = state->in_hand || (master->player && !item->state.in_hand);
        publish(node, (Master *)item, is_private ? own_edge : audience, own_edge);
    }
    SlotSet due = master->changed ? audience : audience & ~master->seen_by;
    if (due) post_send(&node->to_edges, due, &(Message){MESSAGE_UPDATE, .update = {*state, master->nonce}});
    master->seen_by = audience;
    master->changed = false;
}

static CellKey cell_now(const Node *node, const Master *master) {
    const ObjectState *state = &master->object.state;
    if (master->player && master->player->offstage) return 0;
    return state->holder.value ? 0 : cell_at(state->place, motion_position(&state->motion, node->now_ms));
}

static void refile(Node *node, Master *master) {
    grid_move(&node->grid, &master->object, &master->cell, cell_now(node, master));
}

void publish_tree(Node *node, Master *member) {
    Master *root = master_root(node, member);
    refile(node, member);
    refile(node, root);
    SlotSet own_edge = root->player ? slot_bit(root->player->edge) : 0;
    publish(node, root, own_edge | grid_listeners(&node->grid, root->cell), own_edge);
}

void publish_position(Node *node, Master *avatar) {
    if (avatar->cell != cell_now(node, avatar)) publish_tree(node, avatar);
}

void publish_departure(Node *node, Master *master, CellKey to_cell) {
    ObjectId id = master->object.state.id;
    send_gone(node, master->seen_by, master, to_cell);
    for (Object *item; (item = world_first_held(node->masters, id));)
        publish_departure(node, (Master *)item, to_cell);
    grid_move(&node->grid, &master->object, &master->cell, 0);
    world_remove(node->masters, id);
}

void publish_cell_departure(Node *node, CellKey key) {
    const Cell *cell = grid_find(&node->grid, key);
    for (size_t i = cell ? cell->members.count : 0; i-- > 0;) {
        Master *master = (Master *)cell->members.items[i];
        if (!master->player) publish_departure(node, master, key);
    }
}

static void adopt(Node *node, const Row *row) {
    ObjectState state;
    row_to_state(row, node->config.atlas, &state);
    const Master *old = master_find(node, row->id);
    if (old && old->player) { /* It has walked on since the store heard, which knows no guise. */
        state.place = old->object.state.place;
        state.motion = old->object.state.motion;
        state.course = old->object.state.course;
        state.guise = old->object.state.guise;
        state.appearance = old->object.state.appearance;
        state.capacity_g = old->object.state.capacity_g;
    }
    bool changed = !old || old->changed || old->object.state.version != state.version;
    Master *master = (Master *)world_put(node->masters, &state);
    master->changed = changed;
    master->nonce = row->nonce;
    master->is_unmoved = !row->moved;
    grounds_set_dropped(node, master, row->dropped_ms);
    refile(node, master);
}

static void drop_stale_contents(Node *node, const Master *holder, const IdMap *fresh, CellKey to_cell) {
    for (Object *item = world_first_held(node->masters, holder->object.state.id), *next; item; item = next) {
        next = item->next_held;
        if (id_map_get(fresh, item->state.id.value)) continue;
        const Participant *moved = nonce_find(&holder->nonce, item->state.id);
        if (moved && moved->version > item->state.version) {
            item->state.version = moved->version;
            ((Master *)item)->nonce = holder->nonce;
        }
        publish_departure(node, (Master *)item, to_cell);
    }
}

void publish_rows(Node *node, const Rows *rows, CellKey to_cell) {
    IdMap fresh = {0};
    ARRAY_EACH (row, rows) {
        adopt(node, row);
        id_map_put(&fresh, row->id.value, (void *)row);
    }
    ARRAY_EACH (row, rows) drop_stale_contents(node, master_find(node, row->id), &fresh, to_cell);
    ARRAY_EACH (row, rows) {
        if (id_map_get(&fresh, row->location.holder.value)) continue;
        Master *top = master_find(node, row->id);
        containment_recount(node->masters, &top->object);
        containment_recount_outwards(node->masters, row->location.holder);
        publish_tree(node, top);
    }
    id_map_free(&fresh);
}

void publish_subscription(Node *node, Slot edge, const SubscriptionMessage *subscription) {
    SlotSet others = grid_listeners(&node->grid, subscription->cell) & ~slot_bit(edge);
    SlotSet listeners = subscription->wanted ? others | slot_bit(edge) : others;
    grid_set_listeners(&node->grid, subscription->cell, listeners);
    const Cell *cell = grid_find(&node->grid, subscription->cell);
    if (!cell) return;
    ARRAY_EACH (member, &cell->members) {
        Master *root = (Master *)*member;
        SlotSet own_edge = root->player ? slot_bit(root->player->edge) : 0;
        publish(node, root, own_edge | listeners, own_edge);
    }
}

void publish_forget_edge(Node *node, Slot edge) {
    size_t cursor = 0;
    for (Object *object; (object = world_next(node->masters, &cursor));)
        ((Master *)object)->seen_by &= ~slot_bit(edge);
    ARRAY(CellKey) subscribed = {0};
    cursor = 0;
    for (const Cell *cell; (cell = id_map_next(&node->grid.cells, &cursor));) {
        if (cell->listeners & slot_bit(edge)) array_push(&subscribed, cell->key);
    }
    ARRAY_EACH (key, &subscribed)
        grid_set_listeners(&node->grid, *key, grid_listeners(&node->grid, *key) & ~slot_bit(edge));
    array_free(&subscribed);
    post_cancel(&node->to_edges, edge);
}
