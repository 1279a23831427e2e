#include "client/ui/widgets.h"

#include "client/sound/sound.h"

enum { PANEL_PADDING = 10, KEY_PADDING = 5, LEAST_THUMB = 16, TICK_BOX = 20, KNOB_RADIUS = 9 };

SDL_Rect cut_top(SDL_Rect *rest, int height, int gap) {
    SDL_Rect strip = {rest->x, rest->y, rest->w, height};
    rest->y += height + gap;
    rest->h -= height + gap;
    return strip;
}

SDL_Rect cut_bottom(SDL_Rect *rest, int height, int gap) {
    rest->h -= height + gap;
    return (SDL_Rect){rest->x, rest->y + rest->h + gap, rest->w, height};
}

SDL_Rect cut_left(SDL_Rect *rest, int width, int gap) {
    SDL_Rect strip = {rest->x, rest->y, width, rest->h};
    rest->x += width + gap;
    rest->w -= width + gap;
    return strip;
}

SDL_Rect cut_right(SDL_Rect *rest, int width, int gap) {
    rest->w -= width + gap;
    return (SDL_Rect){rest->x + rest->w + gap, rest->y, width, rest->h};
}

/* `part` is in the texture's pixels, and may reach past it. */
static void draw_part(Ui *ui, Label label, SDL_Point top_left, SDL_Rect part, SDL_Color color) {
    SDL_Rect from;
    if (!label.texture || !SDL_IntersectRect(&part, &(SDL_Rect){0, 0, label.ink.w, label.ink.h}, &from))
        return;
    texture_set_color(label.texture, color);
    SDL_FRect to = shapes_place(&ui->shapes, top_left,
                                (SDL_Rect){label.ink.x + from.x, label.ink.y + from.y, from.w, from.h});
    SDL_RenderCopyF(ui->shapes.renderer, label.texture, &from, &to);
}

void widget_label(Ui *ui, Label label, SDL_Point top_left, SDL_Color color) {
    draw_part(ui, label, top_left, (SDL_Rect){0, 0, label.ink.w, label.ink.h}, color);
}

void widget_label_with_lead(Ui *ui, Label label, SDL_Point top_left, SDL_Point lead_size, SDL_Color lead,
                            SDL_Color rest) {
    float scale = fmaxf(ui->shapes.scale, 1);
    SDL_Rect below = {0, 0, label.ink.w, label.ink.h},
             first = cut_top(&below, (int)((float)lead_size.y * scale) - label.ink.y, 0);
    draw_part(ui, label, top_left, cut_left(&first, (int)((float)lead_size.x * scale) - label.ink.x, 0),
              lead);
    draw_part(ui, label, top_left, first, rest);
    draw_part(ui, label, top_left, below, rest);
}

int prose_height(Ui *ui, const char *text, Font font, int width) {
    return labels_get(ui->labels, text, (TextLayout){font, width, .wraps = true}).height;
}

void widget_prose(Ui *ui, const char *text, Font font, SDL_Rect *room, SDL_Color color) {
    Label label = labels_get(ui->labels, text, (TextLayout){font, room->w, .wraps = true});
    SDL_Rect strip = cut_top(room, label.height, THEME_GAP);
    widget_label(ui, label, (SDL_Point){strip.x, strip.y}, color);
}

void widget_text(Ui *ui, const char *text, Font font, SDL_Rect box, Align align, SDL_Color color) {
    Label label = labels_get(ui->labels, text, (TextLayout){.font = font, .max_width = SDL_max(box.w, 1)});
    int spare = box.w - label.width;
    int indent = align == ALIGN_LEFT ? 0 : align == ALIGN_CENTRE ? spare / 2 : spare;
    widget_label(ui, label, (SDL_Point){box.x + indent, box.y + (box.h - label.height + 1) / 2}, color);
}

void widget_heading(Ui *ui, const char *text, SDL_Rect row) {
    int width = SDL_min(labels_text_width(ui->labels, FONT_BOLD, text), row.w);
    widget_text(ui, text, FONT_BOLD, cut_left(&row, width, THEME_GAP), ALIGN_LEFT, COLOR_INK_SOFT);
    shapes_fill(&ui->shapes, rect_around(rect_centre(row), row.w, 2), COLOR_PARCHMENT_EDGE);
}

SDL_Rect badge_around(Label label, SDL_Point centre, int padding) {
    return rect_around(centre, label.width + 2 * padding + THEME_GAP, label.height + padding);
}

void widget_badge(Ui *ui, Label label, SDL_Rect rect, SDL_Color ink, SDL_Color ground) {
    shapes_fill_rounded(&ui->shapes, rect, THEME_RADIUS + 2, ground);
    SDL_Rect text = rect_around(rect_centre(rect), label.width, label.height);
    widget_label(ui, label, (SDL_Point){text.x, text.y}, ink);
}

void widget_box(Ui *ui, SDL_Rect rect, int border, SDL_Color edge, SDL_Color fill) {
    shapes_fill_rounded(&ui->shapes, rect, THEME_RADIUS + border, edge);
    shapes_fill_rounded(&ui->shapes, rect_inset(rect, border), THEME_RADIUS, fill);
}

void widget_ring(Ui *ui, SDL_Rect around) {
    enum { THICKNESS = 3 };
    SDL_Rect rest = rect_inset(around, -THICKNESS);
    shapes_fill(&ui->shapes, cut_top(&rest, THICKNESS, 0), COLOR_FOCUS);
    shapes_fill(&ui->shapes, cut_bottom(&rest, THICKNESS, 0), COLOR_FOCUS);
    shapes_fill(&ui->shapes, cut_left(&rest, THICKNESS, 0), COLOR_FOCUS);
    shapes_fill(&ui->shapes, cut_right(&rest, THICKNESS, 0), COLOR_FOCUS);
}

static int panel_top(bool has_title) {
    return has_title ? THEME_TITLE_HEIGHT : THEME_FRAME;
}

SDL_Rect panel_holding(int width, int height, bool has_title) {
    return (SDL_Rect){.w = width + 2 * (THEME_FRAME + PANEL_PADDING),
                      .h = height + panel_top(has_title) + THEME_FRAME + 2 * PANEL_PADDING};
}

SDL_Rect widget_panel(Ui *ui, SDL_Rect rect, const char *title) {
    shapes_fill_rounded(&ui->shapes, (SDL_Rect){rect.x, rect.y + 4, rect.w + 2, rect.h}, 12, COLOR_SHADOW);
    widget_box(ui, rect, 2, COLOR_OUTLINE, COLOR_WOOD);
    shapes_fill(&ui->shapes, (SDL_Rect){rect.x + 7, rect.y + 2, rect.w - 14, 2}, COLOR_WOOD_LIGHT);
    int top = panel_top(title != NULL);
    SDL_Rect sheet = {rect.x + THEME_FRAME, rect.y + top, rect.w - 2 * THEME_FRAME,
                      rect.h - top - THEME_FRAME};
    shapes_fill_rounded(&ui->shapes, sheet, 5, COLOR_OUTLINE);
    shapes_fill_rounded(&ui->shapes, rect_inset(sheet, 1), 4, COLOR_PARCHMENT);
    /* The bar's ends are left free for an icon and a button. */
    SDL_Rect bar = {rect.x + top + 4, rect.y + 2, rect.w - 2 * top - 8, top - 2};
    if (title) widget_text(ui, title, FONT_BOLD, bar, ALIGN_CENTRE, COLOR_PAPER);
    return rect_inset(sheet, PANEL_PADDING);
}

SDL_Rect widget_movable(Ui *ui, RegionId id, Dragging *dragging, SDL_Rect home) {
    RegionId bar = ui_id("title bar", id);
    if (ui->dragged == bar)
        dragging->moved =
            (SDL_Point){ui->pointer.x - dragging->grip.x - home.x, ui->pointer.y - dragging->grip.y - home.y};
    SDL_Rect rect = rect_keep_inside(
        (SDL_Rect){home.x + dragging->moved.x, home.y + dragging->moved.y, home.w, home.h}, ui->screen);
    ui_region(ui, id, rect);
    if (ui_region(ui, bar, (SDL_Rect){rect.x, rect.y, rect.w, THEME_TITLE_HEIGHT}) &&
        ui->pressed == BUTTON_LEFT) {
        ui->dragged = bar;
        dragging->grip = (SDL_Point){ui->pointer.x - rect.x, ui->pointer.y - rect.y};
    }
    return rect;
}

bool widget_button(Ui *ui, const char *text, SDL_Rect rect, Emphasis emphasis) {
    return widget_button_as(ui, ui_id(text, 0), text, rect, emphasis);
}

bool widget_button_as(Ui *ui, RegionId id, const char *text, SDL_Rect rect, Emphasis emphasis) {
    if (emphasis == EMPHASIS_DISABLED) {
        widget_box(ui, rect, 2, COLOR_PARCHMENT_EDGE, COLOR_PARCHMENT_DARK);
        widget_text(ui, text, FONT_BOLD, rect_inset(rect, 4), ALIGN_CENTRE,
                    color_faded(COLOR_INK_SOFT, 0.7F));
        return false;
    }
    bool clicked = ui_clickable(ui, id, rect), is_main = emphasis == EMPHASIS_MAIN;
    SDL_Color dark = is_main ? COLOR_LEAF : COLOR_WOOD, light = is_main ? COLOR_LEAF_LIGHT : COLOR_WOOD_LIGHT;
    widget_box(ui, rect, 2, COLOR_OUTLINE, ui->hovered == id ? light : dark);
    shapes_fill(&ui->shapes, (SDL_Rect){rect.x + 7, rect.y + 2, rect.w - 14, 2}, light);
    widget_text(ui, text, FONT_BOLD, rect_inset(rect, 4), ALIGN_CENTRE, COLOR_PAPER);
    if (clicked) sound_play(SOUND_CLICK);
    return clicked;
}

bool widget_close_button(Ui *ui, RegionId id, SDL_Rect panel) {
    SDL_Rect button = {panel.x + panel.w - THEME_TITLE_HEIGHT + 2, panel.y + 6, 22, 22};
    bool clicked = ui_clickable(ui, id, button);
    shapes_fill_rounded(&ui->shapes, button, THEME_RADIUS, ui->hovered == id ? COLOR_ALARM : COLOR_SHADOW);
    widget_text(ui, "✕", FONT_BOLD, button, ALIGN_CENTRE, COLOR_PAPER);
    if (clicked) sound_play(SOUND_CLOSE);
    return clicked;
}

bool widget_tick_box(Ui *ui, const char *text, SDL_Rect row, bool is_ticked) {
    RegionId id = ui_id(text, 1);
    row.w = SDL_min(row.w, TICK_BOX + THEME_GAP + labels_text_width(ui->labels, FONT_BODY, text));
    bool clicked = ui_clickable(ui, id, row);
    SDL_Rect box = rect_around(rect_centre(cut_left(&row, TICK_BOX, THEME_GAP)), TICK_BOX, TICK_BOX);
    widget_box(ui, box, 2, ui->hovered == id ? COLOR_LEAF_LIGHT : COLOR_WOOD,
               is_ticked ? COLOR_LEAF : COLOR_PAPER);
    if (is_ticked) widget_text(ui, "✓", FONT_BOLD, box, ALIGN_CENTRE, COLOR_PAPER);
    widget_text(ui, text, FONT_BODY, row, ALIGN_LEFT, COLOR_INK);
    if (clicked) sound_play(SOUND_CLICK);
    return clicked;
}

int widget_slider(Ui *ui, RegionId id, SDL_Rect rect, int value, int highest) {
    SDL_Rect track = rect_around(rect_centre(rect), rect.w - 2 * KNOB_RADIUS, 8);
    if (ui_clickable(ui, id, rect)) ui->dragged = id;
    if (ui->dragged == id) value = ((ui->pointer.x - track.x) * highest + track.w / 2) / track.w;
    ui->slides |= ui->hovered == id;
    if (ui->hovered == id) value += ui->wheel_sideways;
    value = SDL_clamp(value, 0, highest);
    widget_meter(ui, track, (double)value / highest, COLOR_LEAF_LIGHT);
    SDL_Point knob = {track.x + track.w * value / highest, rect_centre(track).y};
    shapes_fill_disc(&ui->shapes, knob, KNOB_RADIUS, COLOR_OUTLINE);
    shapes_fill_disc(&ui->shapes, knob, KNOB_RADIUS - 2, ui->hovered == id ? COLOR_GOLD : COLOR_PAPER);
    return value;
}

bool widget_choice(Ui *ui, RegionId id, const char *text, SDL_Rect rect, bool is_chosen) {
    bool clicked = ui_clickable(ui, id, rect);
    widget_box(ui, rect, is_chosen ? 2 : 1, is_chosen ? COLOR_LEAF : COLOR_PARCHMENT_EDGE,
               is_chosen || ui->hovered == id ? COLOR_PAPER : COLOR_PARCHMENT_DARK);
    if (*text)
        widget_text(ui, text, is_chosen ? FONT_BOLD : FONT_BODY, rect_inset(rect, 4), ALIGN_CENTRE,
                    COLOR_INK);
    if (clicked) sound_play(SOUND_CLICK);
    return clicked;
}

int widget_tabs(Ui *ui, const char *const *names, int count, SDL_Rect row, int chosen) {
    int clicked = chosen;
    for (int i = 0; i < count; i++) {
        SDL_Rect tab = cut_left(&row, (row.w + 4) / (count - i) - 4, 4);
        if (widget_choice(ui, ui_id(names[i], 2), names[i], tab, i == chosen)) clicked = i;
    }
    return clicked;
}

void widget_meter(Ui *ui, SDL_Rect rect, double share, SDL_Color color) {
    shapes_fill_rounded(&ui->shapes, rect, rect.h / 2, COLOR_PARCHMENT_EDGE);
    if (share <= 0) return;
    int filled = (int)(rect.w * SDL_min(share, 1.0));
    rect.w = SDL_max(filled, rect.h);
    shapes_fill_rounded(&ui->shapes, rect, rect.h / 2, color);
}

int widget_scrollbar(Ui *ui, RegionId id, SDL_Rect rect, int first_row, int rows_shown, int rows) {
    if (ui_region(ui, id, rect_inset(rect, -3)) && ui->pressed == BUTTON_LEFT) ui->dragged = id;
    if (ui->dragged == id) first_row = (ui->pointer.y - rect.y) * rows / rect.h - rows_shown / 2;
    first_row = SDL_clamp(first_row, 0, rows - rows_shown);
    int length = SDL_max(rect.h * rows_shown / rows, SDL_min(LEAST_THUMB, rect.h));
    SDL_Rect thumb = {rect.x, rect.y + (rect.h - length) * first_row / SDL_max(rows - rows_shown, 1), rect.w,
                      length};
    shapes_fill_rounded(&ui->shapes, rect, rect.w / 2, COLOR_PARCHMENT_EDGE);
    shapes_fill_rounded(&ui->shapes, thumb, rect.w / 2, COLOR_WOOD);
    return first_row;
}

int key_width(Ui *ui, const char *name) {
    return labels_get(ui->labels, name, (TextLayout){.font = FONT_SMALL_BOLD}).width + 2 * KEY_PADDING;
}

int widget_key(Ui *ui, const char *name, SDL_Point left_middle) {
    SDL_Rect cap = {left_middle.x, left_middle.y - 9, key_width(ui, name), 18};
    shapes_fill_rounded(&ui->shapes, cap, 4, COLOR_PARCHMENT_DARK);
    widget_text(ui, name, FONT_SMALL_BOLD, cap, ALIGN_CENTRE, COLOR_INK);
    return cap.w;
}
