/* Creatures sorted into bands across the land, and in order of id within each. One band's creatures, cells
 * and buckets fit a core's cache, so threads work band by band, and a large land costs no more for each
 * creature than a small one. */
#pragma once

#include "server/ecosystem/herd.h"
#include "server/ecosystem/land.h"

/* A creature's band, or bands_none. */
typedef uint16_t BandKey;

typedef struct {
    int count, shift;      /* Each is 1 << shift cells high. */
    ARRAY(BandKey) keys;   /* By index in the herd, then any guests. The caller fills them. */
    ARRAY(BandKey) ranked; /* The herd's keys in order of id. */
    Indexes order;         /* By band. */
    Indexes starts;        /* Where each band begins in `order`, and where the last one ends. */
    Indexes cursors;       /* For each thread and band. */
} Bands;

/* With room for that many keys. */
void bands_lay_out(Bands *bands, const Land *land, size_t key_count);
/* Keys past the roll's count are those of guests, who come last in their bands. */
void bands_sort(Bands *bands, Indexes roll, int threads);
void bands_free(Bands *bands);

/* They may reach past the land. */
static inline EcoRect bands_cells(const Bands *bands, int band) {
    return (EcoRect){0, band << bands->shift, ECO_MAX_SIDE_CELLS, (band + 1) << bands->shift};
}

static inline BandKey bands_key_at(const Bands *bands, float y) {
    return (BandKey)((int)y >> bands->shift);
}

/* The key that leaves a creature out. */
static inline BandKey bands_none(const Bands *bands) {
    return (BandKey)bands->count;
}
