#include "client/ui/hint_card.h"

#include "client/ui/layout.h"

enum { WIDEST = 440, PADDING = 10, SIGN_SIZE = 28, LINKS_HEIGHT = 18, ARROW_SIZE = 11, BOB_MS = 900 };

/* Under any banners. */
static bool find_room(const Ui *ui, SDL_Rect room, SDL_Rect *card) {
    for (int y = room.y; y < room.y + room.h; y += THEME_GAP) {
        *card = rect_keep_inside((SDL_Rect){(ui->screen.w - card->w) / 2, y, card->w, card->h},
                                 (SDL_Rect){room.x, y, room.w, card->h});
        if (layout_is_clear(ui->screen, &ui->regions, *card)) return true;
    }
    return false;
}

static void draw_sign(Ui *ui, SDL_Rect room, bool is_followed) {
    SDL_Point centre = rect_centre(room);
    shapes_fill_disc(&ui->shapes, centre, SIGN_SIZE / 2, COLOR_OUTLINE);
    shapes_fill_disc(&ui->shapes, centre, SIGN_SIZE / 2 - 2, is_followed ? COLOR_LEAF_LIGHT : COLOR_GOLD);
    widget_text(ui, is_followed ? "✔" : "?", FONT_BOLD, rect_around(centre, SIGN_SIZE, SIGN_SIZE),
                ALIGN_CENTRE, is_followed ? COLOR_PAPER : COLOR_INK);
}

static bool show_link(Ui *ui, const char *text, SDL_Rect *row) {
    SDL_Rect rect = cut_right(row, labels_text_width(ui->labels, FONT_SMALL, text) + 2 * THEME_GAP, 0);
    RegionId id = ui_id(text, 0);
    bool clicked = ui_clickable(ui, id, rect), is_lit = ui->hovered == id;
    if (is_lit) shapes_fill_rounded(&ui->shapes, rect, THEME_RADIUS, COLOR_WOOD);
    widget_text(ui, text, FONT_SMALL, rect, ALIGN_CENTRE, is_lit ? COLOR_PAPER : COLOR_INK_SOFT);
    return clicked;
}

HintAnswer hint_card_show(Ui *ui, const char *text, bool is_followed) {
    SDL_Rect space = layout_banner_room(ui->screen, &ui->regions), card = {.w = SDL_min(WIDEST, space.w)};
    if (space.h <= 0) return HINT_UNANSWERED;
    card.h =
        prose_height(ui, text, FONT_BODY, card.w - 3 * PADDING - SIGN_SIZE) + LINKS_HEIGHT + 2 * PADDING - 2;
    if (!find_room(ui, space, &card)) return HINT_UNANSWERED;
    ui_region(ui, ui_id("hint", 0), card);
    widget_box(ui, card, 2, COLOR_OUTLINE, COLOR_PAPER);
    SDL_Rect room = rect_inset(card, PADDING);
    draw_sign(ui, cut_left(&room, SIGN_SIZE, PADDING), is_followed);
    widget_prose(ui, text, FONT_BODY, &room, COLOR_INK);
    SDL_Rect links = {room.x, card.y + card.h - LINKS_HEIGHT - 5, room.w + 5, LINKS_HEIGHT};
    if (is_followed) return HINT_UNANSWERED;
    bool wants_no_more = show_link(ui, "No more hints", &links);
    return show_link(ui, "Skip", &links) ? HINT_CLOSED : wants_no_more ? HINT_NO_MORE : HINT_UNANSWERED;
}

static void draw_arrow(Ui *ui, SDL_Point tip, int size, SDL_Color color) {
    shapes_fill_triangle(&ui->shapes, tip, (SDL_Point){tip.x - size, tip.y - size * 3 / 2},
                         (SDL_Point){tip.x + size, tip.y - size * 3 / 2}, color);
}

void hint_card_point_at(Ui *ui, const Scene *scene, ObjectId subject) {
    ARRAY_EACH (cutout, &scene->cutouts) {
        if (!id_equal(cutout->id, subject)) continue;
        int bob = (int)lround(6 * fabs(sin(M_PI * (double)(ui->now_ms % BOB_MS) / BOB_MS)));
        SDL_Point tip = {rect_centre(cutout->rect).x, cutout->rect.y - bob};
        if (!layout_is_clear(ui->screen, &ui->regions, rect_around(tip, 2 * ARROW_SIZE, 4 * ARROW_SIZE)))
            return;
        draw_arrow(ui, (SDL_Point){tip.x, tip.y + 4}, ARROW_SIZE + 4, COLOR_OUTLINE);
        draw_arrow(ui, tip, ARROW_SIZE, COLOR_GOLD);
    }
}
