#include "server/ecosystem/state.h"

double eco_standing_plants(const Eco *eco) {
    double sum = 0;
    for (uint32_t cell = 0; cell < eco->land.cell_count; cell++) sum += eco->land.plants[cell];
    return sum;
}

static void add_to_means(EcoSpeciesCensus *census, const EcoSpecies *species, const Creature *creature) {
    Chromosome expressed = creature_expressed(creature);
    EcoPrimary primary = body_primary(species, &expressed);
    double weight = 1.0 / census->count;
    for (Gene gene = 0; gene < GENE_COUNT; gene++)
        census->genes[gene] += weight * gene_value(&expressed, gene);
    census->perception += weight * primary.perception / creature->body.size;
    census->agility += weight * primary.agility / creature->body.size;
    census->power += weight * primary.power / creature->body.size;
    census->generation += weight * creature->generation;
}

void eco_census(const Eco *eco, EcoCensus *census) {
    *census = (EcoCensus){.tick = eco->tick, .creature_steps = eco->creature_steps};
    census->plants = eco_standing_plants(eco);
    census->plants_grown = census->plants + eco->plants_removed;
    for (int i = 0; i < eco->rules.species_count; i++) {
        census->species[i].count = eco->herd.head_counts[i];
        census->species[i].endangered = eco->watches[i].standing == STANDING_ENDANGERED;
        census->species[i].ledger = eco->ledgers[i];
    }
    HERD_EACH (creature, &eco->herd) {
        if (!creature->dead)
            add_to_means(&census->species[creature->species], eco_species_of(eco, creature), creature);
    }
}

const char *eco_cause_name(EcoCause cause) {
    static const char *const names[ECO_CAUSE_COUNT] = {"starved",   "parched", "aged",  "eaten",
                                                       "stillborn", "killed",  "culled"};
    return names[cause];
}

const char *eco_food_name(const EcoRules *rules, int food) {
    return food == ECO_PLANTS ? "plants" : rules->species[food].name;
}

static double intake(const EcoLedger *ledger) {
    double sum = 0;
    for (int food = 0; food < ECO_FOOD_COUNT; food++) sum += ledger->diet[food];
    return sum;
}

int eco_main_food(const EcoLedger *ledger) {
    int most = ECO_PLANTS;
    for (int food = 0; food < ECO_MAX_SPECIES; food++) {
        if (ledger->diet[food] > ledger->diet[most]) most = food;
    }
    return most;
}

double eco_diet_share(const EcoLedger *ledger, int food) {
    return ledger->diet[food] > 0 ? ledger->diet[food] / intake(ledger) : 0;
}

static double production(const EcoCensus *census, int food) {
    if (food == ECO_PLANTS) return census->plants_grown;
    return intake(&census->species[food].ledger) - census->species[food].ledger.burnt;
}

double eco_efficiency(const EcoCensus *census, int species) {
    double below = production(census, eco_main_food(&census->species[species].ledger));
    return below > 0 ? production(census, species) / below : 0;
}
