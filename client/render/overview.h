/* A small picture of a whole place, for maps of it. Its squares are painted as they are first shown. */
#pragma once

#include "client/render/view.h"

enum { OVERVIEW_SQUARE = 128, OVERVIEW_SQUARES = 8 /* Along the longer side, at most. */ };

/* {0} to begin with. */
typedef struct {
    const Place *place;
    Camera camera; /* From the world to the picture's pixels. */
    SDL_Texture *texture, *easel;
    bool is_painted[OVERVIEW_SQUARES][OVERVIEW_SQUARES];
} Overview;

void overview_free(Overview *overview);
/* Starts afresh if the view is of another place than before. */
void overview_follow(Overview *overview, const View *view);
/* `part` is in the picture's pixels, and within it. */
void overview_draw(Overview *overview, View *view, SDL_Rect part, SDL_Rect target);
