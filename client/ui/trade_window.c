#include "client/ui/trade_window.h"

enum {
    WIDEST = 480,
    LEFT_FOR_INVENTORY = 332,
    HEADING_HEIGHT = 20,
    TALLEST_ROW = 40,
    ROW_GAP = 2,
    STAMP_HEIGHT = 24,
    ADVICE_HEIGHT = 32,
    BUTTON_HEIGHT = 34,
    GAP = THEME_GAP / 2,
    AROUND_ROWS = HEADING_HEIGHT + STAMP_HEIGHT + ADVICE_HEIGHT + BUTTON_HEIGHT + 3 * GAP,
};

typedef struct {
    const char *heading;
    const ObjectState *items[TRADE_MAX_ITEMS];
    size_t count;
    bool is_own, confirmed, has_just_changed;
} Side;

static RegionId window_id(void) {
    return ui_id("trade", 0);
}

static Side own_side(const Session *session, const Trade *trade) {
    Side side = {"You give", .is_own = true, .confirmed = trade->confirmed};
    for (size_t i = 0; i < trade->gives_count; i++) {
        const Object *item = world_find(session_world(session), trade->gives[i]);
        if (item) side.items[side.count++] = &item->state;
    }
    return side;
}

static Side partners_side(const Session *session, const Trade *trade) {
    Side side = {"You get", .count = trade->gets_count, .confirmed = trade->partner_confirmed,
                 .has_just_changed = trade_has_just_changed(session)};
    for (size_t i = 0; i < trade->gets_count; i++) side.items[i] = &trade->gets[i];
    return side;
}

/* The type is named beside the weight, since a name of its own could pass a tomato off as a rose. */
static void draw_item(Ui *ui, View *view, const ObjectState *state, SDL_Rect row) {
    const Object item = {.state = *state};
    const ObjectType *type = session_type(view->session, state->type);
    const char *name = wording_name(view->session, &item), *kind = type ? type->label : state->type;
    Phrase weight = wording_weight(object_total_weight_g(&item));
    Sentence detail = strcmp(name, kind) == 0 ? wording_sentence("%s", weight.text)
                                              : wording_sentence("%s · %s", weight.text, kind);
    view_draw_icon(view, &item, rect_inset(cut_left(&row, row.h, 2), 2));
    row = rect_inset(row, 2);
    widget_text(ui, name, FONT_SMALL_BOLD, cut_top(&row, row.h / 2, 0), ALIGN_LEFT, COLOR_INK);
    widget_text(ui, detail.text, FONT_SMALL, row, ALIGN_LEFT, COLOR_INK_SOFT);
}

static void draw_heading(Ui *ui, const Side *side, SDL_Rect line) {
    uint64_t total_g = 0;
    for (size_t i = 0; i < side->count; i++)
        total_g += (uint64_t)side->items[i]->weight_g + side->items[i]->load_g;
    widget_text(ui, side->heading, FONT_BOLD, line, ALIGN_LEFT, COLOR_INK);
    if (side->count)
        widget_text(ui, wording_weight(total_g).text, FONT_SMALL, line, ALIGN_RIGHT, COLOR_INK_SOFT);
}

static void draw_stamp(Ui *ui, const Side *side, SDL_Rect rect) {
    if (side->confirmed) {
        widget_box(ui, rect, 1, COLOR_OUTLINE, COLOR_LEAF);
        widget_text(ui, "✔ Confirmed", FONT_SMALL_BOLD, rect, ALIGN_CENTRE, COLOR_PAPER);
    } else {
        widget_text(ui, "Not confirmed", FONT_SMALL, rect, ALIGN_CENTRE, COLOR_INK_SOFT);
    }
}

static void show_side(Ui *ui, View *view, const Side *side, SDL_Rect room, Aim *aim) {
    draw_heading(ui, side, cut_top(&room, HEADING_HEIGHT, GAP));
    int row_height = (room.h - STAMP_HEIGHT) / TRADE_MAX_ITEMS - ROW_GAP;
    for (size_t i = 0; i < TRADE_MAX_ITEMS; i++) {
        SDL_Rect row = cut_top(&room, row_height, ROW_GAP);
        const ObjectState *item = i < side->count ? side->items[i] : NULL;
        bool is_lit = item && ui->hovered == window_id() && ui_points_at(ui, row);
        SDL_Color fill = side->has_just_changed ? COLOR_GOLD : is_lit ? COLOR_PAPER : COLOR_PARCHMENT_DARK;
        widget_box(ui, row, 1, side->confirmed ? COLOR_LEAF : COLOR_PARCHMENT_EDGE, fill);
        if (item) draw_item(ui, view, item, row);
        if (is_lit)
            *aim = side->is_own ? (Aim){AIM_OFFER, .object = item->id} : (Aim){AIM_OFFER, .offered = item};
    }
    draw_stamp(ui, side, room);
}

static void draw_advice(Ui *ui, const TradeAdvice *advice, SDL_Rect rect) {
    Label label =
        labels_get(ui->labels, advice->sentence.text, (TextLayout){FONT_SMALL, rect.w, .wraps = true});
    widget_label(ui, label, (SDL_Point){rect.x, rect.y + (rect.h - label.height) / 2},
                 advice->is_warning ? COLOR_ALARM : COLOR_INK);
}

static TradeChoice show_buttons(Ui *ui, const Session *session, SDL_Rect room) {
    SDL_Rect left = cut_left(&room, (room.w - THEME_GAP) / 2, THEME_GAP);
    bool confirmed = widget_button(ui, "Confirm", left,
                                   trade_may_be_confirmed(session) ? EMPHASIS_MAIN : EMPHASIS_DISABLED);
    if (widget_button(ui, "Cancel", room,
                      session_trade(session)->under_way ? EMPHASIS_DISABLED : EMPHASIS_PLAIN))
        return TRADE_CANCELLED;
    return confirmed ? TRADE_CONFIRMED : TRADE_UNDECIDED;
}

static SDL_Rect window_rect(const Ui *ui) {
    int spare = ui->screen.h - 2 * THEME_MARGIN - panel_holding(0, AROUND_ROWS, true).h;
    int row_height = SDL_min(TALLEST_ROW, spare / TRADE_MAX_ITEMS);
    SDL_Rect rect = panel_holding(SDL_min(WIDEST, ui->screen.w - LEFT_FOR_INVENTORY),
                                  AROUND_ROWS + TRADE_MAX_ITEMS * row_height, true);
    rect.x = rect.y = THEME_MARGIN;
    return rect;
}

TradeChoice trade_window_show(const TradeStatus *status, Ui *ui, View *view, Aim *aim) {
    const Session *session = view->session;
    const Trade *trade = session_trade(session);
    SDL_Rect rect = window_rect(ui);
    if (ui_region(ui, window_id(), rect)) *aim = (Aim){.kind = AIM_OFFER};
    SDL_Rect room = widget_panel(ui, rect, wording_sentence("Trade with %s", status->partner_name.text).text);

    SDL_Rect sides = cut_top(&room, room.h - ADVICE_HEIGHT - BUTTON_HEIGHT - 2 * GAP, GAP);
    Side own = own_side(session, trade), partners = partners_side(session, trade);
    show_side(ui, view, &own, cut_left(&sides, (sides.w - THEME_GAP) / 2, THEME_GAP), aim);
    show_side(ui, view, &partners, sides, aim);
    TradeAdvice advice = trade_status_advice(status, session);
    draw_advice(ui, &advice, cut_top(&room, ADVICE_HEIGHT, GAP));
    return show_buttons(ui, session, room);
}
