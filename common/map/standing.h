/* Which of a layer's tiles stand up from the ground, such as the walls of an isometric map, and so can have
 * players behind them. */
#pragma once

#include "common/map/atlas.h"
#include "common/map/placement.h"

/* False if none of the layer's tiles can. */
bool standing_is_possible(const TiledMap *map, const TiledLayer *layer);
/* For a layer where that holds. */
bool standing_tile(const Place *place, const TiledLayer *layer, const PlacedTile *placed);
/* The middle of its cell, on the ground. */
Point standing_position(const TiledMap *map, const PlacedTile *placed);
