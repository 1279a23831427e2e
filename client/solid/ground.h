/* The map's layers, painted by the 2D view's code on squares of ground: finer the nearer they are, and again
 * when water moves or plants grow. */
#pragma once

#include "client/solid/painter.h"
#include "client/solid/scenery.h"

/* {0} is empty. */
typedef struct {
    IdMap squares;
    Shape grid;
    int64_t swept_ms;
} Ground;

typedef struct {
    const Session *session;
    const Scenery *scenery;
    const Eye *eye;
    const Lighting *lighting;
    double focal_pixels; /* The eye's, on the film. */
    int64_t time_ms;
} GroundView;

/* With COAT_GROUND in use. */
void ground_draw(Ground *ground, Painter *painter, const GroundView *view);
void ground_clear(Ground *ground);
