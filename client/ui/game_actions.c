#include "client/ui/game_actions.h"

#include "client/render/sight.h"
#include "client/ui/keys.h"

bool game_is_always_on(const Session *session, uint64_t instance) {
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++) {
        const Package *package =
            game->shown.instance == instance ? session_subgame(session, game->shown.game) : NULL;
        if (package) return package->instancing == INSTANCES_ALWAYS;
    }
    return false;
}

const GameAction *game_action_declared(const Session *session, uint64_t instance, const char *name) {
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++) {
        const Package *package = session_subgame(session, game->shown.game);
        if (game->shown.instance == instance && package) return package_action(package, name);
    }
    return NULL;
}

const GameAction *game_action_find(const Session *session, uint64_t instance, const char *name) {
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(session, i, &offered); i++)
        if (offered.instance == instance && strcmp(offered.action->name, name) == 0) return offered.action;
    return NULL;
}

char game_action_key(const GameAction *action) {
    if (keys_letter_is_taken(action->key)) return 0;
    return action->key;
}

static Intent aimed(OfferedAction offered, ObjectId target, Point point) {
    Intent intent = {INTENT_PLAY, .call = game_call(GAME_VERB_ACT, offered.action->name, offered.instance)};
    intent.call.target = target;
    intent.call.point = point;
    return intent;
}

static bool suits(Result result) {
    return result == RESULT_OK || result == RESULT_OUT_OF_REACH;
}

Intent game_action_on_aim(const Session *session, OfferedAction offered, Aim aim) {
    TargetKind kind = offered.action->target;
    ObjectId thing = aim.object.value ? aim.object : aim.figure;
    ObjectId target = kind == TARGET_PLAYER ? aim.player : kind == TARGET_THING ? thing : NO_OBJECT;
    bool is_aimed = kind == TARGET_POINT ? aim.kind == AIM_WORLD : target.value != 0;
    if (!is_aimed || !suits(session_check_game_action(session, offered.action, target, aim.point)))
        return (Intent){.kind = INTENT_NONE};
    return aimed(offered, target, aim.point);
}

Intent game_action_on_figure(const Session *session, ObjectId figure) {
    Intent only = {.kind = INTENT_NONE};
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(session, i, &offered); i++) {
        Intent intent = game_action_on_aim(session, offered, (Aim){.figure = figure});
        if (intent.kind == INTENT_NONE) continue;
        if (only.kind != INTENT_NONE) return (Intent){.kind = INTENT_CHOOSE};
        only = intent;
    }
    return only;
}

/* A key must not lead the way to someone who is disguised or under a roof. */
static bool is_plain_to_see(const Scene *scene, const Cutout *cutout) {
    SDL_Rect screen = camera_screen(&scene->camera);
    return !cutout->is_disguised && SDL_HasIntersection(&cutout->rect, &screen) &&
           !sight_hides(scene, cutout);
}

static ObjectId nearest_in_sight(const Session *session, const Scene *scene, const GameCalls *calls,
                                 OfferedAction offered, Point here) {
    ObjectId nearest = NO_OBJECT;
    double least = INFINITY;
    ARRAY_EACH (cutout, &scene->cutouts) {
        if (cutout->kind == CUTOUT_FIXTURE || id_equal(cutout->id, session_self(session)->state.id)) continue;
        Result result = session_check_game_action(session, offered.action, cutout->id, cutout->position);
        if (!suits(result) || (result != RESULT_OK && !is_plain_to_see(scene, cutout))) continue;
        GameCall call = aimed(offered, cutout->id, here).call;
        double cost = point_distance(cutout->position, here) +
                      (game_calls_was_refused(calls, session, &call) ? INT32_MAX : 0);
        if (cost < least) nearest = cutout->id;
        least = fmin(least, cost);
    }
    return nearest;
}

static ObjectId first_carried(const Session *session, const GameAction *action, Point here) {
    WORLD_EACH_HELD (item, session_world(session), session_self(session)->state.id) {
        if (session_check_game_action(session, action, item->state.id, here) == RESULT_OK)
            return item->state.id;
    }
    return NO_OBJECT;
}

Intent game_action_on_nearest(const Session *session, const Scene *scene, const GameCalls *calls,
                              OfferedAction offered) {
    Point here = motion_position(&session_self(session)->state.motion, session_time_ms(session));
    const GameAction *action = offered.action;
    if (action->target == TARGET_NONE || action->target == TARGET_POINT)
        return aimed(offered, NO_OBJECT, here);
    ObjectId target = nearest_in_sight(session, scene, calls, offered, here);
    if (!target.value) target = first_carried(session, action, here);
    return target.value ? aimed(offered, target, here) : (Intent){.kind = INTENT_NONE};
}
