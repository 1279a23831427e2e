#include "client/app/start_screen.h"

#include "client/app/identity_page.h"

enum { PROGRESS_WIDTH = 340 };

void start_screen_init(StartScreen *start, Ui *ui) {
    *start = (StartScreen){.title = title_load(ui->shapes.renderer)};
    front_page_init(&start->front, ui);
}

void start_screen_free(StartScreen *start) {
    front_page_free(&start->front);
    title_free(&start->title);
}

void start_screen_explain(StartScreen *start, const char *reason, const char *advice) {
    if (!*reason) reason = "The game has ended.";
    size_t size = strlen(reason);
    bool has_advice = strstr(reason, ". ") || strstr(reason, "; "),
         has_stop = strchr(".!?", reason[size - 1]);
    error_format(&start->problem, "%c%s%s%s%s", SDL_toupper(*reason), reason + 1, has_stop ? "" : ".",
                 has_advice ? "" : " ", has_advice ? "" : advice);
    start->title.scrolled = 0;
}

StartChoice start_screen_handle(StartScreen *start, const Session *joining, const SDL_Event *event) {
    if (joining) return title_key(event, NULL) == SDLK_ESCAPE ? START_CANCEL : START_NOTHING;
    if (start->page == START_HOST_PAGE) return host_page_handle(&start->host, event);
    if (start->page == START_IDENTITY_PAGE) return identity_page_handle(event);
    return front_page_handle(&start->front, event, &start->problem);
}

static StartChoice show_progress(Title *title, Ui *ui, const Session *joining) {
    static const struct {
        const char *text;
        double share;
    } steps[SESSION_PLAYING] = {
        [SESSION_CONNECTING] = {"Calling the server…", 0.05},
        [SESSION_LOGGING_IN] = {"Logging in…", 0.1},
        [SESSION_LOADING] = {"Fetching the world…", 0.15},
        [SESSION_JOINING] = {"Entering the world…", 0.95},
    };
    SessionPhase phase = session_phase(joining);
    double loaded = phase == SESSION_LOADING ? session_loading_progress(joining) : 0;
    double share = steps[phase].share + loaded * (steps[SESSION_JOINING].share - steps[phase].share);
    SDL_Rect room = title_begin(title, ui, NULL, PROGRESS_WIDTH,
                                TITLE_LINE_HEIGHT + 4 * THEME_MARGIN + THEME_BUTTON_HEIGHT);
    widget_text(ui, steps[phase].text, FONT_BOLD, cut_top(&room, TITLE_LINE_HEIGHT, THEME_MARGIN),
                ALIGN_CENTRE, COLOR_INK);
    widget_meter(ui, cut_top(&room, THEME_MARGIN, 2 * THEME_MARGIN), share, COLOR_LEAF_LIGHT);
    bool cancels = widget_button(ui, "Cancel", room, EMPHASIS_PLAIN);
    title_end(ui);
    return cancels ? START_CANCEL : START_NOTHING;
}

StartChoice start_screen_show(StartScreen *start, Ui *ui, const Session *joining) {
    if (joining) return show_progress(&start->title, ui, joining);
    if (start->page == START_HOST_PAGE)
        return host_page_show(&start->host, ui, &start->title, &start->problem);
    if (start->page == START_IDENTITY_PAGE)
        return identity_page_show(ui, &start->title, &start->identity, start->front.address.text);
    return front_page_show(&start->front, ui, &start->title, &start->problem);
}
