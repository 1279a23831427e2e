#include "client/ui/dialogs.h"

#include "client/ui/keys.h"

enum { HELP_WIDTH = 590, HELP_KEY_COLUMN = 116, HELP_ROW_HEIGHT = 27, MENU_WIDTH = 260 };

SDL_Rect dialog_rect(const Ui *ui, int width, int height) {
    SDL_Rect size = panel_holding(width, height, true);
    return rect_around(rect_centre(ui->screen), size.w, size.h);
}

SDL_Rect dialog_open(Ui *ui, const char *title, int width, int height) {
    ui_region(ui, ui_id("dialog", 0), ui->screen);
    shapes_fill(&ui->shapes, ui->screen, color_faded(COLOR_SMOKE, 0.6F));
    return widget_panel(ui, dialog_rect(ui, width, height), title);
}

Choice dialog_show_help(Ui *ui) {
    char walking[64];
    keys_name_walking(walking, sizeof walking);
    const struct {
        const char *key, *effect;
    } rows[] = {
        {walking, "Walk. So do the arrow keys."},
        {"Click", "Walk there, take an item, open a chest, or use a door."},
        {"Click a player", "Trade. Then click items in your inventory to offer them."},
        {"Click with item", "Drop the item there, or put it in a container or window."},
        {"Right click", "Walk with an item in hand, open a bag, or use a game's action."},
        {"Click an animal", "Examine it. Right-click it to hunt or tame, or the wild to gather."},
        {"Right drag", "Draw a gesture, such as a pet's trick. Digit keys do them too."},
        {key_name(KEY_STOW), "Stow the item in your hand in your inventory."},
        {key_name(KEY_INVENTORY), "Show or hide your inventory."},
        {key_name(KEY_GAMES), "Start, join or leave a game."},
        {key_name(KEY_WILDLIFE), "Show charts of the wildlife, where the world has any."},
        {"Wheel", "Scroll a window. Drag its title bar to move it."},
        {key_name(KEY_CHAT), "Chat. Type /help for the server's commands."},
        {key_name(KEY_VISIBILITY), "Change what is drawn: Roof, NoRoofs, All or Narrow."},
        {key_name(KEY_NODES), "Show which server runs each part of the world."},
        {key_name(KEY_INSPECT), "Show the statecharts of what you point at, or of your games."},
        {key_name(KEY_BACK), "Close a window, cancel a trade, or open the menu."},
    };
    int spare = ui->screen.h - panel_holding(0, THEME_GAP + THEME_BUTTON_HEIGHT, true).h;
    int row_height = SDL_min(HELP_ROW_HEIGHT, spare / (int)COUNT_OF(rows));
    int rows_height = (int)COUNT_OF(rows) * row_height;
    SDL_Rect room = dialog_open(ui, "How to play", HELP_WIDTH, rows_height + THEME_GAP + THEME_BUTTON_HEIGHT);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SDL_Rect row = cut_top(&room, row_height, 0), key = cut_left(&row, HELP_KEY_COLUMN, THEME_MARGIN);
        widget_key(ui, rows[i].key,
                   (SDL_Point){key.x + key.w - key_width(ui, rows[i].key), rect_centre(key).y});
        widget_text(ui, rows[i].effect, FONT_BODY, row, ALIGN_LEFT, COLOR_INK);
    }
    cut_top(&room, 0, THEME_GAP);
    SDL_Rect button = rect_around(rect_centre(room), MENU_WIDTH, room.h);
    return widget_button(ui, "Back to the game", button, EMPHASIS_MAIN) ? CHOICE_RESUME : CHOICE_NONE;
}

Choice dialog_show_menu(Ui *ui) {
    static const struct {
        const char *text;
        Choice choice;
    } entries[] = {
        {"Resume", CHOICE_RESUME},     {"How to play", CHOICE_HELP},
        {"Settings", CHOICE_SETTINGS}, {"Leave to the start screen", CHOICE_LEAVE},
        {"Quit", CHOICE_QUIT},
    };
    int height = (int)COUNT_OF(entries) * (THEME_BUTTON_HEIGHT + THEME_GAP) - THEME_GAP;
    SDL_Rect room = dialog_open(ui, "Menu", MENU_WIDTH, height);
    Choice choice = CHOICE_NONE;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        SDL_Rect button = cut_top(&room, THEME_BUTTON_HEIGHT, THEME_GAP);
        if (widget_button(ui, entries[i].text, button, i ? EMPHASIS_PLAIN : EMPHASIS_MAIN))
            choice = entries[i].choice;
    }
    ui->wants_settings |= choice == CHOICE_SETTINGS;
    return choice;
}
