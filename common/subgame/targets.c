/* What a subgame's action may be aimed at. */
#include "common/subgame/package.h"

static Result check_reach(const GameAction *action, const Situation *situation, uint32_t place, Point point,
                          int32_t slack_cm) {
    int32_t reach_cm = (action->reach_cm ? action->reach_cm : situation->rules->reach_cm) + slack_cm;
    bool near = game_action_minds_walls(action)
                    ? situation_reaches(situation, place, point, reach_cm)
                    : place == situation->actor->state.place &&
                          point_within(situation_position(situation), point, reach_cm);
    return near ? RESULT_OK : RESULT_OUT_OF_REACH;
}

static bool suits(const GameAction *action, const Object *actor, const Object *target,
                  const ObjectType *type) {
    bool is_player = target->state.object_class == OBJECT_CLASS_AVATAR;
    if (action->target == TARGET_PLAYER) return is_player && !id_equal(target->state.id, actor->state.id);
    return !is_player && (!action->type || type_is_a(type, action->type));
}

Result game_action_check_target(const GameAction *action, const Situation *situation, ObjectId target,
                                const ObjectType *target_type, Point point, int32_t slack_cm) {
    if (action->target == TARGET_NONE) return RESULT_OK;
    if (action->target == TARGET_POINT) {
        if (target.value) return RESULT_WRONG_TARGET;
        return check_reach(action, situation, situation->actor->state.place, point, slack_cm);
    }
    if (!target.value) return RESULT_WRONG_TARGET;
    const Object *object = world_find(situation->world, target);
    if (!object) {
        const MapObject *placed = atlas_object(situation->atlas, target);
        bool is_fixture = placed && placed->type->kind != KIND_ITEM && placed->type->kind != KIND_CONTAINER;
        return is_fixture ? RESULT_WRONG_TARGET : RESULT_GONE;
    }
    if (!suits(action, situation->actor, object, target_type)) return RESULT_WRONG_TARGET;
    const Object *root = world_root(situation->world, object);
    if (!root) return RESULT_GONE;
    return check_reach(action, situation, root->state.place,
                       motion_position(&root->state.motion, situation->at_ms), slack_cm);
}
