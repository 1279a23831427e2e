#include "client/ui/help.h"

#include "client/ui/bindings.h"
#include "client/ui/keys.h"
#include "client/ui/scroller.h"

enum { WIDTH = 596, KEY_COLUMN = 128, ROW_HEIGHT = 27, ROWS_SHOWN = 15, BUTTON_WIDTH = 260 };
enum { PAGE_BASICS, PAGE_KEYS, PAGE_GAMEPAD, PAGE_COUNT };

typedef struct {
    const char *key, *effect;
} HelpRow;

typedef ARRAY(HelpRow) HelpRows;

static void add_all(HelpRows *rows, const HelpRow *more, size_t count) {
    for (size_t i = 0; i < count; i++) array_push(rows, more[i]);
}

static void list_basics(HelpRows *rows, const char *walking) {
    const HelpRow basics[] = {
        {walking, "Walk."},
        {"Click", "Walk there, take an item, open a chest, or use a door."},
        {"Click with item", "Drop the item there, or put it in a container or window."},
        {"Drag", "Move an item, or a window by its title bar."},
        {"Click a player", "Trade. Then click items in your inventory to offer them."},
        {"Click an animal", "Examine it."},
        {"Right click", "See all that can be done there: hunt, tame, gather, play."},
        {"Right drag", "Draw a gesture, such as a pet's trick. Digit keys do them too."},
        {"Wheel", "Zoom, or scroll a window."},
        {key_name(KEY_STOW), "Stow the item in your hand in your inventory."},
        {key_name(KEY_GAMES), "Start, join or leave a game."},
        {key_name(KEY_MAP), "Show the map of the world."},
        {key_name(KEY_VIEW), "Change the view: 2D, 2.5D or first person."},
        {key_name(KEY_CHAT), "Chat. Type /help for the server's commands."},
        {key_name(KEY_BACK), "Close a window, cancel a trade, or open the menu."},
    };
    add_all(rows, basics, COUNT_OF(basics));
}

static void list_keys(HelpRows *rows) {
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
        array_push(rows, (HelpRow){key_name(key), key_table[key].label});
}

static void list_gamepad(HelpRows *rows) {
    static const HelpRow fixed[] = {
        {"Left stick", "Walk. The pointer rests on whatever is nearest."},
        {"Right stick", "Move the pointer. While walking, turn the camera."},
        {"D-pad", "Hop to the next thing, slot or button."},
        {"A", "Click. Hold it to drag."},
        {"X", "Right click. Hold it to draw a gesture."},
        {"B", "Close, or go back."},
        {"LT + right stick", "Turn the camera."},
        {"RT + right stick", "Zoom, or scroll a window."},
    };
    add_all(rows, fixed, COUNT_OF(fixed));
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
        if (binding_of(key).pad)
            array_push(rows, (HelpRow){pad_name(binding_of(key).pad), key_table[key].label});
}

static void draw_row(Ui *ui, HelpRow words, SDL_Rect row) {
    SDL_Rect key = cut_left(&row, KEY_COLUMN, THEME_MARGIN);
    widget_key(ui, words.key, (SDL_Point){key.x + key.w - key_width(ui, words.key), rect_centre(key).y});
    widget_text(ui, words.effect, FONT_BODY, row, ALIGN_LEFT, COLOR_INK);
}

static void show_page(Help *help, Ui *ui, SDL_Rect frame) {
    char walking[128];
    keys_name_walking(walking, sizeof walking);
    HelpRows rows = {0};
    if (help->page == PAGE_BASICS) list_basics(&rows, walking);
    if (help->page == PAGE_KEYS) list_keys(&rows);
    if (help->page == PAGE_GAMEPAD) list_gamepad(&rows);
    SDL_Rect list =
        scroller_begin(ui, ui_id("help", 0), frame, (int)rows.count * ROW_HEIGHT, &help->scrolled);
    ARRAY_EACH (row, &rows) draw_row(ui, *row, cut_top(&list, ROW_HEIGHT, 0));
    scroller_end(ui);
    array_free(&rows);
}

Choice help_show(Help *help, Ui *ui) {
    static const char *const names[PAGE_COUNT] = {"The basics", "All keys", "Gamepad"};
    int height = THEME_FIELD_HEIGHT + ROWS_SHOWN * ROW_HEIGHT + THEME_BUTTON_HEIGHT + 2 * THEME_GAP;
    SDL_Rect room = dialog_open(ui, "How to play", WIDTH, dialog_height_that_fits(ui, height));
    ui->is_in_menu = true;
    int page = widget_tabs(ui, names, PAGE_COUNT, cut_top(&room, THEME_FIELD_HEIGHT, THEME_GAP), help->page);
    if (pad_is_in_use() && !help->was_by_pad) page = PAGE_GAMEPAD;
    *help = (Help){page, page == help->page ? help->scrolled : 0, pad_is_in_use()};
    SDL_Rect footer = cut_bottom(&room, THEME_BUTTON_HEIGHT, THEME_GAP);
    show_page(help, ui, room);
    SDL_Rect button = rect_around(rect_centre(footer), BUTTON_WIDTH, footer.h);
    return widget_button(ui, "Back to the game", button, EMPHASIS_MAIN) ? CHOICE_RESUME : CHOICE_NONE;
}
