#include "server/host/strain.h"

enum {
    WINDOW_US = 1000 * 1000,
    CLIENTS_LEAST = 200, /* With fewer, the work is not theirs, and stretching would gain nothing. */
};

/* In percent. It starts early, to leave room for bursts and for the store. A step down may double the work,
 * and must not lead straight back up. */
static const struct {
    int falls_below, rises_above;
} shares[] = {
    [STRAIN_NONE] = {0, 25},
    [STRAIN_SOME] = {10, 25},
    [STRAIN_HEAVY] = {10, 95},
    [STRAIN_OVERLOAD] = {80, 100},
};

StrainGauge strain_gauge(int32_t least_flush_ms) {
    Strain least = least_flush_ms >= 4 * TICK_MS   ? STRAIN_HEAVY
                   : least_flush_ms >= 2 * TICK_MS ? STRAIN_SOME
                                                   : STRAIN_NONE;
    return (StrainGauge){.strain = least, .least = least};
}

Strain strain_measure(StrainGauge *gauge, int64_t work_us, size_t clients, int64_t now_us) {
    if (now_us - gauge->since_us < WINDOW_US) return gauge->strain;
    int64_t share = (work_us - gauge->work_then_us) * 100 / (now_us - gauge->since_us);
    Strain strain = gauge->strain;
    if (clients < CLIENTS_LEAST) {
        strain = STRAIN_NONE;
    } else if (share < shares[strain].falls_below) {
        strain--;
    } else if (share > shares[strain].rises_above && strain < STRAIN_OVERLOAD) {
        strain++;
    }
    if (strain < gauge->least) strain = gauge->least;
    *gauge = (StrainGauge){strain, now_us, work_us, gauge->least};
    return strain;
}
