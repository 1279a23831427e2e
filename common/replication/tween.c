#include "common/replication/tween.h"

#include <stdlib.h>

enum { TURN_CM = 4 }; /* Less to the side than this does not turn it round. */

TweenSample tween_at(const Tween *tween, int64_t now_ms) {
    Point from = tween->from, to = tween->to;
    double share =
        tween->lasts_ms ? fmin(1, fmax(0, (double)(now_ms - tween->start_ms) / (double)tween->lasts_ms)) : 1;
    return (TweenSample){.position = {from.x + (int32_t)lround((to.x - from.x) * share),
                                      from.y + (int32_t)lround((to.y - from.y) * share)},
                         .is_moving = share < 1 && !point_equal(from, to),
                         .side = tween->side,
                         .covered_cm = tween->covered_cm + point_distance(from, to) * share};
}

void tween_merge(Tween *tween, Point to, int64_t now_ms, int64_t lasts_ms, int32_t leap_cm, Slant slant) {
    if (point_equal(to, tween->to)) return; /* Being told again must not slow it. */
    TweenSample now = tween_at(tween, now_ms);
    Point from = point_within(now.position, to, leap_cm) ? now.position : to;
    int32_t across_cm = slant_point(slant, to).x - slant_point(slant, from).x;
    int side = abs(across_cm) < TURN_CM ? now.side : across_cm < 0 ? -1 : 1;
    *tween = (Tween){from, to, now_ms, lasts_ms, now.covered_cm, side};
}

void tween_rewind(Tween *tween, Point to) {
    *tween = (Tween){.from = to, .to = to, .covered_cm = tween->covered_cm, .side = tween->side};
}
