/* What keeps the camera from jerking: it trails the player a little, and takes a moment to zoom. */
#pragma once

#include "common/base/geometry.h"

/* {0} jumps to wherever it is first sent. */
typedef struct {
    Point followed;
    double lag_x_cm, lag_y_cm;
    double zoom;
    int64_t at_ms;
} Glide;

/* Behind a steady walk the lag is steady, however uneven the frames. */
void glide_advance(Glide *glide, Point followed, double zoom, int64_t now_ms);

/* The zoom that many steps in from another, as far as there are steps. */
double zoom_stepped(double zoom, int steps);
