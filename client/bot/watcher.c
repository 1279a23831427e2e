#include "client/bot/watcher.h"

#include "client/session/occurrences.h"
#include "common/base/clock.h"

/* The latest leg of another player. */
typedef struct {
    Motion motion;
    int64_t heard_us; /* 0 if it came into view on that leg, which was then under way already. */
} Sighting;

struct Watcher {
    Watch *watch;
    const Session *session;
    ObjectId self;
    IdMap sightings; /* By avatar. */
};

bool trail_follow(Trail *trail, const ObjectState *avatar, int64_t now_us) {
    bool is_new = avatar->motion.speed_cm_s && avatar->motion.start_ms != trail->motion.start_ms;
    trail->place = avatar->place;
    trail->motion = avatar->motion;
    if (!is_new) return false;
    size_t slot = trail->legs_so_far++ % LEGS_REMEMBERED;
    trail->legs[slot].start_ms = avatar->motion.start_ms;
    trail->legs[slot].sent_us = now_us;
    return true;
}

static void time_leg(Watch *watch, ObjectId walker, const Motion *leg, int64_t now_us) {
    const Trail *trail = id_map_get(&watch->trails, walker.value);
    for (size_t i = 0; trail && i < LEGS_REMEMBERED; i++) {
        if (trail->legs[i].start_ms == leg->start_ms)
            histogram_add(&watch->seen.move_times, now_us - trail->legs[i].sent_us);
    }
}

/* Speed is taken from when the news arrives, so it relies on no time or speed that the server gives. */
static void see_leg(Watcher *watcher, ObjectId walker, const Motion *leg, int64_t now_us) {
    Observations *seen = &watcher->watch->seen;
    Sighting *last = id_map_get(&watcher->sightings, walker.value);
    if (!last || !leg->speed_cm_s || leg->start_ms == last->motion.start_ms) return;
    time_leg(watcher->watch, walker, leg, now_us);
    if (last->heard_us) {
        seen->walked_cm += (uint64_t)lround(point_distance(last->motion.from, leg->from));
        seen->walked_us += (uint64_t)(now_us - last->heard_us);
    }
    *last = (Sighting){*leg, now_us};
}

static void see_object(Watcher *watcher, const ObjectState *state, int64_t now_us) {
    watcher->watch->seen.item_changes += state->object_class == OBJECT_CLASS_ITEM;
    if (state->object_class != OBJECT_CLASS_AVATAR || id_equal(state->id, watcher->self)) return;
    if (id_map_get(&watcher->sightings, state->id.value)) {
        see_leg(watcher, state->id, &state->motion, now_us);
        return;
    }
    Sighting *first = memory_alloc(1, sizeof *first);
    first->motion = state->motion;
    id_map_put(&watcher->sightings, state->id.value, first);
    watcher->watch->seen.enters++;
}

static void see_gone(Watcher *watcher, ObjectId id) {
    Sighting *last = id_map_remove(&watcher->sightings, id.value);
    watcher->watch->seen.leaves += last != NULL;
    free(last);
}

static void see_scene(Watcher *watcher, ObjectId self) {
    id_map_free_with_values(&watcher->sightings);
    watcher->self = self;
}

void watcher_see(Watcher *watcher, const Occurrence *occurrence, int64_t now_us) {
    switch (occurrence->kind) {
    case OCCURRENCE_KIND_SCENE: see_scene(watcher, occurrence->state.id); break;
    case OCCURRENCE_KIND_OBJECT: see_object(watcher, &occurrence->state, now_us); break;
    case OCCURRENCE_KIND_WALK: see_leg(watcher, occurrence->id, &occurrence->motion, now_us); break;
    case OCCURRENCE_KIND_GONE: see_gone(watcher, occurrence->id); break;
    default: break;
    }
}

static void see_now(void *watcher, const Occurrence *occurrence) {
    watcher_see(watcher, occurrence, clock_now_us());
}

void watcher_attach(Watcher *watcher, Session *session) {
    watcher->session = session;
    session_set_witness(session, (Witness){.see = see_now, .context = watcher});
}

Watcher *watch_add_watcher(Watch *watch) {
    Watcher *watcher = memory_alloc(1, sizeof *watcher);
    watcher->watch = watch;
    array_push(&watch->watchers, watcher);
    return watcher;
}

typedef struct {
    ObjectId avatar;
    uint32_t place;
    Point point;
} Standpoint;

typedef ARRAY(Standpoint) Standpoints;

static Standpoint standpoint_of(const ObjectState *avatar, int64_t at_ms) {
    return (Standpoint){avatar->id, avatar->place, motion_position(&avatar->motion, at_ms)};
}

static bool is_near(Standpoint one, Standpoint other) {
    return point_within(one.point, other.point, WATCHED_RADIUS_CM) && one.place == other.place &&
           !id_equal(one.avatar, other.avatar);
}

static void look(const Watcher *watcher, const Standpoints *truth, int64_t at_ms) {
    Observations *seen = &watcher->watch->seen;
    Standpoint own = standpoint_of(&session_self(watcher->session)->state, at_ms);
    seen->looks++;
    seen->known += watcher->sightings.count;
    ARRAY_EACH (other, truth) seen->truly_near += is_near(own, *other);
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(watcher->session), &cursor));) {
        const ObjectState *state = &object->state;
        seen->items += state->object_class == OBJECT_CLASS_ITEM;
        seen->near += state->object_class == OBJECT_CLASS_AVATAR && is_near(own, standpoint_of(state, at_ms));
    }
}

static bool is_playing(const Watcher *watcher) {
    return session_phase(watcher->session) == SESSION_PLAYING;
}

void watch_survey(Watch *watch) {
    int64_t at_ms = 0; /* The server's time, by the session that was stepped last. */
    ARRAY_EACH (watcher, &watch->watchers) {
        if (session_time_ms((*watcher)->session) > at_ms) at_ms = session_time_ms((*watcher)->session);
    }
    Standpoints truth = {0};
    size_t cursor = 0;
    for (const Trail *trail; (trail = id_map_next(&watch->trails, &cursor));)
        array_push(&truth, (Standpoint){trail->avatar, trail->place, motion_position(&trail->motion, at_ms)});
    ARRAY_EACH (watcher, &watch->watchers) {
        if (is_playing(*watcher)) look(*watcher, &truth, at_ms);
    }
    array_free(&truth);
}

void watch_free(Watch *watch) {
    ARRAY_EACH (watcher, &watch->watchers) {
        id_map_free_with_values(&(*watcher)->sightings);
        free(*watcher);
    }
    array_free(&watch->watchers);
    id_map_free(&watch->trails);
}
