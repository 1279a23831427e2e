#include "client/render/stride.h"

#include <stdlib.h>

enum {
    EASING_MS = 120,
    LONGEST_EASED_JUMP_CM = 400, /* Anything longer is a move by the server, not a late leg. */
    CM_PER_FRAME = 45,
};

Stride stride_start(const Motion *motion, int64_t now_ms) {
    return (Stride){.position = motion_position(motion, now_ms), .motion = *motion, .at_ms = now_ms};
}

/* Near a diagonal the old facing stays if it fits, so that a walk along one does not flicker. */
static Facing facing_along(const Motion *motion, Slant slant, Facing before) {
    Point from = slant_point(slant, motion->from), to = slant_point(slant, motion->to);
    int64_t dx = (int64_t)to.x - from.x, dy = (int64_t)to.y - from.y;
    Facing sideways = dx < 0 ? FACING_LEFT : FACING_RIGHT, upright = dy < 0 ? FACING_UP : FACING_DOWN;
    if (before == upright && 4 * llabs(dy) > 3 * llabs(dx)) return upright;
    return 4 * llabs(dx) > 3 * llabs(dy) ? sideways : upright;
}

static void absorb_jump(Stride *stride, Point actual, int64_t now_ms) {
    Point expected = motion_position(&stride->motion, now_ms);
    double kept = exp(fmin((double)(stride->at_ms - now_ms), 0) / EASING_MS);
    stride->lag_x_cm = (stride->lag_x_cm + expected.x - actual.x) * kept;
    stride->lag_y_cm = (stride->lag_y_cm + expected.y - actual.y) * kept;
    if (hypot(stride->lag_x_cm, stride->lag_y_cm) > LONGEST_EASED_JUMP_CM)
        stride->lag_x_cm = stride->lag_y_cm = 0;
}

void stride_advance(Stride *stride, const Motion *motion, int64_t now_ms, bool eases) {
    Point actual = motion_position(motion, now_ms);
    if (eases) absorb_jump(stride, actual, now_ms);
    Point shown = {actual.x + (int32_t)lround(stride->lag_x_cm),
                   actual.y + (int32_t)lround(stride->lag_y_cm)};
    stride->is_walking = motion_is_under_way(motion, now_ms);
    if (stride->is_walking) stride->facing = facing_along(motion, stride->slant, stride->facing);
    stride->walked_cm += point_distance(stride->position, shown);
    stride->position = shown;
    stride->motion = *motion;
    stride->at_ms = now_ms;
}

int stride_frame(const Stride *stride, int frame_count) {
    if (!stride->is_walking || frame_count < 2) return 0;
    return 1 + (int)fmod(stride->walked_cm / CM_PER_FRAME, frame_count - 1);
}
