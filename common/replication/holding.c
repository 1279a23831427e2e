#include "common/replication/holding.h"

#include "common/map/types.h"

/* The limit also ends a loop of holders, which only a faulty server could send. */
static void update_dependents(const Replication *replication, const World *world, Object *object) {
    if (!replication_has(replication, FEATURE_DEPENDENT_UPDATES)) return;
    for (int depth = 0; object && depth <= HOLDER_MAX_DEPTH; depth++) {
        object_state_clear_dependents(&object->state);
        WORLD_EACH_HELD (item, world, object->state.id) object_state_affect(&object->state, &item->state);
        object = world_find(world, object_state_affected(&object->state));
    }
}

static bool is_loose(const World *world, const Object *item) {
    return item && item->state.holder.value && !world_find(world, item->state.holder);
}

/* One item speaks for all that are in the same holder. */
static void note_if_loose(Replication *replication, const World *world, const Object *item) {
    if (is_loose(world, item) && replication_has(replication, FEATURE_BRINGING_IN))
        array_push(&replication->loose_ends,
                   (LooseEnd){item->state.holder, replication->local_ms + GATE_PATIENCE_MS});
}

static ObjectId affected_by(const Object *object) {
    return object ? object_state_affected(&object->state) : NO_OBJECT;
}

Object *holding_put(Replication *replication, World *world, const ObjectState *state) {
    ObjectId left = affected_by(world_find(world, state->id));
    bool is_first = !world_first_held(world, state->holder);
    Object *object = world_put(world, state);
    update_dependents(replication, world, world_find(world, left));
    update_dependents(replication, world, object);
    if (is_first) note_if_loose(replication, world, object);
    return object;
}

void holding_remove(Replication *replication, World *world, ObjectId id) {
    const Object *object = world_find(world, id);
    if (!object) return;
    ObjectId left = affected_by(object);
    world_remove(world, id);
    update_dependents(replication, world, world_find(world, left));
    note_if_loose(replication, world, world_first_held(world, id));
}

void holding_collect(const Replication *replication, Gate *gate, ObjectId holder) {
    if (!replication_has(replication, FEATURE_COLLECTION)) return;
    HeldIds contents = {0};
    gate_list_contents(gate, holder, &contents);
    ARRAY_EACH (item, &contents)
        gate_offer(gate, &(Message){MESSAGE_GONE, .gone.id = *item}, replication->local_ms);
    array_free(&contents);
}

ObjectId holding_next_missing(Replication *replication, const World *world) {
    for (size_t i = replication->loose_ends.count; i-- > 0;) {
        LooseEnd *end = &replication->loose_ends.items[i];
        if (!is_loose(world, world_first_held(world, end->holder))) {
            array_remove_unordered(&replication->loose_ends, i);
        } else if (replication->local_ms >= end->due_ms) {
            end->due_ms = replication->local_ms + GATE_PATIENCE_MS;
            return end->holder;
        }
    }
    return NO_OBJECT;
}

bool holding_needs(const World *world, ObjectId inner, ObjectId outer) {
    const Object *object = world_find(world, inner);
    for (int depth = 0; object && depth <= HOLDER_MAX_DEPTH; depth++) {
        ObjectId holder = object_state_refers_to(&object->state);
        if (id_equal(holder, outer)) return true;
        object = world_find(world, holder);
    }
    return false;
}
