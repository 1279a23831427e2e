/* Turns outlines, measured in squares, into blocked squares. */
#pragma once

#include "common/map/grid.h"
#include "common/map/outline.h"

/* Blocks every square that the shape enters, however thin it is. It spends *steps_left on each
 * row and tile, and stops short if they run out. */
void raster_block(Collision *grid, const Outline *outline, int64_t *steps_left);
/* The same for only the squares whose centre a closed outline holds. */
void raster_block_centres(Collision *grid, const Outline *outline, int64_t *steps_left);

/* The tiles in which shapes within the box can block. */
Area raster_tiles_under(TiledBox squares);
