#include "client/ui/map_signs.h"

#include "client/render/sight.h"
#include "client/ui/emblem.h"
#include "client/ui/layout.h"

enum {
    DOT_RADIUS = 2,
    MARKER_RADIUS = 4,
    SELF_RADIUS = 4,
    NAME_WIDTH = 140,
    MOST_NAMES = 80,
    PULSE_MS = 1600
};

static void draw_dot(Ui *ui, SDL_Point at, int radius, SDL_Color color) {
    shapes_fill_disc(&ui->shapes, at, radius + 1, COLOR_OUTLINE);
    shapes_fill_disc(&ui->shapes, at, radius, color);
}

/* Over the spot or else under it, and left out if neither is free. */
static void draw_name(const MapSheet *sheet, Regions *taken, const char *name, SDL_Point at, SDL_Color ink) {
    if (!sheet->has_names || !*name || taken->count >= MOST_NAMES) return;
    Label label = labels_get(sheet->ui->labels, name, (TextLayout){FONT_SMALL_BOLD, .max_width = NAME_WIDTH});
    for (int side = -1; side <= 1; side += 2) {
        SDL_Point centre = {at.x, at.y + side * (label.height / 2 + THEME_GAP)};
        SDL_Rect tag = rect_keep_inside(badge_around(label, centre, 2), sheet->rect);
        if (!layout_is_clear(sheet->rect, taken, tag)) continue;
        array_push(taken, (Region){.rect = tag});
        widget_badge(sheet->ui, label, tag, ink, color_faded(COLOR_SMOKE, 0.85F));
        return;
    }
}

static void draw_landmarks(const MapSheet *sheet, Regions *taken) {
    const Place *place = sheet->view->scene.place;
    for (size_t i = 0; sheet->has_names && i < place->object_count; i++) {
        const MapObject *fixture = &place->objects[i];
        SDL_Point at = camera_to_screen(&sheet->camera, fixture->position);
        if (fixture->door.leads_somewhere) draw_dot(sheet->ui, at, DOT_RADIUS + 1, COLOR_SKY);
        if (fixture->door.leads_somewhere || fixture->type->kind == KIND_ROOF)
            draw_name(sheet, taken, fixture->name, at, COLOR_PARCHMENT);
    }
}

/* A map must not see through a disguise. */
static void draw_others(const MapSheet *sheet) {
    const Session *session = sheet->view->session;
    const Object *self = session_self(session);
    SDL_Rect within = rect_inset(sheet->rect, DOT_RADIUS + 1);
    size_t cursor = 0;
    for (const Object *other; (other = world_next(session_world(session), &cursor));) {
        bool is_own = id_equal(other->state.mien.owner, self->state.id) && other->state.name[0];
        bool is_player = other->state.object_class == OBJECT_CLASS_AVATAR && other != self &&
                         !scene_disguises(session, other);
        Point position;
        if (!(is_own || is_player) || !session_position(session, other, &position)) continue;
        SDL_Point at = camera_to_screen(&sheet->camera, position);
        uint32_t team = other->state.guise.colour;
        if (!SDL_PointInRect(&at, &within)) continue;
        if (team && !is_own) {
            emblem_draw(sheet->ui, session, team, at);
        } else {
            draw_dot(sheet->ui, at, DOT_RADIUS, is_own ? COLOR_GOLD : COLOR_PAPER);
        }
    }
}

static void draw_marker(const MapSheet *sheet, Regions *taken, const Widget *marker) {
    SDL_Rect sign = rect_around(camera_to_screen(&sheet->camera, marker->point), EMBLEM_SIZE, EMBLEM_SIZE);
    SDL_Point at = rect_centre(rect_keep_inside(sign, sheet->rect));
    if (marker->colour) {
        emblem_draw(sheet->ui, sheet->view->session, marker->colour, at);
    } else {
        draw_dot(sheet->ui, at, MARKER_RADIUS, COLOR_GOLD);
        shapes_fill_disc(&sheet->ui->shapes, at, 2, COLOR_OUTLINE);
    }
    draw_name(sheet, taken, marker->text, at, COLOR_GOLD);
}

static void draw_markers(const MapSheet *sheet, Regions *taken) {
    const Session *session = sheet->view->session;
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++) {
        ARRAY_EACH (widget, &game->widgets) {
            if (widget->kind == WIDGET_KIND_MARKER && widget->place == session_self(session)->state.place)
                draw_marker(sheet, taken, widget);
        }
    }
}

static SDL_Point ahead_of(const MapSheet *sheet, Point here, double heading, double points) {
    double cm = 100 * points / sheet->camera.pixels_per_metre;
    return camera_to_screen(&sheet->camera, (Point){here.x + (int32_t)(sin(heading) * cm),
                                                    here.y - (int32_t)(cos(heading) * cm)});
}

/* With a beam the way that the player looks, in a view that turns. */
static void draw_self(const MapSheet *sheet, Point here) {
    Ui *ui = sheet->ui;
    const Scene *scene = &sheet->view->scene;
    SDL_Point at = camera_to_screen(&sheet->camera, here);
    if (scene->lens)
        shapes_fill_triangle(&ui->shapes, at, ahead_of(sheet, here, sight_heading(scene) - 0.5, 22),
                             ahead_of(sheet, here, sight_heading(scene) + 0.5, 22),
                             color_faded(COLOR_PAPER, 0.6F));
    float pulse = (float)(ui->now_ms % PULSE_MS) / PULSE_MS;
    if (sheet->has_names)
        shapes_fill_disc(&ui->shapes, at, (int)(6 + 16 * pulse), color_faded(COLOR_PAPER, 1 - pulse));
    draw_dot(ui, at, SELF_RADIUS + 1, COLOR_PAPER);
    shapes_fill_disc(&ui->shapes, at, SELF_RADIUS - 1, COLOR_ALARM);
}

void map_signs_draw(const MapSheet *sheet) {
    Point here =
        motion_position(&session_self(sheet->view->session)->state.motion, sheet->view->scene.time_ms);
    Regions taken = {0};
    draw_name(sheet, &taken, "You", camera_to_screen(&sheet->camera, here), COLOR_GOLD);
    draw_markers(sheet, &taken);
    draw_landmarks(sheet, &taken);
    draw_others(sheet);
    draw_self(sheet, here);
    array_free(&taken);
}
