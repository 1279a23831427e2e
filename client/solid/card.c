#include "client/solid/card.h"

static const double knee_high_m = 1.05;

Card card_standing(Skin *skin, Vec3 foot, double width, double height) {
    SDL_FRect body = skin ? skin->body : (SDL_FRect){0, 0, 1, 1};
    return (Card){foot,
                  .across = {1, 0, 0},
                  .up = VEC_UP,
                  .left = (body.x - 0.5) * width,
                  .right = (body.x + body.w - 0.5) * width,
                  .top = body.h * height,
                  .skin = skin,
                  .uv = body};
}

Card card_lying(Skin *skin, Vec3 centre, double width, double length) {
    return (Card){centre,      {1, 0, 0},  {0, 0, -1}, -width / 2,        width / 2,
                  -length / 2, length / 2, skin,       .uv = {0, 0, 1, 1}};
}

/* From an orbit it is square to the screen. Seen from among them, cards stand upright, apart from the small
 * ones that would be edge-on at the player's feet. */
void card_face(Card *card, const Eye *eye) {
    card->leans = !eye->is_players;
    card->across = eye->right;
    card->up = eye->up;
    if (card->leans) return;
    Vec3 away = vec_sub(card->foot, eye->position);
    double heading = vec_heading(away), lean = 0;
    if (card->top < knee_high_m) lean = 0.7 * atan2(-away.y, vec_ground_distance(card->foot, eye->position));
    card->across = vec_of_heading(heading + M_PI / 2);
    card->up = vec_step(vec_times(VEC_UP, cos(lean)), vec_of_heading(heading), sin(lean));
}

static Vec3 spot(const Card *card, double x, double y) {
    return vec_step(vec_step(card->foot, card->across, x), card->up, y);
}

void card_corners(const Card *card, Vec3 corners[4]) {
    corners[0] = spot(card, card->left, card->top);
    corners[1] = spot(card, card->right, card->top);
    corners[2] = spot(card, card->right, card->bottom);
    corners[3] = spot(card, card->left, card->bottom);
}

Vec3 card_centre(const Card *card) {
    return spot(card, (card->left + card->right) / 2, (card->bottom + card->top) / 2);
}

double card_radius(const Card *card) {
    return vec_length((Vec3){card->right - card->left, card->top - card->bottom, 0}) / 2;
}

double card_hit(const Card *card, Ray ray, double margin) {
    double distance = ray_to_plane(ray, card->foot, vec_cross(card->across, card->up));
    if (isinf(distance)) return distance;
    Vec3 offset = vec_sub(ray_at(ray, distance), card->foot);
    double x = vec_dot(offset, card->across), y = vec_dot(offset, card->up);
    bool is_on = x >= card->left - margin && x <= card->right + margin && y >= card->bottom - margin &&
                 y <= card->top + margin;
    return is_on ? distance : INFINITY;
}
