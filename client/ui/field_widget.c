/* How a field looks, and what the mouse does to it. */
#include "client/ui/widgets.h"
#include "common/base/buffer.h"

enum { PADDING = 8, CARET_WIDTH = 2, CARET_BLINK_MS = 550 };

#define DOT "•"

/* The text as the player sees it, with the composition at the caret. */
typedef struct {
    Buffer text;
    Paragraph line;
    size_t anchor, caret, composition_end;
    SDL_Point origin;
} Shown;

static void append(Buffer *out, const char *text, size_t size, bool is_secret) {
    if (!is_secret) buffer_append(out, text, size);
    for (size_t at = 0; is_secret && at < size; at = grapheme_after(text, at)) buffer_format(out, DOT);
}

static size_t to_shown(const Field *field, size_t offset) {
    Buffer start = {0};
    append(&start, field->text, offset, field->is_secret);
    size_t size = start.size;
    buffer_free(&start);
    return size;
}

static size_t from_shown(const Field *field, size_t shown_offset) {
    if (!field->is_secret) return shown_offset;
    size_t offset = 0;
    for (size_t dots = shown_offset / strlen(DOT); dots; dots--) offset = grapheme_after(field->text, offset);
    return offset;
}

static Shown lay_out(Ui *ui, const Field *field) {
    Shown shown = {.anchor = to_shown(field, field->anchor), .caret = to_shown(field, field->caret)};
    const char *rest = field->text + field->caret;
    append(&shown.text, field->text, field->caret, field->is_secret);
    append(&shown.text, field->composition, strlen(field->composition), field->is_secret);
    shown.composition_end = shown.text.size;
    append(&shown.text, rest, strlen(rest), field->is_secret);
    shown.line = labels_paragraph(ui->labels, FONT_BODY, buffer_text(&shown.text));
    return shown;
}

/* Keeps the caret in sight. Text that reads from the right starts there. */
static void scroll(Field *field, const Shown *shown, int room, bool has_focus) {
    int caret = (int)paragraph_caret_x(&shown->line, has_focus ? shown->composition_end : 0);
    int overhang = (int)ceilf(shown->line.width) + CARET_WIDTH - room;
    field->scrolled = SDL_clamp(field->scrolled, caret + CARET_WIDTH - room, caret);
    field->scrolled = SDL_clamp(field->scrolled, 0, SDL_max(overhang, 0));
    if (overhang < 0 && shown->line.is_right_to_left) field->scrolled = overhang;
}

static void point_into(const Ui *ui, Field *field, const Shown *shown) {
    if (field_is_composing(field) || (ui->clicks > 1 && !ui->pressed)) return;
    field->caret =
        from_shown(field, paragraph_offset_at(&shown->line, (float)(ui->pointer.x - shown->origin.x)));
    if (ui->pressed && !(SDL_GetModState() & KMOD_SHIFT)) field->anchor = field->caret;
    if (ui->clicks > 2 || (ui->clicks == 2 && field->is_secret)) {
        field_select_all(field);
    } else if (ui->clicks == 2) {
        field->anchor = word_before(field->text, grapheme_after(field->text, field->caret));
        field->caret = word_after(field->text, field->anchor);
    }
}

/* Grapheme by grapheme, since in mixed directions a span of the text is several on the screen. */
static void mark(Ui *ui, const Shown *shown, size_t one_end, size_t other_end, SDL_Rect band,
                 SDL_Color color) {
    ARRAY_EACH (grapheme, &shown->line.graphemes) {
        if (grapheme->start < SDL_min(one_end, other_end) || grapheme->start >= SDL_max(one_end, other_end))
            continue;
        band.x = shown->origin.x + (int)grapheme->x;
        band.w = (int)(grapheme->x + grapheme->width) - (int)grapheme->x + 1;
        shapes_fill(&ui->shapes, band, color);
    }
}

static void draw_text(Ui *ui, Shown *shown, bool has_focus) {
    Label label = labels_get(ui->labels, buffer_text(&shown->text), (TextLayout){0});
    SDL_Rect band = {.y = shown->origin.y, .h = label.height};
    if (has_focus) mark(ui, shown, shown->anchor, shown->caret, band, COLOR_SKY);
    widget_label(ui, label, shown->origin, COLOR_INK);
    mark(ui, shown, shown->caret, shown->composition_end, (SDL_Rect){.y = band.y + band.h, .h = 2},
         COLOR_LEAF);
    band.x = shown->origin.x + (int)paragraph_caret_x(&shown->line, shown->composition_end);
    band.w = CARET_WIDTH;
    if (has_focus && (ui->now_ms - ui->typed_ms) / CARET_BLINK_MS % 2 == 0)
        shapes_fill(&ui->shapes, band, COLOR_INK);
}

static void show_text(Ui *ui, RegionId id, Field *field, SDL_Rect room, bool has_focus) {
    const SDL_Rect *outer = ui->scroller.id ? &ui->scroller.rect : NULL;
    SDL_Rect clip = room;
    if (outer && !SDL_IntersectRect(outer, &room, &clip)) return;
    Shown shown = lay_out(ui, field);
    scroll(field, &shown, room.w, has_focus);
    shown.origin = (SDL_Point){room.x - field->scrolled,
                               room.y + (room.h - labels_line_height(ui->labels, FONT_BODY)) / 2};
    SDL_RenderSetClipRect(ui->shapes.renderer, &clip);
    draw_text(ui, &shown, has_focus);
    SDL_RenderSetClipRect(ui->shapes.renderer, outer);
    if (ui->dragged == id) point_into(ui, field, &shown);
    paragraph_free(&shown.line);
    buffer_free(&shown.text);
}

bool widget_field(Ui *ui, Field *field, const char *placeholder, SDL_Rect rect, bool has_focus) {
    return widget_field_as(ui, ui_id(placeholder, 0), field, placeholder, rect, has_focus);
}

bool widget_field_as(Ui *ui, RegionId id, Field *field, const char *placeholder, SDL_Rect rect,
                     bool has_focus) {
    bool hovered = ui_region(ui, id, rect), clicked = hovered && ui->pressed == BUTTON_LEFT;
    if (hovered) ui->cursor = CURSOR_TEXT;
    if (clicked) ui->dragged = id;
    if (has_focus) ui->typing_at = rect;
    if (!has_focus) field->composition[0] = '\0';
    widget_box(ui, rect, 2, has_focus ? COLOR_LEAF : COLOR_PARCHMENT_EDGE, COLOR_PAPER);
    SDL_Rect room = {rect.x + PADDING, rect.y, rect.w - 2 * PADDING, rect.h};
    if (!field->text[0] && !field_is_composing(field))
        widget_text(ui, placeholder, FONT_BODY, rect_inset(room, 3), ALIGN_LEFT,
                    color_faded(COLOR_INK_SOFT, 0.7F));
    show_text(ui, id, field, room, has_focus);
    return clicked;
}
