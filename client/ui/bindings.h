/* Which keys and buttons the player has bound to the commands. Until it is loaded, the usual ones. */
#pragma once

#include "client/settings/settings.h"
#include "client/ui/key_table.h"

Binding binding_of(Key key);

void bindings_load(Settings *settings);
void bindings_reset(Settings *settings);

/* Each takes it from the command that had it, and returns that, or KEY_NONE. 0 unbinds. Escape is not to be
 * had, and stays in the first slot of KEY_BACK, so that there is always a way to the menu. */
Key bindings_set_key(Settings *settings, Key key, size_t slot, SDL_Scancode position);
Key bindings_set_pad(Settings *settings, Key key, int pad);
bool bindings_slot_is_fixed(Key key, size_t slot);
/* False for the buttons that point, click and go back. */
bool bindings_pad_is_free(int pad);

/* As the player's keyboard or a gamepad has it; "" for none. A key's name lasts until the next call. */
const char *position_name(SDL_Scancode position);
const char *pad_name(int pad);
