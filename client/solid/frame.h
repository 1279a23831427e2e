/* Draws a stage, coat by coat. */
#pragma once

#include "client/solid/ground.h"
#include "client/solid/stage.h"

typedef struct {
    Painter *painter;
    Ground *ground;
    Stage *stage;
    const Scene *scene;
    ObjectId highlighted;
    double pixels_per_point;
} Frame;

void frame_draw(const Frame *frame);
