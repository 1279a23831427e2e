#include "common/world/action.h"

#include "common/base/array.h"
#include "common/base/text.h"
#include "common/map/reach.h"
#include "common/world/containment.h"
#include "common/world/default_actions.h"
#include "common/world/owning.h"
#include "common/world/rules.h"

struct ActionController {
    ARRAY(const ActionType *) types;
    ARRAY(Behaviour) behaviours;
};

bool situation_reaches(const Situation *situation, uint32_t place, Point point, int32_t reach_cm) {
    return place == situation->actor->state.place &&
           reach_covers(situation_ground(situation), situation_position(situation), point, reach_cm);
}

bool can_trade_between(const Collision *ground, Point one, Point other) {
    return reach_covers(ground, one, other, TRADE_RANGE_CM) ||
           reach_covers(ground, other, one, TRADE_RANGE_CM);
}

DeedMessage action_describe(const World *world, const ObjectState *actor, const Action *action) {
    const ActionType *type = action->type;
    DeedMessage deed = {.actor = *actor, .point = action->point};
    text_copy_clean(deed.action, sizeof deed.action, type->name);
    if (type->operand == OPERAND_ITEM || type->uses_hand) deed.item = world_state_or_id(world, action->item);
    if (type->operand == OPERAND_TARGET) deed.target = world_state_or_id(world, action->target);
    return deed;
}

ActionController *controller_create(void) {
    ActionController *controller = memory_alloc(1, sizeof *controller);
    default_actions_install(controller);
    owning_install(controller);
    return controller;
}

void controller_destroy(ActionController *controller) {
    if (!controller) return;
    array_free(&controller->types);
    array_free(&controller->behaviours);
    free(controller);
}

void controller_add_type(ActionController *controller, const ActionType *type) {
    array_push(&controller->types, type);
}

void controller_add_behaviour(ActionController *controller, Behaviour behaviour) {
    array_push(&controller->behaviours, behaviour);
}

const ActionType *controller_find_type(const ActionController *controller, const char *name) {
    ARRAY_EACH (type, &controller->types) {
        if (strcmp((*type)->name, name) == 0) return *type;
    }
    return NULL;
}

const ActionType *controller_type_at(const ActionController *controller, size_t index) {
    return index < controller->types.count ? controller->types.items[index] : NULL;
}

static Result check_effect(const Situation *situation, const Action *action, const Effect *effect) {
    if (effect->kind == EFFECT_NONE) return RESULT_OK;
    ObjectId held = situation->actor->state.hand;
    if (effect->kind == EFFECT_MAKE_ITEM) return held.value ? RESULT_HAND_FULL : RESULT_OK;
    if (effect->kind == EFFECT_USE_UP_ITEM)
        return held.value && id_equal(held, effect->object) ? RESULT_OK : RESULT_HAND_EMPTY;
    if (effect->kind == EFFECT_TRADE)
        return containment_check_trade(situation->world, situation->actor, &action->terms);
    if (effect->kind == EFFECT_MOVE_ACTOR) return containment_check_ground(situation->atlas, effect->to);
    const Object *object = world_find(situation->world, effect->object);
    if (!object) return RESULT_GONE;
    if (effect->kind == EFFECT_OPEN || effect->kind == EFFECT_SET_OWNERSHIP) return RESULT_OK;
    return containment_check(situation->world, situation->atlas, object, effect->to);
}

Result controller_decide(const ActionController *controller, const Situation *situation, const Action *action,
                         Effect *effect) {
    if (!action->type) return RESULT_UNKNOWN_ACTION;
    if (action->type->uses_hand) {
        ObjectId held = situation->actor->state.hand;
        if (!held.value) return RESULT_HAND_EMPTY;
        if (!id_equal(held, action->item)) return RESULT_STALE;
    }
    for (size_t i = controller->behaviours.count; i-- > 0;) {
        const Behaviour *behaviour = &controller->behaviours.items[i];
        if (behaviour->type && strcmp(behaviour->type, action->type->name) != 0) continue;
        Result why = RESULT_REFUSED;
        Verdict verdict = behaviour->check(behaviour->context, situation, action, &why);
        if (verdict == VERDICT_PASS) continue;
        if (verdict == VERDICT_REFUSE) return why == RESULT_OK ? RESULT_REFUSED : why;
        *effect = behaviour->perform(behaviour->context, situation, action);
        return check_effect(situation, action, effect);
    }
    return RESULT_REFUSED;
}
