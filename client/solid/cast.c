#include "client/solid/cast.h"

#include "client/solid/occlusion.h"
#include "client/solid/sketches.h"

/* Things are drawn large, to be seen from above. Among them they would be giants. */
static const double small_thing_m = 1.05, share_from_orbit = 0.9, share_among_them = 0.62;
static const double held_m = 0.55, pick_margin_m = 0.06;

void cast_free(Cast *cast) {
    array_free(&cast->actors);
    id_map_free(&cast->places);
    skin_free(&cast->sketches);
}

const Actor *cast_find(const Cast *cast, ObjectId id) {
    uint64_t place = id_map_get_number(&cast->places, id.value);
    return place ? &cast->actors.items[place - 1] : NULL;
}

Bounds actor_bounds(const Actor *actor) {
    if (actor->model) return siting_bounds(actor->siting, actor->model->bounds);
    Vec3 corners[4];
    card_corners(&actor->body, corners);
    Bounds bounds = BOUNDS_EMPTY;
    for (size_t i = 0; i < COUNT_OF(corners); i++) bounds_add(&bounds, corners[i]);
    return bounds;
}

double actor_hit(const Actor *actor, Ray ray) {
    if (!actor->is_in_view) return INFINITY;
    return actor->model ? ray_to_bounds(ray, actor_bounds(actor))
                        : card_hit(&actor->body, ray, pick_margin_m);
}

/* Animals and figures at rest know only left from right. */
static double resting_bearing(const Cutout *cutout, const Session *session) {
    const Beast *beast = cutout->kind == CUTOUT_BEAST ? session_beast(session, cutout->id) : NULL;
    const Object *figure =
        cutout->kind == CUTOUT_FIGURE ? world_find(session_world(session), cutout->id) : NULL;
    if (!beast && !figure) return M_PI;
    return (beast ? session_beast_pose(session, beast).faces_left : figure->state.mien.faces_left) ? -M_PI / 2
                                                                                                   : M_PI / 2;
}

static double bearing_of(const Cutout *cutout, const Actor *before, const Stride *stride,
                         const Session *session) {
    if (stride && stride->is_walking)
        return vec_heading(vec_sub(vec_of_point(stride->motion.to, 0), vec_of_point(stride->motion.from, 0)));
    if (!before || cutout->kind == CUTOUT_FIGURE) return resting_bearing(cutout, session);
    Vec3 step = vec_sub(vec_of_point(cutout->position, 0), vec_of_point(before->cutout.position, 0));
    if (stride || vec_length(step) == 0) return before->bearing;
    return vec_heading(
        vec_step(vec_times(vec_of_heading(before->bearing), 0.05), step, 1)); /* Steps are rounded. */
}

static void show_right_side(Actor *actor, const Object *object, Stride stride, const Staging *staging) {
    Cutout *cutout = &actor->cutout;
    Vec3 at = vec_of_point(cutout->position, 0);
    stride.facing = cutout->facing = eye_facing(staging->eye, at, actor->bearing);
    if (cutout->kind == CUTOUT_AVATAR) {
        cutout->picture = picture_of_avatar(staging->session, object, &stride);
    } else if (cutout->picture.sprite && cutout->picture.sprite->directions > 1) {
        cutout->picture = cutout->puppet.picture = picture_of_figure(staging->session, object, &stride);
    } else if (!cutout->is_flat && (stride.is_walking || object->state.name[0] || cutout->puppet.is_animal)) {
        cutout->puppet.is_mirrored = eye_sees_going_left(staging->eye, at, actor->bearing);
    }
}

static void resize(Card *card, double share) {
    card->left *= share;
    card->right *= share;
    card->top *= share;
}

/* It goes by the picture alone, so that a disguise is treated as the real thing is. */
static bool is_small_thing(const Picture *picture, const Card *card) {
    return card->skin && card->top < small_thing_m && (!picture->sprite || picture->sprite->directions == 1);
}

static Card card_of(const Cutout *cutout, const Staging *staging, int64_t time_ms) {
    Area extent = cutout->picture.extent;
    double width = cm_to_metres(extent.max.x - extent.min.x),
           height = cm_to_metres(extent.max.y - extent.min.y);
    Skin *skin = skins_of_picture(staging->scenery->skins, &cutout->picture, time_ms);
    Vec3 foot = vec_of_point(cutout->position, 0);
    if (cutout->is_flat)
        return card_lying(skin, vec_add(foot, vec_of_point(area_centre(extent), 0)), width, height);
    Card card = card_standing(skin, foot, width, height);
    if (is_small_thing(&cutout->picture, &card)) {
        if (cutout->kind == CUTOUT_THING || cutout->is_disguised)
            card.foot.y = occlusion_support(staging->scenery, foot);
        resize(&card, staging->eye->is_players ? share_among_them : share_from_orbit);
    }
    card_face(&card, staging->eye);
    return card;
}

static void put_in_model(Actor *actor, const Object *object, const Staging *staging) {
    const char *look = object->state.guise.look;
    const ObjectType *type = session_type(staging->session, *look ? look : object->state.type);
    if (!type || actor->cutout.puppet.is_animal) return;
    actor->model = models_get(staging->scenery->models, &type->model);
    if (!actor->model) return;
    actor->siting = model_siting(actor->model, &type->model, (Vec3){0}, actor->body.right - actor->body.left);
    bool is_somebody =
        object->state.name[0] && actor->cutout.kind != CUTOUT_THING && !actor->cutout.is_disguised;
    Siting placing = {actor->body.foot, 1, is_somebody ? actor->bearing - M_PI : 0};
    actor->siting.origin = siting_point(placing, actor->siting.origin);
    actor->siting.turn += placing.turn;
}

static Card held_card(const Actor *actor, const Object *held, const Staging *staging, int64_t time_ms) {
    Picture picture = picture_of_thing(staging->session, held);
    SDL_Rect shape = picture_fit(&picture, (SDL_Rect){0, 0, 100, 100});
    Vec3 hand =
        vec_step(vec_step(actor->body.foot, vec_of_heading(actor->bearing + 1.1), 0.3), actor->body.up, 0.25);
    Card card = card_standing(skins_of_picture(staging->scenery->skins, &picture, time_ms), hand,
                              held_m * shape.w / 100, held_m * shape.h / 100);
    card_face(&card, staging->eye);
    return card;
}

static SDL_Rect frame_of(const Actor *actor, const Eye *eye) {
    Vec3 corners[8];
    card_corners(&actor->body, corners);
    for (int i = 0; actor->model && i < 8; i++) corners[i] = bounds_corner(actor_bounds(actor), i);
    return eye_frame(eye, corners, actor->model ? 8 : 4);
}

static bool is_in_view(const Cutout *cutout, const Staging *staging) {
    Vec3 at = vec_of_point(cutout->position, 0);
    Area extent = cutout->picture.extent;
    double size = cm_to_metres(extent.max.x - extent.min.x + extent.max.y - extent.min.y);
    double distance = vec_ground_distance(at, staging->player);
    if (distance > SCENERY_SIGHT_M || !eye_may_see(staging->eye, at, size + 1)) return false;
    if (staging->eye->is_players && cutout->kind == CUTOUT_AVATAR && distance < 0.3) return false;
    return !occlusion_shelters(staging->scenery, cutout->position, vec_to_point(staging->player));
}

static void dress(Actor *actor, const Stride *stride, const Staging *staging, int64_t time_ms) {
    const World *world = session_world(staging->session);
    const Object *object = world_find(world, actor->cutout.id);
    if (object && stride) show_right_side(actor, object, *stride, staging);
    actor->body = card_of(&actor->cutout, staging, time_ms);
    if (!object) return;
    put_in_model(actor, object, staging);
    if (actor->cutout.is_disguised) return;
    actor->team_colour = object->state.guise.colour;
    const Object *held = actor->cutout.kind == CUTOUT_AVATAR ? world_find(world, object->state.hand) : NULL;
    if (held) actor->held = held_card(actor, held, staging, time_ms);
}

static Actor actor_of(const Cast *before, const Scene *scene, size_t index, const Staging *staging) {
    const Cutout *cutout = &scene->cutouts.items[index];
    const Stride *stride = id_map_get(&scene->strides, cutout->id.value);
    Actor actor = {*cutout, is_in_view(cutout, staging),
                   bearing_of(cutout, cast_find(before, cutout->id), stride, staging->session),
                   .order = index};
    if (actor.is_in_view) dress(&actor, stride, staging, scene->time_ms);
    actor.depth = eye_depth(staging->eye, vec_of_point(cutout->position, 0));
    actor.cutout.rect = actor.is_in_view ? frame_of(&actor, staging->eye) : (SDL_Rect){0};
    return actor;
}

static int back_to_front(const void *left, const void *right) {
    const Actor *a = left, *b = right;
    if (a->cutout.is_flat || b->cutout.is_flat || a->depth == b->depth) return a->order < b->order ? -1 : 1;
    return a->depth > b->depth ? -1 : 1;
}

void cast_update(Cast *cast, Scene *scene, const Staging *staging) {
    Cast now = {0};
    for (size_t i = 0; i < scene->cutouts.count; i++)
        array_push(&now.actors, actor_of(cast, scene, i, staging));
    array_sort(&now.actors, back_to_front);
    array_free(&cast->actors);
    cast->actors = now.actors;
    id_map_clear(&cast->places);
    for (size_t i = 0; i < cast->actors.count; i++) {
        scene->cutouts.items[i] = cast->actors.items[i].cutout;
        id_map_put_number(&cast->places, scene->cutouts.items[i].id.value, i + 1);
    }
    sketches_draw(cast, staging, scene->time_ms);
}
