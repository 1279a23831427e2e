/* The window on the desktop: its size and scale, its cursor and its text input. */
#pragma once

#include "client/ui/ui.h"

/* In points. No scale may leave the interface less room than this. */
enum { LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };
enum { LEAST_SCALE = 1, MOST_SCALE = 4, LARGEST_WINDOW = 8192 };

/* What is 0 or false comes from the settings. */
typedef struct {
    bool is_hidden; /* Only for screenshots. It needs no desktop, and ignores the settings. */
    bool needs_opengl;
    bool is_full_screen;
    SDL_Point size;
    float scale;
} DisplayOptions;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Settings *settings;
    float wanted_scale; /* 0 to suit the screen. */
    float scale;
    bool is_full_screen;
    SDL_Cursor *cursors[CURSOR_COUNT]; /* NULL where the desktop has none. */
    Cursor cursor;
    SDL_Rect typing_at;
} Display;

/* Starts SDL, and borrows the settings. Close it after a failure too. */
bool display_open(Display *display, DisplayOptions options, Settings *settings, Error *error);
void display_close(Display *display);

/* Both are remembered. */
void display_set_scale(Display *display, float wanted);
void display_set_full_screen(Display *display, bool is_full_screen);
/* The most that fits the window as it is. */
float display_largest_scale(const Display *display);

/* Every event passes through. The mouse's come out in points. */
void display_translate(Display *display, SDL_Event *event);
/* Before each frame. */
void display_prepare(Display *display, Ui *ui);
/* Shows the frame, with the cursor and the text input that it asked for. */
void display_present(Display *display, const Ui *ui);

/* Of the frame that has been drawn but not yet shown. */
bool display_save_png(const Display *display, const char *path, Error *error);
