/* A gamepad as a mouse, so that every window and every view works with one. The right stick moves the
 * pointer, the cross hops it from target to target, and walking lays it on the nearest thing. Walking itself
 * and the commands are in keys.h. */
#pragma once

#include "client/app/pad_keyboard.h"

/* {0} has none plugged in. */
typedef struct {
    SDL_GameController *controller; /* The one touched last. */
    bool is_in_use;                 /* More lately than the keyboard or the mouse. */
    bool follows_walk;
    SDL_FPoint pointer;
    double pushed_ms, wheel;
    int64_t stepped_ms;
    PadKeyboard keyboard;
} Gamepad;

/* Looks for pads, now and whenever one is plugged in. Without them the game goes on. */
void gamepad_start(void);

/* Every event passes through. A button may come out as a mouse or key event, or as none (type 0). */
void gamepad_translate(Gamepad *pad, const Ui *ui, SDL_Event *event);
/* Once a frame. True if the sticks have made a mouse event. */
bool gamepad_step(Gamepad *pad, const Ui *ui, SDL_Event *event);
/* The pointer and the keyboard, over everything else. */
void gamepad_show(Gamepad *pad, Ui *ui);
