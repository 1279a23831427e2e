#include "client/solid/stage.h"

#include "client/solid/occlusion.h"
#include "common/base/clock.h"

enum {
    FADE_MS = 220,
    ARRIVAL_PATIENCE_MS = 300, /* Better a short wait than a village that changes shape. */
    DOOR_NEARNESS_CM = 60,
};

static const double furthest_click_m = 30, furthest_marked_m = 28;
/* How far behind a surface something may stand and still be picked, as on a shelf. */
static const double pick_depth_m = 0.45;

static const Stage *stage_of(const Lens *lens) {
    return (const Stage *)lens;
}

static bool project(const Lens *lens, Point point, int32_t height_cm, SDL_Point *pixel) {
    return eye_project(&stage_of(lens)->eye, vec_of_point(point, cm_to_metres(height_cm)), pixel);
}

/* The door that a picture such as a stairway stands over. */
static const MapObject *door_of(const Place *place, const MapObject *fixture) {
    for (size_t i = 0; fixture && fixture->type->kind != KIND_ROOF && i < place->object_count; i++) {
        const MapObject *door = &place->objects[i];
        if (door->door.leads_somewhere &&
            point_within(door->position, area_nearest(fixture->area, door->position), DOOR_NEARNESS_CM) &&
            point_within(door->position, fixture->position, 4 * DOOR_NEARNESS_CM))
            return door;
    }
    return NULL;
}

static const MapObject *fixture_on(const Stage *stage, Ray ray, Hit hit) {
    const MapObject *nearest = hit.body ? hit.body->fixture : NULL;
    ARRAY_EACH (prop, &stage->scenery.props) {
        double distance = prop->is_in_view && prop->opacity >= 1 ? card_hit(&prop->card, ray, 0) : INFINITY;
        if (distance >= hit.distance) continue;
        hit.distance = distance;
        nearest = prop->fixture;
    }
    return nearest;
}

/* A click on a wall means its foot, and one on the sky means "that way". */
static Point ground_at(const Lens *lens, SDL_Point pixel) {
    const Stage *stage = stage_of(lens);
    Ray ray = eye_ray(&stage->eye, pixel);
    double to_ground = ray_to_plane(ray, (Vec3){0}, VEC_UP);
    Hit hit = occlusion_first(&stage->scenery, ray, to_ground);
    const MapObject *door = door_of(stage->scenery.place, fixture_on(stage, ray, hit));
    if (door) return door->position;
    bool is_wall = hit.body && hit.body->box.max.y > 1.2 && !body_is_roof(hit.body);
    double distance = fmin(hit.body ? hit.distance - (is_wall ? 0.3 : 0) : to_ground, 1000);
    Vec3 spot = ray_at(ray, distance);
    double away = vec_ground_distance(spot, stage->player);
    return vec_to_point(away > furthest_click_m ? vec_between(stage->player, spot, furthest_click_m / away)
                                                : spot);
}

static bool is_blocked(const Stage *stage, Ray ray, double distance) {
    return occlusion_first(&stage->scenery, ray, distance - pick_depth_m).body != NULL;
}

static bool hits(const Lens *lens, const Cutout *cutout, SDL_Point pixel) {
    const Stage *stage = stage_of(lens);
    const Actor *actor = cast_find(&stage->cast, cutout->id);
    Ray ray = eye_ray(&stage->eye, pixel);
    double distance = actor ? actor_hit(actor, ray) : INFINITY;
    return !isinf(distance) && !is_blocked(stage, ray, distance);
}

static bool is_plain_to_see(const Stage *stage, Vec3 point) {
    Vec3 way = vec_sub(point, stage->eye.position);
    return !is_blocked(stage, (Ray){stage->eye.position, vec_unit(way)}, vec_length(way));
}

static bool hides(const Lens *lens, const Cutout *cutout) {
    const Stage *stage = stage_of(lens);
    const Actor *actor = cast_find(&stage->cast, cutout->id);
    if (!actor || SDL_RectEmpty(&cutout->rect)) return true;
    if (vec_ground_distance(actor->body.foot, stage->player) > furthest_marked_m) return true;
    return !is_plain_to_see(stage, vec_step(actor->body.foot, VEC_UP, 0.75 * actor->body.top));
}

bool stage_open(Stage *stage, const Session *session, Log log, Error *error) {
    Files *files = atlas_files(session_atlas(session));
    char *importer = import_program_path();
    *stage = (Stage){{project, ground_at, hits, hides, .heading = 0},
                     session,
                     .skins = {&stage->studio, .world_files = files},
                     .models = models_create(&stage->skins, importer, log),
                     .types_generation = session_types_generation(session)};
    free(importer);
    stage->scenery = (Scenery){&stage->skins, .models = stage->models};
    return studio_open(&stage->studio, files, error);
}

void stage_close(Stage *stage) {
    cast_free(&stage->cast);
    scenery_clear(&stage->scenery);
    models_destroy(stage->models);
    skins_free(&stage->skins);
    studio_close(&stage->studio);
}

static void drop_stale_art(Stage *stage) {
    uint64_t generation = session_types_generation(stage->session);
    if (generation == stage->types_generation) return;
    stage->types_generation = generation;
    models_forget_subgames(stage->models);
    skins_forget_subgames(&stage->skins);
}

/* Says whether it was built anew. */
static bool keep_up_scenery(Stage *stage, const Place *place) {
    Scenery *scenery = &stage->scenery;
    bool has_arrived = place != scenery->place, has_roamed = !scenery_covers(scenery, place, stage->player);
    if (has_roamed) scenery_build(scenery, place, stage->player);
    bool has_models =
        models_step(stage->models, has_arrived ? ARRIVAL_PATIENCE_MS : 0) && scenery->lacks_models;
    if (has_models) scenery_build(scenery, place, stage->player);
    stage->ground_generation += has_arrived || has_models;
    return has_roamed || has_models;
}

void stage_update(Stage *stage, Scene *scene, const Visibility *visibility, const Rig *rig, SDL_Point size) {
    const Session *session = stage->session;
    scene->lens = &stage->lens;
    scene_update(scene, session, visibility, size.x, size.y);
    drop_stale_art(stage);
    stage->player = vec_of_point(motion_position(&session_self(session)->state.motion, scene->time_ms), 0);
    stage->eye = rig_eye(rig, stage->player, size.x, size.y);
    stage->lens.heading = rig->heading;
    bool is_new = keep_up_scenery(stage, scene->place);
    float step = is_new ? 1 : (float)(clock_now_ms() - stage->faded_ms) / FADE_MS;
    stage->faded_ms = clock_now_ms();
    stage->time_ms = scene->time_ms;
    occlusion_fade(&stage->scenery,
                   &(Fading){session, visibility, &stage->eye, stage->player, scene->time_ms, step});
    cast_update(&stage->cast, scene, &(Staging){session, &stage->scenery, &stage->eye, stage->player});
}
