#include "common/world/motion.h"

#include "common/map/collision.h"

Motion motion_turn(const Motion *before, int64_t at_ms, Point to, uint32_t speed_cm_s) {
    Point from = motion_position(before, at_ms);
    if (point_equal(from, to)) return motion_standing(to);
    return (Motion){.from = from, .to = to, .start_ms = at_ms, .speed_cm_s = speed_cm_s};
}

/* Rounded up, so that many short legs are never quicker than one long one. */
static int64_t duration_ms(const Motion *motion) {
    return (int64_t)ceil(point_distance(motion->from, motion->to) * 1000 / motion->speed_cm_s);
}

int64_t motion_end_ms(const Motion *motion) {
    return motion->speed_cm_s ? motion->start_ms + duration_ms(motion) : 0;
}

/* The share of the way that certainly keeps it from `min` up to `max`. A centimetre allows for rounding. */
static double share_within(int32_t from, int32_t to, int32_t min, int32_t max) {
    if (to >= min && to < max) return 1;
    return from == to ? 0 : (double)((to < min ? min + 1 : max - 2) - from) / (to - from);
}

int64_t motion_stays_until_ms(const Motion *motion, Area area) {
    if (area_contains(area, motion->to)) return INT64_MAX;
    if (!motion->speed_cm_s) return 0;
    double share = fmin(share_within(motion->from.x, motion->to.x, area.min.x, area.max.x),
                        share_within(motion->from.y, motion->to.y, area.min.y, area.max.y));
    return share > 0 ? motion->start_ms + (int64_t)(share * (double)duration_ms(motion)) : 0;
}

Point motion_position(const Motion *motion, int64_t at_ms) {
    if (!motion->speed_cm_s) return motion->to;
    int64_t elapsed_ms = at_ms - motion->start_ms, whole_ms = duration_ms(motion);
    if (elapsed_ms >= whole_ms) return motion->to;
    /* Rounding must never put it ahead of its speed, or turning very often would be a way to run. */
    double allowed_cm = (double)elapsed_ms * motion->speed_cm_s / 1000;
    for (int64_t part_ms = elapsed_ms; part_ms > 0; part_ms--) {
        Point at = collision_point_along(motion->from, motion->to, part_ms, whole_ms);
        if (point_distance(motion->from, at) <= allowed_cm) return at;
    }
    return motion->from;
}
