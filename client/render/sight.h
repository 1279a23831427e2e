/* Between the world and the screen, in whichever view shows the scene. Overlays use these and a cutout's
 * `rect`, never the scene's camera, which only the 2D view looks through. */
#pragma once

#include "client/render/scene.h"

/* How a view in three dimensions answers the questions below. */
struct Lens {
    bool (*project)(const Lens *lens, Point point, int32_t height_cm, SDL_Point *pixel);
    Point (*ground_at)(const Lens *lens, SDL_Point pixel);
    bool (*hits)(const Lens *lens, const Cutout *cutout, SDL_Point pixel);
    bool (*hides)(const Lens *lens, const Cutout *cutout);
    double heading;
};

/* The pixel of a point at that height, on the screen or off it. False if the point is behind the eye: the
 * pixel is then far off the screen, on the side to turn to. */
bool sight_project(const Scene *scene, Point point, int32_t height_cm, SDL_Point *pixel);
/* The same for a point on the ground. */
SDL_Point sight_pixel(const Scene *scene, Point point);
/* Where a click there means to walk to. */
Point sight_ground_at(const Scene *scene, SDL_Point pixel);

/* Whether it is under a roof, behind a wall or behind the eye, so that nothing may be drawn to mark it. */
bool sight_hides(const Scene *scene, const Cutout *cutout);

/* The way that the top of the screen points, in radians clockwise from the top of the map. */
double sight_heading(const Scene *scene);
