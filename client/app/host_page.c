#include "client/app/host_page.h"

#include "client/session/session.h"
#include "common/base/text.h"

#include <arpa/inet.h>

enum { WIDTH = 480, BACK_WIDTH = 120 };

#define ABOUT                                                                                                \
    "Friends can join your offline world for as long as you play in it. You are its admin, and anyone who "  \
    "has the address can come."
#define ABOUT_NAME "What you own in this world stays with the name that you had."

const char *offline_name(const Settings *settings) {
    return settings_text(settings, "offline.name", "Player");
}

HostPage host_page_open(Settings *settings) {
    HostPage page = {.name = {.max_bytes = OBJECT_NAME_MAX},
                     .port = {.max_bytes = sizeof "65535" - 1},
                     .is_for_this_computer = settings_flag(settings, "host.this_computer_only", false)};
    char port[16];
    SDL_snprintf(port, sizeof port, "%.0f",
                 settings_number(settings, "host.port", 0, UINT16_MAX, DEFAULT_PORT));
    field_set(&page.port, port);
    field_set(&page.name, offline_name(settings));
    field_select_all(&page.name);
    return page;
}

StartChoice host_page_handle(HostPage *page, const SDL_Event *event) {
    Field *field = page->port_has_focus ? &page->port : &page->name;
    SDL_Keycode key = title_key(event, field);
    field_handle(field, event);
    if (key == SDLK_TAB) {
        page->port_has_focus = !page->port_has_focus;
        field_select_all(page->port_has_focus ? &page->port : &page->name);
    }
    return key_is_enter(key) ? START_HOST : key == SDLK_ESCAPE ? START_CANCEL : START_NOTHING;
}

static void show_form(HostPage *page, Ui *ui, SDL_Rect *room) {
    if (title_field(ui, room, "Name", &page->name, "what friends will call you", !page->port_has_focus))
        page->port_has_focus = false;
    SDL_Rect note = cut_top(room, TITLE_LINE_HEIGHT - THEME_GAP, THEME_GAP);
    cut_left(&note, TITLE_CAPTION_WIDTH, 0);
    note.y -= 2;
    widget_text(ui, ABOUT_NAME, FONT_SMALL, note, ALIGN_LEFT, COLOR_INK_SOFT);
    if (title_field(ui, room, "Port", &page->port, "0 picks a free one", page->port_has_focus))
        page->port_has_focus = true;
    SDL_Rect row = cut_top(room, THEME_FIELD_HEIGHT, 2 * THEME_GAP);
    widget_text(ui, "Open to", FONT_BODY, cut_left(&row, TITLE_CAPTION_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
    static const char *const reaches[] = {"Other computers", "This computer only"};
    page->is_for_this_computer = widget_tabs(ui, reaches, COUNT_OF(reaches), row, page->is_for_this_computer);
}

StartChoice host_page_show(HostPage *page, Ui *ui, Title *title, const Error *problem) {
    int height = title_problem_height(ui, WIDTH, problem) + prose_height(ui, ABOUT, FONT_BODY, WIDTH) +
                 3 * THEME_FIELD_HEIGHT + TITLE_LINE_HEIGHT + THEME_BUTTON_HEIGHT + 5 * THEME_GAP;
    SDL_Rect room = title_begin(title, ui, "Host this world for friends", WIDTH, height);
    title_problem(ui, &room, problem);
    widget_prose(ui, ABOUT, FONT_BODY, &room, COLOR_INK);
    show_form(page, ui, &room);
    bool goes_back = widget_button(ui, "Back", cut_left(&room, BACK_WIDTH, THEME_GAP), EMPHASIS_PLAIN);
    bool hosts = widget_button(ui, "Open the world", room, EMPHASIS_MAIN);
    title_end(ui);
    return hosts ? START_HOST : goes_back ? START_CANCEL : START_NOTHING;
}

bool host_page_accept(HostPage *page, Settings *settings, Address *address, Error *problem) {
    Field typed = page->name;
    const char *name = text_trim(typed.text), *fault = player_name_problem(name);
    int64_t port;
    page->port_has_focus = !fault;
    if (fault) return error_set(problem, "%s", fault);
    if (!text_to_integer(page->port.text, 0, UINT16_MAX, &port))
        return error_set(problem, "A port is a number up to 65535. The usual one is %d.", DEFAULT_PORT);
    settings_set_text(settings, "offline.name", name);
    settings_set_number(settings, "host.port", (double)port);
    settings_set_flag(settings, "host.this_computer_only", page->is_for_this_computer);
    *address = (Address){htonl(page->is_for_this_computer ? INADDR_LOOPBACK : INADDR_ANY), (uint16_t)port};
    return true;
}
