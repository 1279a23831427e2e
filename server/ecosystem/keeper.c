#include "server/ecosystem/keeper.h"

#include "server/ecosystem/state.h"

#include <inttypes.h>
#include <math.h>

#define log_act(eco, format, ...)                                                                            \
    log_write(&(eco)->settings.log, LOG_INFO, "tick %" PRIu64 ": " format, (eco)->tick, __VA_ARGS__)

static void follow_rules(Eco *eco) {
    land_find_ways(&eco->land, &eco->rules, eco->settings.threads);
    ARRAY_EACH (creature, &eco->herd.all) life_develop(eco, creature);
}

bool eco_set_parameter(Eco *eco, const char *name, const char *value, Error *error) {
    if (!eco_rules_set(&eco->rules, name, value, error)) return false;
    follow_rules(eco);
    log_act(eco, "%s set to %s", name, value);
    return true;
}

bool eco_reload_rules(Eco *eco, const char *file, Bytes xml, Error *error) {
    EcoRules rules;
    if (!eco_rules_read(&rules, file, xml, error)) return false;
    for (int i = 0; i < eco->rules.species_count; i++) {
        const char *name = eco->rules.species[i].name;
        if (eco_rules_find_species(&rules, name) != i)
            return error_set(error, "%s: species %d must still be '%s'", file, i + 1, name);
    }
    eco->rules = rules;
    follow_rules(eco);
    log_act(eco, "rules read from %s", file);
    return true;
}

bool eco_add_species(Eco *eco, const char *file, Bytes xml, Error *error) {
    if (!eco_rules_add_species(&eco->rules, file, xml, error)) return false;
    follow_rules(eco);
    log_act(eco, "species %s added", eco->rules.species[eco->rules.species_count - 1].name);
    return true;
}

static bool check_purebred(const EcoSpecies *species, const Chromosome *genes, Error *error) {
    Genotype purebred = genotype_purebred(genes, false);
    return life_check_genes(species, &purebred, error);
}

bool eco_introduce(Eco *eco, int species, const Chromosome *genes, uint32_t count, EcoRect area,
                   Error *error) {
    if (!eco_check_species(eco, species, error)) return false;
    if (genes && !check_purebred(&eco->rules.species[species], genes, error)) return false;
    if (!count) count = life_founder_count(eco, species, area);
    if (count > ECO_MAX_CREATURES - eco->herd.living)
        return error_set(error, "there can be %d animals at most", ECO_MAX_CREATURES);
    if (!life_scatter(eco, species, genes, count, area))
        return error_set(error, "that area has no land, or the species no founders");
    log_act(eco, "%" PRIu32 " of %s introduced", count, eco->rules.species[species].name);
    return true;
}

static float as_share(float value) {
    return fminf(fmaxf(value, 0), 1);
}

uint32_t eco_cull(Eco *eco, int species, float share, EcoRect area) {
    if (!eco_head_count(eco, species)) return 0;
    uint32_t left = 0;
    ARRAY_EACH (creature, &eco->herd.all)
        left += creature->species == species && creature_is_in(creature, area);
    uint32_t quota = (uint32_t)lround((double)left * as_share(share)), due = quota;
    Random dice = eco_outside_dice(eco);
    HERD_EACH (creature, &eco->herd) {
        if (creature->species != species || !creature_is_in(creature, area)) continue;
        if (random_below(&dice, left--) >= due) continue;
        life_end(eco, creature, ECO_CULLED);
        due--;
    }
    log_act(eco, "%" PRIu32 " of %s culled", quota, eco->rules.species[species].name);
    return quota;
}

void eco_drought(Eco *eco, float severity, uint32_t ticks) {
    eco->drought_severity = as_share(severity);
    eco->drought_ticks = ticks;
    log_act(eco, "drought of severity %.2f for %" PRIu32 " ticks", eco->drought_severity, ticks);
}
