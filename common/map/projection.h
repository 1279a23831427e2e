/* Where a map's cells lie in its picture, and the picture on the ground, for each orientation.
 *
 * The picture is what Tiled shows, in the map's pixels. An isometric one has the top corner of cell (0, 0) as
 * its origin. On the ground, orthogonal and isometric cells are the square metres. Staggered and hexagonal
 * maps lie as they are pictured, stretched so that neighbouring cells are about a metre apart. */
#pragma once

#include "common/map/tiled.h"

enum { CELL_MAX_CORNERS = 6, CELL_REPEATS = 16 };

/* For a map whose orientation and tile size have been read. */
TiledProjection projection_of(const TiledMap *map);

/* `per_metre` is the unit of the result: 1 for metres, CM_PER_TILE for centimetres. */
TiledPoint projection_to_ground_in(const TiledMap *map, TiledPoint pixel, double per_metre);
TiledPoint projection_to_ground(const TiledMap *map, TiledPoint pixel);
TiledPoint projection_to_picture(const TiledMap *map, TiledPoint metres);

/* The top left corner of the box around a cell. */
TiledPoint projection_cell_corner(const TiledMap *map, Point cell);
/* Clockwise, in the picture. Returns how many corners there are. */
size_t projection_cell_outline(const TiledMap *map, Point cell, TiledPoint corners[CELL_MAX_CORNERS]);
/* Whether the cell's row or column is one of those that a staggered or hexagonal map shifts. */
bool projection_is_shifted(const TiledMap *map, Point cell);

/* The box around some cells, as Tiled frames them. */
TiledBox projection_frame(const TiledMap *map, Area cells);
/* Those of `among` whose top left corner may lie in the box. */
Area projection_cells_near(const TiledMap *map, TiledBox box, Area among);
/* The square metres that the map's cells reach. */
Area projection_ground(const TiledMap *map);

/* Every cell lies whole metres away from one of a few near the origin. */
typedef struct {
    Point original, shift_metres;
    unsigned index; /* Of the original, below CELL_REPEATS. */
} CellRepeat;

CellRepeat projection_repeat(const TiledMap *map, Point cell);
