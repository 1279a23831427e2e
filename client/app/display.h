/* The window on the desktop, with its cursor and its text input. */
#pragma once

#include "client/ui/ui.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Cursor *cursors[CURSOR_COUNT]; /* NULL where the desktop has none. */
    Cursor cursor;
} Display;

/* Starts SDL. A hidden one is only for screenshots, and needs no desktop. Close it after a failure too. */
bool display_open(Display *display, bool is_hidden, Error *error);
void display_close(Display *display);

/* Shows the frame, with the cursor and the text input that it asked for. */
void display_present(Display *display, const Ui *ui);

/* Of the frame that has been drawn but not yet shown. */
bool display_save_png(const Display *display, const char *path, Error *error);
