/* The squares of the ground that whole cells of a layer cover. */
#pragma once

#include "common/map/grid.h"
#include "common/map/projection.h"

/* The caller sets the first three. */
typedef struct {
    const TiledMap *map;
    TiledPoint offset;
    /* Takes every square that a cell enters, so that nobody slips between two that touch at a corner.
     * Otherwise, and for hexagons, which would then choke a passage, it takes those whose centre it holds. */
    bool is_generous;
    Collision *originals[CELL_REPEATS];
} CellCover;

/* The blocked squares of the result, once moved by *shift_metres. Borrowed. */
const Collision *cell_cover_of(CellCover *cover, Point cell, Point *shift_metres);
void cell_cover_free(CellCover *cover);
