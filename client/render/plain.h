/* Simple stand-ins for what a map gives no picture, so that a world can be played before it has art. */
#pragma once

#include "client/render/camera.h"
#include "client/render/shapes.h"
#include "common/map/atlas.h"

/* Whether the map has no tile or image layer to show. */
bool plain_map_is_bare(const TiledMap *map);

/* A lawn over the whole place, and its doorways. */
void plain_draw_ground(Shapes *shapes, const Camera *camera, const Place *place);
void plain_draw_wall(Shapes *shapes, const Camera *camera, const Place *place, const MapObject *wall);
void plain_draw_roof(Shapes *shapes, const Camera *camera, const MapObject *roof, float opacity);

/* What shows where the map has nothing. */
SDL_Color plain_background(const TiledMap *map);
