#include "client/visibility/visibility.h"

#include <string.h>

static Point player_position(const Session *session) {
    return motion_position(&session_self(session)->state.motion, session_time_ms(session));
}

static bool unless_overhead(const Session *session, const MapObject *roof) {
    return !area_contains(roof->area, player_position(session));
}

static bool never(const Session *session, const MapObject *roof) {
    (void)session, (void)roof;
    return false;
}

static bool always(const Session *session, const MapObject *roof) {
    return !never(session, roof);
}

static bool on_the_ground(const Session *session, const Object *object, Point *position) {
    return !object->state.holder.value && session_position(session, object, position);
}

static bool even_if_held(const Session *session, const Object *object, Point *position) {
    if (object->state.holder.value && session_last_seen_lying(session, object, position)) return true;
    return session_position(session, object, position);
}

static bool items_only_in_reach(const Session *session, const Object *object, Point *position) {
    if (!on_the_ground(session, object, position)) return false;
    return object->state.object_class != OBJECT_CLASS_ITEM ||
           point_within(*position, player_position(session), session_rules(session)->reach_cm);
}

static const Visibility managers[] = {
    {"roof", "Roof", "a roof lifts while you are under it", unless_overhead, on_the_ground, true},
    {"noroofs", "NoRoofs", "roofs are never drawn", never, on_the_ground, false},
    {"all", "All", "every roof is drawn, and even items that are held", always, even_if_held, true},
    {"narrow", "Narrow", "only items within reach are drawn", unless_overhead, items_only_in_reach, true},
};

const Visibility *visibility_default(void) {
    return &managers[0];
}

const Visibility *visibility_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(managers); i++)
        if (strcmp(managers[i].name, name) == 0) return &managers[i];
    return NULL;
}

const Visibility *visibility_next(const Visibility *visibility) {
    return &managers[(size_t)(visibility - managers + 1) % COUNT_OF(managers)];
}
