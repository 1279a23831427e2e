#include "client/ui/browser_page.h"

#include "client/ui/scroller.h"

enum {
    TITLE_HEIGHT = 44,
    HEADING_HEIGHT = 26,
    ROW_HEIGHT = 46,
    ROW_GAP = 4,
    BUTTON_WIDTH = 84,
    START_HEIGHT = 36
};

typedef enum { RANK_OWN, RANK_PLAYED, RANK_EMPTY, RANK_COUNT } Rank;

typedef struct {
    Browser *browser;
    Ui *ui;
    const Session *session;
    const Package *package;
    GameCalls *calls;
    Company *company;
    ARRAY(const InstanceSummary *) instances; /* By rank. */
} Page;

bool browser_is_playing(const Session *session, const Package *package) {
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++)
        if (strcmp(game->shown.game, package->name) == 0) return true;
    return false;
}

/* The views tell this sooner than the list does. */
static bool is_in(const Session *session, uint64_t instance) {
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++)
        if (game->shown.instance == instance) return true;
    return false;
}

static Rank rank_of(const Session *session, const InstanceSummary *instance) {
    if (is_in(session, instance->id)) return RANK_OWN;
    return instance->players ? RANK_PLAYED : RANK_EMPTY;
}

static void add_instances(Page *page, Rank rank) {
    const InstanceSummary *instance;
    for (size_t i = 0; (instance = session_instance_at(page->session, i)); i++)
        if (strcmp(instance->game, page->package->name) == 0 && rank_of(page->session, instance) == rank)
            array_push(&page->instances, instance);
}

/* True in the frame of a click. */
static bool show_button(const Page *page, const char *text, SDL_Rect rect, Emphasis emphasis, GameCall call) {
    bool is_busy =
        game_calls_include(page->calls, GAME_VERB_CREATE) || game_calls_include(page->calls, GAME_VERB_JOIN);
    if (!widget_button_as(page->ui, ui_id(text, call.instance), text, rect,
                          is_busy ? EMPHASIS_DISABLED : emphasis))
        return false;
    page->browser->refusal = (Sentence){0};
    page->browser->wants_company = false;
    page->browser->refresh_at_ms = 0;
    game_calls_add(page->calls, call);
    return true;
}

static void show_instance_button(const Page *page, const InstanceSummary *instance, SDL_Rect rect) {
    bool is_full = page->package->max_players && instance->players >= page->package->max_players;
    if (is_in(page->session, instance->id)) {
        show_button(page, "Leave", rect, EMPHASIS_PLAIN, game_call(GAME_VERB_LEAVE, "", instance->id));
    } else {
        show_button(page, is_full ? "Full" : "Join", rect, is_full ? EMPHASIS_DISABLED : EMPHASIS_MAIN,
                    game_call(GAME_VERB_JOIN, "", instance->id));
    }
}

static void show_instance(const Page *page, const InstanceSummary *instance, SDL_Rect row) {
    Ui *ui = page->ui;
    widget_box(ui, row, 1, COLOR_PARCHMENT_EDGE, COLOR_PAPER);
    row = rect_inset(row, THEME_FRAME);
    SDL_Rect words = cut_left(&row, row.w - BUTTON_WIDTH - THEME_GAP, THEME_GAP);
    cut_left(&words, 4, 0);
    Sentence name = instance->creator[0] ? wording_sentence("%s's game", instance->creator)
                                         : wording_sentence("Everyone's game");
    Sentence detail =
        wording_sentence("%s%s%s", wording_players(instance->players, page->package->max_players).text,
                         instance->status[0] ? " · " : "", instance->status);
    widget_text(ui, name.text, FONT_BOLD, cut_top(&words, words.h / 2, 0), ALIGN_LEFT, COLOR_INK);
    widget_text(ui, detail.text, FONT_SMALL, words, ALIGN_LEFT, COLOR_INK_SOFT);
    if (page->package->instancing != INSTANCES_ALWAYS) show_instance_button(page, instance, row);
}

static void show_contents(const Page *page, SDL_Rect window) {
    Ui *ui = page->ui;
    Label about = labels_get(ui->labels, page->package->about ? page->package->about : "",
                             (TextLayout){FONT_BODY, window.w, .wraps = true});
    int height =
        about.height + THEME_GAP + HEADING_HEIGHT + (int)page->instances.count * (ROW_HEIGHT + ROW_GAP);
    SDL_Rect room = scroller_begin(ui, ui_id("game page", 0), window, height, &page->browser->page_scrolled);
    widget_label(ui, about, (SDL_Point){room.x, room.y}, COLOR_INK);
    cut_top(&room, about.height, THEME_GAP);
    widget_text(ui, page->instances.count ? "Running now" : "Nobody is playing it yet.", FONT_BOLD,
                cut_top(&room, HEADING_HEIGHT, 0), ALIGN_LEFT, COLOR_WOOD);
    ARRAY_EACH (instance, &page->instances) {
        SDL_Rect row = cut_top(&room, ROW_HEIGHT, ROW_GAP);
        if (scroller_shows(ui, row)) show_instance(page, *instance, row);
    }
    scroller_end(ui);
}

/* NULL if it can be. */
static const char *why_not_started(const Page *page) {
    if (page->package->instancing == INSTANCES_ALWAYS) return "Always on: everyone is in this game.";
    if (browser_is_playing(page->session, page->package)) return "You are playing this game.";
    if (page->package->instancing == INSTANCES_ONE && page->instances.count)
        return "Everyone shares one game: join it above.";
    return NULL;
}

/* False unless the player is in the game and may call one. */
static bool show_call(const Page *page, SDL_Rect rect) {
    ARRAY_EACH (instance, &page->instances) {
        if (!company_can_call(page->company, (*instance)->id)) continue;
        if (!widget_button(page->ui, "Call a computer player", rect, EMPHASIS_PLAIN)) return true;
        company_call(page->company, (*instance)->id);
        page->browser->is_open = false;
        return true;
    }
    return false;
}

static void show_start(const Page *page, SDL_Rect rect) {
    if (show_call(page, rect)) return;
    const char *why_not = why_not_started(page);
    if (why_not) {
        widget_text(page->ui, why_not, FONT_BODY, rect, ALIGN_CENTRE, COLOR_INK_SOFT);
        return;
    }
    GameCall create = game_call(GAME_VERB_CREATE, page->package->name, 0);
    if (!company_can_play(page->company, page->package->name)) {
        show_button(page, "Start a new game", rect, EMPHASIS_MAIN, create);
        return;
    }
    if (show_button(page, "Start with computer players", cut_left(&rect, rect.w * 3 / 5, THEME_GAP),
                    EMPHASIS_MAIN, create))
        page->browser->wants_company = true;
    show_button(page, "Start alone", rect, EMPHASIS_PLAIN, create);
}

static void draw_refusal(Ui *ui, const char *text, SDL_Rect *room) {
    if (!*text) return;
    Label label =
        labels_get(ui->labels, text, (TextLayout){FONT_SMALL_BOLD, room->w - 2 * THEME_GAP, .wraps = true});
    widget_badge(ui, label, cut_bottom(room, label.height + 2 * THEME_GAP, THEME_GAP), COLOR_PAPER,
                 COLOR_ALARM);
}

void browser_page_show(Browser *browser, Ui *ui, View *view, const Package *package, SDL_Rect room,
                       GameCalls *calls, Company *company) {
    Page page = {browser, ui, view->session, package, .calls = calls, .company = company};
    for (Rank rank = 0; rank < RANK_COUNT; rank++) add_instances(&page, rank);
    SDL_Rect title = cut_top(&room, TITLE_HEIGHT, THEME_GAP / 2);
    view_draw_game_icon(view, package, cut_left(&title, TITLE_HEIGHT, THEME_GAP));
    widget_text(ui, package->title, FONT_HEADING, title, ALIGN_LEFT, COLOR_INK);
    show_start(&page, cut_bottom(&room, START_HEIGHT, THEME_GAP));
    draw_refusal(ui, browser->refusal.text, &room);
    show_contents(&page, room);
    array_free(&page.instances);
}
