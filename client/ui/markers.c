#include "client/ui/markers.h"

#include "client/render/sight.h"
#include "client/ui/emblem.h"
#include "client/ui/layout.h"
#include "client/ui/wording.h"

enum {
    LABEL_WIDTH = 150,
    TAG_HEIGHT = 20,
    PIN_LIFT = 22, /* So that it stands over what lies there. */
    HEAD_RADIUS = EMBLEM_SIZE / 2 + 2,
    ARROW_LENGTH = 24,
    ARRIVED_CM = 100, /* Nearer than this, a pin would only hide the player. */
    ARROWS_MAX = 16,
    BOB_MS = 1400,
};

typedef struct {
    Ui *ui;
    const Session *session;
    const Widget *widget;
    SDL_Point spot;
    double distance_cm;
} Marker;

static SDL_Point step_from(SDL_Point from, double angle, double length) {
    return (SDL_Point){from.x + (int)lround(cos(angle) * length), from.y + (int)lround(sin(angle) * length)};
}

static void draw_drop(Ui *ui, SDL_Point head, double angle, int radius, int length, SDL_Color color) {
    shapes_fill_triangle(&ui->shapes, step_from(head, angle, length), step_from(head, angle + 1.1, radius),
                         step_from(head, angle - 1.1, radius), color);
    shapes_fill_disc(&ui->shapes, head, radius, color);
}

/* A round head with a point. */
static void draw_pointer(const Marker *marker, SDL_Point head, double angle) {
    Ui *ui = marker->ui;
    uint32_t colour = marker->widget->colour;
    draw_drop(ui, head, angle, HEAD_RADIUS + 2, ARROW_LENGTH, COLOR_OUTLINE);
    draw_drop(ui, head, angle, HEAD_RADIUS, ARROW_LENGTH - 4, colour ? color_of_rgb(colour) : COLOR_GOLD);
    if (colour) {
        emblem_draw(ui, marker->session, colour, head);
    } else {
        shapes_fill_disc(&ui->shapes, head, 4, COLOR_OUTLINE);
    }
}

static Label label_of(Ui *ui, const char *text) {
    return labels_get(ui->labels, text, (TextLayout){FONT_SMALL_BOLD, .max_width = LABEL_WIDTH});
}

static bool draw_pin(const Marker *marker) {
    Ui *ui = marker->ui;
    SDL_Point head = {marker->spot.x, marker->spot.y - PIN_LIFT - ARROW_LENGTH};
    if (!layout_is_clear(ui->screen, &ui->regions, rect_around(head, 2 * HEAD_RADIUS, 2 * ARROW_LENGTH)))
        return false;
    Label label = label_of(ui, marker->widget->text);
    SDL_Rect tag = badge_around(label, (SDL_Point){head.x, head.y - HEAD_RADIUS - TAG_HEIGHT + 3}, 4);
    tag = rect_keep_inside(tag, ui->screen);
    if (label.texture && layout_is_clear(ui->screen, &ui->regions, tag))
        widget_badge(ui, label, tag, COLOR_GOLD, COLOR_SMOKE);
    head.y += (int)lround(2 * sin(2 * M_PI * (double)(ui->now_ms % BOB_MS) / BOB_MS));
    draw_pointer(marker, head, M_PI / 2);
    return true;
}

/* Its words are on the side away from the spot. */
static void draw_arrow(const Marker *marker, SDL_Point player) {
    SDL_Point spot = marker->spot;
    Ui *ui = marker->ui;
    Label name = label_of(ui, marker->widget->text);
    Label distance = label_of(ui, wording_sentence("%.0f m", marker->distance_cm / 100).text);
    int width = SDL_max(name.width, distance.width) + 2 * THEME_GAP;
    SDL_Rect all = {.w = width + 2 * ARROW_LENGTH, .h = 2 * ARROW_LENGTH};
    if (!layout_towards(rect_inset(ui->screen, 4), &ui->regions, player, spot, &all)) return;
    ui_region(ui, 0, all);
    bool points_left = spot.x < rect_centre(all).x;
    SDL_Point head = {points_left ? all.x + ARROW_LENGTH : all.x + all.w - ARROW_LENGTH, rect_centre(all).y};
    SDL_Rect words =
        rect_around((SDL_Point){0, head.y}, width, (name.texture ? name.height : 0) + TAG_HEIGHT);
    words.x = points_left ? all.x + 2 * ARROW_LENGTH - THEME_GAP : all.x + THEME_GAP;
    shapes_fill_rounded(&ui->shapes, words, THEME_RADIUS + 2, COLOR_SMOKE);
    widget_label(ui, name, (SDL_Point){words.x + THEME_GAP, words.y + 3}, COLOR_GOLD);
    widget_label(ui, distance, (SDL_Point){words.x + THEME_GAP, words.y + words.h - distance.height - 3},
                 COLOR_PAPER);
    draw_pointer(marker, head, atan2((double)spot.y - head.y, (double)spot.x - head.x));
}

/* On another map, it is the nearest door there; with no such door, the nearest that leads anywhere from a
 * side map. */
static bool find_spot(const Scene *scene, const ObjectState *self, Point here, const Widget *widget,
                      Point *spot) {
    *spot = widget->point;
    if (widget->place == self->place) return true;
    double best = INFINITY;
    for (size_t i = 0; i < scene->place->object_count; i++) {
        const MapObject *door = &scene->place->objects[i];
        bool is_direct = door->door.place == widget->place;
        if (!door->door.leads_somewhere || (!is_direct && self->place == 0)) continue;
        double cost = point_distance(here, door->position) + (is_direct ? 0 : INT32_MAX);
        if (cost < best) *spot = door->position;
        best = fmin(best, cost);
    }
    return best < INFINITY;
}

/* In first person the player's own feet are off the screen. */
static SDL_Point arrows_start(const Ui *ui, const Scene *scene, Point here) {
    SDL_Point feet = sight_pixel(scene, here);
    return SDL_PointInRect(&feet, &ui->screen) ? feet : rect_centre(ui->screen);
}

void markers_show(Ui *ui, const View *view) {
    const ObjectState *self = &session_self(view->session)->state;
    Point here = motion_position(&self->motion, view->scene.time_ms), spot;
    ARRAY(Marker) unseen = {0}; /* After all the pins, so that no arrow takes a pin's room. */
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(view->session, i)); i++) {
        ARRAY_EACH (widget, &game->widgets) {
            if (widget->kind != WIDGET_KIND_MARKER || !find_spot(&view->scene, self, here, widget, &spot))
                continue;
            Marker marker = {ui, view->session, widget, sight_pixel(&view->scene, spot),
                             point_distance(here, spot)};
            if (marker.distance_cm < ARRIVED_CM) continue;
            if (!draw_pin(&marker) && unseen.count < ARROWS_MAX) array_push(&unseen, marker);
        }
    }
    ARRAY_EACH (marker, &unseen) draw_arrow(marker, arrows_start(ui, &view->scene, here));
    array_free(&unseen);
}
