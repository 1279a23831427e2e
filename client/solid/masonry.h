/* Shapes for the walls and roofs that have no model. Each is built around an origin on the ground, to keep
 * its numbers small. */
#pragma once

#include "client/solid/shape.h"
#include "common/map/outline.h"

typedef struct {
    Shape *shape;
    Vec3 origin;
    double height;
    SDL_Color colour;
    Skin *pattern; /* Tinted with the colour, wherever there is no picture. */
    Skin *picture; /* Or NULL. It is laid over `pictured`, as seen from above. */
    TiledBox pictured;
} Build;

/* Outlines are on the ground, in metres. */
void masonry_add_side(const Build *build, TiledPoint from, TiledPoint to);
/* Of a closed outline. */
void masonry_add_top(const Build *build, const Outline *outline);
/* Sides and top. An open outline gives a thin wall along it. */
void masonry_add_wall(const Build *build, const Outline *outline);
/* Hipped, with its eaves at the build's height. */
void masonry_add_roof(const Build *build, TiledBox over);
