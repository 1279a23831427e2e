#include "client/bot/scenario.h"

enum {
    LEG_CM = 15 * CM_PER_TILE,
    CROWD_SIDE_CM = 14 * CM_PER_TILE,
    TARGET_DRAWS = 64,
    REST_MS = 100,
    ARMS_LENGTH_CM = 150,
    CATCH_UP_MAX_MS = 1000, /* How far behind its pace a player may fall, and still make up for it. */
};

static Point spawn_centre(const Atlas *atlas) {
    const Place *place = atlas_place(atlas, 0);
    for (size_t i = 0; i < place->object_count; i++) {
        if (place->objects[i].type->kind == KIND_SPAWN) return place->objects[i].position;
    }
    return area_centre(collision_bounds(place->collision));
}

Mind mind_create(Scenario scenario, int players, const Session *session, uint64_t seed) {
    /* The town's side puts about 50 others in each view. */
    int32_t side_cm = scenario == SCENARIO_CROWD ? 0 : metres_to_cm(sqrt(8 * M_PI * players) - 6);
    if (side_cm < CROWD_SIDE_CM) side_cm = CROWD_SIDE_CM;
    return (Mind){
        scenario, area_around(spawn_centre(session_atlas(session)), side_cm / 2), {seed}, .walking = false};
}

void mind_set_pace(Mind *mind, const Session *session, double actions_per_s) {
    mind->action_interval_ms = 1000 / actions_per_s;
    mind->action_due_ms =
        (double)session_time_ms(session) + random_unit(&mind->random) * mind->action_interval_ms;
    mind->rests_until_ms = (int64_t)mind->action_due_ms;
}

static Point position_of(const Session *session) {
    return motion_position(&session_self(session)->state.motion, session_time_ms(session));
}

static bool is_loose_item(const ObjectState *state) {
    return state->object_class == OBJECT_CLASS_ITEM && !state->holder.value;
}

static Point point_in_disc(Random *random, Point centre, int32_t radius_cm) {
    double distance = radius_cm * sqrt(random_unit(random)), angle = 2 * M_PI * random_unit(random);
    return (Point){centre.x + (int32_t)(distance * cos(angle)), centre.y + (int32_t)(distance * sin(angle))};
}

static void rest(Mind *mind, const Session *session) {
    mind->rests_until_ms = session_time_ms(session) + REST_MS;
}

static bool is_good_target(const Mind *mind, const Session *session, Point from, Point to) {
    uint32_t place = session_self(session)->state.place;
    Point centre = area_centre(mind->square);
    bool heads_home = !area_contains(mind->square, from) &&
                      point_distance_squared(to, centre) < point_distance_squared(from, centre);
    return (place != 0 || area_contains(mind->square, to) || heads_home) &&
           collision_line_is_free(atlas_place(session_atlas(session), place)->collision, from, to) &&
           !atlas_door_at(session_atlas(session), place, to);
}

static void wander(Mind *mind, Session *session) {
    Point from = position_of(session);
    for (int draw = 0; draw < TARGET_DRAWS && !mind->walking; draw++) {
        Point to = point_in_disc(&mind->random, from, LEG_CM);
        if (!is_good_target(mind, session, from, to)) continue;
        /* The first leg is cut short at random, so that the players do not turn in step. */
        if (!mind->has_walked)
            to = collision_point_along(from, to, random_below(&mind->random, LEG_CM), LEG_CM);
        mind->walking = session_walk_to(session, to, 0) == RESULT_OK;
    }
    mind->has_walked |= mind->walking;
    if (!mind->walking) rest(mind, session);
}

static const Object *nearest_loose_item(const Mind *mind, const Session *session) {
    const Object *nearest = NULL;
    int64_t least = INT64_MAX;
    Point here = position_of(session);
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(session), &cursor));) {
        const ObjectState *state = &object->state;
        if (!is_loose_item(state) || id_equal(state->id, mind->shunned)) continue;
        int64_t distance = point_distance_squared(here, state->motion.to);
        if (distance < least) nearest = object, least = distance;
    }
    return nearest;
}

static bool try_action(Session *session, const char *name, Action action) {
    action.type = session_action_type(session, name);
    /* Where a game overrides the action, the session would leave even a hopeless one to the server. */
    return session_check(session, action) == RESULT_OK && session_act(session, action) == RESULT_OK;
}

static void fetch_an_item(Mind *mind, Session *session) {
    const Object *item = nearest_loose_item(mind, session);
    if (item && try_action(session, "take", (Action){.item = item->state.id})) return;
    mind->walking =
        item && session_walk_into_reach(session, item->state.motion.to, ARMS_LENGTH_CM) == RESULT_OK;
    if (mind->walking) return;
    if (item) mind->shunned = item->state.id;
    wander(mind, session);
}

static void loot(Mind *mind, Session *session) {
    const ObjectState *self = &session_self(session)->state;
    const Object *carried = world_first_held(session_world(session), self->id);
    if (!carried) {
        mind->has_stowed = false;
        fetch_an_item(mind, session);
    } else if (!self->hand.value) {
        mind->has_stowed = true;
        try_action(session, "get", (Action){.item = carried->state.id});
    } else if (mind->has_stowed || !try_action(session, "put", (Action){.target = self->id})) {
        try_action(session, "drop",
                   (Action){.point = point_in_disc(&mind->random, position_of(session), ARMS_LENGTH_CM)});
    }
}

void mind_hear(Mind *mind, const Session *session, const SessionEvent *event) {
    if (event->kind == EVENT_WALK_ENDED) mind->walking = false;
    if (event->kind != EVENT_ACTION_ENDED || event->result == RESULT_OK) return;
    mind->shunned = event->action.item;
    if (event->result == RESULT_STORE_UNAVAILABLE) rest(mind, session);
}

static void keep_pace(Mind *mind, const Session *session) {
    mind->action_due_ms = fmax(mind->action_due_ms, (double)(session_time_ms(session) - CATCH_UP_MAX_MS)) +
                          mind->action_interval_ms;
    mind->rests_until_ms = (int64_t)mind->action_due_ms;
}

void mind_step(Mind *mind, Session *session) {
    if (mind->walking || session_is_acting(session) || session_time_ms(session) < mind->rests_until_ms)
        return;
    (mind->scenario == SCENARIO_LOOT ? loot : wander)(mind, session);
    if (mind->action_interval_ms > 0 && session_is_acting(session)) keep_pace(mind, session);
}

int64_t mind_due_ms(const Mind *mind, const Session *session) {
    if (session_is_acting(session)) return INT64_MAX;
    return mind->walking ? motion_end_ms(&session_self(session)->state.motion) : mind->rests_until_ms;
}
