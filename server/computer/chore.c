#include "server/computer/chore.h"

#include "common/base/text.h"

enum {
    REPLAN_MS = 200,
    LEAD_MS = 2 * REPLAN_MS,
    REPLAN_CM = 50,       /* How far a target moves before it is followed. */
    REACH_MARGIN_CM = 40, /* So that a walk ends well within reach. */
    BESIDE_CM = 40, /* As near as it goes to a thing, which also keeps it from following through a door. */
    FREE_GROUND_CM = 300,
};

bool aim_position(const Session *session, ObjectId id, Point *position) {
    const Object *object = world_find(session_world(session), id);
    return object && session_position(session, object, position);
}

Point aim_own_position(const Session *session) {
    return motion_position(&session_self(session)->state.motion, session_time_ms(session));
}

bool aim_find_offer(const Session *session, const char *action, OfferedAction *offered) {
    *offered = (OfferedAction){0};
    OfferedAction next;
    for (size_t i = 0; session_offered_action_at(session, i, &next); i++) {
        if (strcmp(next.action->name, action) == 0) *offered = next;
    }
    return offered->action != NULL;
}

static void finish_saying(Chore *chore, Result result, const char *message) {
    chore->phase = CHORE_IDLE;
    chore->outcome.result = result;
    text_copy_clean(chore->outcome.command, sizeof chore->outcome.command, chore->command.name);
    text_copy_clean(chore->outcome.message, sizeof chore->outcome.message, message);
}

static void finish(Chore *chore, Result result) {
    finish_saying(chore, result, result_text(result));
}

static Point free_ground_near(const Session *session, Point point) {
    const Place *place = atlas_place(session_atlas(session), session_self(session)->state.place);
    Point found;
    return collision_nearest_free(place->collision, point, FREE_GROUND_CM, &found) ? found : point;
}

static void stand_still(Session *session) {
    session_walk_to(session, aim_own_position(session), BESIDE_CM);
}

/* Heading for where a runner is now would keep the player just behind. */
static Point point_to_head_for(const Chore *chore) {
    const World *world = session_world(chore->session);
    const Object *target = world_find(world, chore->command.aim.id),
                 *root = target ? world_root(world, target) : NULL;
    if (!root || root->state.place != session_self(chore->session)->state.place)
        return chore->command.aim.point;
    return motion_position(&root->state.motion, session_time_ms(chore->session) + LEAD_MS);
}

static void plan_walk(Chore *chore, Point goal, int32_t within_cm, bool minds_walls) {
    Session *session = chore->session;
    Point end = within_cm > BESIDE_CM ? goal : free_ground_near(session, goal);
    Result result = (minds_walls ? session_walk_into_reach : session_walk_to)(session, end, within_cm);
    if (result != RESULT_OK && chore->walk.is_under_way) stand_still(session);
    chore->walk.goal = goal;
    chore->walk.within_cm = within_cm;
    chore->walk.minds_walls = minds_walls;
    chore->walk.planned_ms = session_time_ms(session);
    chore->walk.is_under_way = result == RESULT_OK;
    chore->walk.result = result;
    chore->has_walked = true;
}

/* Keeps the player walking. Returns how the walk ended once there is no more to be gained, else
 * RESULT_ACTION_PENDING. */
static Result walk_near(Chore *chore, int32_t within_cm, bool minds_walls) {
    Point goal = point_to_head_for(chore);
    bool is_same = chore->walk.within_cm == within_cm && chore->walk.minds_walls == minds_walls &&
                   point_within(chore->walk.goal, goal, chore->command.aim.id.value ? REPLAN_CM : 0);
    if (is_same && chore->walk.is_under_way) {
        chore->has_walked = true;
        return RESULT_ACTION_PENDING;
    }
    Result result = chore->walk.result;
    if (chore->has_walked && !chore->walk.is_under_way) {
        if (result == RESULT_UNREACHABLE || (result == RESULT_OK && point_equal(chore->walk.goal, goal)))
            return result;
    }
    if (!chore->has_walked || session_time_ms(chore->session) >= chore->walk.planned_ms + REPLAN_MS)
        plan_walk(chore, goal, within_cm, minds_walls);
    return RESULT_ACTION_PENDING;
}

static Result step_going(Chore *chore) {
    const Command *command = &chore->command;
    int32_t within_cm =
        command->aim.id.value && command->within_cm < BESIDE_CM ? BESIDE_CM : command->within_cm;
    if (within_cm && point_within(aim_own_position(chore->session), command->aim.point, within_cm))
        return RESULT_OK;
    return walk_near(chore, within_cm, false);
}

/* `action` is NULL for a default one. */
static Result walk_into_reach(Chore *chore, const GameAction *action) {
    int32_t reach_cm =
        action && action->reach_cm ? action->reach_cm : session_rules(chore->session)->reach_cm;
    Result result =
        walk_near(chore, reach_cm > 2 * REACH_MARGIN_CM ? reach_cm - REACH_MARGIN_CM : reach_cm / 2,
                  !action || game_action_minds_walls(action));
    return result == RESULT_OK ? RESULT_OUT_OF_REACH : result;
}

/* An answer to a request that has been sent is awaited; one that cannot be sent just now is tried again. */
static Result await_if_sent(Chore *chore, Result sent) {
    if (sent == RESULT_OK) chore->phase = CHORE_AWAITING;
    return sent == RESULT_OK || sent == RESULT_NOT_CONNECTED ? RESULT_ACTION_PENDING : sent;
}

static Result step_default_action(Chore *chore) {
    const Aim *aim = &chore->command.aim;
    Action action = {.type = session_action_type(chore->session, chore->command.name), .point = aim->point};
    if (action.type->operand == OPERAND_ITEM) action.item = aim->id;
    if (action.type->operand == OPERAND_TARGET) action.target = aim->id;
    Result result = session_check(chore->session, action);
    if (result == RESULT_OUT_OF_REACH) return walk_into_reach(chore, NULL);
    return await_if_sent(chore, result == RESULT_OK ? session_act(chore->session, action) : result);
}

static Result step_game_action(Chore *chore) {
    const Command *command = &chore->command;
    OfferedAction offered;
    if (!aim_find_offer(chore->session, command->name, &offered)) return RESULT_REFUSED;
    GameCall call = {.verb = GAME_VERB_ACT, .instance = offered.instance};
    TargetKind kind = offered.action->target;
    if (kind == TARGET_POINT) call.point = command->aim.point;
    if (kind == TARGET_PLAYER || kind == TARGET_THING) call.target = command->aim.id;
    memcpy(call.name, command->name, sizeof call.name);
    memcpy(call.argument, command->argument, sizeof call.argument);
    Result result = session_check_game_action(chore->session, offered.action, call.target, call.point);
    if (result == RESULT_OUT_OF_REACH) return walk_into_reach(chore, offered.action);
    return await_if_sent(chore, result == RESULT_OK ? session_ask_game(chore->session, call) : result);
}

/* A thing that was out of sight from the start is looked for where it was last seen. */
static Result step_searching(Chore *chore) {
    if (chore->has_seen_target || !chore->command.aim.has_point) return RESULT_GONE;
    Result result = walk_near(chore, session_rules(chore->session)->reach_cm, false);
    return result == RESULT_OK ? RESULT_GONE : result;
}

static Result step_command(Chore *chore) {
    Aim *aim = &chore->command.aim;
    if (aim->id.value && !aim_position(chore->session, aim->id, &aim->point)) return step_searching(chore);
    chore->has_seen_target = true;
    switch (chore->command.kind) {
    case COMMAND_GO: return step_going(chore);
    case COMMAND_DEFAULT_ACTION: return step_default_action(chore);
    case COMMAND_GAME_ACTION: return step_game_action(chore);
    case COMMAND_WAIT: break;
    }
    return RESULT_ACTION_PENDING;
}

void chore_step(Chore *chore) {
    if (chore->phase != CHORE_APPROACHING) return;
    Result result = step_command(chore);
    if (result != RESULT_ACTION_PENDING) {
        finish(chore, result);
    } else if (chore->phase == CHORE_APPROACHING && session_time_ms(chore->session) >= chore->until_ms) {
        finish(chore, RESULT_INTERRUPTED);
    }
}

void chore_start(Chore *chore, const Command *command) {
    chore->command = *command;
    chore->phase = CHORE_APPROACHING;
    chore->until_ms = session_time_ms(chore->session) + command->duration_ms;
    chore->place = session_self(chore->session)->state.place;
    chore->has_seen_target = chore->has_walked = false;
    if (command->kind == COMMAND_WAIT && chore->walk.is_under_way) {
        stand_still(chore->session);
        chore->walk.is_under_way = false;
    }
    chore_step(chore);
}

static bool is_awaited(const Chore *chore, const SessionEvent *event) {
    if (chore->phase != CHORE_AWAITING) return false;
    if (chore->command.kind == COMMAND_GAME_ACTION) return event->kind == EVENT_GAME_ANSWERED;
    return event->kind == EVENT_ACTION_ENDED && strcmp(event->action.type->name, chore->command.name) == 0;
}

void chore_notice(Chore *chore, const SessionEvent *event) {
    if (event->kind == EVENT_WALK_ENDED && chore->walk.is_under_way) {
        chore->walk.is_under_way = false;
        chore->walk.result = event->result;
        /* Its goal means nothing where a game has taken the player. */
        bool was_moved =
            event->result != RESULT_OK && session_self(chore->session)->state.place != chore->place;
        if (was_moved && chore->phase == CHORE_APPROACHING) finish(chore, RESULT_INTERRUPTED);
    }
    if (is_awaited(chore, event)) finish_saying(chore, event->result, event->message);
}
