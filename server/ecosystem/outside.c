/* What the world around an ecosystem may see and do between steps. */
#include "server/ecosystem/state.h"

#include <math.h>

const char *eco_state_name(EcoState state) {
    static const char *const names[ECO_STATE_COUNT] = {"hunting",      "escaping",       "chasing",
                                                       "heading home", "seeking a mate", "seeking water"};
    return names[state];
}

static EcoAnimal animal_of(const Eco *eco, const Creature *creature) {
    Chromosome expressed = creature_expressed(creature);
    return (EcoAnimal){.id = creature->id,
                       .mother = creature->mother.id,
                       .father = creature->father,
                       .other = creature->other.id,
                       .species = creature->species,
                       .state = creature->state,
                       .male = creature->male,
                       .busy = creature->busy > 0,
                       .x = creature->x,
                       .y = creature->y,
                       .heading_x = creature->heading_x,
                       .heading_y = creature->heading_y,
                       .stomach = creature->stomach,
                       .age = creature->age,
                       .thirst = creature->thirst,
                       .generation = creature->generation,
                       .genotype = creature_genotype(creature),
                       .expressed = expressed,
                       .primary = body_primary(eco_species_of(eco, creature), &expressed),
                       .body = body_grow(eco_species_of(eco, creature), &expressed),
                       .mind = creature->mind};
}

bool eco_find(const Eco *eco, EcoId id, EcoAnimal *animal) {
    uint32_t index = herd_find(&eco->herd, id);
    if (index == NO_INDEX) return false;
    *animal = animal_of(eco, &eco->herd.all.items[index]);
    return true;
}

void eco_list(const Eco *eco, EcoRect area, EcoAnimals *animals) {
    HERD_EACH (creature, &eco->herd) {
        if (creature_is_in(creature, area)) array_push(animals, animal_of(eco, creature));
    }
}

EcoId eco_spawn(Eco *eco, int species, const Genotype *genes, float x, float y, Error *error) {
    if (!eco_check_species(eco, species, error)) return 0;
    if (genes && !life_check_genes(&eco->rules.species[species], genes, error)) return 0;
    if (!land_has_point(&eco->land, x, y)) return error_set(error, "that point is outside the terrain");
    EcoId id = life_found(eco, species, genes, x, y);
    if (!id) error_format(error, "there can be %d animals at most", ECO_MAX_CREATURES);
    return id;
}

bool eco_kill(Eco *eco, EcoId id, EcoAnimal *carcass) {
    uint32_t index = herd_find(&eco->herd, id);
    if (index == NO_INDEX) return false;
    if (carcass) *carcass = animal_of(eco, &eco->herd.all.items[index]);
    life_end(eco, &eco->herd.all.items[index], ECO_KILLED);
    return true;
}

float eco_plant_cover(const Eco *eco, int x, int y) {
    if (!land_has_cell(&eco->land, x, y)) return 0;
    uint32_t cell = land_cell(&eco->land, x, y);
    float most = land_capacity(&eco->land, &eco->rules, cell) * (1 - eco->rules.plants.root);
    return most > 0 ? fminf(1, land_edible(&eco->land, &eco->rules, cell) / most) : 0;
}

float eco_graze(Eco *eco, int x, int y, float amount) {
    if (!land_has_cell(&eco->land, x, y)) return 0;
    float taken = land_graze(&eco->land, &eco->rules, land_cell(&eco->land, x, y), fmaxf(0, amount));
    eco->plants_removed += taken;
    return taken;
}

float eco_plant(Eco *eco, int x, int y, float amount) {
    if (!land_has_cell(&eco->land, x, y)) return 0;
    uint32_t cell = land_cell(&eco->land, x, y);
    float room = land_capacity(&eco->land, &eco->rules, cell) - eco->land.plants[cell];
    float added = fminf(fmaxf(0, room), fmaxf(0, amount));
    eco->land.plants[cell] += added;
    eco->plants_removed -= added;
    return added;
}

void eco_set_presences(Eco *eco, const EcoPresence *presences, size_t count) {
    eco->presences.count = 0;
    for (size_t i = 0; i < count && eco->presences.count < ECO_MAX_PRESENCES; i++) {
        const EcoPresence *presence = &presences[i];
        bool known = presence->species >= ECO_NO_SPECIES && presence->species < eco->rules.species_count;
        if (known && land_has_point(&eco->land, presence->x, presence->y))
            array_push(&eco->presences, *presence);
    }
}

static EcoPresence presence_of(const Eco *eco, const Creature *creature) {
    return (EcoPresence){.species = creature->species,
                         .x = creature->x,
                         .y = creature->y,
                         .stealth = life_shares(eco, creature).agility,
                         .size = creature->body.size,
                         .age = creature->age,
                         .claims_territory =
                             creature_claims_territory(creature, eco_species_of(eco, creature))};
}

void eco_report(const Eco *eco, EcoRect area, EcoPresences *report) {
    HERD_EACH (creature, &eco->herd) {
        if (creature_is_in(creature, area)) array_push(report, presence_of(eco, creature));
    }
}
