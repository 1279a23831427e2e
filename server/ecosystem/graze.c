/* Grazing: in each cell the lower id bites first. Bands share no cell, so any thread may take one. */
#include "server/ecosystem/state.h"

static Bite graze(Eco *eco, Creature *grazer) {
    if (grazer->deed.kind != DEED_GRAZE) return (Bite){0}; /* It was eaten first. */
    uint32_t cell = land_cell_at(&eco->land, grazer->x, grazer->y);
    const EcoSpecies *species = eco_species_of(eco, grazer);
    float full_bite = grazer->body.size * species->feeding.bite;
    float eaten =
        land_graze(&eco->land, &eco->rules, cell, full_bite * land_lushness(&eco->land, &eco->rules, cell));
    creature_feed(grazer, species, eaten);
    return (Bite){eaten, grazer->species};
}

static void graze_band(Eco *eco, int band) {
    const uint32_t *order = eco->bands.order.items, *starts = eco->bands.starts.items;
    Creature *all = eco->herd.all.items;
    for (uint32_t at = starts[band], end = starts[band + 1]; at < end; at++) {
        if (at + PREFETCH_FAR_AHEAD < end) creature_prefetch_outside(&all[order[at + PREFETCH_FAR_AHEAD]]);
        eco->bites.items[at] = graze(eco, &all[order[at]]);
    }
}

/* In order of id, since a sum of floats depends on its order. It uses up the bands' starts. */
static void book_bites(Eco *eco) {
    Bands *bands = &eco->bands;
    uint32_t *next = bands->starts.items;
    const Bite *bites = eco->bites.items;
    int species = 0;
    /* One species' sum stays in a register for as long as it is that species which bites. */
    double removed = eco->plants_removed, diet = eco->ledgers[species].diet[ECO_PLANTS];
    ARRAY_EACH (key, &bands->ranked) {
        if (*key == bands_none(bands)) continue;
        Bite bite = bites[next[*key]++];
        if (bite.species != species) {
            eco->ledgers[species].diet[ECO_PLANTS] = diet;
            diet = eco->ledgers[species = bite.species].diet[ECO_PLANTS];
        }
        removed += bite.eaten;
        diet += bite.eaten * eco->rules.species[species].feeding.yield;
    }
    eco->ledgers[species].diet[ECO_PLANTS] = diet;
    eco->plants_removed = removed;
}

static float growth_of_this_tick(Eco *eco) {
    if (!eco->drought_ticks) return eco->rules.plants.growth;
    eco->drought_ticks--;
    return eco->rules.plants.growth * (1 - eco->drought_severity);
}

void eco_graze_all(Eco *eco) {
    Bands *bands = &eco->bands;
    float growth = growth_of_this_tick(eco);
    array_resize(&eco->bites, bands->starts.items[bands->count]);
#pragma omp parallel for num_threads(eco->settings.threads) schedule(dynamic)
    for (int band = 0; band < bands->count; band++) {
        EcoRect cells = land_clip(&eco->land, bands_cells(bands, band));
        land_prefetch_plants(&eco->land, cells);
        graze_band(eco, band);
        land_grow_plants(&eco->land, &eco->rules, growth, cells, eco->settings.portable);
    }
    book_bites(eco);
}
