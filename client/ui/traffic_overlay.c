#include "client/ui/traffic_overlay.h"

#include "client/ui/theme.h"
#include "client/ui/wording.h"

enum { WIDTH = 270, COLUMN = 76, ROW = 20, ROWS = 5 + URGENCY_COUNT };

static void show_row(Ui *ui, SDL_Rect *rows, const char *name, const char *down, const char *up, Font font) {
    SDL_Rect row = cut_top(rows, ROW, 0);
    widget_text(ui, up, font, cut_right(&row, COLUMN, 0), ALIGN_RIGHT, COLOR_INK);
    widget_text(ui, down, font, cut_right(&row, COLUMN, 0), ALIGN_RIGHT, COLOR_INK);
    widget_text(ui, name, font, row, ALIGN_LEFT, COLOR_INK);
}

static void show_figures(Ui *ui, SDL_Rect *rows, const char *name, uint32_t down, uint32_t up) {
    show_row(ui, rows, name, wording_sentence("%u", down).text, wording_sentence("%u", up).text, FONT_SMALL);
}

static void show_status(Ui *ui, const LinkStatus *status, SDL_Rect rows) {
    const SenderReport *down = &status->theirs, *up = &status->own;
    widget_text(ui, wording_sentence("Round trip: %.0f ms", (double)status->trip_us / 1000).text,
                FONT_SMALL_BOLD, cut_top(&rows, ROW, 0), ALIGN_LEFT, COLOR_INK);
    show_row(ui, &rows, "", "to you", "from you", FONT_SMALL_BOLD);
    show_figures(ui, &rows, "Loss, %", (down->loss_per_mille + 5) / 10, (up->loss_per_mille + 5) / 10);
    show_figures(ui, &rows, "Pace, KB/s", down->kilobytes_per_s, up->kilobytes_per_s);
    widget_heading(ui, "Events waiting", cut_top(&rows, ROW, 0));
    for (Urgency urgency = 0; urgency <= URGENCY_BULK; urgency++)
        show_figures(ui, &rows, urgency_name(urgency), down->waiting[urgency], up->waiting[urgency]);
}

void traffic_overlay_show(Ui *ui, const Link *link, SDL_Rect room) {
    SDL_Rect panel = panel_holding(WIDTH, (link ? ROWS : 1) * ROW, true);
    panel.x = room.x + (room.w - panel.w) / 2;
    panel.y = room.y + room.h - panel.h;
    ui_region(ui, ui_id("traffic", 0), panel);
    SDL_Rect rows = widget_panel(ui, panel, "Link");
    if (link) {
        LinkStatus status = link_status(link);
        show_status(ui, &status, rows);
    } else {
        widget_text(ui, "There is no link to a server.", FONT_SMALL, rows, ALIGN_LEFT, COLOR_INK);
    }
}
