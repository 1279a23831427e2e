/* The prediction that is generated for a point: it moves evenly to where it was last reported to be going. */
#pragma once

#include "common/map/slant.h"

typedef struct {
    Point from, to;
    int64_t start_ms, lasts_ms;
    double covered_cm; /* Up to `from`. */
    int side;
} Tween;

typedef struct {
    Point position;
    bool is_moving;
    int side; /* Which way across the picture it last went: -1 or 1, or 0 if it never has. */
    double covered_cm;
} TweenSample;

TweenSample tween_at(const Tween *tween, int64_t now_ms);

/* Turns from wherever it has got to. Beyond `leap_cm` it jumps instead. */
void tween_merge(Tween *tween, Point to, int64_t now_ms, int64_t lasts_ms, int32_t leap_cm, Slant slant);
void tween_rewind(Tween *tween, Point to);
