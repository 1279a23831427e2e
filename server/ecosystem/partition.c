#include "server/ecosystem/partition.h"

uint32_t partition_load(const Survey *survey, Share share) {
    uint32_t load = 0;
    for (int species = 0; species < survey->stranger_layer; species++) {
        if (!(share.species >> species & 1)) continue;
        for (int y = share.buckets.min_y; y < share.buckets.max_y; y++) {
            const uint32_t *row = survey_row(survey, species, y);
            load += row[share.buckets.max_x] - row[share.buckets.min_x];
        }
    }
    return load;
}

/* The least part of the share, from the left or the top, that holds `wanted`. */
static Share leading_part(const Survey *survey, Share share, bool from_left, uint64_t wanted) {
    int *edge = from_left ? &share.buckets.max_x : &share.buckets.max_y;
    int low = from_left ? share.buckets.min_x : share.buckets.min_y, high = *edge;
    while (low < high) {
        *edge = (low + high) / 2;
        if (partition_load(survey, share) < wanted) {
            low = *edge + 1;
        } else {
            high = *edge;
        }
    }
    *edge = low;
    return share;
}

/* Orthogonal recursive bisection. An odd count of threads splits the creatures in the same proportion. */
static void bisect(const Survey *survey, Share whole, bool from_left, Share *shares, int count) {
    if (count == 1) {
        *shares = whole;
        return;
    }
    int half = count / 2;
    uint64_t wanted = (uint64_t)partition_load(survey, whole) * (uint64_t)half / (uint64_t)count;
    Share first = leading_part(survey, whole, from_left, wanted), second = whole;
    if (from_left) second.buckets.min_x = first.buckets.max_x;
    if (!from_left) second.buckets.min_y = first.buckets.max_y;
    bisect(survey, first, !from_left, shares, half);
    bisect(survey, second, !from_left, shares + half, count - half);
}

/* The fullest bin that still has room, or else the emptiest. */
static int best_fit(const uint32_t *loads, int count, uint32_t size, uint32_t capacity) {
    int best = -1, emptiest = 0;
    for (int i = 0; i < count; i++) {
        if (loads[i] + size <= capacity && (best < 0 || loads[i] > loads[best])) best = i;
        if (loads[i] < loads[emptiest]) emptiest = i;
    }
    return best < 0 ? emptiest : best;
}

static int largest_of(const uint32_t *sizes, uint32_t among) {
    int largest = -1;
    for (int i = 0; i < ECO_MAX_SPECIES; i++) {
        if (among >> i & 1 && (largest < 0 || sizes[i] > sizes[largest])) largest = i;
    }
    return largest;
}

/* Best fit decreasing, with an even share as each bin's capacity. */
static void pack_species(const Survey *survey, Share whole, Share *shares, int count) {
    uint32_t sizes[ECO_MAX_SPECIES] = {0}, loads[ECO_MAX_THREADS] = {0};
    uint32_t capacity = (partition_load(survey, whole) + (uint32_t)count - 1) / (uint32_t)count;
    for (int i = 0; i < survey->stranger_layer; i++)
        sizes[i] = partition_load(survey, (Share){1U << i, whole.buckets});
    for (int i = 0; i < count; i++) shares[i] = (Share){0, whole.buckets};
    for (int species; (species = largest_of(sizes, whole.species)) >= 0; whole.species ^= 1U << species) {
        int bin = best_fit(loads, count, sizes[species], capacity);
        shares[bin].species |= 1U << species;
        loads[bin] += sizes[species];
    }
}

void partition_divide(const Survey *survey, EcoPartition partition, Share *shares, int count) {
    Share whole = {(1U << survey->stranger_layer) - 1, {0, 0, survey->columns, survey->rows}};
    if (partition == ECO_BY_SPECIES) {
        pack_species(survey, whole, shares, count);
    } else {
        bisect(survey, whole, false, shares, count);
    }
}
