/* Growth touches every cell at every tick, so it uses the widest vectors that the processor has. Each lane
 * does the same exact operations, which makes the result the same on every path. */
#include "server/ecosystem/land.h"

#include <float.h>

/* Logistic growth in the Beverton-Holt form, which cannot overshoot or go negative. */
__attribute__((always_inline)) static inline void grow(float *plants, const uint8_t *fertility, size_t count,
                                                       float unit, float growth) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        float capacity = unit * (float)fertility[i];
        plants[i] *= (1 + growth) * capacity / (capacity + growth * plants[i] + FLT_MIN);
    }
}

static void grow_portably(float *plants, const uint8_t *fertility, size_t count, float unit, float growth) {
    grow(plants, fertility, count, unit, growth);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void grow_with_avx2(float *plants, const uint8_t *fertility,
                                                           size_t count, float unit, float growth) {
    grow(plants, fertility, count, unit, growth);
}
#endif

void land_grow_plants(Land *land, const EcoRules *rules, float growth, EcoRect rows, bool portably) {
    __typeof__(&grow_portably) best = grow_portably;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) best = grow_with_avx2;
#endif
    uint32_t first = land_cell(land, 0, rows.min_y), end = land_cell(land, 0, rows.max_y);
    (portably ? grow_portably : best)(land->plants + first, land->fertility + first, end - first,
                                      land_capacity_unit(rules), growth);
}
