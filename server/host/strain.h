/* How far the edge should stretch its flushes, going by the share of its time that the main thread works. */
#pragma once

#include "server/edge/edge.h"

typedef struct {
    Strain strain;
    int64_t since_us, work_then_us;
    Strain least;
} StrainGauge;

/* One that never flushes more often than that, rounded down to an interval that the edge has. */
StrainGauge strain_gauge(int32_t least_flush_ms);

/* `work_us` is all the work so far. The strain changes by one step a second at most. */
Strain strain_measure(StrainGauge *gauge, int64_t work_us, size_t clients, int64_t now_us);
