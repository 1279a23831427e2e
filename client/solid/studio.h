/* A canvas in memory for the 2D view's own drawing code, whose pictures the 3D views then put in space. */
#pragma once

#include "client/render/meadow.h"
#include "client/render/shapes.h"
#include "client/render/textures.h"

enum { STUDIO_SIDE = 1024 };

typedef struct {
    SDL_Surface *canvas;
    Shapes shapes;
    Textures *textures;
    Stamps stamps;
    Meadow meadow;
} Studio;

/* Borrows the files. Close it on failure too. */
bool studio_open(Studio *studio, Files *files, Error *error);
void studio_close(Studio *studio);

/* Clears that part of the canvas, and keeps drawing within it. */
void studio_begin(Studio *studio, SDL_Rect part, SDL_Color ground);
/* A row of what has been drawn. Its colours are multiplied by their alpha. */
const SDL_Color *studio_row(Studio *studio, int y);
