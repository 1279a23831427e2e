#include "client/ui/browser.h"

#include "client/ui/browser_page.h"
#include "client/ui/dialogs.h"
#include "client/ui/scroller.h"
#include "common/base/text.h"

enum { WIDEST = 800, TALLEST = 460, ROW_HEIGHT = 54, ROW_GAP = 4, REFRESH_MS = 1000 };

typedef ARRAY(const Package *) Games;

void browser_toggle(Browser *browser) {
    browser->is_open = !browser->is_open;
    browser->refresh_at_ms = 0;
    browser->refusal = (Sentence){0};
}

void browser_handle(Browser *browser, const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN) return;
    browser->steps += (event->key.keysym.sym == SDLK_DOWN) - (event->key.keysym.sym == SDLK_UP);
}

static Games top_level_games(const Session *session) {
    Games games = {0};
    const Package *package;
    for (size_t i = 0; (package = session_subgame_at(session, i)); i++)
        if (!package->parent) array_push(&games, package);
    return games;
}

static void choose(Browser *browser, const Package *package) {
    if (strcmp(browser->chosen, package->name) == 0) return;
    text_copy_clean(browser->chosen, sizeof browser->chosen, package->name);
    browser->page_scrolled = 0;
    browser->refusal = (Sentence){0};
}

/* The first, if the chosen one has gone. */
static const Package *follow_choice(Browser *browser, const Games *games, int list_height) {
    int index = (int)games->count - 1;
    while (index > 0 && strcmp(games->items[index]->name, browser->chosen) != 0) index--;
    index = clamp_i32(index + browser->steps, 0, (int)games->count - 1);
    int top = index * (ROW_HEIGHT + ROW_GAP);
    if (browser->steps)
        browser->list_scrolled = clamp_i32(browser->list_scrolled, top + ROW_HEIGHT - list_height, top);
    browser->steps = 0;
    choose(browser, games->items[index]);
    return games->items[index];
}

static Sentence activity_of(const Session *session, const Package *package) {
    if (package->instancing == INSTANCES_ALWAYS) return wording_sentence("Always on");
    if (browser_is_playing(session, package)) return wording_sentence("You are playing");
    size_t running = 0, players = 0;
    const InstanceSummary *instance;
    for (size_t i = 0; (instance = session_instance_at(session, i)); i++) {
        if (strcmp(instance->game, package->name) != 0) continue;
        running++;
        players += instance->players;
    }
    return running ? wording_sentence("%zu running · %s", running, wording_players(players, 0).text)
                   : wording_sentence("Not running");
}

static void show_row(Browser *browser, Ui *ui, View *view, const Package *package, SDL_Rect row) {
    RegionId id = ui_id(package->name, ui_id("game", 0));
    bool is_chosen = strcmp(browser->chosen, package->name) == 0;
    if (widget_choice(ui, id, "", row, is_chosen)) choose(browser, package);
    row = rect_inset(row, THEME_FRAME);
    view_draw_game_icon(view, package, cut_left(&row, row.h, THEME_FRAME));
    widget_text(ui, package->title, FONT_BOLD, cut_top(&row, row.h / 2 + 2, -2), ALIGN_LEFT, COLOR_INK);
    bool is_playing = browser_is_playing(view->session, package);
    widget_text(ui, activity_of(view->session, package).text, is_playing ? FONT_SMALL_BOLD : FONT_SMALL, row,
                ALIGN_LEFT, is_playing ? COLOR_LEAF : COLOR_INK_SOFT);
}

static void show_list(Browser *browser, Ui *ui, View *view, const Games *games, SDL_Rect window) {
    int height = (int)games->count * (ROW_HEIGHT + ROW_GAP) - ROW_GAP;
    SDL_Rect room = scroller_begin(ui, ui_id("games", 0), window, height, &browser->list_scrolled);
    ARRAY_EACH (package, games) {
        SDL_Rect row = cut_top(&room, ROW_HEIGHT, ROW_GAP);
        if (scroller_shows(ui, row)) show_row(browser, ui, view, *package, row);
    }
    scroller_end(ui);
}

static SDL_Rect show_frame(Browser *browser, Ui *ui) {
    SDL_Rect around = panel_holding(2 * THEME_MARGIN, 2 * THEME_MARGIN, true);
    int width = SDL_min(WIDEST, ui->screen.w - around.w), height = SDL_min(TALLEST, ui->screen.h - around.h);
    SDL_Rect room = dialog_open(ui, "Games", width, height);
    if (widget_close_button(ui, ui_id("close browser", 0), dialog_rect(ui, width, height)))
        browser->is_open = false;
    return room;
}

void browser_show(Browser *browser, Ui *ui, View *view, GameCalls *calls, Company *company) {
    if (ui->now_ms >= browser->refresh_at_ms) {
        browser->refresh_at_ms = ui->now_ms + REFRESH_MS;
        game_calls_add(calls, game_call(GAME_VERB_LIST, "", 0));
    }
    SDL_Rect room = show_frame(browser, ui);
    Games games = top_level_games(view->session);
    if (games.count) {
        const Package *chosen = follow_choice(browser, &games, room.h);
        show_list(browser, ui, view, &games,
                  cut_left(&room, room.w * 3 / 8 - THEME_MARGIN, 2 * THEME_GAP + 2));
        browser_page_show(browser, ui, view, chosen, room, calls, company);
    } else {
        bool is_fetching = session_fetching_progress(view->session) < 1;
        widget_text(ui, is_fetching ? "Fetching the games…" : "This server has no games.", FONT_BODY, room,
                    ALIGN_CENTRE, COLOR_INK_SOFT);
    }
    array_free(&games);
}
