/* Which part of a place is on the screen, and how large. */
#pragma once

#include "common/map/tiled.h"

#include <SDL.h>

typedef struct {
    int width, height;       /* Of the screen. */
    double pixels_per_metre; /* Of what stands upright. */
    SDL_Point origin;        /* Where the map's top left corner is on the screen. */
    Slant slant;
    SDL_Point lag; /* By how many pixels it trails what it follows. */
} Camera;

/* Makes a tile about 48 pixels wide, by a whole number if that means enlarging it. */
Camera camera_for_tiles(double tile_width, int screen_width, int screen_height);
/* The same for a metre of the map's picture, at the map's slant. */
Camera camera_for_map(const TiledMap *map, int screen_width, int screen_height);

/* Centres on `focus` as far as the bounds allow. Bounds smaller than the screen are centred themselves. */
void camera_follow(Camera *camera, Point focus, Area bounds);
/* After that: bounds that fit across the screen are centred in what those pixels on the left leave of it. */
void camera_stand_aside(Camera *camera, Area bounds, int covered_left);

SDL_Point camera_to_screen(const Camera *camera, Point point);
Point camera_to_world(const Camera *camera, SDL_Point pixel);

/* The box around some ground, and the ground's own corners, clockwise from its `min`. */
SDL_Rect camera_area_to_screen(const Camera *camera, Area area);
void camera_area_corners(const Camera *camera, Area area, SDL_FPoint corners[4]);
/* Of a part of the map's picture, such as a MapObject's. */
SDL_Rect camera_picture_to_screen(const Camera *camera, Area picture);
/* The box around all the ground that is on the screen. */
Area camera_ground_in_sight(const Camera *camera);

/* Of an upright length, or one across the screen. */
int camera_pixels(const Camera *camera, int32_t length_cm);

static inline SDL_Rect camera_screen(const Camera *camera) {
    return (SDL_Rect){0, 0, camera->width, camera->height};
}
