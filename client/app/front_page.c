#include "client/app/front_page.h"

#include "client/app/recent_servers.h"
#include "client/session/session.h"

enum {
    WIDTH = 600,
    SIDE_WIDTH = 220,
    COLUMN_GAP = 18,
    SMALL_BUTTON_HEIGHT = 30,
    RECENT_HEIGHT = 37,
    FORGET_WIDTH = 24,
    INVITE_MAX_BYTES = 63,
    HEIGHT = 3 * THEME_BUTTON_HEIGHT + 3 * THEME_FIELD_HEIGHT + 2 * TITLE_LINE_HEIGHT + SMALL_BUTTON_HEIGHT +
             9 * THEME_GAP,
};

static void recall(FrontPage *page, size_t index) {
    RecentServers recent = recent_servers(page->settings);
    if (index >= recent.count) return;
    page->recalled = index;
    field_set(&page->address, recent.items[index].address);
    field_set(&page->name, recent.items[index].name);
    field_set(&page->password, "");
}

void front_page_init(FrontPage *page, Ui *ui) {
    *page = (FrontPage){.settings = ui->settings,
                        .wardrobe = wardrobe_load(ui->shapes.renderer),
                        .address = {.max_bytes = ADDRESS_MAX_BYTES},
                        .name = {.max_bytes = OBJECT_NAME_MAX},
                        .password = {.max_bytes = PASSWORD_MAX_BYTES, .is_secret = true},
                        .invite = {.max_bytes = INVITE_MAX_BYTES}};
    recall(page, 0);
}

void front_page_free(FrontPage *page) {
    wardrobe_free(&page->wardrobe);
}

static Field *field_of(FrontPage *page, StartFocus focus) {
    Field *fields[FOCUS_COUNT] = {NULL, &page->address, &page->name, &page->password, &page->invite};
    return fields[focus];
}

static StartChoice try_to_join(FrontPage *page, Error *problem) {
    if (page->address.text[0] && page->name.text[0]) return START_JOIN;
    page->focus = page->address.text[0] ? FOCUS_NAME : FOCUS_ADDRESS;
    error_format(problem,
                 page->focus == FOCUS_NAME ? "Choose a name first." : "Type the server's address first.");
    return START_NOTHING;
}

static void move_focus(FrontPage *page, bool is_backwards) {
    do {
        page->focus = (page->focus + (is_backwards ? FOCUS_COUNT - 1 : 1)) % FOCUS_COUNT;
    } while (page->focus == FOCUS_INVITE && !page->asks_for_invite);
    if (field_of(page, page->focus)) field_select_all(field_of(page, page->focus));
}

static StartChoice press_enter(FrontPage *page, Error *problem) {
    if (page->focus == FOCUS_OFFLINE) return START_OFFLINE;
    if (page->focus == FOCUS_HOST) return START_PLAN_HOSTING;
    page->asks_for_settings = page->focus == FOCUS_SETTINGS;
    if (page->focus == FOCUS_PASSWORD || page->focus == FOCUS_INVITE) return try_to_join(page, problem);
    if (!page->asks_for_settings) move_focus(page, false);
    return START_NOTHING;
}

StartChoice front_page_handle(FrontPage *page, const SDL_Event *event, Error *problem) {
    Field *field = field_of(page, page->focus);
    SDL_Keycode key = title_key(event, field);
    if (key_is_enter(key)) return press_enter(page, problem);
    if (field) field_handle(field, event);
    if (key == SDLK_TAB) move_focus(page, event->key.keysym.mod & KMOD_SHIFT);
    if (page->focus == FOCUS_LOOK)
        wardrobe_step(&page->wardrobe, page->settings, (key == SDLK_RIGHT) - (key == SDLK_LEFT));
    if (page->focus == FOCUS_ADDRESS && (key == SDLK_DOWN || key == SDLK_UP))
        recall(page, key == SDLK_DOWN ? page->recalled + 1 : page->recalled - 1);
    return START_NOTHING;
}

static void show_recent_server(FrontPage *page, Ui *ui, const RecentServer *server, size_t index,
                               SDL_Rect row) {
    bool is_chosen =
        strcmp(server->address, page->address.text) == 0 && strcmp(server->name, page->name.text) == 0;
    if (widget_choice(ui, ui_id("recent", index), "", row, is_chosen)) {
        recall(page, index);
        page->focus = FOCUS_PASSWORD;
    }
    SDL_Rect forget = cut_right(&row, FORGET_WIDTH, 0), text = rect_inset(row, 2);
    RegionId id = ui_id("forget", index);
    if (ui_clickable(ui, id, forget)) recent_servers_forget(page->settings, index);
    widget_text(ui, "✕", FONT_SMALL, forget, ALIGN_CENTRE, ui->hovered == id ? COLOR_ALARM : COLOR_INK_SOFT);
    cut_left(&text, 0, THEME_GAP - 2);
    widget_text(ui, server->address, FONT_SMALL_BOLD, cut_top(&text, text.h / 2, 0), ALIGN_LEFT, COLOR_INK);
    widget_text(ui, server->name, FONT_SMALL, text, ALIGN_LEFT, COLOR_INK_SOFT);
}

static void show_side(FrontPage *page, Ui *ui, SDL_Rect room) {
    widget_heading(ui, "Choose your look", cut_top(&room, TITLE_LINE_HEIGHT, 4));
    wardrobe_show(&page->wardrobe, ui, cut_top(&room, WARDROBE_HEIGHT, THEME_GAP - 2),
                  page->focus == FOCUS_LOOK);
    widget_heading(ui, "Recent servers", cut_top(&room, TITLE_LINE_HEIGHT, -1));
    RecentServers recent = recent_servers(page->settings);
    cut_top(&room, 0, 4);
    if (!recent.count)
        widget_prose(ui, "The servers that you join will be listed here.", FONT_SMALL, &room, COLOR_INK_SOFT);
    for (size_t i = 0; i < recent.count; i++)
        show_recent_server(page, ui, &recent.items[i], i, cut_top(&room, RECENT_HEIGHT - 2, 2));
}

static void show_fields(FrontPage *page, Ui *ui, SDL_Rect *room) {
    static const struct {
        const char *caption, *placeholder;
    } words[FOCUS_COUNT] = {
        [FOCUS_ADDRESS] = {"Address", "host, or host:port"},
        [FOCUS_NAME] = {"Name", "what others will call you"},
        [FOCUS_PASSWORD] = {"Password", "keeps the name yours"},
        [FOCUS_INVITE] = {"Invite", "the code from the server's owner"},
    };
    for (StartFocus focus = FOCUS_ADDRESS; focus <= (page->asks_for_invite ? FOCUS_INVITE : FOCUS_PASSWORD);
         focus++)
        if (title_field(ui, room, words[focus].caption, field_of(page, focus), words[focus].placeholder,
                        page->focus == focus))
            page->focus = focus;
}

/* The one that Enter leads to stands out. */
static bool show_button(Ui *ui, SDL_Rect *room, const char *text, bool has_focus) {
    return widget_button(ui, text, cut_top(room, THEME_BUTTON_HEIGHT, THEME_GAP),
                         has_focus ? EMPHASIS_MAIN : EMPHASIS_PLAIN);
}

static StartChoice show_footer(FrontPage *page, Ui *ui, SDL_Rect row) {
    int width = (row.w - 3 * THEME_GAP) / 4;
    if (widget_button(ui, "Invite code", cut_left(&row, width + 2 * THEME_MARGIN, THEME_GAP),
                      page->asks_for_invite ? EMPHASIS_DISABLED : EMPHASIS_PLAIN)) {
        page->asks_for_invite = true;
        page->focus = FOCUS_INVITE;
    }
    Emphasis emphasis = page->focus == FOCUS_SETTINGS ? EMPHASIS_MAIN : EMPHASIS_PLAIN;
    if (widget_button(ui, "Settings", cut_left(&row, width, THEME_GAP), emphasis) || page->asks_for_settings)
        ui->wanted = WANTS_SETTINGS;
    page->asks_for_settings = false;
    bool wants_replays = widget_button(ui, "Replays", cut_left(&row, width, THEME_GAP), EMPHASIS_PLAIN);
    if (widget_button(ui, "Quit", row, EMPHASIS_PLAIN)) return START_QUIT;
    return wants_replays ? START_REPLAYS : START_NOTHING;
}

static StartChoice show_ways_to_play(FrontPage *page, Ui *ui, SDL_Rect room, Error *problem) {
    StartChoice choice = show_footer(page, ui, cut_bottom(&room, SMALL_BUTTON_HEIGHT, THEME_GAP));
    if (show_button(ui, &room, "Play offline", page->focus == FOCUS_OFFLINE)) choice = START_OFFLINE;
    if (show_button(ui, &room, "Host this world for friends", page->focus == FOCUS_HOST))
        choice = START_PLAN_HOSTING;
    widget_heading(ui, "Join someone's world", cut_top(&room, TITLE_LINE_HEIGHT, THEME_GAP));
    show_fields(page, ui, &room);
    if (show_button(ui, &room, "Join the server", field_of(page, page->focus) != NULL))
        choice = try_to_join(page, problem);
    widget_text(ui, "A new name is registered when you first join.", FONT_SMALL,
                cut_top(&room, TITLE_LINE_HEIGHT, 0), ALIGN_CENTRE, COLOR_INK_SOFT);
    return choice;
}

StartChoice front_page_show(FrontPage *page, Ui *ui, Title *title, Error *problem) {
    int height = HEIGHT + title_problem_height(ui, WIDTH, problem) +
                 (page->asks_for_invite ? THEME_FIELD_HEIGHT + THEME_GAP : 0);
    SDL_Rect room = title_begin(title, ui, NULL, WIDTH, height);
    title_problem(ui, &room, problem);
    show_side(page, ui, cut_left(&room, SIDE_WIDTH, COLUMN_GAP));
    StartChoice choice = show_ways_to_play(page, ui, room, problem);
    title_end(ui);
    return choice;
}
