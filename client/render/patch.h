/* Draws on a rectangle of the ground, which is a diamond on an isometric map. */
#pragma once

#include "client/render/camera.h"
#include "client/render/shapes.h"

void patch_fill(Shapes *shapes, const Camera *camera, Area ground, SDL_Color color);
void patch_cover(SDL_Renderer *renderer, const Camera *camera, Area ground, SDL_Texture *texture);
