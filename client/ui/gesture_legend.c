#include "client/ui/gesture_legend.h"

#include "client/ui/layout.h"

enum {
    CARD_WIDTH = 62,
    CARD_HEIGHT = 56,
    CARD_GAP = 3,
    BAR_HEIGHT = 22,
    LABEL_HEIGHT = 16,
    SHAPE_SIZE = 24,
    LOOP_GAP = 9,
    LIT_MS = 300
};

/* A Motif's bytes. */
typedef struct {
    Point points[GESTURE_MAX_POINTS];
    size_t count;
} Shape;

static Vector fitted(const Shape *shape, size_t index) {
    Point min = shape->points[0], max = min;
    for (size_t i = 1; i < shape->count; i++) {
        min = (Point){SDL_min(min.x, shape->points[i].x), SDL_min(min.y, shape->points[i].y)};
        max = (Point){SDL_max(max.x, shape->points[i].x), SDL_max(max.y, shape->points[i].y)};
    }
    float half = SHAPE_SIZE / 2.0F / (float)SDL_max(max.x - min.x, max.y - min.y);
    Point point = shape->points[index];
    return (Vector){(float)(2 * point.x - min.x - max.x) * half, (float)(2 * point.y - min.y - max.y) * half};
}

static float distance(Vector from, Vector to) {
    return hypotf(to.x - from.x, to.y - from.y);
}

/* A loop stops short, so that its arrowhead is clear of its dot. */
static float drawn_length(const Shape *shape) {
    float length = 0;
    for (size_t i = 1; i < shape->count; i++) length += distance(fitted(shape, i - 1), fitted(shape, i));
    return length - fmaxf(LOOP_GAP - distance(fitted(shape, 0), fitted(shape, shape->count - 1)), 0);
}

/* From a dot to an arrowhead. */
static void draw_shape(Drawing *drawing, const void *bytes) {
    const Shape *shape = bytes;
    Vector at = fitted(shape, 0);
    float back = 0, left = drawn_length(shape);
    drawing_add(drawing, stroke_dot(at, 3.4F), COLOR_LEAF);
    for (size_t i = 1; i < shape->count && left > 0; i++) {
        if (point_equal(shape->points[i], shape->points[i - 1])) continue;
        float leg = distance(at, fitted(shape, i));
        Vector to = vector_between(at, fitted(shape, i), fminf(left / leg, 1));
        left -= leg;
        drawing_add(drawing, (Stroke){at, to, 1.2F, 1.2F}, COLOR_INK);
        back = atan2f(to.y - at.y, at.x - to.x) * 180 / (float)M_PI;
        at = to;
    }
    drawing_add(drawing, (Stroke){at, vector_towards(at, back - 35, 7), 1.3F, 1}, COLOR_ALARM);
    drawing_add(drawing, (Stroke){at, vector_towards(at, back + 35, 7), 1.3F, 1}, COLOR_ALARM);
}

static void draw_card(Ui *ui, Stamps *stamps, const Gesture *gesture, char key, SDL_Rect card) {
    widget_text(ui, gesture->label, FONT_SMALL, cut_bottom(&card, LABEL_HEIGHT + 2, 0), ALIGN_CENTRE,
                COLOR_INK);
    if (key) card.x += widget_key(ui, (char[]){key, 0}, (SDL_Point){card.x + 2, card.y + 11}) / 2;
    Shape shape = {.count = gesture->path.count};
    memcpy(shape.points, gesture->path.items, shape.count * sizeof *shape.points);
    stamps_put(stamps, (Motif){draw_shape, &shape, sizeof shape, 1},
               (SDL_Point){rect_centre(card).x, rect_centre(card).y + 2});
}

void gesture_legend_press(GestureLegend *legend, const Repertoire *repertoire, size_t index, GameCalls *calls,
                          int64_t now_ms) {
    legend->lit = index;
    legend->lit_until_ms = now_ms + LIT_MS;
    repertoire_perform(repertoire, index, GESTURE_KEY_QUALITY, calls);
}

/* True in the frame of a click. */
static bool show_card(const GestureLegend *legend, Ui *ui, Stamps *stamps, const Repertoire *repertoire,
                      size_t index, SDL_Rect card) {
    const Gesture *gesture = repertoire->gestures[index];
    RegionId id = ui_id(gesture->name, index);
    bool clicked = ui_clickable(ui, id, card),
         is_lit = legend->lit == index && ui->now_ms < legend->lit_until_ms;
    shapes_fill_rounded(&ui->shapes, card, THEME_RADIUS,
                        is_lit              ? COLOR_GOLD
                        : ui->hovered == id ? COLOR_PAPER
                                            : COLOR_PARCHMENT);
    bool has_key = repertoire_find_key(repertoire, gesture->key) == index;
    draw_card(ui, stamps, gesture, (char)(has_key ? gesture->key : 0), card);
    return clicked;
}

static const char *title_of(const GestureLegend *legend) {
    return legend->is_folded ? "▶ Gestures" : "▼ Draw with the right button";
}

static SDL_Rect frame_for(const GestureLegend *legend, Ui *ui, int cards_width, int cards_height) {
    int width = SDL_max(cards_width, labels_text_width(ui->labels, FONT_SMALL, title_of(legend)) + THEME_GAP);
    SDL_Rect frame =
        layout_corner(ui->screen, (SDL_Rect){.w = width + 2 * CARD_GAP, .h = BAR_HEIGHT + cards_height});
    frame.x -= legend->aside ? legend->aside + THEME_GAP : 0;
    return frame;
}

static bool is_under_a_window(const Ui *ui, SDL_Rect frame) {
    ARRAY_EACH (region, &ui->regions) {
        if (region->id && SDL_HasIntersection(&region->rect, &frame)) return true;
    }
    return false;
}

/* Returns the room below its bar. */
static SDL_Rect show_frame(GestureLegend *legend, Ui *ui, SDL_Rect frame) {
    const char *title = title_of(legend);
    if (ui_clickable(ui, ui_id("legend", 0), frame)) legend->is_folded = !legend->is_folded;
    shapes_fill_rounded(&ui->shapes, frame, THEME_RADIUS, COLOR_SMOKE);
    cut_left(&frame, 0, CARD_GAP);
    SDL_Rect bar = cut_top(&frame, BAR_HEIGHT, 0);
    cut_left(&bar, 0, CARD_GAP);
    widget_text(ui, title, FONT_SMALL, bar, ALIGN_LEFT, COLOR_PAPER);
    return frame;
}

void gesture_legend_show(GestureLegend *legend, Ui *ui, Stamps *stamps, const Repertoire *repertoire,
                         GameCalls *calls) {
    if (!repertoire->count) return;
    int count = legend->is_folded ? 0 : (int)repertoire->count, step = CARD_WIDTH + CARD_GAP;
    int columns = SDL_max(SDL_min(count, (ui->screen.w / 2 - legend->aside) / step), 1),
        rows = (count + columns - 1) / columns;
    SDL_Rect frame = frame_for(legend, ui, columns * step - CARD_GAP, rows * (CARD_HEIGHT + CARD_GAP));
    if (is_under_a_window(ui, frame)) return;
    SDL_Rect room = show_frame(legend, ui, frame);
    for (int i = 0; i < count; i++) {
        SDL_Rect card = {room.x + i % columns * step, room.y + i / columns * (CARD_HEIGHT + CARD_GAP),
                         CARD_WIDTH, CARD_HEIGHT};
        if (show_card(legend, ui, stamps, repertoire, (size_t)i, card))
            gesture_legend_press(legend, repertoire, (size_t)i, calls, ui->now_ms);
    }
}
