#include "server/ecosystem/scan.h"
#include "server/ecosystem/turn.h"

/* Two animals in one lair's cell are never further apart. */
#define MATING_RANGE_CELLS 1.5F

/* An older member of its species that is hunting nearby. Of two of an age, the lower id counts as older. */
const Glimpse *senses_elder_rival(const Turn *turn) {
    if (turn->species->hunting.territory <= 0) return NULL;
    const Glimpse *self = &turn->eco->survey.glimpses.items[turn->self - turn->eco->herd.all.items];
    Sighting nearest = {NULL, INFINITY};
    Scan scan;
    scan_begin(&scan, &turn->eco->survey, turn->self->species, turn->self, turn->species->hunting.territory);
    SCAN_EACH (seen, &scan) {
        const Glimpse *other = seen->glimpse;
        bool older = (other->age > self->age) | ((other->age == self->age) & (other->id < self->id));
        if (older & other->claims_territory & (seen->distance_squared <= nearest.distance_squared))
            nearest = *seen;
    }
    return nearest.glimpse;
}

static inline SizeRange prey_window(const Creature *hunter) {
    return (SizeRange){hunter->body.size * genotype_trait(&hunter->genes, GENE_PREY_MIN),
                       hunter->body.size * genotype_trait(&hunter->genes, GENE_PREY_MAX)};
}

static bool may_hold_prey(const Turn *turn, int layer) {
    const Survey *survey = &turn->eco->survey;
    SizeRange window = prey_window(turn->self);
    return layer != turn->self->species && survey->sizes[layer].largest >= window.smallest &&
           survey->sizes[layer].smallest <= window.largest;
}

static bool is_prey(const Turn *turn, const Glimpse *glimpse) {
    SizeRange window = prey_window(turn->self);
    return !eco_is_safe(turn->eco, glimpse) && glimpse->size >= window.smallest &&
           glimpse->size <= window.largest;
}

static Cues prey_cues(const Turn *turn, const Glimpse *prey, float nearness) {
    float best = turn->self->body.size * turn->species->prey.best, size = prey->size;
    float likeness = size < best ? size / best : best / size;
    return (Cues){{[CUE_FIT] = mind_cue(likeness),
                   [CUE_NEARNESS] = mind_cue(nearness),
                   [CUE_OFF_GUARD] = prey->off_guard ? MIND_CUE_UNITS : 0}};
}

/* The nearest, by instinct, unless it has learnt that another is easier to catch. */
const Glimpse *senses_best_prey(const Turn *turn, Cues *cues) {
    const Survey *survey = &turn->eco->survey;
    const Creature *self = turn->self;
    const Glimpse *best = NULL;
    float best_appeal = -INFINITY;
    for (int layer = 0; layer < survey->stranger_layer; layer++) {
        if (!may_hold_prey(turn, layer)) continue;
        Scan scan;
        scan_begin(&scan, survey, layer, self, self->body.sight);
        SCAN_EACH (seen, &scan) {
            if (!is_prey(turn, seen->glimpse)) continue;
            float appeal = 1 - sqrtf(seen->distance_squared / scan.radius_squared);
            Cues its_cues = prey_cues(turn, seen->glimpse, appeal);
            if (species_learns(turn->species)) appeal += mind_predict(&self->mind, NEURON_CATCH, its_cues);
            if (appeal <= best_appeal) continue;
            best = seen->glimpse, best_appeal = appeal, *cues = its_cues;
        }
    }
    return best;
}

/* Any of the males waiting at her lair, with equal chances. */
const Glimpse *senses_suitor(Turn *turn) {
    const Glimpse *chosen = NULL;
    uint32_t suitors = 0;
    Scan scan;
    scan_begin(&scan, &turn->eco->survey, turn->self->species, turn->self, MATING_RANGE_CELLS);
    SCAN_EACH (seen, &scan) {
        if (seen->glimpse->suitor && random_below(&turn->dice, ++suitors) == 0) chosen = seen->glimpse;
    }
    return chosen;
}

const Glimpse *senses_stranger(Turn *turn) {
    const Survey *survey = &turn->eco->survey;
    Scan scan;
    scan_begin(&scan, survey, survey->stranger_layer, turn->self, turn->self->body.sight);
    SCAN_EACH (seen, &scan) {
        float stealth = seen->glimpse->size;
        if (stealth <= 0 ||
            dice_prey_wins(&turn->dice, life_shares(turn->eco, turn->self).perception, stealth))
            return seen->glimpse;
    }
    return NULL;
}

/* It cannot see their genes, so it goes by the species' founding window. */
static bool may_hold_threat(const Turn *turn, int layer) {
    const Survey *survey = &turn->eco->survey;
    if (layer == survey->stranger_layer) return survey->has_strangers;
    const EcoSpecies *species = &turn->eco->rules.species[layer];
    float size = turn->self->body.size;
    return species->eats_meat && layer != turn->self->species &&
           size >= species->body.size * species->prey.min && size <= species->body.size * species->prey.max;
}

const Glimpse *senses_threat(const Turn *turn) {
    const Survey *survey = &turn->eco->survey;
    Sighting nearest = {NULL, INFINITY};
    for (int layer = 0; layer <= survey->stranger_layer; layer++) {
        if (!may_hold_threat(turn, layer)) continue;
        Scan scan;
        scan_begin(&scan, survey, layer, turn->self, turn->self->body.sight);
        SCAN_EACH (seen, &scan) {
            if (seen->distance_squared < nearest.distance_squared) nearest = *seen;
        }
    }
    return nearest.glimpse;
}

float senses_food_at(const Turn *turn, float x, float y) {
    const Eco *eco = turn->eco;
    if (!turn->species->eats_meat)
        return land_lushness(&eco->land, &eco->rules, land_cell_at(&eco->land, x, y));
    float prey = 0;
    for (int layer = 0; layer < eco->survey.stranger_layer; layer++) {
        if (may_hold_prey(turn, layer)) prey += (float)survey_crowd(&eco->survey, layer, x, y);
    }
    return prey / (prey + BUCKET_CELLS * BUCKET_CELLS);
}
