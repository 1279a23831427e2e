#include "server/ecosystem/state.h"

#include <math.h>

static Glimpse glimpse_of_creature(const Eco *eco, const Creature *creature) {
    return (Glimpse){
        .id = creature->id,
        .x = creature->x,
        .y = creature->y,
        .size = creature->body.size,
        .age = creature->age & CREATURE_MAX_AGE,
        .dead = creature->dead,
        .species = creature->species & (ECO_MAX_SPECIES - 1U),
        .claims_territory = creature_claims_territory(creature, eco_species_of(eco, creature)),
        .suitor = (creature->state == ECO_SEEKING_MATE) & creature->male,
        .chasing = creature->state == ECO_CHASING,
        .off_guard = creature->state != ECO_ESCAPING,
    };
}

static Glimpse glimpse_of_presence(const EcoPresence *presence) {
    return (Glimpse){
        .id = PRESENCE_ID,
        .x = presence->x,
        .y = presence->y,
        .size = presence->species == ECO_NO_SPECIES ? presence->stealth : presence->size,
        .age = presence->age & CREATURE_MAX_AGE,
        .claims_territory = presence->claims_territory,
    };
}

static void clear_ranges(SizeRange *ranges) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) ranges[layer] = (SizeRange){INFINITY, -INFINITY};
}

static inline void widen(SizeRange *range, SizeRange other) {
    if (other.smallest < range->smallest) range->smallest = other.smallest;
    if (other.largest > range->largest) range->largest = other.largest;
}

static inline void take_note(const Survey *survey, size_t index, int layer, bool dead, SizeRange *sizes) {
    const Glimpse *glimpse = &survey->glimpses.items[index];
    survey->buckets.items[index] = survey_row_bucket(survey, layer, (int)glimpse->y / BUCKET_CELLS) +
                                   (uint32_t)((int)glimpse->x / BUCKET_CELLS);
    BandKey band = bands_key_at(survey->bands, glimpse->y);
    survey->bands->keys.items[index] = dead ? bands_none(survey->bands) : band;
    if (!dead) widen(&sizes[layer], (SizeRange){glimpse->size, glimpse->size});
}

static void glimpse_creatures(Survey *survey, const Eco *eco, size_t from, size_t to) {
    const Creature *all = eco->herd.all.items;
    const Survey fixed = *survey; /* No store can alias a copy, so its fields stay in registers. */
    SizeRange sizes[LAYER_COUNT];
    clear_ranges(sizes);
    for (size_t i = from; i < to; i++) {
        if (i + PREFETCH_FAR_AHEAD < to) creature_prefetch_outside(&all[i + PREFETCH_FAR_AHEAD]);
        fixed.glimpses.items[i] = glimpse_of_creature(eco, &all[i]);
        take_note(&fixed, i, all[i].species, all[i].dead, sizes);
    }
#pragma omp critical(survey_sizes)
    for (int layer = 0; layer < survey->layer_count; layer++) widen(&survey->sizes[layer], sizes[layer]);
}

static void glimpse_everyone(Survey *survey, const Eco *eco) {
    size_t locals = survey->local_count;
    clear_ranges(survey->sizes);
#pragma omp parallel for num_threads(eco->settings.threads) schedule(dynamic)
    for (size_t from = 0; from < locals; from += CREATURES_PER_TASK)
        glimpse_creatures(survey, eco, from,
                          from + CREATURES_PER_TASK < locals ? from + CREATURES_PER_TASK : locals);
    for (size_t i = 0; i < eco->presences.count; i++) {
        const EcoPresence *presence = &eco->presences.items[i];
        survey->glimpses.items[locals + i] = glimpse_of_presence(presence);
        int layer = presence->species == ECO_NO_SPECIES ? survey->stranger_layer : presence->species;
        take_note(survey, locals + i, layer, false, survey->sizes);
    }
}

static uint32_t *first_start(const Survey *survey, int band) {
    int row = bands_cells(survey->bands, band).min_y / BUCKET_CELLS;
    return survey->starts.items + survey_row_bucket(survey, 0, row < survey->rows ? row : survey->rows);
}

/* A counting sort. Each bucket is filled from its end, which leaves `starts` at its beginning. */
static void sort_band(Survey *survey, int band) {
    const uint32_t *members = survey->bands->order.items, *buckets = survey->buckets.items;
    uint32_t *starts = survey->starts.items, *order = survey->order.items;
    uint32_t from = survey->bands->starts.items[band], to = survey->bands->starts.items[band + 1];
    uint32_t *first = first_start(survey, band), *end = first_start(survey, band + 1), total = from;
    memset(first, 0, (size_t)(end - first) * sizeof *first);
    memset(order + from, 0,
           (to - from) * sizeof *order); /* Fetches it, faster than scattered writes would. */
    for (uint32_t at = from; at < to; at++) {
        if (at + 4 * PREFETCH_AHEAD < to) prefetch_line(&buckets[members[at + 4 * PREFETCH_AHEAD]]);
        starts[buckets[members[at]]]++;
    }
    for (uint32_t *start = first; start < end; start++) *start = total += *start;
    for (uint32_t at = to; at-- > from;) order[--starts[buckets[members[at]]]] = members[at];
}

static void lay_out(Survey *survey, const Eco *eco) {
    survey->columns = (eco->land.width + BUCKET_CELLS - 1) / BUCKET_CELLS;
    survey->rows = (eco->land.height + BUCKET_CELLS - 1) / BUCKET_CELLS;
    survey->stranger_layer = eco->rules.species_count;
    survey->local_count = (uint32_t)eco->herd.all.count;
    survey->has_strangers = false;
    ARRAY_EACH (presence, &eco->presences) survey->has_strangers |= presence->species == ECO_NO_SPECIES;
    survey->layer_count = survey->stranger_layer + survey->has_strangers;
    size_t count = eco->herd.all.count + eco->presences.count;
    array_resize(&survey->glimpses, count);
    array_resize(&survey->buckets, count);
    array_resize(&survey->order, count + SURVEY_OVERREAD);
    array_resize(&survey->starts, survey_row_bucket(survey, 0, survey->rows) + 1);
    bands_lay_out(survey->bands, &eco->land, count);
}

void survey_take(Survey *survey, Bands *bands, const Eco *eco) {
    survey->bands = bands;
    lay_out(survey, eco);
    glimpse_everyone(survey, eco);
    bands_sort(survey->bands, eco->herd.roll, eco->settings.threads);
    *first_start(survey, survey->bands->count) = survey->count = bands->starts.items[bands->count];
#pragma omp parallel for num_threads(eco->settings.threads) schedule(dynamic)
    for (int band = 0; band < survey->bands->count; band++) sort_band(survey, band);
}

void survey_free(Survey *survey) {
    array_free(&survey->glimpses);
    array_free(&survey->buckets);
    array_free(&survey->order);
    array_free(&survey->starts);
}
