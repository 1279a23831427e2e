/* Dusk and night in the 2D view: the picture is dimmed, except around lamps, windows and the player. */
#pragma once

#include "client/render/scene.h"
#include "client/render/shapes.h"

/* {0} to begin with. */
typedef struct {
    SDL_Texture *texture; /* Coarse, and smoothed as it is stretched over the screen. */
    SDL_Color *cells;
    int columns, rows;
} Night;

void night_free(Night *night);

/* Straight after the fixture's picture, so that what stands in front hides them. */
void night_draw_windows(Shapes *shapes, const Scene *scene, const Cutout *fixture);
/* Over the finished world. It costs nothing by day. */
void night_draw(Night *night, SDL_Renderer *renderer, const Scene *scene, const Session *session);
