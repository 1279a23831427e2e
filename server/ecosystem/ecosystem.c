#include "server/ecosystem/state.h"

#include "common/base/geometry.h"

Eco *eco_create_bare(EcoSettings settings) {
    Eco *eco = memory_alloc(1, sizeof *eco);
    eco->settings = settings;
    eco->settings.threads = clamp_i32(settings.threads, 1, ECO_MAX_THREADS);
    return eco;
}

Eco *eco_create(const EcoRules *rules, const EcoTerrain *terrain, uint64_t seed, EcoSettings settings,
                Error *error) {
    Eco *eco = eco_create_bare(settings);
    eco->rules = *rules;
    eco->seed = seed;
    if (eco_set_terrain(eco, terrain, error)) return eco;
    eco_destroy(eco);
    return NULL;
}

void eco_destroy(Eco *eco) {
    if (!eco) return;
    land_free(&eco->land);
    survey_free(&eco->survey);
    tidy_free(&eco->tidy);
    herd_free(&eco->herd);
    array_free(&eco->presences);
    creatures_free(&eco->arrivals);
    bands_free(&eco->bands);
    array_free(&eco->bites);
    array_free(&eco->meets);
    array_free(&eco->meetings);
    array_free(&eco->kills);
    free(eco);
}

bool eco_set_terrain(Eco *eco, const EcoTerrain *terrain, Error *error) {
    if (!eco_terrain_check(terrain, error)) return false;
    double before = eco_standing_plants(eco);
    land_set_terrain(&eco->land, terrain, &eco->rules);
    land_find_ways(&eco->land, &eco->rules, eco->settings.threads);
    eco->plants_removed += before - eco_standing_plants(eco);
    eco->presences.count = 0;
    ARRAY_EACH (creature, &eco->herd.all) life_put_on_land(eco, creature);
    return true;
}

void eco_populate(Eco *eco, EcoRect area) {
    for (int species = 0; species < eco->rules.species_count; species++)
        life_scatter(eco, species, NULL, life_founder_count(eco, species, area), area);
    eco_watch(eco);
}

void eco_step(Eco *eco) {
    eco->creature_steps += eco->herd.living;
    survey_take(&eco->survey, &eco->bands, eco);
    eco_decide_all(eco);
    eco_resolve_all(eco);
    tidy_when_due(&eco->tidy, &eco->herd, &eco->survey, eco->settings.threads);
    eco->tick++;
    eco_watch(eco);
}

uint64_t eco_tick(const Eco *eco) {
    return eco->tick;
}

const EcoRules *eco_rules(const Eco *eco) {
    return &eco->rules;
}

bool eco_check_species(const Eco *eco, int species, Error *error) {
    return (species >= 0 && species < eco->rules.species_count) ||
           error_set(error, "there is no such species");
}

uint32_t eco_head_count(const Eco *eco, int species) {
    return species >= 0 && species < ECO_MAX_SPECIES ? eco->herd.head_counts[species] : 0;
}

double eco_imbalance(const Eco *eco) {
    double total = 0, busiest = 0;
    for (int i = 0; i < eco->settings.threads; i++) {
        double load = partition_load(&eco->survey, eco->shares[i]);
        total += load;
        busiest = fmax(busiest, load);
    }
    return total > 0 ? busiest * eco->settings.threads / total : 1;
}
