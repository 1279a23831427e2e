/* Where a tile's picture lies on a map, in pixels. Drawing, export and collision all ask here, so
 * a tile blocks where it is seen. */
#pragma once

#include "common/map/tiled.h"

/* The picture is stretched to the size, then flipped, then turned clockwise about its centre. */
typedef struct {
    TiledPoint centre;
    double width, height;
    bool flips_x, flips_y;
    double rotation_deg;
} Placement;

/* `corner` is the top left corner of the box around its cell. */
Placement placement_in_cell(const TiledMap *map, const TiledTile *tile, TiledPoint corner);
/* Of a tile object. */
Placement placement_of_object(const TiledObject *object);

/* Where a spot of the picture lands. The spot runs from (0, 0) at its top left to (1, 1). */
TiledPoint placement_point(const Placement *placement, TiledPoint spot);
TiledBox placement_box(const Placement *placement);

typedef struct {
    TiledTile tile;
    TiledTile picture; /* The frame that it shows at the time. */
    Placement placement;
    Point cell;
    TiledPoint corner; /* Of the box around the cell, with the layer's offset. */
} PlacedTile;

typedef void PlacedTileVisitor(void *context, const PlacedTile *placed);

/* Visits the tiles of a layer that may show in `view`, in the order that Tiled draws them. */
void placement_visit_layer(const TiledMap *map, const TiledLayer *layer, TiledBox view, int64_t time_ms,
                           PlacedTileVisitor *visit, void *context);

/* Clockwise about the origin, and exact for quarter turns. */
TiledPoint point_rotate(TiledPoint point, double degrees);

static inline TiledPoint point_plus(TiledPoint a, TiledPoint b) {
    return (TiledPoint){a.x + b.x, a.y + b.y};
}

#define EMPTY_BOX ((TiledBox){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Unlike fmin and fmax, these need no call. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline void box_include(TiledBox *box, TiledPoint point) {
    box->min = (TiledPoint){lesser(point.x, box->min.x), lesser(point.y, box->min.y)};
    box->max = (TiledPoint){greater(point.x, box->max.x), greater(point.y, box->max.y)};
}

/* 0 to 3, clockwise from the top left. */
static inline TiledPoint box_corner(TiledBox box, int index) {
    return (TiledPoint){index == 1 || index == 2 ? box.max.x : box.min.x, index >= 2 ? box.max.y : box.min.y};
}
