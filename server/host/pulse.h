/* How long the main thread works for each tick, and how late the ticks come. */
#pragma once

#include <stdint.h>

enum { TIMING_BUCKETS = 11 };
extern const int64_t timing_bounds_us[TIMING_BUCKETS];

typedef struct {
    uint64_t within[TIMING_BUCKETS]; /* How many took at most each bound. */
    uint64_t count;
    int64_t total_us, longest_us;
} Timings;

typedef struct {
    Timings work; /* All that is done from one tick's end to the next's: input, completions and the tick. */
    Timings delays;
    int64_t work_so_far_us;
} Pulse;

/* `bound_us` is one of the bounds. */
uint64_t timings_over(const Timings *timings, int64_t bound_us);

void pulse_add_work(Pulse *pulse, int64_t took_us);
void pulse_end_tick(Pulse *pulse, int64_t late_us);
