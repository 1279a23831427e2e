/* What of the scenery is in the way of a ray, and of the player. */
#pragma once

#include "client/solid/scenery.h"
#include "client/visibility/visibility.h"

typedef struct {
    double distance; /* INFINITY if it meets nothing. */
    const Body *body;
} Hit;

/* The first body within `most` that cannot be seen through. */
Hit occlusion_first(const Scenery *scenery, Ray ray, double most);
/* The height of the table or the like that something there lies on, or 0. */
double occlusion_support(const Scenery *scenery, Vec3 spot);
/* Whether the spot is under a roof that has turned translucent only because it hides the player. What is
 * indoors must not show for that. */
bool occlusion_shelters(const Scenery *scenery, Point spot, Point player);

typedef struct {
    const Session *session;
    const Visibility *visibility;
    const Eye *eye;
    Vec3 player;
    int64_t time_ms;
    float step; /* The most that an opacity may change. */
} Fading;

/* Turns the props to the eye, lifts roofs, and fades whatever is between the eye and the player. */
void occlusion_fade(Scenery *scenery, const Fading *fading);
