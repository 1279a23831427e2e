#include "client/solid/lighting.h"

#include "client/render/plain.h"
#include "client/solid/stage.h"

static const Vec3 day_haze = {0.80, 0.89, 0.95}, day_zenith = {0.30, 0.57, 0.91};
static const Vec3 night_haze = {0.19, 0.23, 0.40}, night_zenith = {0.04, 0.06, 0.18};
static const Vec3 flame = {0.62, 0.44, 0.06}, moon = {0.2, 0.19, 0.1};
static const double lantern_reach_m = 6, own_reach_m = 5.5;

/* How far outside its light the player is. */
static double remoteness(const Lighting *lighting, const Lamplight *lamp) {
    return vec_ground_distance(lamp->at, lighting->focus) - lamp->reach;
}

/* It keeps the nearest, in order. */
static void add_lamp(Lighting *lighting, const Eye *eye, Lamplight lamp) {
    if (lamp.reach <= 0 || !eye_may_see(eye, lamp.at, lamp.reach)) return;
    lamp.colour = vec_times(lamp.colour, 1 - lighting->day);
    int place = lighting->lamp_count;
    lighting->lamp_count += place < LIGHTING_MAX_LAMPS;
    for (; place > 0 && remoteness(lighting, &lamp) < remoteness(lighting, &lighting->lamps[place - 1]);
         place--)
        if (place < LIGHTING_MAX_LAMPS) lighting->lamps[place] = lighting->lamps[place - 1];
    if (place < LIGHTING_MAX_LAMPS) lighting->lamps[place] = lamp;
}

/* So that the last does not blink as another takes its place. */
static void dim_furthest(Lighting *lighting) {
    if (lighting->lamp_count < LIGHTING_MAX_LAMPS) return;
    double last = remoteness(lighting, &lighting->lamps[LIGHTING_MAX_LAMPS - 1]);
    for (Lamplight *lamp = lighting->lamps; lamp < lighting->lamps + LIGHTING_MAX_LAMPS; lamp++)
        lamp->colour = vec_times(lamp->colour, clamp_double((last - remoteness(lighting, lamp)) / 2, 0, 1));
}

static bool is_lantern(const Session *session, ObjectId id) {
    const Object *object = world_find(session_world(session), id);
    return object && type_is_a(session_type(session, object->state.type), "lantern");
}

static void add_lanterns(Lighting *lighting, const Stage *stage, const Scene *scene) {
    ARRAY_EACH (cutout, &scene->cutouts) {
        const Object *object =
            cutout->is_disguised ? NULL : world_find(session_world(stage->session), cutout->id);
        if (object &&
            is_lantern(stage->session, cutout->kind == CUTOUT_AVATAR ? object->state.hand : cutout->id))
            add_lamp(lighting, &stage->eye,
                     (Lamplight){vec_of_point(cutout->position, 0.6), flame, lantern_reach_m});
    }
}

/* Every house is lit inside, as in the 2D view. */
static void add_room(Lighting *lighting, const Stage *stage) {
    ARRAY_EACH (body, &stage->scenery.bodies) {
        if (!body_is_roof(body) || !area_contains(body->fixture->area, vec_to_point(stage->player))) continue;
        add_lamp(
            lighting, &stage->eye,
            (Lamplight){vec_of_point(body->fixture->position, 1.2), flame, 1.4 * bounds_radius(body->box)});
        return;
    }
}

static void add_lamps(Lighting *lighting, const Stage *stage, const Scene *scene) {
    add_lamp(lighting, &stage->eye, (Lamplight){vec_step(stage->player, VEC_UP, 1), moon, own_reach_m});
    ARRAY_EACH (lamp, &scene->lamps) {
        Vec3 at = vec_of_point(lamp->ground, fmin(cm_to_metres(lamp->height_cm), 1.2));
        if (lamp->fixture->type->kind != KIND_ROOF)
            add_lamp(lighting, &stage->eye, (Lamplight){at, flame, 1.3 * cm_to_metres(lamp->radius_cm)});
    }
    add_lanterns(lighting, stage, scene);
    add_room(lighting, stage);
    dim_furthest(lighting);
}

static void set_sky(Lighting *lighting) {
    Vec3 tint = lighting->ambient;
    Vec3 dusk = {fmin(day_haze.x * 1.25, 1) * tint.x, day_haze.y * tint.y, day_haze.z * tint.z};
    double warmth = clamp_double(3 * (tint.x - tint.z), 0, 1);
    Vec3 haze = vec_between((Vec3){day_haze.x * tint.x, dusk.y, dusk.z}, dusk, warmth);
    double night = pow(1 - lighting->day, 2);
    lighting->haze = vec_between(haze, night_haze, night);
    lighting->zenith = vec_between(day_zenith, night_zenith, 1 - lighting->day);
}

Lighting lighting_of(const Stage *stage, const Scene *scene) {
    const TiledMap *map = scene->place->map;
    Lighting lighting = {.has_sky = !tiled_is_true(tiled_property(map->properties, "indoors")),
                         .day = 1 - scene->daylight.darkness,
                         .ambient = colour_as_vec(scene->daylight.ambient),
                         .haze = colour_as_vec(plain_background(map)),
                         .focus = stage->player,
                         .fog_m = SCENERY_SIGHT_M};
    lighting.clear_m = lighting.has_sky ? 14 : 0;
    if (lighting.has_sky) set_sky(&lighting);
    if (!lighting.has_sky) lighting.fog_m = 24;
    if (lighting.day < 1) add_lamps(&lighting, stage, scene);
    return lighting;
}
