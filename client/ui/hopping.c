#include "client/ui/hopping.h"

#include "client/render/sight.h"
#include "client/ui/aiming.h"

enum { LOWEST_TARGET = 12, TALLEST_TARGET = 120, SIDEWAYS_COST = 3, AT_HAND_CM = 250, AHEAD_CM = 150 };

static const Region *topmost_at(const Ui *ui, SDL_Point point) {
    for (size_t i = ui->regions.count; i--;)
        if (ui->regions.items[i].id && SDL_PointInRect(&point, &ui->regions.items[i].rect))
            return &ui->regions.items[i];
    return NULL;
}

bool hop_is_in_world(const Ui *ui, SDL_Point point) {
    return point.x > 0 && SDL_PointInRect(&point, &ui->screen) && !topmost_at(ui, point);
}

typedef struct {
    SDL_Point from, direction, best;
    int least_cost;
} Search;

static void consider(Search *search, SDL_Point target) {
    int dx = target.x - search->from.x, dy = target.y - search->from.y;
    int ahead = dx * search->direction.x + dy * search->direction.y;
    int cost = ahead + SIDEWAYS_COST * abs(dx * search->direction.y - dy * search->direction.x);
    if (ahead <= 0 || cost >= search->least_cost) return;
    search->least_cost = cost;
    search->best = target;
}

bool hop_stops_at(const Region *region) {
    return region->rect.h <= TALLEST_TARGET && region->rect.h >= LOWEST_TARGET;
}

static SDL_Point nearest_target(const Ui *ui, SDL_Point from, SDL_Point direction) {
    Search search = {from, direction, from, INT32_MAX};
    ARRAY_EACH (region, &ui->regions) {
        SDL_Point centre = rect_centre(region->rect);
        if (hop_stops_at(region) && topmost_at(ui, centre) == region) consider(&search, centre);
    }
    ARRAY_EACH (landmark, &ui->landmarks)
        if (hop_is_in_world(ui, *landmark)) consider(&search, *landmark);
    return search.best;
}

SDL_Event hop(const Ui *ui, SDL_Point from, SDL_Point direction) {
    SDL_Point to = nearest_target(ui, from, direction);
    const Region *target = topmost_at(ui, to);
    bool leaves_list =
        !target || target->scroller != ui->hovered_scroller || (to.x == from.x && to.y == from.y);
    bool list_has_more = direction.y && (direction.y < 0 ? ui->scrolls_up : ui->scrolls_down);
    if ((direction.x && ui->slides) || (leaves_list && list_has_more))
        return (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .x = direction.x, .y = -direction.y}};
    return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = to.x, .y = to.y}};
}

typedef struct {
    Ui *ui;
    Point player;
    double nearest_cm;
} Survey;

static void add_landmark(Survey *survey, SDL_Point pixel, Point position) {
    array_push(&survey->ui->landmarks, pixel);
    double distance_cm = hypot(position.x - survey->player.x, position.y - survey->player.y);
    if (distance_cm >= survey->nearest_cm) return;
    survey->nearest_cm = distance_cm;
    survey->ui->at_hand = pixel;
}

static void add_doors(Survey *survey, const Scene *scene, const Session *session) {
    for (size_t i = 0; i < scene->place->object_count; i++) {
        const MapObject *object = &scene->place->objects[i];
        SDL_Point pixel = sight_pixel(scene, object->position);
        if (SDL_PointInRect(&pixel, &survey->ui->screen) &&
            aim_door(session, (Aim){AIM_WORLD, .point = object->position}) == object)
            add_landmark(survey, pixel, object->position);
    }
}

/* With nothing near, the ground ahead of the player is at hand, so that an item can be dropped. */
void hop_survey(Ui *ui, const Scene *scene, const Session *session) {
    bool rests_there = ui->pointer.x == ui->at_hand.x && ui->pointer.y == ui->at_hand.y;
    Survey survey = {ui, .nearest_cm = AT_HAND_CM};
    session_position(session, session_self(session), &survey.player);
    double heading = sight_heading(scene);
    ui->at_hand = sight_pixel(scene, (Point){survey.player.x + (int32_t)(AHEAD_CM * sin(heading)),
                                             survey.player.y - (int32_t)(AHEAD_CM * cos(heading))});
    ARRAY_EACH (cutout, &scene->cutouts) {
        SDL_Point centre = rect_centre(cutout->rect);
        if (cutout->kind == CUTOUT_FIXTURE || !SDL_PointInRect(&centre, &ui->screen)) continue;
        if (id_equal(aim_target(aim_at_pixel(session, scene, centre)), cutout->id))
            add_landmark(&survey, centre, cutout->position);
    }
    add_doors(&survey, scene, session);
    /* The camera has moved since the pointer was laid there, and a click in this frame must not miss. */
    if (rests_there && ui->pressed && !ui->hovered) ui->pointer = ui->at_hand;
}
