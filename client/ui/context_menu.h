/* What a right click offers: every action that suits the spot, of the player's games and of the world. */
#pragma once

#include "client/ui/intent.h"
#include "client/ui/widgets.h"
#include "client/ui/wording.h"

enum { MENU_MAX_ENTRIES = 24 };

typedef struct {
    Phrase label;
    char key;
    Intent intent;
} MenuEntry;

/* {0} is closed. It borrows nothing, since packages may be reloaded while it is open. */
typedef struct {
    Phrase title;
    SDL_Point at;
    MenuEntry entries[MENU_MAX_ENTRIES]; /* The games' come first. */
    size_t count, game_count;
    bool is_special; /* A game or the wildlife has something for the spot. */
} ContextMenu;

/* Closed if there is nothing to choose, or the hand is full and the spot is not special. */
ContextMenu context_menu_for(const Session *session, Aim aim, SDL_Point at);

/* Any click closes it. INTENT_NONE until an entry is chosen. */
Intent context_menu_show(ContextMenu *menu, Ui *ui);
