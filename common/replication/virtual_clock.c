#include "common/replication/virtual_clock.h"

enum { MS_PER_SLEWED_MS = 500 }; /* Far more than two real clocks drift apart. */

void virtual_clock_advance(VirtualClock *clock, int64_t local_ms) {
    if (clock->is_set && local_ms + clock->offset_ms > clock->now_ms)
        clock->now_ms = local_ms + clock->offset_ms;
}

void virtual_clock_hear(VirtualClock *clock, int64_t stamp_ms, int64_t local_ms) {
    int64_t offset_ms = stamp_ms - local_ms, slew_ms = (local_ms - clock->slewed_ms) / MS_PER_SLEWED_MS;
    if (!clock->is_set || offset_ms > clock->offset_ms - slew_ms) {
        clock->offset_ms = offset_ms;
        clock->slewed_ms = local_ms;
    } else {
        clock->offset_ms -= slew_ms;
        clock->slewed_ms += slew_ms * MS_PER_SLEWED_MS;
    }
    clock->is_set = true;
    virtual_clock_advance(clock, local_ms);
}

void virtual_clock_note_lateness(VirtualClock *clock, bool is_late, int64_t patience_ms, int64_t local_ms) {
    if (!clock->is_late) clock->late_since_ms = local_ms;
    clock->is_late = is_late;
    if (is_late && local_ms - clock->late_since_ms >= patience_ms) *clock = (VirtualClock){0};
}
