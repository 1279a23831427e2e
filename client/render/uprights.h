/* Keeps a frame's standing tiles back, to draw each in its turn among the cutouts. */
#pragma once

#include "client/render/tiles.h"
#include "common/base/array.h"
#include "common/map/standing.h"

typedef struct {
    PlacedTile placed;
    const TiledLayer *layer;
    int32_t depth; /* As a Cutout's. */
    size_t order;
} Upright;

/* The caller sets the first four. */
typedef struct {
    Textures *textures;
    TileCamera camera;
    const Place *place;
    const Point *player; /* Tiles that would hide this one turn translucent. May be NULL. */

    ARRAY(Upright) waiting; /* Once sorted, the furthest back is last. */
    bool is_sorted;
} Uprights;

/* Draws what lies flat in the layer, and keeps the rest. */
void uprights_draw_layer(Uprights *uprights, const TiledLayer *layer);
/* Draws those kept that are further back. */
void uprights_draw_behind(Uprights *uprights, int32_t depth);
/* Draws all that are left, and frees them. */
void uprights_finish(Uprights *uprights);
