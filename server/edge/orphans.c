#include "server/edge/orphans.h"

enum {
    FLOORS_LAST_MS = 10 * 1000,
    TRANSIT_MS = 10 * 1000, /* Long enough for the receiving node to die and be replaced. */
};

typedef ARRAY(ObjectId) Ids;

void orphans_set_vouchers(Edge *edge, Replica *replica, SlotSet vouchers) {
    uint64_t key = replica->object.state.id.value;
    replica->vouchers = vouchers;
    if (vouchers) {
        id_map_remove(&edge->orphans, key);
    } else if (!id_map_get(&edge->orphans, key)) {
        id_map_put(&edge->orphans, key, replica);
        replica->orphaned_ms = edge->now_ms;
    }
}

void orphans_lose_node(Edge *edge, Slot node) {
    gate_forget_source(edge->gate, slot_bit(node));
    size_t cursor = 0;
    for (Replica *replica; (replica = (Replica *)world_next(edge->replicas, &cursor));) {
        if (!replica_is_figure(replica))
            orphans_set_vouchers(edge, replica, replica->vouchers & ~slot_bit(node));
    }
}

bool orphans_expect_back(const Edge *edge, const GoneMessage *gone) {
    if (!gone->to_cell) return false;
    return is_subscribed(edge, gone->to_cell) ||
           client_playing(edge, replica_root(edge, replica_find(edge, gone->id)));
}

void orphans_note_transit(Edge *edge, const GoneMessage *gone) {
    Replica *replica = replica_find(edge, gone->id);
    if (replica && gone->version > replica->object.state.version)
        replica->in_transit_until_ms = edge->now_ms + TRANSIT_MS;
}

static bool is_in_transit(const Edge *edge, const Replica *replica) {
    for (int depth = 0; replica && !replica->vouchers && depth <= HOLDER_MAX_DEPTH; depth++) {
        if (edge->now_ms < replica->in_transit_until_ms) return true;
        replica = replica_find(edge, replica->object.state.holder);
    }
    return false;
}

/* Through the gate, behind whatever it holds for them; by then they may have a master again. */
static void expire(Edge *edge, Ids *ids) {
    ARRAY_EACH (id, ids)
        gate_offer_change(edge->gate, &(Change){.gone = true, .state.id = *id, .expires = true},
                          edge->now_ms);
    array_free(ids);
}

static void list_orphans_within(const Edge *edge, ObjectId holder, int depth, Ids *ids) {
    if (depth > HOLDER_MAX_DEPTH) return;
    WORLD_EACH_HELD (item, edge->replicas, holder) {
        if (!((Replica *)item)->vouchers) array_push(ids, item->state.id);
        list_orphans_within(edge, item->state.id, depth + 1, ids);
    }
}

void orphans_expire_within(Edge *edge, ObjectId avatar) {
    Ids ids = {0};
    list_orphans_within(edge, avatar, 0, &ids);
    expire(edge, &ids);
}

/* Its grace has not started while there is nobody who could take it up. */
static bool awaits_a_master(const Edge *edge, const Replica *orphan) {
    if (is_in_transit(edge, orphan)) return true;
    const Replica *root = replica_root(edge, orphan);
    const Client *client = client_playing(edge, root);
    if (client) return !client->route.attached || root == orphan;
    return root && is_subscribed(edge, replica_cell(edge, root)) &&
           directory_cell_master(edge->config.directory, replica_cell(edge, root)) == NO_MEMBER;
}

typedef struct {
    const Edge *edge;
    Ids *ids;
} Listing;

/* An object that is only in the gate can never become an orphan, so its wait has to be ended here. */
static void list_if_only_held(void *context, ObjectId missing) {
    const Listing *listing = context;
    if (!replica_find(listing->edge, missing)) array_push(listing->ids, missing);
}

void orphans_tick(Edge *edge) {
    Ids ids = {0};
    gate_each_overdue(edge->gate, edge->now_ms, list_if_only_held, &(Listing){edge, &ids});
    size_t cursor = 0;
    for (Replica *orphan; (orphan = id_map_next(&edge->orphans, &cursor));) {
        bool is_over = edge->now_ms - orphan->orphaned_ms >= ORPHAN_GRACE_MS,
             waits = awaits_a_master(edge, orphan);
        if (is_over || waits) orphan->orphaned_ms = edge->now_ms;
        if (is_over && !waits) array_push(&ids, orphan->object.state.id);
    }
    expire(edge, &ids);
    if (edge->now_ms < edge->floors_due_ms) return;
    edge->floors_due_ms = edge->now_ms + FLOORS_LAST_MS;
    id_map_free(&edge->old_floors);
    edge->old_floors = edge->floors;
    edge->floors = (IdMap){0};
}

uint64_t orphans_floor(const Edge *edge, ObjectId id) {
    uint64_t floor = id_map_get_number(&edge->floors, id.value);
    return floor ? floor : id_map_get_number(&edge->old_floors, id.value);
}

void orphans_raise_floor(Edge *edge, ObjectId id, uint64_t version) {
    if (version > orphans_floor(edge, id)) id_map_put_number(&edge->floors, id.value, version);
}
