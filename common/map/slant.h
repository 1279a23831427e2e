/* How a map's picture shows its ground. Both are measured in metres, and share their origin. */
#pragma once

#include "common/base/geometry.h"

typedef struct {
    double x, y;
} TiledPoint;

/* {0} is the view from straight above, in which the picture is the ground. */
typedef struct {
    bool is_turned;    /* By an eighth, so that x runs down to the right and y down to the left. */
    double flattening; /* The share of its height that the ground then loses. */
} Slant;

static inline bool slant_is_none(Slant slant) {
    return !slant.is_turned && slant.flattening == 0;
}

/* From the ground to the picture, and back. */
TiledPoint slant_apply(Slant slant, TiledPoint ground);
TiledPoint slant_undo(Slant slant, TiledPoint picture);

/* In centimetres. An area gives the box around where it lands. */
Point slant_point(Slant slant, Point ground);
Area slant_area(Slant slant, Area ground);

/* The way over the ground for keys or a stick pushed that way. Its longer part is as long as theirs.
 * Flattening is left out, so that two keys together follow the edges of diamond tiles. */
Point slant_undo_direction(Slant slant, int dx, int dy);
