/* The sender's time as one group of related classes sees it. It is set by the quickest report, so it trails
 * the sender by the link's least delay and never leads it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_set;
    int64_t now_ms, offset_ms;
    int64_t slewed_ms, late_since_ms; /* By the local clock. */
    bool is_late;
} VirtualClock;

void virtual_clock_advance(VirtualClock *clock, int64_t local_ms);
void virtual_clock_hear(VirtualClock *clock, int64_t stamp_ms, int64_t local_ms);

/* Once every report has been late for `patience_ms`, the link has slowed, and the clock is set back to suit
 * it. Otherwise it never runs backwards. */
void virtual_clock_note_lateness(VirtualClock *clock, bool is_late, int64_t patience_ms, int64_t local_ms);
