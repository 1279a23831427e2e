/* The player's own walking: shown at once, and sent a leg at a time for the server to check. */
#include "client/session/state.h"

#include "common/base/text.h"

enum {
    OVERRULED_MAX = 3,
    CATCH_UP_MAX_MS = 250, /* A leg starts when the last one ended, even if the step that notices is late. */
};

static const Collision *ground(const Session *session) {
    return atlas_place(session->atlas, session->self->state.place)->collision;
}

static Point here(const Session *session) {
    return motion_position(&session->self->state.motion, session->time_ms);
}

static const MapObject *door_at(const Session *session, Point point) {
    return atlas_door_at(session->atlas, session->self->state.place, point);
}

static bool is_under_way(const Session *session) {
    return motion_is_under_way(&session->self->state.motion, session->time_ms);
}

static uint32_t speed_cm_s(const Session *session) {
    return avatar_speed_cm_s(&session->rules, &session->self->state);
}

static void start_leg(Session *session, Point to, int64_t start_ms) {
    if (!speed_cm_s(session)) return;
    ObjectState *self = &session->self->state;
    self->motion = motion_turn(&self->motion, start_ms, to, speed_cm_s(session));
    session->claimed_ms = start_ms;
    witness_walk(session, self);
    session_send(session,
                 &(Message){MESSAGE_WALK, .walk = {.course = self->course, .start_ms = start_ms, .to = to}});
}

static void follow_on(Session *session, Point to) {
    int64_t start_ms = motion_end_ms(&session->self->state.motion);
    if (start_ms < session->time_ms - CATCH_UP_MAX_MS) start_ms = session->time_ms;
    start_leg(session, to, start_ms > session->claimed_ms ? start_ms : session->claimed_ms);
}

static void stand_still(Session *session) {
    if (is_under_way(session)) start_leg(session, here(session), session->time_ms);
}

static void end_walk(Session *session, Result result, const char *message) {
    Walker *walker = &session->walker;
    SessionEvent event = {.kind = EVENT_WALK_ENDED, .result = result};
    text_copy_clean(event.message, sizeof event.message, message);
    if (walker->owes_event) array_push(&session->events, event);
    walker->mode = WALKER_IDLE;
    walker->owes_event = false;
    walker->direction = (Point){0};
}

void walker_abandon(Session *session, Result why) {
    end_walk(session, why, "");
}

static void follow_path(Session *session, Path path) {
    Walker *walker = &session->walker;
    array_free(&walker->path);
    walker->path = path;
    walker->mode = WALKER_ON_PATH;
    walker->next_corner = path.count ? 1 : 0;
    if (path.count) {
        start_leg(session, path.items[0], session->time_ms);
    } else {
        stand_still(session);
    }
}

static Result plan(Session *session, Point goal, int32_t within_cm, bool minds_walls, bool must_reach) {
    if (session->phase != SESSION_PLAYING) return RESULT_NOT_CONNECTED;
    Walker *walker = &session->walker;
    if (walker->mode == WALKER_ENTERING) return RESULT_ACTION_PENDING;
    if (!speed_cm_s(session)) return RESULT_FROZEN;
    Path path = {0};
    bool reaches =
        (minds_walls ? reach_find_path : path_find)(ground(session), here(session), goal, within_cm, &path);
    if (!reaches && must_reach) {
        array_free(&path);
        return RESULT_UNREACHABLE;
    }
    *walker = (Walker){.path = walker->path,
                       .goal = goal,
                       .within_cm = within_cm,
                       .reaches_goal = reaches,
                       .minds_walls = minds_walls,
                       .owes_event = true};
    follow_path(session, path);
    return RESULT_OK;
}

Result session_walk_to(Session *session, Point point, int32_t within_cm) {
    return plan(session, point, within_cm, false, true);
}

Result session_walk_into_reach(Session *session, Point point, int32_t reach_cm) {
    return plan(session, point, reach_cm, true, true);
}

bool session_reaches(const Session *session, Point point, int32_t reach_cm) {
    return reach_covers(ground(session), here(session), point, reach_cm);
}

void session_walk_towards(Session *session, Point point) {
    if (plan(session, point, 0, false, false) == RESULT_FROZEN)
        array_push(&session->events, (SessionEvent){.kind = EVENT_WALK_ENDED, .result = RESULT_FROZEN});
}

static void arrive(Session *session) {
    Walker *walker = &session->walker;
    walker->door = door_at(session, here(session));
    if (walker->door && walker->door == door_at(session, walker->goal) && !walker->within_cm) {
        walker->mode = WALKER_AT_DOOR;
    } else {
        walker_abandon(session, walker->reaches_goal ? RESULT_OK : RESULT_UNREACHABLE);
    }
}

static void step_on_path(Session *session) {
    Walker *walker = &session->walker;
    while (!is_under_way(session) && walker->next_corner < walker->path.count)
        follow_on(session, walker->path.items[walker->next_corner++]);
    if (!is_under_way(session)) arrive(session);
}

static void step_steering(Session *session) {
    Walker *walker = &session->walker;
    const MapObject *door_before = walker->door;
    walker->door = door_at(session, here(session));
    if (walker->door && walker->door != door_before) {
        stand_still(session);
        walker->mode = WALKER_AT_DOOR;
    } else if (!is_under_way(session)) {
        Point next = steering_next_point(ground(session), here(session), walker->direction);
        if (!point_equal(next, here(session))) follow_on(session, next);
    }
}

static void step_at_door(Session *session) {
    Result result = session_act(
        session, (Action){.type = session_action_type(session, "enter"), .target = session->walker.door->id});
    if (result != RESULT_OK && result != RESULT_ACTION_PENDING) walker_abandon(session, result);
}

void walker_step(Session *session) {
    if (session->walker.mode == WALKER_ON_PATH) step_on_path(session);
    if (session->walker.mode == WALKER_STEERING) step_steering(session);
    if (session->walker.mode == WALKER_AT_DOOR) step_at_door(session);
}

void session_steer(Session *session, int dx, int dy) {
    Walker *walker = &session->walker;
    Point direction = {dx, dy};
    bool at_door = walker->mode == WALKER_AT_DOOR || walker->mode == WALKER_ENTERING;
    if (session->phase != SESSION_PLAYING || at_door || point_equal(direction, walker->direction)) return;
    *walker = (Walker){.path = walker->path, .direction = direction, .door = door_at(session, here(session))};
    if (dx || dy) walker->mode = WALKER_STEERING;
    Point next = dx || dy ? steering_next_point(ground(session), here(session), direction) : here(session);
    if (is_under_way(session) || !point_equal(next, here(session)))
        start_leg(session, next, session->time_ms);
}

static void plan_again(Session *session, int overruled) {
    Walker *walker = &session->walker;
    session->claimed_ms = session->time_ms;
    if (walker->mode != WALKER_ON_PATH) return;
    Result result = overruled > OVERRULED_MAX
                        ? RESULT_INTERRUPTED
                        : plan(session, walker->goal, walker->within_cm, walker->minds_walls, false);
    if (result != RESULT_OK) walker_abandon(session, result == RESULT_FROZEN ? result : RESULT_INTERRUPTED);
    walker->overruled = overruled;
}

void walker_overruled(Session *session) {
    plan_again(session, session->walker.overruled + 1);
}

void walker_speed_changed(Session *session) {
    plan_again(session, session->walker.overruled);
}

/* Held keys go on steering, but a door that it lands on is not one that it has walked into. */
void walker_moved(Session *session) {
    Walker *walker = &session->walker;
    session->claimed_ms = session->time_ms;
    if (walker->mode == WALKER_STEERING) {
        walker->door = door_at(session, here(session));
    } else if (walker->mode != WALKER_ENTERING) {
        walker_abandon(session, RESULT_INTERRUPTED);
    }
}

void walker_wait_to_be_moved(Session *session) {
    Walker *walker = &session->walker;
    if (walker->mode != WALKER_AT_DOOR && walker->mode != WALKER_ENTERING)
        walker_abandon(session, RESULT_INTERRUPTED);
    stand_still(session);
    walker->mode = WALKER_ENTERING;
}

void walker_entered(Session *session, Result result, const char *message) {
    if (session->walker.mode == WALKER_ENTERING) end_walk(session, result, message);
}
