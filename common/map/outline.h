/* Any of Tiled's shapes as a run of corners. */
#pragma once

#include "common/base/array.h"
#include "common/map/placement.h"

enum { ELLIPSE_CORNERS = 64 };

/* {0} is empty. One outline can be traced many times, to save allocations. */
typedef struct {
    ARRAY(TiledPoint) corners;
    bool closed;
    TiledPoint circle[ELLIPSE_CORNERS]; /* Within the unit square. Worked out for the first ellipse. */
} Outline;

/* These replace the outline, in the map's pixels. A point, or a shape with no size, has one corner. */
void outline_of_object(Outline *outline, const TiledObject *object);
void outline_of_picture(Outline *outline, const Placement *placement);
void outline_of_cell(Outline *outline, const TiledMap *map, Point cell, TiledPoint offset);
/* The ground that an object takes. That is its shape or picture, except that a tile object on a map that is
 * not orthogonal stands upright, on a diamond or an ellipse as large as its collision shapes, or else as wide
 * as itself. */
void outline_of_footprint(Outline *outline, const TiledMap *map, const TiledObject *object);
/* One of a tile's collision shapes, where the tile is placed. */
void outline_of_tile_shape(Outline *outline, const TiledObject *shape, const TiledTile *tile,
                           const Placement *placement);

/* From the map's pixels to the ground, in a unit of which a metre has `per_metre`. */
void outline_rescale(Outline *outline, const TiledMap *map, double per_metre);

TiledBox outline_box(const Outline *outline);
/* Whether the point is within an odd number of the outline's turns. An open outline holds nothing. */
bool outline_contains(const Outline *outline, TiledPoint point);

/* Whether the edge crosses the level `y`, and where. An end on the level counts as above it, so each level
 * crosses a closed outline an even number of times. */
bool edge_crosses(TiledPoint from, TiledPoint to, double y, double *x);

void outline_free(Outline *outline);
