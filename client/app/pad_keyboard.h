/* A keyboard on the screen, for typing with a gamepad. */
#pragma once

#include "client/ui/widgets.h"

typedef struct {
    bool is_open, was_typing, is_shifted;
    SDL_Point chosen; /* Column and row. */
} PadKeyboard;

/* Once a frame. It opens when typing begins, and closes when it ends. */
void pad_keyboard_follow(PadKeyboard *keyboard, bool is_typing);
/* Lets it open again for a field that already has the focus. */
void pad_keyboard_offer(PadKeyboard *keyboard);

/* What that PAD() button types, as an event; of type 0 if nothing. */
SDL_Event pad_keyboard_press(PadKeyboard *keyboard, int button);
void pad_keyboard_show(const PadKeyboard *keyboard, Ui *ui);

/* A press of that key. */
SDL_Event key_event(SDL_Scancode position, SDL_Keycode code);
