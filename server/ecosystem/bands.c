#include "server/ecosystem/bands.h"

enum { BAND_CELLS = 16 * 1024, LEAST_SHIFT = 2 };

void bands_lay_out(Bands *bands, const Land *land, size_t key_count) {
    bands->shift = LEAST_SHIFT;
    while (land->width << (bands->shift + 1) <= BAND_CELLS) bands->shift++;
    bands->count = ((land->height - 1) >> bands->shift) + 1;
    array_resize(&bands->keys, key_count);
    array_resize(&bands->order, key_count);
    array_resize(&bands->starts, (size_t)bands->count + 1);
}

/* A cache line apart, since each thread keeps writing its own. */
static size_t cursors_per_thread(const Bands *bands) {
    return (size_t)bands->count + 1 + MEMORY_LINE_BYTES / sizeof(uint32_t);
}

static uint32_t *cursors_of(const Bands *bands, int part) {
    return bands->cursors.items + (size_t)part * cursors_per_thread(bands);
}

static size_t first_rank(Indexes roll, int part, int parts) {
    return roll.count * (size_t)part / (size_t)parts;
}

static void count_part(Bands *bands, Indexes roll, int part, int parts) {
    uint32_t *counts = memset(cursors_of(bands, part), 0, cursors_per_thread(bands) * sizeof *counts);
    BandKey *keys = bands->keys.items, *ranked = bands->ranked.items;
    size_t from = first_rank(roll, part, parts), to = first_rank(roll, part + 1, parts);
    for (size_t rank = from; rank < to; rank++) counts[ranked[rank] = keys[roll.items[rank]]]++;
    for (size_t guest = to; part == parts - 1 && guest < bands->keys.count; guest++) counts[keys[guest]]++;
}

static void turn_counts_into_cursors(Bands *bands, int parts) {
    uint32_t total = 0;
    for (int band = 0; band <= bands->count; band++) {
        bands->starts.items[band] = total;
        for (int part = 0; part < parts; part++) {
            uint32_t *cursor = &cursors_of(bands, part)[band], count = *cursor;
            *cursor = total;
            total += count;
        }
    }
}

static void place_part(Bands *bands, Indexes roll, int part, int parts) {
    uint32_t *cursors = cursors_of(bands, part), *order = bands->order.items;
    const BandKey *ranked = bands->ranked.items;
    size_t from = first_rank(roll, part, parts), to = first_rank(roll, part + 1, parts);
    for (size_t rank = from; rank < to; rank++) order[cursors[ranked[rank]]++] = roll.items[rank];
    for (size_t guest = to; part == parts - 1 && guest < bands->keys.count; guest++)
        order[cursors[bands->keys.items[guest]]++] = (uint32_t)guest;
}

/* A counting sort, in which each thread takes a stretch of the roll, and the last one the guests too. */
void bands_sort(Bands *bands, Indexes roll, int threads) {
    array_resize(&bands->ranked, roll.count);
    array_resize(&bands->cursors, (size_t)threads * cursors_per_thread(bands));
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++) count_part(bands, roll, part, threads);
    turn_counts_into_cursors(bands, threads);
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++) place_part(bands, roll, part, threads);
}

void bands_free(Bands *bands) {
    array_free(&bands->keys);
    array_free(&bands->ranked);
    array_free(&bands->order);
    array_free(&bands->starts);
    array_free(&bands->cursors);
}
