/* Everything that a key can be bound to. A new command is a name here and a row in key_table.c; the
 * settings window and the settings file follow from that. */
#pragma once

#include <SDL.h>

typedef enum {
    KEY_NONE,
    KEY_UP,
    KEY_LEFT,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_STOW,
    KEY_INVENTORY,
    KEY_CHAT,
    KEY_GAMES,
    KEY_MAP,
    KEY_ZOOM_IN,
    KEY_ZOOM_OUT,
    KEY_WILDLIFE,
    KEY_HELP,
    KEY_BACK,
    KEY_VISIBILITY,
    KEY_VIEW,
    KEY_LOOK,
    KEY_TURN_LEFT,
    KEY_TURN_RIGHT,
    KEY_TILT_UP,
    KEY_TILT_DOWN,
    KEY_FULL_SCREEN,
    KEY_NODES,
    KEY_INSPECT,
    KEY_LINK,
    KEY_RECORD,
    KEY_REPLAY_PAUSE,
    KEY_REPLAY_BACK,
    KEY_REPLAY_FORWARD,
    KEY_REPLAY_START,
    KEY_REPLAY_SLOWER,
    KEY_REPLAY_FASTER,
    KEY_COUNT
} Key;

/* Commands of different scopes may share a key. */
typedef enum { SCOPE_GAME, SCOPE_REPLAY } KeyScope;

enum { KEYS_PER_COMMAND = 2 };

/* A gamepad's button, named as SDL_CONTROLLER_BUTTON_ names it. 0 is none. */
#define PAD(button) (SDL_CONTROLLER_BUTTON_##button + 1)

typedef struct {
    SDL_Scancode keys[KEYS_PER_COMMAND]; /* Positions, named after a US keyboard. */
    int pad;
} Binding;

typedef struct {
    const char *name; /* In the settings file. */
    const char *label;
    Binding usual;
    KeyScope scope;
} KeyRow;

extern const KeyRow key_table[KEY_COUNT];
