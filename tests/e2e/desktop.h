/* A private X server, with a mouse and a keyboard to drive it and a screen to read. */
#pragma once

#include "tests/support/process.h"

#include <SDL.h>

/* The client, for a test that reads colours: the village's nights follow the real clock. */
#define TUSK_AT_NOON TUSK_CLIENT, "--hour", "12"

/* The game's window fills it exactly. */
enum { DESKTOP_WIDTH = 1280, DESKTOP_HEIGHT = 720 };

typedef struct {
    Process *server;
    const uint8_t *dump; /* The live screen, in XWD format. */
    size_t dump_size;
    const uint32_t *pixels;
} Desktop;

/* Whether Xvfb and xdotool are installed. */
bool desktop_is_available(void);

/* Programs that are started after this open their windows on it. */
Desktop desktop_start(void);
void desktop_stop(Desktop *desktop);

/* Each returns once the X server has the events, not once a window has answered them. */
void desktop_move_pointer(SDL_Point to);
void desktop_click(SDL_Point at);
void desktop_right_click(SDL_Point at);
/* With the left button. */
void desktop_drag(SDL_Point from, SDL_Point to);
/* With the right button down from the first point to the last. */
void desktop_draw(const SDL_Point *points, size_t count);
/* Keys have X's names: "Return", "v". */
void desktop_press(const char *key);
void desktop_hold(const char *key, bool is_down);
void desktop_type(const char *text);

/* False off the screen. */
bool desktop_pixel_is(const Desktop *desktop, SDL_Point at, SDL_Color color);
int desktop_count(const Desktop *desktop, SDL_Rect rect, SDL_Color color);
