#include "common/world/containment.h"

Object *containment_bearer(const World *world, const Object *object) {
    return object->state.in_hand ? NULL : world_find(world, object->state.holder);
}

static bool is_within(const World *world, const Object *object, const Object *outer) {
    while (object && object != outer) object = world_find(world, object->state.holder);
    return object != NULL;
}

int containment_levels_inside(const World *world, const Object *holder) {
    int deepest = (int)holder->unseen_levels;
    WORLD_EACH_HELD (item, world, holder->state.id) {
        int levels = 1 + containment_levels_inside(world, item);
        if (levels > deepest) deepest = levels;
    }
    return deepest;
}

static bool has_a_free_slot(const World *world, const Object *holder) {
    size_t count = holder->reserved.count;
    WORLD_EACH_HELD (item, world, holder->state.id) count += !item->state.in_hand;
    return count < HOLDER_MAX_ITEMS;
}

static Result check_room(const World *world, const Object *item, const Object *holder) {
    if (!holder->state.capacity_g) return RESULT_NOT_A_CONTAINER;
    if (is_within(world, holder, item)) return RESULT_INSIDE_ITSELF;
    int depth = containment_levels_inside(world, item);
    for (const Object *bearer = holder; bearer; bearer = containment_bearer(world, bearer)) {
        uint64_t taken_g = world_load_g(world, bearer->state.id) + bearer->reserved.weight_g;
        if (taken_g + object_total_weight_g(item) > bearer->state.capacity_g) return RESULT_TOO_HEAVY;
        depth++;
    }
    if (depth > HOLDER_MAX_DEPTH) return RESULT_TOO_DEEP;
    return has_a_free_slot(world, holder) ? RESULT_OK : RESULT_TOO_MANY;
}

Result containment_check_ground(const Atlas *atlas, Whereabouts to) {
    const Place *place = atlas_is_template(atlas, to.place) ? NULL : atlas_place(atlas, to.place);
    return place && collision_is_free(place->collision, to.point) ? RESULT_OK : RESULT_BLOCKED;
}

Result containment_check(const World *world, const Atlas *atlas, const Object *item, Whereabouts to) {
    if (item->state.object_class != OBJECT_CLASS_ITEM) return RESULT_NOT_TAKEABLE;
    if (!to.holder.value) return containment_check_ground(atlas, to);
    const Object *holder = world_find(world, to.holder);
    if (!holder || !world_root(world, holder) || !world_root(world, item)) return RESULT_GONE;
    /* A game's thing must stay where its other players can get at it. */
    if (item->state.lent && holder->state.ownership.owner.value) return RESULT_REFUSED;
    if (!to.in_hand) return check_room(world, item, holder);
    if (holder->state.object_class != OBJECT_CLASS_AVATAR) return RESULT_REFUSED;
    return holder->state.hand.value ? RESULT_HAND_FULL : RESULT_OK;
}

static Result check_given(const World *world, const Object *actor, const Terms *terms, size_t index) {
    const TradeItem *given = &terms->gives[index];
    const Object *item = world_find(world, given->id);
    if (!item || !id_equal(item->state.holder, actor->state.id) || item->state.in_hand)
        return RESULT_NOT_IN_INVENTORY;
    for (size_t i = 0; i < index; i++) {
        if (id_equal(terms->gives[i].id, given->id)) return RESULT_NOT_IN_INVENTORY;
    }
    return item->state.version == given->version && object_total_weight_g(item) == given->weight_g
               ? RESULT_OK
               : RESULT_STALE;
}

/* Items go from one inventory straight into another, so they end up packed no deeper than they were. */
Result containment_check_trade(const World *world, const Object *actor, const Terms *terms) {
    uint64_t before_g = world_load_g(world, actor->state.id), load_g = before_g;
    size_t count = terms->gets_count;
    WORLD_EACH_HELD (item, world, actor->state.id) count += !item->state.in_hand;
    for (size_t i = 0; i < terms->gives_count; i++) {
        Result result = check_given(world, actor, terms, i);
        if (result != RESULT_OK) return result;
        load_g -= terms->gives[i].weight_g;
        count--;
    }
    for (size_t i = 0; i < terms->gets_count; i++) load_g += terms->gets[i].weight_g;
    /* One whose limit a subgame has lowered may still lighten the load. */
    if (load_g > actor->state.capacity_g && load_g > before_g) return RESULT_TOO_HEAVY;
    return count > HOLDER_MAX_ITEMS ? RESULT_TOO_MANY : RESULT_OK;
}

static void recount_one(const World *world, Object *holder) {
    ObjectState *state = &holder->state;
    state->hand = NO_OBJECT;
    WORLD_EACH_HELD (item, world, state->id) {
        if (item->state.in_hand) state->hand = item->state.id;
    }
    state->load_g = state->object_class == OBJECT_CLASS_ITEM ? (uint32_t)world_load_g(world, state->id) : 0;
}

void containment_recount(World *world, Object *holder) {
    WORLD_EACH_HELD (item, world, holder->state.id) containment_recount(world, item);
    recount_one(world, holder);
}

void containment_recount_outwards(World *world, ObjectId holder) {
    for (Object *at = world_find(world, holder); at; at = world_find(world, at->state.holder))
        recount_one(world, at);
}

ObjectState containment_moved(ObjectState state, Whereabouts to) {
    state.holder = to.holder;
    state.in_hand = to.in_hand;
    state.place = to.holder.value ? 0 : to.place;
    state.motion = to.holder.value ? (Motion){0} : motion_standing(to.point);
    return state;
}

void containment_move(World *world, Object *item, Whereabouts to) {
    ObjectId from = item->state.holder;
    ObjectState state = containment_moved(item->state, to);
    world_put(world, &state);
    containment_recount_outwards(world, from);
    containment_recount_outwards(world, to.holder);
}
