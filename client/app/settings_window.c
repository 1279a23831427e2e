#include "client/app/settings_window.h"

#include "client/sound/sound.h"
#include "client/ui/dialogs.h"
#include "client/ui/keys.h"
#include "client/ui/scroller.h"

enum {
    WIDTH = 560,
    TALLEST = 440,
    DISPLAY_PAGE_HEIGHT = 376,
    CAPTION_WIDTH = 150,
    FIGURE_WIDTH = 50,
    VOLUME_STEP = 5,
    DONE_WIDTH = 160,
};

void settings_window_open(SettingsWindow *window) {
    *window = (SettingsWindow){.is_open = true, .page = window->page};
    password_page_init(&window->password);
}

static void close_window(SettingsWindow *window) {
    *window = (SettingsWindow){.page = window->page};
}

void settings_window_handle(SettingsWindow *window, Settings *settings, const SDL_Event *event) {
    if (keys_page_is_listening(&window->keys)) {
        keys_page_handle(&window->keys, settings, event);
    } else if (key_pressed(event) == KEY_BACK &&
               (window->page != PAGE_PASSWORD || event->type != SDL_KEYDOWN ||
                event->key.keysym.sym == SDLK_ESCAPE)) {
        close_window(window);
    } else if (window->page == PAGE_PASSWORD) {
        password_page_handle(&window->password, event);
    }
}

static SDL_Rect next_row(SDL_Rect *room) {
    return cut_top(room, THEME_ROW_HEIGHT, 2);
}

static void show_flag(Ui *ui, SDL_Rect *room, const char *text, const char *name, bool usual) {
    bool is_on = settings_flag(ui->settings, name, usual);
    if (widget_tick_box(ui, text, next_row(room), is_on)) settings_set_flag(ui->settings, name, !is_on);
}

/* A caption, a slider of that many steps, and its value in percent. */
static int show_slider(Ui *ui, SDL_Rect *room, const char *caption, int percent, int step, int highest) {
    SDL_Rect row = next_row(room), figure = cut_right(&row, FIGURE_WIDTH, THEME_GAP);
    widget_text(ui, caption, FONT_BODY, cut_left(&row, CAPTION_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
    int steps = widget_slider(ui, ui_id(caption, 0), row, percent / step, highest / step);
    if (steps != percent / step) percent = steps * step;
    char text[16];
    SDL_snprintf(text, sizeof text, "%d%%", percent);
    widget_text(ui, text, FONT_BODY, figure, ALIGN_RIGHT, COLOR_INK_SOFT);
    return percent;
}

static void show_scales(Ui *ui, Display *display, SDL_Rect *room) {
    static const float scales[] = {0, 1, 1.25F, 1.5F, 2, 2.5F, 3, 4};
    static const char *const names[] = {"Auto", "100%", "125%", "150%", "200%", "250%", "300%", "400%"};
    int chosen = -1;
    for (int i = 0; i < (int)COUNT_OF(scales); i++)
        if (scales[i] == display->wanted_scale) chosen = i;
    int clicked = widget_tabs(ui, names, COUNT_OF(names), next_row(room), chosen);
    if (clicked != chosen) display_set_scale(display, scales[clicked]);
    char note[96];
    SDL_snprintf(note, sizeof note,
                 display->wanted_scale > display->scale
                     ? "This window only has room for %.0f%%. Enlarge it for more."
                     : "Everything is drawn at %.0f%%.",
                 100 * display->scale);
    widget_text(ui, note, FONT_SMALL, cut_top(room, 20, 2), ALIGN_LEFT, COLOR_INK_SOFT);
}

static void show_hints_flag(Ui *ui, SDL_Rect *room) {
    show_flag(ui, room, "Hints (switch them off and on to see them again)", "game.hints", true);
    if (!settings_flag(ui->settings, "game.hints", true))
        settings_set_text(ui->settings, "game.hints_done", NULL);
}

static void show_quality(Ui *ui, SDL_Rect row) {
    static const char *const values[] = {"auto", "quick", "fine"}, *const names[] = {"Automatic", "Quick",
                                                                                     "Fine"};
    int chosen = 0;
    for (int i = 0; i < (int)COUNT_OF(values); i++)
        if (strcmp(settings_text(ui->settings, "view.quality", ""), values[i]) == 0) chosen = i;
    widget_text(ui, "Picture (next game)", FONT_BODY, cut_left(&row, CAPTION_WIDTH, 0), ALIGN_LEFT,
                COLOR_INK);
    int clicked = widget_tabs(ui, names, COUNT_OF(names), row, chosen);
    if (clicked != chosen) settings_set_text(ui->settings, "view.quality", values[clicked]);
}

static void show_looking(Ui *ui, SDL_Rect *room) {
    int before = (int)lround(100 * settings_number(ui->settings, "view.sensitivity", 0.1, 10, 1));
    int after = show_slider(ui, room, "Speed of looking", before, 10, 300);
    if (after != before) settings_set_number(ui->settings, "view.sensitivity", SDL_max(after, 10) / 100.0);
    show_flag(ui, room, "Invert looking up and down", "view.invert", false);
    show_flag(ui, room, "In first person, start out looking with the mouse", "view.mouse_look", true);
}

static void show_display(SettingsWindow *window, Ui *ui, Display *display, SDL_Rect frame) {
    SDL_Rect room = scroller_begin(ui, ui_id("display", 0), frame, DISPLAY_PAGE_HEIGHT, &window->scrolled);
    widget_heading(ui, "Size of the interface", cut_top(&room, 22, 2));
    show_scales(ui, display, &room);
    if (widget_tick_box(ui, "Full screen", next_row(&room), display->is_full_screen))
        display_set_full_screen(display, !display->is_full_screen);
    widget_heading(ui, "In the game", next_row(&room));
    show_hints_flag(ui, &room);
    show_flag(ui, &room, "Minimap", "game.minimap", true);
    show_flag(ui, &room, "Day and night", "game.day_and_night", true);
    widget_heading(ui, "In 2.5D and first person", next_row(&room));
    show_quality(ui, next_row(&room));
    show_looking(ui, &room);
    scroller_end(ui);
}

static void show_sound(Ui *ui, SDL_Rect room) {
    static const struct {
        const char *caption;
        Sound sample;
    } rows[VOLUME_COUNT] = {
        [VOLUME_ALL] = {"Everything", SOUND_TAKE},
        [VOLUME_EFFECTS] = {"Steps and actions", SOUND_TAKE},
        [VOLUME_AMBIENCE] = {"Wind and birds", SOUND_BIRD},
        [VOLUME_INTERFACE] = {"Windows and chat", SOUND_CHAT},
    };
    for (Volume volume = 0; volume < VOLUME_COUNT; volume++) {
        int percent = show_slider(ui, &room, rows[volume].caption, sound_volume(volume), VOLUME_STEP, 100);
        cut_top(&room, 0, THEME_GAP);
        if (percent == sound_volume(volume)) continue;
        sound_set_volume(volume, percent);
        sound_play(rows[volume].sample);
    }
    if (!sound_is_available())
        widget_prose(ui,
                     "No sound device was found, so the game is silent. Plug one in and start Tusk again.",
                     FONT_BODY, &room, COLOR_ALARM);
}

static void show_tabs(SettingsWindow *window, Ui *ui, SDL_Rect row, bool has_account) {
    static const char *const names[PAGE_COUNT] = {"Display", "Sound", "Keys", "Password"};
    int count = has_account ? PAGE_COUNT : PAGE_PASSWORD;
    SettingsPage page = (SettingsPage)widget_tabs(ui, names, count, row, (int)window->page % count);
    if (page == window->page) return;
    window->page = page;
    settings_window_open(window);
}

void settings_window_show(SettingsWindow *window, Ui *ui, Display *display, Session *account) {
    int height = dialog_height_that_fits(ui, TALLEST);
    ui->typing_at = (SDL_Rect){0};
    ui->is_in_menu = window->page != PAGE_PASSWORD;
    SDL_Rect room = dialog_open(ui, "Settings", WIDTH, height);
    show_tabs(window, ui, cut_top(&room, THEME_FIELD_HEIGHT, THEME_MARGIN), account != NULL);
    SDL_Rect footer = cut_bottom(&room, THEME_BUTTON_HEIGHT, THEME_GAP);
    bool is_done = widget_button(ui, "Done", cut_right(&footer, DONE_WIDTH, THEME_GAP),
                                 window->page == PAGE_PASSWORD ? EMPHASIS_PLAIN : EMPHASIS_MAIN);
    if (window->page == PAGE_DISPLAY) show_display(window, ui, display, room);
    if (window->page == PAGE_SOUND) show_sound(ui, room);
    if (window->page == PAGE_KEYS) keys_page_show(&window->keys, ui, room, footer);
    if (window->page == PAGE_PASSWORD) is_done |= password_page_show(&window->password, ui, room, account);
    if (widget_close_button(ui, ui_id("close settings", 0), dialog_rect(ui, WIDTH, height)) || is_done)
        close_window(window);
}
