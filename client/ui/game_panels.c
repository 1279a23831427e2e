#include "client/ui/game_panels.h"

#include "client/ui/game_actions.h"
#include "client/ui/keys.h"
#include "client/ui/layout.h"
#include "client/ui/scroller.h"
#include "client/ui/sheet_rows.h"

enum {
    SIDE_PADDING = THEME_FRAME + 9,
    TOP_PADDING = 7,
    BOTTOM_PADDING = THEME_FRAME + 3,
    ACTION_HEIGHT = 22,
    LEAVE_WIDTH = 52,
    ICON_SIZE = 22,
    CONFIRM_MS = 3000,
};

/* One with neither a target nor a key is for buttons, which give it its argument. A compact panel leaves
 * those without a key to the menu. */
static bool is_listed(const Sheet *sheet, OfferedAction offered) {
    return sheet->is_main && offered.instance == sheet->game->shown.instance &&
           ((offered.action->target != TARGET_NONE && !sheet_is_compact(sheet)) || offered.action->key) &&
           !sheet_rows_offer(sheet, offered.action);
}

static bool is_aside_in(const SheetFrame *frame, const Sheet *dialog, const Sheet *panel) {
    return panel->is_main && dialog->is_dialog && dialog->game == panel->game &&
           habit_of(frame->habits, dialog)->is_put_away;
}

/* A compact panel leaves this to the browser. */
static bool offers_company(const SheetFrame *frame, const Sheet *sheet) {
    return sheet->is_main && !sheet_is_compact(sheet) &&
           company_can_call(frame->company, sheet->game->shown.instance);
}

static int contents_height(const SheetFrame *frame, const Sheet *sheet, int panel_width) {
    int height = sheet_rows_height(frame->ui, sheet, panel_width - 2 * SIDE_PADDING);
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(frame->view->session, i, &offered); i++)
        if (is_listed(sheet, offered)) height += ACTION_HEIGHT + SHEET_ROW_GAP;
    ARRAY_EACH (dialog, &frame->sheets) {
        if (is_aside_in(frame, dialog, sheet)) height += SHEET_BUTTON_HEIGHT + SHEET_ROW_GAP;
    }
    return height + (offers_company(frame, sheet) ? SHEET_BUTTON_HEIGHT + SHEET_ROW_GAP : 0);
}

static void show_dialogs_aside(const SheetFrame *frame, const Sheet *sheet, SDL_Rect *room) {
    ARRAY_EACH (dialog, &frame->sheets) {
        if (!is_aside_in(frame, dialog, sheet)) continue;
        if (widget_button_as(frame->ui, ui_id("aside", dialog->key),
                             wording_sentence("▸ %s", wording_phrase(dialog->title).text).text,
                             cut_top(room, SHEET_BUTTON_HEIGHT, SHEET_ROW_GAP), EMPHASIS_PLAIN))
            habits_open(frame->habits, dialog);
    }
}

static bool show_action(Ui *ui, OfferedAction offered, SDL_Rect row) {
    RegionId id = ui_id(offered.action->name, offered.instance);
    bool clicked = ui_clickable(ui, id, row);
    widget_box(ui, row, 1, COLOR_PARCHMENT_EDGE, ui->hovered == id ? COLOR_GOLD : COLOR_PAPER);
    row = (SDL_Rect){row.x + THEME_GAP, row.y, row.w - THEME_GAP - 3, row.h};
    char letter = game_action_key(offered.action);
    KeyName key = keys_name_letter(letter);
    const char *how = letter ? key.text : offered.action->target == TARGET_NONE ? "Click" : "Right click";
    row.w -= key_width(ui, how);
    widget_key(ui, how, (SDL_Point){row.x + row.w, rect_centre(row).y});
    widget_text(ui, offered.action->label, FONT_SMALL_BOLD, row, ALIGN_LEFT, COLOR_LEAF);
    return clicked;
}

static void show_body(const SheetFrame *frame, const Sheet *sheet, const PanelSlot *slot,
                      OfferedAction *chosen) {
    Ui *ui = frame->ui;
    int top = PANEL_BAR_HEIGHT + TOP_PADDING, padding = TOP_PADDING + BOTTOM_PADDING;
    SDL_Rect window = {slot->rect.x + SIDE_PADDING, slot->rect.y + top, slot->rect.w - 2 * SIDE_PADDING,
                       slot->rect.h - top - BOTTOM_PADDING};
    SDL_Rect room = scroller_begin(ui, ui_id("rows", sheet->key), window, slot->body_height - padding,
                                   &habit_of(frame->habits, sheet)->scrolled);
    show_dialogs_aside(frame, sheet, &room);
    sheet_rows_show(ui, frame->view->session, sheet, &room, frame->calls, frame->typing);
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(frame->view->session, i, &offered); i++)
        if (is_listed(sheet, offered) &&
            show_action(ui, offered, cut_top(&room, ACTION_HEIGHT, SHEET_ROW_GAP)))
            *chosen = offered;
    if (offers_company(frame, sheet) &&
        widget_button_as(ui, ui_id("company", sheet->key), "Call a computer player",
                         cut_top(&room, SHEET_BUTTON_HEIGHT, SHEET_ROW_GAP), EMPHASIS_PLAIN))
        company_call(frame->company, sheet->game->shown.instance);
    scroller_end(ui);
}

/* It asks again, since a slip of the hand would cost the player a match. */
static void show_leave(const SheetFrame *frame, const Sheet *sheet, SDL_Rect button) {
    Ui *ui = frame->ui;
    Habit *habit = habit_of(frame->habits, sheet);
    RegionId id = ui_id("leave", sheet->key);
    bool clicked = ui_clickable(ui, id, button), is_asking = ui->now_ms < habit->leaving_until_ms;
    shapes_fill_rounded(&ui->shapes, button, THEME_RADIUS,
                        is_asking || ui->hovered == id ? COLOR_ALARM : COLOR_SHADOW);
    widget_text(ui, is_asking ? "Sure?" : "Leave", FONT_SMALL_BOLD, button, ALIGN_CENTRE, COLOR_PAPER);
    if (clicked && is_asking)
        game_calls_add(frame->calls, game_call(GAME_VERB_LEAVE, "", sheet->game->shown.instance));
    if (clicked) habit->leaving_until_ms = ui->now_ms + CONFIRM_MS;
}

static void show_bar(const SheetFrame *frame, const Sheet *sheet, const PanelSlot *slot) {
    Ui *ui = frame->ui;
    SDL_Rect bar = {slot->rect.x, slot->rect.y, slot->rect.w, PANEL_BAR_HEIGHT};
    if (slot->body_height && ui_clickable(ui, ui_id("fold", sheet->key), bar)) {
        habit_of(frame->habits, sheet)->is_put_away = true;
        if (slot->is_folded) habits_open(frame->habits, sheet);
    }
    bar = (SDL_Rect){bar.x + THEME_GAP, bar.y + 5, bar.w - 2 * THEME_GAP, ICON_SIZE + 1};
    SDL_Rect arrow = cut_left(&bar, 12, 3);
    if (slot->body_height)
        widget_text(ui, slot->is_folded ? "▶" : "▼", FONT_SMALL, arrow, ALIGN_LEFT, COLOR_PARCHMENT_DARK);
    if (sheet->is_main && sheet->package && sheet->package->icon)
        view_draw_game_icon(frame->view, sheet->package, cut_left(&bar, ICON_SIZE, 4));
    if (sheet_can_be_left(sheet)) {
        bar.w -= LEAVE_WIDTH + 2;
        show_leave(frame, sheet, (SDL_Rect){bar.x + bar.w + 2, bar.y, LEAVE_WIDTH, ICON_SIZE});
    }
    widget_text(ui, sheet->title, FONT_BOLD, bar, ALIGN_LEFT, COLOR_PAPER);
}

static void show_panel(const SheetFrame *frame, const Sheet *sheet, const PanelSlot *slot,
                       OfferedAction *chosen) {
    if (SDL_RectEmpty(&slot->rect)) return;
    ui_region(frame->ui, ui_id("panel", sheet->key), slot->rect);
    widget_panel(frame->ui, slot->rect, "");
    show_bar(frame, sheet, slot);
    if (slot->rect.h > PANEL_BAR_HEIGHT) show_body(frame, sheet, slot, chosen);
}

/* False if it would be a bare bar with nothing to click. */
static bool measure(const SheetFrame *frame, const Sheet *sheet, SDL_Rect room, PanelSlot *slot) {
    const Habit *habit = habit_of(frame->habits, sheet);
    *slot = (PanelSlot){.depth = sheet->depth, .is_folded = habit->is_put_away, .opened = habit->opened};
    int height = contents_height(frame, sheet, layout_panel_width(slot, room));
    slot->body_height = height ? height + TOP_PADDING + BOTTOM_PADDING : 0;
    return height || sheet_can_be_left(sheet);
}

static void show_pager(GamePanels *panels, Ui *ui, PanelColumn column) {
    Sentence text = wording_sentence("Page %zu of %zu  ▶", column.page + 1, column.pages);
    bool turns =
        column.pages > 1 && widget_button_as(ui, ui_id("pager", 0), text.text, column.pager, EMPHASIS_PLAIN);
    panels->page = column.page + turns;
}

OfferedAction game_panels_show(GamePanels *panels, const SheetFrame *frame, bool is_chatting) {
    SDL_Rect room = layout_panel_room(frame->ui->screen, &frame->ui->regions, is_chatting);
    PanelSlot *slots = memory_alloc(frame->sheets.count + 1, sizeof *slots);
    const Sheet **shown = memory_alloc(frame->sheets.count + 1, sizeof *shown);
    size_t count = 0;
    ARRAY_EACH (sheet, &frame->sheets) {
        if (!sheet->is_dialog && measure(frame, sheet, room, &slots[count])) shown[count++] = sheet;
    }
    PanelColumn column = layout_panels(slots, count, room, panels->page);
    panels->bottom = column.bottom;
    show_pager(panels, frame->ui, column);
    OfferedAction chosen = {0};
    for (size_t i = 0; i < count; i++) show_panel(frame, shown[i], &slots[i], &chosen);
    free(shown);
    free(slots);
    return chosen;
}
