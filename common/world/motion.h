/* Where a walker is at a given time. Servers and clients run this same code. */
#pragma once

#include "common/schema/protocol.h"

static inline Motion motion_standing(Point at) {
    return (Motion){.to = at};
}

/* Turns towards `to` from wherever `before` had got to at that time. */
Motion motion_turn(const Motion *before, int64_t at_ms, Point to, uint32_t speed_cm_s);

/* When it arrives; 0 if it is standing. */
int64_t motion_end_ms(const Motion *motion);

Point motion_position(const Motion *motion, int64_t at_ms);

/* For one that is in the area now: it is still there until this time, at least. INT64_MAX if it never leaves.
 */
int64_t motion_stays_until_ms(const Motion *motion, Area area);

static inline bool motion_is_under_way(const Motion *motion, int64_t at_ms) {
    return at_ms < motion_end_ms(motion);
}
