#include "client/ui/speech.h"

#include "client/ui/name_tags.h"

enum {
    MOST_BUBBLES = 8,
    WIDEST = 240,
    TAIL_SIZE = 7,
    RISES_MS = 140,
    FADES_MS = 300,
    RISE = 8,
};

typedef struct {
    const ChatMessage *message;
    SDL_Point tip;
    SDL_Rect rect;
    float opacity;
} Bubble;

typedef struct {
    Bubble items[MOST_BUBBLES];
    size_t count;
} Bubbles;

static Label label_of(Ui *ui, const ChatMessage *message) {
    Font font = message->kind == CHAT_KIND_SHOUT ? FONT_BOLD : FONT_BODY;
    return labels_get(ui->labels, message->text, (TextLayout){font, WIDEST, .wraps = true});
}

/* NULL unless the speaker can be seen. */
static const Cutout *find_speaker(const Ui *ui, const View *view, ObjectId id) {
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (id_equal(cutout->id, id)) return name_tags_can_mark(ui, view, cutout) ? cutout : NULL;
    }
    return NULL;
}

static void add(Bubbles *bubbles, Ui *ui, const View *view, const ChatLine *line) {
    const ChatMessage *message = &line->message;
    int64_t age_ms = ui->now_ms - line->at_ms, left_ms = chat_line_speech_left_ms(line, ui->now_ms);
    const Cutout *speaker = find_speaker(ui, view, message->actor);
    if (!speaker) return;
    float risen = fminf((float)age_ms / RISES_MS, 1);
    SDL_Point tip = {rect_centre(speaker->rect).x,
                     speaker->rect.y - NAME_TAG_HEIGHT - 1 + (int)(RISE * (1 - risen))};
    SDL_Rect rect = badge_around(label_of(ui, message), tip, THEME_GAP);
    rect.y = tip.y - TAIL_SIZE - 2 - rect.h;
    bubbles->items[bubbles->count++] =
        (Bubble){message, tip, rect_keep_inside(rect, rect_inset(ui->screen, 4)),
                 fminf(risen + 0.3F, (float)left_ms / FADES_MS)};
}

/* Above the older ones, so that none moves once it is up. At the top of the screen it covers them instead. */
static void make_way(Bubbles *bubbles, size_t index) {
    SDL_Rect rect = bubbles->items[index].rect;
    for (size_t older = index + 1; older < bubbles->count; older++) {
        SDL_Rect taken = rect_inset(bubbles->items[older].rect, -5);
        if (!SDL_HasIntersection(&rect, &taken)) continue;
        rect.y = taken.y - rect.h;
        older = index;
    }
    if (rect.y >= 0) bubbles->items[index].rect = rect;
}

static void draw_tail(Ui *ui, const Bubble *bubble, int inset, SDL_Color color) {
    const SDL_Rect *rect = &bubble->rect;
    int margin = THEME_RADIUS + TAIL_SIZE,
        x = clamp_i32(bubble->tip.x, rect->x + margin, rect->x + rect->w - margin);
    int y = rect->y + rect->h + 2 - inset, tip_y = SDL_max(bubble->tip.y - 2 * inset, y + TAIL_SIZE - inset);
    shapes_fill_triangle(&ui->shapes, (SDL_Point){x - TAIL_SIZE + inset, y},
                         (SDL_Point){x + TAIL_SIZE - inset, y}, (SDL_Point){x, tip_y},
                         color_faded(color, bubble->opacity));
}

static SDL_Color ground_of(const Bubble *bubble) {
    return bubble->message->kind == CHAT_KIND_SHOUT ? COLOR_GOLD : COLOR_PAPER;
}

static void draw(Ui *ui, const Bubble *bubble) {
    shapes_fill_rounded(&ui->shapes, rect_inset(bubble->rect, -2), THEME_RADIUS + 4,
                        color_faded(COLOR_OUTLINE, bubble->opacity));
    widget_badge(ui, label_of(ui, bubble->message), bubble->rect, color_faded(COLOR_INK, bubble->opacity),
                 color_faded(ground_of(bubble), bubble->opacity));
    draw_tail(ui, bubble, 0, COLOR_OUTLINE);
    draw_tail(ui, bubble, 2, ground_of(bubble));
}

void speech_show(Ui *ui, const View *view, const ChatLog *log) {
    Bubbles bubbles = {0}; /* The latest first. */
    const ChatLine *line;
    for (size_t age = 0; bubbles.count < MOST_BUBBLES && (line = chat_log_line(log, age)); age++)
        if (chat_log_speech(log, line->message.actor, ui->now_ms) == line->message.text)
            add(&bubbles, ui, view, line);
    for (size_t i = bubbles.count; i-- > 0;) make_way(&bubbles, i);
    for (size_t i = 0; i < bubbles.count; i++) draw(ui, &bubbles.items[i]);
}
