#include "server/host/pulse.h"

const int64_t timing_bounds_us[TIMING_BUCKETS] = {500,   1000,  2500,   5000,   10000,  25000,
                                                  40000, 50000, 100000, 250000, 1000000};

static void add_timing(Timings *timings, int64_t took_us) {
    for (int i = 0; i < TIMING_BUCKETS; i++) timings->within[i] += took_us <= timing_bounds_us[i];
    timings->count++;
    timings->total_us += took_us;
    if (took_us > timings->longest_us) timings->longest_us = took_us;
}

uint64_t timings_over(const Timings *timings, int64_t bound_us) {
    int bucket = 0;
    while (bucket + 1 < TIMING_BUCKETS && timing_bounds_us[bucket] < bound_us) bucket++;
    return timings->count - timings->within[bucket];
}

void pulse_add_work(Pulse *pulse, int64_t took_us) {
    pulse->work_so_far_us += took_us;
}

void pulse_end_tick(Pulse *pulse, int64_t late_us) {
    add_timing(&pulse->work, pulse->work_so_far_us);
    add_timing(&pulse->delays, late_us);
    pulse->work_so_far_us = 0;
}
