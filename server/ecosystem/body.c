#include "server/ecosystem/body.h"

#include <math.h>

#define MAX_SIGHT_CELLS 32.0F
#define AVERAGE_ATTRIBUTE (2.0F / 3) /* Over size, with nine equal genes and the thesis's table. */

EcoPrimary body_primary(const EcoSpecies *species, const Chromosome *expressed) {
    EcoPrimary sum = {0};
    for (int gene = 0; gene < ECO_BODY_GENES; gene++) {
        float points = gene_value(expressed, (Gene)gene);
        sum.perception += points * species->effects[gene].perception;
        sum.agility += points * species->effects[gene].agility;
        sum.power += points * species->effects[gene].power;
    }
    return sum;
}

bool body_is_viable(const EcoSpecies *species, const Chromosome *expressed) {
    EcoPrimary primary = body_primary(species, expressed);
    return primary.perception >= 0 && primary.agility >= 0 && primary.power >= 0;
}

/* `growth` is the size over the species' founding size. Without the body plan's cost, prey shrink out of
 * their hunters' window faster than the window follows. */
static float upkeep_of(const EcoSpecies *species, EcoPrimary share, float growth, float brain) {
    float drift = logf(growth);
    float body_plan = 1 + species->upkeep.body_plan * drift * drift;
    float senses = 1 + species->upkeep.senses * (share.perception + share.agility - 2 * AVERAGE_ATTRIBUTE);
    return species->upkeep.base * powf(growth, 0.75F) * body_plan * senses *
           (1 + species->learning.enabled * species->upkeep.brain * brain);
}

/* A window wider than 2:1 costs skill, or it would only ever widen. */
static float specialism(const Chromosome *expressed) {
    return fminf(1, sqrtf(2 * gene_value(expressed, GENE_PREY_MIN) / gene_value(expressed, GENE_PREY_MAX)));
}

/* A changed table can leave a living animal with a negative attribute. */
EcoPrimary body_shares(const EcoSpecies *species, const Chromosome *expressed) {
    EcoPrimary primary = body_primary(species, expressed);
    float size = gene_value(expressed, GENE_SIZE);
    return (EcoPrimary){fmaxf(0, primary.perception / size), fmaxf(0, primary.agility / size),
                        fmaxf(0, primary.power / size)};
}

Body body_grow(const EcoSpecies *species, const Chromosome *expressed) {
    float size = gene_value(expressed, GENE_SIZE), growth = size / species->body.size;
    EcoPrimary share = body_shares(species, expressed);
    float endurance = 0.5F + 0.375F * (share.agility + share.power);
    float keenness = 0.25F + 1.125F * share.perception;
    return (Body){
        .size = size,
        .speed = fminf(BODY_MAX_SPEED, species->body.speed * endurance * sqrtf(sqrtf(growth))),
        .upkeep = upkeep_of(species, share, growth, gene_value(expressed, GENE_BRAIN)),
        .sight = fminf(MAX_SIGHT_CELLS, species->body.sight * keenness * sqrtf(growth)),
        .hit = species->body.hit * size * (2 * share.power + share.agility) / 6 * specialism(expressed),
        .escape = species->body.escape * size * (2 * share.agility + share.perception) / 3,
        .alertness = share.perception,
        .stealth = share.agility,
        .prey_min = size * gene_value(expressed, GENE_PREY_MIN),
        .prey_max = size * gene_value(expressed, GENE_PREY_MAX),
    };
}

float body_prey_fit(const EcoSpecies *species, const Body *hunter, float prey_size) {
    float miss = logf(prey_size / (hunter->size * species->prey.best)) / species->prey.tolerance;
    return expf(-miss * miss / 2);
}
