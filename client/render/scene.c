#include "client/render/scene.h"

#include "client/render/beasts.h"
#include "client/render/shapes.h"
#include "client/render/sight.h"

enum {
    FADE_MS = 250,
    EYE_HEIGHT_CM = 90,
    CULLING_MARGIN_PIXELS = 96, /* A tileset's offset may draw a tile outside its object's area. */
};

/* Of a tree or a wall that the player is behind. */
static const float see_through = 0.55F;

/* What one update works from. */
typedef struct {
    const Session *session;
    const Visibility *visibility;
    Point player;
    float fade_step;
} Frame;

static void free_strides(IdMap *strides) {
    size_t cursor = 0;
    for (Stride *stride; (stride = id_map_next(strides, &cursor));) free(stride);
    id_map_free(strides);
}

void scene_free(Scene *scene) {
    array_free(&scene->cutouts);
    array_free(&scene->roofs);
    array_free(&scene->lamps);
    free(scene->opacities);
    free_strides(&scene->strides);
    *scene = (Scene){.lens = scene->lens, .covered_left = scene->covered_left, .outlook = scene->outlook};
}

static bool is_in_sight(const Scene *scene, SDL_Rect rect) {
    SDL_Rect screen = camera_screen(&scene->camera), around = rect_inset(rect, -CULLING_MARGIN_PIXELS);
    return SDL_HasIntersection(&around, &screen);
}

static bool is_drawn_fixture(const MapObject *object) {
    TypeKind kind = object->type->kind;
    if (kind == KIND_ITEM || kind == KIND_CONTAINER) return false;
    if (!object->tiled->visible || !object->tiled->layer->visible) return false;
    return object->tiled->tile.tileset || kind == KIND_WALL || kind == KIND_ROOF;
}

/* An orthogonal map's object is all picture, and stands on its bottom edge. Any other stands on its ground.
 */
static int32_t depth_of(const Scene *scene, const MapObject *fixture) {
    if (scene->place->map->orientation == TILED_ORTHOGONAL) return fixture->area.max.y;
    return slant_point(scene->camera.slant, fixture->position).y;
}

static float wanted_opacity(const Scene *scene, const Frame *frame, const MapObject *fixture) {
    if (fixture->type->kind == KIND_ROOF)
        return frame->visibility->shows_roof(frame->session, fixture) ? 1 : 0;
    if (fixture->type->sprite.is_flat) return 1;
    Point feet = slant_point(scene->camera.slant, frame->player), eyes = {feet.x, feet.y - EYE_HEIGHT_CM};
    bool hides_player = area_contains(fixture->picture, eyes) && depth_of(scene, fixture) > feet.y;
    return hides_player ? see_through : 1;
}

static void add_fixture(Scene *scene, const MapObject *fixture, float opacity) {
    SDL_Rect rect = camera_picture_to_screen(&scene->camera, fixture->picture);
    if (!is_in_sight(scene, rect)) return;
    Cutouts *cutouts = fixture->type->kind == KIND_ROOF ? &scene->roofs : &scene->cutouts;
    array_push(cutouts,
               (Cutout){CUTOUT_FIXTURE, fixture->id, rect, depth_of(scene, fixture),
                        .is_flat = fixture->type->sprite.is_flat, .fixture = fixture, .opacity = opacity});
}

static void add_fixtures(Scene *scene, const Frame *frame) {
    for (size_t i = 0; i < scene->place->object_count; i++) {
        const MapObject *fixture = &scene->place->objects[i];
        if (!is_drawn_fixture(fixture)) continue;
        float *opacity = &scene->opacities[i], change = wanted_opacity(scene, frame, fixture) - *opacity;
        *opacity += SDL_clamp(change, -frame->fade_step, frame->fade_step);
        if (*opacity > 0) add_fixture(scene, fixture, *opacity);
    }
}

static void add_replica(Scene *scene, Cutout cutout) {
    Area extent = cutout.picture.extent;
    SDL_Point at = camera_to_screen(&scene->camera, cutout.position);
    /* Measured from its position, so that its size does not flicker as it moves. */
    cutout.rect = (SDL_Rect){at.x + camera_pixels(&scene->camera, extent.min.x),
                             at.y + camera_pixels(&scene->camera, extent.min.y),
                             camera_pixels(&scene->camera, extent.max.x - extent.min.x),
                             camera_pixels(&scene->camera, extent.max.y - extent.min.y)};
    cutout.depth = slant_point(scene->camera.slant, cutout.position).y + extent.max.y;
    cutout.is_flat = cutout.picture.sprite && cutout.picture.sprite->is_flat;
    if (scene->lens || is_in_sight(scene, cutout.rect)) array_push(&scene->cutouts, cutout);
}

bool scene_disguises(const Session *session, const Object *object) {
    return object->state.object_class == OBJECT_CLASS_AVATAR && object->state.guise.look[0] &&
           object != session_self(session);
}

static const Stride *follow(Scene *scene, const Session *session, const Object *walker, IdMap *old_strides) {
    const ObjectState *state = &walker->state;
    Stride *stride = id_map_remove(old_strides, state->id.value);
    if (!stride) {
        stride = memory_alloc(1, sizeof *stride);
        *stride = stride_start(&state->motion, scene->time_ms);
    }
    stride->slant = scene->camera.slant;
    id_map_put(&scene->strides, state->id.value, stride);
    stride_advance(stride, &state->motion, scene->time_ms, walker != session_self(session));
    return stride;
}

static void add_figure(Scene *scene, const Session *session, const Object *figure, const Stride *stride) {
    Puppet puppet = puppet_of(session, figure, stride);
    add_replica(scene, (Cutout){CUTOUT_FIGURE, figure->state.id, .picture = puppet.picture,
                                .position = stride->position, .puppet = puppet});
}

static void add_avatar(Scene *scene, const Session *session, const Object *avatar, const Stride *stride) {
    add_replica(scene,
                (Cutout){CUTOUT_AVATAR, avatar->state.id,
                         .picture = picture_of_avatar(session, avatar, stride), .position = stride->position,
                         .facing = stride->facing, .is_disguised = scene_disguises(session, avatar)});
}

static void add_replicas(Scene *scene, const Frame *frame) {
    IdMap old_strides = scene->strides;
    scene->strides = (IdMap){0};
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(frame->session), &cursor));) {
        Point position;
        if (!frame->visibility->shows_object(frame->session, object, &position)) continue;
        if (object->state.object_class == OBJECT_CLASS_AVATAR) {
            add_avatar(scene, frame->session, object, follow(scene, frame->session, object, &old_strides));
        } else if (object->state.object_class == OBJECT_CLASS_FIGURE) {
            add_figure(scene, frame->session, object, follow(scene, frame->session, object, &old_strides));
        } else {
            add_replica(scene,
                        (Cutout){CUTOUT_THING, object->state.id,
                                 .picture = picture_of_thing(frame->session, object), .position = position});
        }
    }
    free_strides(&old_strides);
}

static void add_beasts(Scene *scene, const Session *session) {
    size_t cursor = 0;
    for (const Beast *beast; (beast = session_next_beast(session, &cursor));)
        add_replica(scene, (Cutout){CUTOUT_BEAST, beast->id, .picture.extent = beast_extent(beast),
                                    .position = session_beast_position(session, beast)});
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static uint64_t size_of(const Cutout *cutout) {
    Area area = cutout->fixture ? cutout->fixture->area : cutout->picture.extent;
    return (uint64_t)(area.max.x - area.min.x) * (uint64_t)(area.max.y - area.min.y);
}

/* Of flat things the larger lies lower, as a mat does on a pitch. Ties are broken the same way in every
 * frame; between fixtures, by their order in the map. */
static int back_to_front(const void *left, const void *right) {
    const Cutout *a = left, *b = right;
    if (a->is_flat != b->is_flat) return a->is_flat ? -1 : 1;
    if (a->is_flat && size_of(a) != size_of(b)) return compare(size_of(b), size_of(a));
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    if (a->kind != b->kind) return compare(a->kind, b->kind);
    if (a->kind == CUTOUT_FIXTURE) return compare((uintptr_t)a->fixture, (uintptr_t)b->fixture);
    return compare(a->id.value, b->id.value);
}

static void enter(Scene *scene, const Place *place) {
    scene_free(scene);
    scene->place = place;
    scene->opacities = memory_alloc(place->object_count + 1, sizeof *scene->opacities);
    Log log = log_to_stderr(LOG_WARNING);
    scene->lamps = lamps_of_place(place, &log);
}

static void aim_camera(Scene *scene, Point player, int width, int height) {
    Camera *camera = &scene->camera;
    Glide *glide = &scene->glide;
    *camera = camera_for_map(scene->place->map, width, height);
    glide_advance(glide, slant_point(camera->slant, player),
                  scene->outlook.zoom > 0 ? scene->outlook.zoom : 1, scene->time_ms);
    camera->pixels_per_metre *= glide->zoom;
    camera->lag = (SDL_Point){camera_pixels(camera, (int32_t)glide->lag_x_cm),
                              camera_pixels(camera, (int32_t)glide->lag_y_cm)};
    camera_follow(camera, player, collision_bounds(scene->place->collision));
    camera_stand_aside(camera, collision_bounds(scene->place->collision), scene->covered_left);
}

void scene_update(Scene *scene, const Session *session, const Visibility *visibility, int width, int height) {
    const ObjectState *self = &session_self(session)->state;
    const Place *place = atlas_place(session_atlas(session), self->place);
    int64_t now_ms = session_time_ms(session);
    Frame frame = {session, visibility, motion_position(&self->motion, now_ms),
                   .fade_step = fmaxf((float)(now_ms - scene->time_ms) / FADE_MS, 0)};
    if (place != scene->place) {
        enter(scene, place);
        frame.fade_step = 1;
    }
    scene->time_ms = now_ms;
    scene->daylight = daylight_on_map(place->map, now_ms);
    if (scene->daylight.has_days && scene->outlook.pins_hour)
        scene->daylight = daylight_at_hour(scene->outlook.hour);
    aim_camera(scene, frame.player, width, height);

    scene->cutouts.count = scene->roofs.count = 0;
    if (!scene->lens) add_fixtures(scene, &frame);
    add_replicas(scene, &frame);
    add_beasts(scene, session);
    array_sort(&scene->cutouts, back_to_front);
    array_sort(&scene->roofs, back_to_front);
}

Scene scene_of_fixtures(const Place *place, Camera camera) {
    Scene scene = {.place = place, .camera = camera};
    for (size_t i = 0; i < place->object_count; i++)
        if (is_drawn_fixture(&place->objects[i])) add_fixture(&scene, &place->objects[i], 1);
    array_sort(&scene.cutouts, back_to_front);
    array_sort(&scene.roofs, back_to_front);
    return scene;
}

bool scene_is_roofed(const Scene *scene, SDL_Point pixel) {
    ARRAY_EACH (roof, &scene->roofs) {
        if (roof->opacity > 0.5F && SDL_PointInRect(&pixel, &roof->rect)) return true;
    }
    return false;
}

static bool is_at(const Scene *scene, const Cutout *cutout, SDL_Point pixel) {
    if (scene->lens) return scene->lens->hits(scene->lens, cutout, pixel);
    SDL_Rect body = rect_inset(cutout->rect, SDL_min(cutout->rect.w, cutout->rect.h) / 10);
    return SDL_PointInRect(&pixel, &body);
}

static const Cutout *pick_behind(const Scene *scene, size_t front, SDL_Point pixel, CutoutKind kind,
                                 ObjectId except) {
    if (scene_is_roofed(scene, pixel)) return NULL;
    for (size_t i = front; i-- > 0;) {
        const Cutout *cutout = &scene->cutouts.items[i];
        if (cutout->kind == kind && !id_equal(cutout->id, except) && is_at(scene, cutout, pixel))
            return cutout;
    }
    return NULL;
}

static const Cutout *pick(const Scene *scene, SDL_Point pixel, CutoutKind kind, ObjectId except) {
    return pick_behind(scene, scene->cutouts.count, pixel, kind, except);
}

const Cutout *scene_pick_figure(const Scene *scene, SDL_Point pixel, const Cutout *after) {
    size_t front = after ? (size_t)(after - scene->cutouts.items) : scene->cutouts.count;
    return pick_behind(scene, front, pixel, CUTOUT_FIGURE, NO_OBJECT);
}

const Cutout *scene_pick(const Scene *scene, SDL_Point pixel) {
    return pick(scene, pixel, CUTOUT_THING, NO_OBJECT);
}

const Cutout *scene_pick_avatar(const Scene *scene, SDL_Point pixel, ObjectId except) {
    return pick(scene, pixel, CUTOUT_AVATAR, except);
}

const Cutout *scene_pick_beast(const Scene *scene, SDL_Point pixel) {
    return pick(scene, pixel, CUTOUT_BEAST, NO_OBJECT);
}
