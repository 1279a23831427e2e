#include "client/solid/occlusion.h"

static const float see_through_body = 0.28F, see_through_prop = 0.4F, solid_enough = 0.6F;
static const double highest_table_m = 1.15, brushing_m = 0.55;

static double body_hit(const Body *body, Ray ray, double most) {
    return ray_to_bounds(ray, body->box) < most ? shape_hit(body->shape, body->siting, ray) : INFINITY;
}

Hit occlusion_first(const Scenery *scenery, Ray ray, double most) {
    Hit first = {INFINITY, NULL};
    ARRAY_EACH (body, &scenery->bodies) {
        double distance = body->opacity >= solid_enough ? body_hit(body, ray, most) : INFINITY;
        if (distance >= most) continue;
        first = (Hit){distance, body};
        most = distance;
    }
    return first;
}

double occlusion_support(const Scenery *scenery, Vec3 spot) {
    Ray down = {{spot.x, highest_table_m, spot.z}, {0, -1, 0}};
    double drop = highest_table_m;
    ARRAY_EACH (body, &scenery->bodies) drop = fmin(drop, body_hit(body, down, drop));
    return highest_table_m - drop;
}

bool occlusion_shelters(const Scenery *scenery, Point spot, Point player) {
    ARRAY_EACH (body, &scenery->bodies) {
        if (body->opacity >= 1 || body->is_lifted || !body_is_roof(body)) continue;
        if (area_contains(body->fixture->area, spot) && !area_contains(body->fixture->area, player))
            return true;
    }
    return false;
}

static bool hides_spot(const Fading *fading, const Body *body, const Card *card, Vec3 spot) {
    Ray ray = ray_between(fading->eye->position, spot);
    double short_of_spot = 1 - 0.3 / vec_length(ray.direction);
    return (body ? body_hit(body, ray, 1) : card_hit(card, ray, -0.1)) < short_of_spot;
}

/* The player's knees, shoulders or head. */
static bool hides_player(const Fading *fading, const Body *body, const Card *card) {
    static const struct { double aside, up; } spots[] = {{0, 0.3}, {-0.3, 0.8}, {0.3, 0.8}, {0, 1.25}};
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        Vec3 spot =
            vec_step(vec_step(fading->player, VEC_UP, spots[i].up), fading->eye->right, spots[i].aside);
        if (hides_spot(fading, body, card, spot)) return true;
    }
    return false;
}

/* Indoors, the floor at the player's feet must show too. */
static bool hides_floor(const Fading *fading, const Body *body) {
    Vec3 nearer = vec_step(vec_step(fading->player, VEC_UP, 0.1), vec_of_heading(fading->eye->heading), -1.5);
    return hides_spot(fading, body, NULL, vec_step(nearer, fading->eye->right, -0.9)) ||
           hides_spot(fading, body, NULL, vec_step(nearer, fading->eye->right, 0.9));
}

static bool holds_eye(const Body *body, const Eye *eye) {
    Vec3 margin = {1, 1, 1};
    Bounds around = {vec_sub(body->box.min, margin), vec_add(body->box.max, margin)};
    return ray_to_bounds((Ray){eye->position, eye->forward}, around) == 0;
}

/* To someone who stands under it, a roof is the ceiling, and hides nothing. */
static bool is_lifted(const Fading *fading, const Body *body) {
    if (!body_is_roof(body)) return false;
    if (fading->eye->is_players) return !fading->visibility->has_roofs;
    return !fading->visibility->shows_roof(fading->session, body->fixture);
}

static void fade_towards(float *opacity, float wanted, const Fading *fading) {
    *opacity += SDL_clamp(wanted - *opacity, -fading->step, fading->step);
}

static float body_opacity(const Body *body, const Fading *fading, bool is_indoors) {
    const double lowest_screen_m = 1; /* Behind anything lower, the player still shows. */
    if (body->is_lifted) return 0;
    if (fading->eye->is_players || body->box.max.y < lowest_screen_m) return 1;
    if (hides_player(fading, body, NULL)) return holds_eye(body, fading->eye) ? 0 : see_through_body;
    return (is_indoors || !body->fixture) && hides_floor(fading, body) ? see_through_body : 1;
}

static bool is_under_roof(const Scenery *scenery, Point spot) {
    ARRAY_EACH (body, &scenery->bodies) {
        if (body_is_roof(body) && area_contains(body->fixture->area, spot)) return true;
    }
    return false;
}

static float prop_opacity(const Prop *prop, const Fading *fading) {
    if (prop->stance == STANCE_FLAT) return 1;
    if (!fading->eye->is_players)
        return prop->card.top > 1.3 && hides_player(fading, NULL, &prop->card) ? see_through_prop : 1;
    bool fills_view = prop->card.top > 1 && vec_ground_distance(prop->foot, fading->player) < brushing_m;
    return fills_view && prop->stance == STANCE_UPRIGHT ? see_through_prop : 1;
}

void occlusion_fade(Scenery *scenery, const Fading *fading) {
    bool is_indoors = is_under_roof(scenery, vec_to_point(fading->player));
    ARRAY_EACH (body, &scenery->bodies) {
        body->is_lifted = is_lifted(fading, body);
        fade_towards(&body->opacity, body_opacity(body, fading, is_indoors), fading);
    }
    ARRAY_EACH (prop, &scenery->props) {
        prop->is_in_view = vec_ground_distance(prop->foot, fading->player) < SCENERY_SIGHT_M &&
                           eye_may_see(fading->eye, prop->foot, prop->width / 2 + prop->height);
        if (!prop->is_in_view) continue;
        if (prop->tile.details && prop->tile.details->frame_count)
            prop->card = prop_card(prop, scenery->skins, fading->time_ms);
        if (prop->stance == STANCE_UPRIGHT) card_face(&prop->card, fading->eye);
        fade_towards(&prop->opacity, prop_opacity(prop, fading), fading);
    }
}
