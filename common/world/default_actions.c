#include "common/world/default_actions.h"

#include "common/world/owning.h"

typedef struct {
    ActionType type;
    Result (*check)(const Situation *situation, const Action *action);
    Effect (*perform)(const Situation *situation, const Action *action);
} DefaultAction;

static Result check_reach(const Situation *situation, uint32_t place, Area area) {
    Point there = area_nearest(area, situation_position(situation));
    return situation_reaches(situation, place, there, situation->rules->reach_cm) ? RESULT_OK
                                                                                  : RESULT_OUT_OF_REACH;
}

/* Whether the actor can lay hands on it, however deep it is packed. */
static Result check_access(const Situation *situation, const Object *object) {
    const Object *root = world_root(situation->world, object);
    if (!root) return RESULT_GONE;
    if (id_equal(root->state.id, situation->actor->state.id)) return RESULT_OK;
    if (root->state.object_class == OBJECT_CLASS_AVATAR) return RESULT_TAKEN;
    if (!ownership_admits(&root->state.ownership, situation->actor->state.id)) return RESULT_LOCKED;
    return check_reach(situation, root->state.place, area_around(root->state.motion.to, 0));
}

/* Fixtures are in the atlas alone: they exist, but are of no use to an action that needs an object. */
static Result why_missing(const Situation *situation, ObjectId id, Result if_fixture) {
    return atlas_object(situation->atlas, id) ? if_fixture : RESULT_GONE;
}

static Result check_item(const Situation *situation, ObjectId id, bool from_container) {
    const Object *item = world_find(situation->world, id);
    if (!item) return why_missing(situation, id, RESULT_NOT_TAKEABLE);
    if (item->state.object_class != OBJECT_CLASS_ITEM) return RESULT_NOT_TAKEABLE;
    Result access = check_access(situation, item);
    if (access != RESULT_OK) return access;
    if (situation->actor->state.hand.value) return RESULT_HAND_FULL;
    if (from_container) return item->state.holder.value ? RESULT_OK : RESULT_NOT_IN_CONTAINER;
    return item->state.holder.value ? RESULT_NOT_ON_GROUND : RESULT_OK;
}

static Result check_take(const Situation *situation, const Action *action) {
    return check_item(situation, action->item, false);
}

static Result check_get(const Situation *situation, const Action *action) {
    return check_item(situation, action->item, true);
}

static Result check_point(const Situation *situation, const Action *action) {
    return check_reach(situation, situation->actor->state.place, area_around(action->point, 0));
}

/* Blocked ground takes nothing, from whichever side. */
static Result check_drop(const Situation *situation, const Action *action) {
    bool is_near = point_within(situation_position(situation), action->point, situation->rules->reach_cm);
    return is_near && !collision_is_free(situation_ground(situation), action->point)
               ? RESULT_BLOCKED
               : check_point(situation, action);
}

static Result check_container(const Situation *situation, const Action *action) {
    const Object *target = world_find(situation->world, action->target);
    if (!target) return why_missing(situation, action->target, RESULT_NOT_A_CONTAINER);
    bool is_someone_else = target->state.object_class == OBJECT_CLASS_AVATAR &&
                           !id_equal(action->target, situation->actor->state.id);
    if (is_someone_else || !target->state.capacity_g) return RESULT_NOT_A_CONTAINER;
    return check_access(situation, target);
}

static Result check_fixture_reach(const Situation *situation, const MapObject *fixture) {
    const ObjectState *actor = &situation->actor->state;
    if (atlas_door_at(situation->atlas, actor->place, situation_position(situation)) == fixture)
        return RESULT_OK;
    if (!atlas_object_is_in(situation->atlas, fixture, actor->place)) return RESULT_OUT_OF_REACH;
    return check_reach(situation, actor->place, fixture->area);
}

static Result check_enter(const Situation *situation, const Action *action) {
    const MapObject *door = atlas_object(situation->atlas, action->target);
    if (!door || !door->door.leads_somewhere) return RESULT_NOT_A_DOOR;
    return check_fixture_reach(situation, door);
}

bool default_actions_can_reach(const Situation *situation, const Action *action) {
    if (action->type->operand == OPERAND_POINT) return check_point(situation, action) == RESULT_OK;
    ObjectId named = action->type->operand == OPERAND_ITEM ? action->item : action->target;
    const Object *object = world_find(situation->world, named);
    if (object) {
        const Object *root = world_root(situation->world, object);
        if (!root || id_equal(root->state.id, situation->actor->state.id)) return root != NULL;
        if (!ownership_admits(&root->state.ownership, situation->actor->state.id)) return false;
        Point there = motion_position(&root->state.motion, situation->at_ms);
        return check_reach(situation, root->state.place, area_around(there, 0)) == RESULT_OK;
    }
    const MapObject *fixture = atlas_object(situation->atlas, named);
    return fixture && action->type->operand == OPERAND_TARGET &&
           check_fixture_reach(situation, fixture) == RESULT_OK;
}

/* The partner may be on another node; the one that decides the trade checks that the two are near. */
static Result check_trade(const Situation *situation, const Action *action) {
    if (!action->target.value) return RESULT_GONE;
    if (id_equal(action->target, situation->actor->state.id)) return RESULT_NOT_A_PLAYER;
    return action->terms.gives_count || action->terms.gets_count ? RESULT_OK : RESULT_NO_TRADE;
}

/* Animals are no objects: the node that has this one checks that it is near. */
static Result check_hunt(const Situation *situation, const Action *action) {
    (void)situation;
    return id_is_wild(action->target) ? RESULT_OK : action->target.value ? RESULT_NOT_AN_ANIMAL : RESULT_GONE;
}

static bool may_be_used_up_as(const Situation *situation, ObjectId item, const char *type) {
    const Object *held = world_find(situation->world, item);
    return held && !held->state.capacity_g && !held->state.lent &&
           type_is_a(types_find(atlas_types(situation->atlas), held->state.type), type);
}

static Result check_plant(const Situation *situation, const Action *action) {
    return may_be_used_up_as(situation, action->item, "seeds") ? check_point(situation, action)
                                                               : RESULT_NOT_SEEDS;
}

static Result check_tame(const Situation *situation, const Action *action) {
    return may_be_used_up_as(situation, action->item, "food") ? check_hunt(situation, action)
                                                              : RESULT_NOT_FOOD;
}

static Effect from_nature(const Situation *situation, const Action *action) {
    (void)situation, (void)action;
    return (Effect){.kind = EFFECT_MAKE_ITEM};
}

static Effect to_nature(const Situation *situation, const Action *action) {
    (void)situation;
    return (Effect){.kind = EFFECT_USE_UP_ITEM, .object = action->item};
}

static Effect swap(const Situation *situation, const Action *action) {
    (void)situation;
    return (Effect){.kind = EFFECT_TRADE, .object = action->target};
}

static Effect into_hand(const Situation *situation, const Action *action) {
    return (Effect){EFFECT_MOVE_ITEM, action->item,
                    .to = {.holder = situation->actor->state.id, .in_hand = true}};
}

static Effect onto_ground(const Situation *situation, const Action *action) {
    return (Effect){EFFECT_MOVE_ITEM, action->item,
                    .to = {.place = situation->actor->state.place, .point = action->point}};
}

static Effect into_target(const Situation *situation, const Action *action) {
    (void)situation;
    return (Effect){EFFECT_MOVE_ITEM, action->item, .to = {.holder = action->target}};
}

static Effect look_inside(const Situation *situation, const Action *action) {
    (void)situation;
    return (Effect){.kind = EFFECT_OPEN, .object = action->target};
}

static Effect through_door(const Situation *situation, const Action *action) {
    const MapObject *door = atlas_object(situation->atlas, action->target);
    uint32_t place = atlas_door_destination(situation->atlas, door, situation->actor->state.place);
    return (Effect){.kind = EFFECT_MOVE_ACTOR, .to = {.place = place, .point = door->door.arrival}};
}

static const DefaultAction default_actions[] = {
    {{"take", "Take", OPERAND_ITEM, false}, check_take, into_hand},
    {{"get", "Take out", OPERAND_ITEM, false}, check_get, into_hand},
    {{"drop", "Drop", OPERAND_POINT, true}, check_drop, onto_ground},
    {{"put", "Put in", OPERAND_TARGET, true}, check_container, into_target},
    {{"open", "Open", OPERAND_TARGET, false}, check_container, look_inside},
    {{"enter", "Go through", OPERAND_TARGET, false}, check_enter, through_door},
    {{"trade", "Trade", OPERAND_TARGET, false}, check_trade, swap},
    {{"hunt", "Hunt", OPERAND_TARGET, false}, check_hunt, from_nature},
    {{"gather", "Gather", OPERAND_POINT, false}, check_point, from_nature},
    {{"plant", "Plant", OPERAND_POINT, true}, check_plant, to_nature},
    {{"tame", "Tame", OPERAND_TARGET, true}, check_tame, to_nature},
};

static Verdict check_default(void *context, const Situation *situation, const Action *action, Result *why) {
    *why = ((const DefaultAction *)context)->check(situation, action);
    return *why == RESULT_OK ? VERDICT_ACCEPT : VERDICT_REFUSE;
}

static Effect perform_default(void *context, const Situation *situation, const Action *action) {
    return ((const DefaultAction *)context)->perform(situation, action);
}

void default_actions_install(ActionController *controller) {
    for (size_t i = 0; i < COUNT_OF(default_actions); i++) {
        const DefaultAction *entry = &default_actions[i];
        controller_add_type(controller, &entry->type);
        controller_add_behaviour(
            controller, (Behaviour){entry->type.name, check_default, perform_default, (void *)entry});
    }
}
