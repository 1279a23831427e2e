/* What the pages of the start screen share: the picture, the logo and a panel. */
#pragma once

#include "client/ui/widgets.h"

enum { TITLE_CAPTION_WIDTH = 80, TITLE_LINE_HEIGHT = 20 };

typedef struct {
    SDL_Texture *backdrop; /* NULL if it is missing. */
    int scrolled;
} Title;

Title title_load(SDL_Renderer *renderer);
void title_free(Title *title);

/* Returns the room for that much, which scrolls on a small screen. `name` may be NULL. */
SDL_Rect title_begin(Title *title, Ui *ui, const char *name, int width, int height);
void title_end(Ui *ui);

/* A field with a caption, off the top of `room`. True in the frame of a click. */
bool title_field(Ui *ui, SDL_Rect *room, const char *caption, Field *field, const char *placeholder,
                 bool has_focus);

/* On red, off the top of `room`. An empty one takes no room. */
void title_problem(Ui *ui, SDL_Rect *room, const Error *problem);
int title_problem_height(Ui *ui, int width, const Error *problem);

/* SDLK_UNKNOWN unless the event is a first press that the field's input method, if any, has no use for. */
SDL_Keycode title_key(const SDL_Event *event, const Field *field);
