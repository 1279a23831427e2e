#include "client/ui/dialogs.h"

enum { MENU_WIDTH = 260 };

SDL_Rect dialog_rect(const Ui *ui, int width, int height) {
    SDL_Rect size = panel_holding(width, height, true);
    return rect_around(rect_centre(ui->screen), size.w, size.h);
}

SDL_Rect dialog_open(Ui *ui, const char *title, int width, int height) {
    ui_region(ui, ui_id("dialog", 0), ui->screen);
    shapes_fill(&ui->shapes, ui->screen, color_faded(COLOR_SMOKE, 0.6F));
    return widget_panel(ui, dialog_rect(ui, width, height), title);
}

int dialog_height_that_fits(const Ui *ui, int height) {
    return SDL_min(height, ui->screen.h - panel_holding(0, THEME_GAP, true).h);
}

static bool show_entry(Ui *ui, SDL_Rect *room, const char *text) {
    return widget_button(ui, text, cut_top(room, THEME_BUTTON_HEIGHT, THEME_GAP), EMPHASIS_PLAIN);
}

Choice dialog_show_menu(Ui *ui) {
    int entries = ui->is_hosting ? 6 : 5;
    SDL_Rect room =
        dialog_open(ui, "Menu", MENU_WIDTH, entries * (THEME_BUTTON_HEIGHT + THEME_GAP) - THEME_GAP);
    ui->is_in_menu = true;
    Choice choice = CHOICE_NONE;
    if (widget_button(ui, "Resume", cut_top(&room, THEME_BUTTON_HEIGHT, THEME_GAP), EMPHASIS_MAIN))
        choice = CHOICE_RESUME;
    if (show_entry(ui, &room, "How to play")) choice = CHOICE_HELP;
    if (show_entry(ui, &room, "Settings")) ui->wanted = WANTS_SETTINGS;
    if (ui->is_hosting && show_entry(ui, &room, "Invite friends")) ui->wanted = WANTS_HOST_CARD;
    if (show_entry(ui, &room, ui->is_hosting ? "Stop hosting and leave" : "Leave to the start screen"))
        choice = CHOICE_LEAVE;
    if (show_entry(ui, &room, "Quit")) choice = CHOICE_QUIT;
    return ui->wanted ? CHOICE_RESUME : choice;
}
