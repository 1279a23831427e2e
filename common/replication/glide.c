#include "common/replication/glide.h"

#include <stdlib.h>

enum { TURN_CM = 4 }; /* Less to the side than this does not turn it round. */

Glimpse glide_at(const Glide *glide, int64_t now_ms) {
    Point from = glide->from, to = glide->to;
    double share =
        glide->lasts_ms ? fmin(1, fmax(0, (double)(now_ms - glide->start_ms) / (double)glide->lasts_ms)) : 1;
    return (Glimpse){.position = {from.x + (int32_t)lround((to.x - from.x) * share),
                                  from.y + (int32_t)lround((to.y - from.y) * share)},
                     .is_moving = share < 1 && !point_equal(from, to),
                     .side = glide->side,
                     .covered_cm = glide->covered_cm + point_distance(from, to) * share};
}

void glide_merge(Glide *glide, Point to, int64_t now_ms, int64_t lasts_ms, int32_t leap_cm, Slant slant) {
    if (point_equal(to, glide->to)) return; /* Being told again must not slow it. */
    Glimpse now = glide_at(glide, now_ms);
    Point from = point_within(now.position, to, leap_cm) ? now.position : to;
    int32_t across_cm = slant_point(slant, to).x - slant_point(slant, from).x;
    int side = abs(across_cm) < TURN_CM ? now.side : across_cm < 0 ? -1 : 1;
    *glide = (Glide){from, to, now_ms, lasts_ms, now.covered_cm, side};
}

void glide_rewind(Glide *glide, Point to) {
    *glide = (Glide){.from = to, .to = to, .covered_cm = glide->covered_cm, .side = glide->side};
}
