/* The keys of the game, and the gamepad's buttons. They are bound by position, and named by what the player's
 * layout has there. As in SDL there is one keyboard, so the bindings belong to the process. */
#pragma once

#include "client/settings/settings.h"
#include "client/ui/key_table.h"

/* The command of SCOPE_GAME that the event is the first press of, or KEY_NONE. */
Key key_pressed(const SDL_Event *event);
Key key_pressed_in(KeyScope scope, const SDL_Event *event);
/* For a command that lasts while it is held. */
bool key_is_down(Key key);
/* Its first key, or its button while the player uses a gamepad. Borrowed until it is asked for again. */
const char *key_name(Key key);

typedef struct {
    char text[2];
} KeyName;

/* In lower case, or 0. */
char key_letter(SDL_Keysym key);
/* For subgames' actions: the lower-case letter that the event is the first press of, or 0. */
char keys_letter_pressed(const SDL_Event *event);
/* The same for digits, which go by position, since some layouts need Shift for them. */
char keys_digit_pressed(const SDL_Event *event);
/* Whether a command is bound to the key that has it on this layout. */
bool keys_letter_is_taken(char letter);
KeyName keys_name_letter(char letter);

/* Where the walking keys and the left stick point: each -1, 0 or 1. */
SDL_Point keys_direction(void);
/* "W A S D", or what this layout has in their place. */
void keys_name_walking(char *text, size_t capacity);

/* How the turning keys and the right stick turn the camera: each from -1 to 1, right and down. */
SDL_FPoint keys_turning(void);

enum { STICK_DEAD_ZONE = 8000 };

/* It turns while the player walks or holds the left trigger, and scrolls with the right trigger. */
typedef enum { STICK_POINTS, STICK_TURNS, STICK_SCROLLS } StickUse;

bool pad_is_in_use(void);
StickUse pad_right_stick_use(void);
/* Each from -1 to 1. */
SDL_FPoint pad_right_stick(void);
/* Of a PAD() button: 0, 0 unless it is part of the cross. */
SDL_Point pad_cross_direction(int button);

/* For the main loop. */

/* `pad` may be NULL. `is_in_use` if it was touched more lately than the keyboard or the mouse. */
void keys_use_pad(SDL_GameController *pad, bool is_in_use);
/* While a window over the game has the keyboard, no key counts as down. */
void keys_suspend(bool is_suspended);
