/* Draws what a Tiled map holds. The caller chooses which layers and objects, and in what order. */
#pragma once

#include "client/render/textures.h"
#include "common/map/placement.h"

typedef struct {
    double pixels_per_metre;   /* On screen. */
    double origin_x, origin_y; /* The screen pixel on which the world's (0, 0) falls. */
    SDL_Rect visible;          /* On screen. Whatever lies wholly outside is skipped. */
    int64_t time_ms;           /* For animation. */
    bool from_above;           /* Draws the ground square to the screen, whatever slant its picture has. */
} TileCamera;

/* Draws a tile layer or an image layer, unless it is hidden. Other kinds of layer draw nothing. */
void tiles_draw_layer(Textures *textures, const TileCamera *camera, const TiledMap *map,
                      const TiledLayer *layer);

/* True keeps the tile from being drawn. */
typedef bool TileSieve(void *context, const PlacedTile *placed);

/* The same, asking a sieve, unless that is NULL, about each tile in sight. */
void tiles_sift_layer(Textures *textures, const TileCamera *camera, const TiledMap *map,
                      const TiledLayer *layer, TileSieve *sieve, void *context);
/* Draws a tile that a sieve kept. */
void tiles_draw_placed(Textures *textures, const TileCamera *camera, const TiledMap *map,
                       const TiledLayer *layer, const PlacedTile *placed, double opacity);

/* Draws a tile object where the map put it, unless it or its layer is hidden. `opacity`, from 0 to 1, is on
 * top of its layer's. Objects without a tile draw nothing. */
void tiles_draw_object(Textures *textures, const TileCamera *camera, const TiledMap *map,
                       const TiledObject *object, double opacity);

/* Draws a tile upright, stretched over a rectangle of the screen: for an item that has left its place. */
void tiles_draw_tile(Textures *textures, const TiledTile *tile, SDL_Rect target, int64_t time_ms,
                     double opacity);

/* Whether the layer goes over the players: it, or a group around it, has the property `above`. */
bool tiles_layer_is_above(const TiledLayer *layer);
/* Whether the layer only marks blocked ground for the editor, and is not for players to see. */
bool tiles_layer_is_marking(const TiledMap *map, const TiledLayer *layer);
