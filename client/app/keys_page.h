/* The settings' list of commands, where a click and then a key binds it. */
#pragma once

#include "client/ui/key_table.h"
#include "client/ui/widgets.h"

typedef struct {
    Key key;     /* That waits for a press, or KEY_NONE. */
    size_t slot; /* KEYS_PER_COMMAND for the gamepad's. */
    Key loser;   /* That the latest change took its key from. */
    int scrolled;
} KeysPage;

static inline bool keys_page_is_listening(const KeysPage *page) {
    return page->key != KEY_NONE;
}

void keys_page_handle(KeysPage *page, Settings *settings, const SDL_Event *event);
void keys_page_show(KeysPage *page, Ui *ui, SDL_Rect room, SDL_Rect footer);
