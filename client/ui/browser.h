/* The game browser: the server's games on the left, and the chosen one with its instances on the right. */
#pragma once

#include "client/connection/company.h"
#include "client/render/view.h"
#include "client/ui/game_calls.h"
#include "client/ui/widgets.h"

/* {0} is closed. */
typedef struct {
    bool is_open;
    char chosen[SUBGAME_NAME_MAX + 1];
    int list_scrolled, page_scrolled;
    int steps; /* Through the list, by the arrow keys since the last frame. */
    int64_t refresh_at_ms;
    bool wants_company; /* In the game that is being started. */
    Sentence refusal;   /* Empty if there is none. */
} Browser;

void browser_toggle(Browser *browser);
/* For every event while it is open. */
void browser_handle(Browser *browser, const SDL_Event *event);

/* Dims the game and keeps the pointer from it. */
void browser_show(Browser *browser, Ui *ui, View *view, GameCalls *calls, Company *company);
