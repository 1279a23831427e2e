/* What can be sensed of everyone at the start of a tick, sorted by species and place. While they decide,
 * creatures know each other only through this, so the order in which they do cannot matter. */
#pragma once

#include "server/ecosystem/bands.h"

enum { BUCKET_CELLS = 2, LAYER_COUNT = ECO_MAX_SPECIES + 1 };
enum { SURVEY_OVERREAD = 8 }; /* So many of `order` may be copied from any place in it, or its end. */
#define PRESENCE_ID UINT64_MAX

typedef struct {
    EcoId id;
    float x, y;
    float size; /* For a stranger, its stealth. */
    unsigned age : 22, species : 4;
    bool dead : 1, claims_territory : 1, suitor : 1, chasing : 1, off_guard : 1;
} Glimpse;

typedef struct {
    float smallest, largest;
} SizeRange;

typedef struct {
    ARRAY(Glimpse) glimpses; /* By index in the herd, then the presences. */
    Indexes buckets;         /* The bucket of each of those. */
    Indexes order;           /* The living by row, layer and column, and in order of id within a bucket. */
    Indexes starts;          /* Where each bucket begins in `order`. */
    Bands *bands;            /* Borrowed, and free for other uses once the survey is taken. */
    uint32_t count;          /* Of `order`. */
    uint32_t local_count;    /* Indexes from here on are presences. */
    int columns, rows, stranger_layer;
    int layer_count; /* The strangers have buckets only if there are any. */
    bool has_strangers;
    SizeRange sizes[LAYER_COUNT];
} Survey;

void survey_take(Survey *survey, Bands *bands, const Eco *eco);
void survey_free(Survey *survey);

static inline uint32_t survey_index(const Survey *survey, const Glimpse *glimpse) {
    return (uint32_t)(glimpse - survey->glimpses.items);
}

/* A layer is a species, or after the last of them the strangers. */
static inline uint32_t survey_row_bucket(const Survey *survey, int layer, int row) {
    return (uint32_t)((row * survey->layer_count + layer) * survey->columns);
}

/* Where the buckets of that row begin in `order`. */
static inline const uint32_t *survey_row(const Survey *survey, int layer, int row) {
    return survey->starts.items + survey_row_bucket(survey, layer, row);
}

/* How many of a layer share the bucket of that point. */
static inline uint32_t survey_crowd(const Survey *survey, int layer, float x, float y) {
    const uint32_t *bucket = survey_row(survey, layer, (int)y / BUCKET_CELLS) + (int)x / BUCKET_CELLS;
    return bucket[1] - bucket[0];
}

static inline float glimpse_distance_squared(const Glimpse *glimpse, float x, float y) {
    return (glimpse->x - x) * (glimpse->x - x) + (glimpse->y - y) * (glimpse->y - y);
}
