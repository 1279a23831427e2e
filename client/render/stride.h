/* How one walker is shown: a steadied position, a facing and a frame of the walk cycle. */
#pragma once

#include "common/map/slant.h"
#include "common/world/motion.h"

/* In the order of a sprite's rows. */
typedef enum { FACING_DOWN, FACING_LEFT, FACING_RIGHT, FACING_UP } Facing;

typedef struct {
    Point position;
    Facing facing;
    Slant slant; /* The caller's to set. Facings are those on the screen. */
    bool is_walking;
    double walked_cm;
    Motion motion;
    int64_t at_ms;
    double lag_x_cm, lag_y_cm; /* What is left of the jumps that late legs made. */
} Stride;

Stride stride_start(const Motion *motion, int64_t now_ms);

/* With `eases`, a leg that arrives late is blended in. Either way a steady walk is followed exactly. */
void stride_advance(Stride *stride, const Motion *motion, int64_t now_ms, bool eases);

/* Frame 0 stands; the others, if there are any, walk. */
int stride_frame(const Stride *stride, int frame_count);
