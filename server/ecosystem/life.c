/* How creatures come and go: founders, litters and deaths. */
#include "server/ecosystem/state.h"

#include <math.h>

enum { FOUNDER_TRIES = 100 };

bool life_check_genes(const EcoSpecies *species, const Genotype *genes, Error *error) {
    if (!genotype_is_valid(genes))
        return error_set(error, "a gene is out of range, or the body genes do not sum to the size");
    Chromosome expressed = genotype_express(genes);
    return body_is_viable(species, &expressed) ||
           error_set(error, "those genes give a negative perception, agility or power");
}

Body life_body(const Eco *eco, const Creature *creature) {
    Chromosome expressed = creature_expressed(creature);
    return body_grow(eco_species_of(eco, creature), &expressed);
}

EcoPrimary life_shares(const Eco *eco, const Creature *creature) {
    Chromosome expressed = creature_expressed(creature);
    return body_shares(eco_species_of(eco, creature), &expressed);
}

void life_develop(const Eco *eco, Creature *creature) {
    const EcoSpecies *species = eco_species_of(eco, creature);
    Body body = life_body(eco, creature);
    creature->body.size = body.size, creature->body.speed = body.speed;
    creature->body.upkeep = body.upkeep, creature->body.sight = body.sight;
    float luck = dice_signed(&(Random){hash_mix(creature->id)});
    creature->lifespan = (uint32_t)(species->life.span * (1 + species->life.spread * luck));
}

void life_put_on_land(const Eco *eco, Creature *creature) {
    const Land *land = &eco->land;
    if (land_has_point(land, creature->x, creature->y) &&
        land_is_open(land, (int)creature->x, (int)creature->y))
        return;
    int cell = (int)land_nearest_open(land, (int)creature->x, (int)creature->y), row = cell / land->width;
    creature->x = (float)(cell % land->width) + 0.5F;
    creature->y = (float)row + 0.5F;
}

void life_end(Eco *eco, Creature *creature, EcoCause cause) {
    eco->ledgers[creature->species].deaths[cause]++;
    herd_remove(&eco->herd, creature);
}

static bool has_room(Eco *eco, size_t count) {
    if (eco->herd.living + count <= ECO_MAX_CREATURES) return true;
    if (!eco->warned_of_limit)
        log_write(&eco->settings.log, LOG_WARNING, "no room for more than %d animals", ECO_MAX_CREATURES);
    eco->warned_of_limit = true;
    return false;
}

static Creature conceive(const Eco *eco, const Creature *mother, const Creature *father, Random *dice) {
    Creature child = {.x = mother->x,
                      .y = mother->y,
                      .heading_x = 1,
                      .species = mother->species,
                      .generation = mother->generation + 1,
                      .mother = {mother->id, (uint32_t)(mother - eco->herd.all.items)},
                      .father = father->id};
    Genotype hers = creature_genotype(mother), his = creature_genotype(father);
    Genotype genotype = genotype_of_child(&eco->rules, &hers, &his, dice);
    creature_inherit(&child, &genotype);
    return child;
}

/* The mother pays for its body and its first stomach, even if it is stillborn. */
static void bear_child(Eco *eco, Creature *mother, const Creature *father, Random *dice) {
    const EcoSpecies *species = eco_species_of(eco, mother);
    Creature child = conceive(eco, mother, father, dice);
    Chromosome expressed = creature_expressed(&child);
    float size = gene_value(&expressed, GENE_SIZE);
    child.stomach = size * species->breeding.child_stomach;
    if (mother->stomach < size + child.stomach) return;
    mother->stomach -= size + child.stomach;
    if (!body_is_viable(species, &expressed)) {
        eco->ledgers[child.species].deaths[ECO_STILLBORN]++;
        return;
    }
    child.id = herd_coming_id(&eco->herd, eco->settings.origin, 1);
    life_develop(eco, &child);
    herd_append(&eco->herd, &child);
    eco->ledgers[child.species].births++;
}

void life_bear_litter(Eco *eco, uint32_t mother, uint32_t father, Random *dice) {
    const EcoSpecies *species = eco_species_of(eco, &eco->herd.all.items[mother]);
    long count = lroundf(species->breeding.litter * (1 + species->breeding.spread * dice_signed(dice)));
    for (long i = 0; i < count && has_room(eco, 1); i++)
        bear_child(eco, &eco->herd.all.items[mother], &eco->herd.all.items[father], dice);
}

static Chromosome founder_genes(const Eco *eco, const EcoSpecies *species, Random *dice) {
    for (int i = 0; eco->rules.evolution.enabled != 0 && i < FOUNDER_TRIES; i++) {
        Chromosome genes = chromosome_of_founder(species, eco->rules.evolution.founder_spread, dice);
        if (body_is_viable(species, &genes)) return genes;
    }
    return chromosome_of_founder(species, 0, dice);
}

/* Of mixed ages and needs, or they would all breed, drink and die together. */
static void give_a_past(const EcoSpecies *species, Creature *founder, Random *dice) {
    float adult_ticks = fmaxf(0, (float)founder->lifespan - species->life.maturity);
    founder->age = (uint32_t)(species->life.maturity + adult_ticks * 0.75F * dice_unit(dice));
    founder->thirst = (uint16_t)(species->life.thirst * dice_unit(dice));
    founder->rest = (uint16_t)(species->breeding.maternity * dice_unit(dice));
    founder->stomach = creature_breeding_stomach(founder, species) * (0.2F + 0.6F * dice_unit(dice));
}

typedef struct {
    float x, y;
} Berth;

typedef ARRAY(Berth) Berths;

/* The `nth` from now, counting from 1. It depends on no other, so that threads can make many at once. */
static Creature make_founder(const Eco *eco, int species, const Genotype *genes, Berth berth, size_t nth) {
    Random dice = eco_dice(eco_dice_key(eco, DICE_OUTSIDE), eco->outside_draws + nth);
    Creature founder = {.x = berth.x, .y = berth.y, .heading_x = 1, .species = (uint8_t)species};
    founder.id = herd_coming_id(&eco->herd, eco->settings.origin, nth);
    if (genes) {
        creature_inherit(&founder, genes);
    } else {
        Chromosome drawn = founder_genes(eco, &eco->rules.species[species], &dice);
        Genotype purebred = genotype_purebred(&drawn, founder.id >> HERD_ORIGIN_BITS & 1);
        creature_inherit(&founder, &purebred);
    }
    life_develop(eco, &founder);
    life_put_on_land(eco, &founder);
    give_a_past(&eco->rules.species[species], &founder, &dice);
    return founder;
}

EcoId life_found(Eco *eco, int species, const Genotype *genes, float x, float y) {
    if (!has_room(eco, 1)) return 0;
    Creature founder = make_founder(eco, species, genes, (Berth){x, y}, 1);
    eco->outside_draws++;
    herd_append(&eco->herd, &founder);
    return founder.id;
}

static uint32_t open_cell_count(const Land *land, EcoRect area) {
    uint32_t count = 0;
    for (int y = area.min_y; y < area.max_y; y++) {
        for (int x = area.min_x; x < area.max_x; x++) count += land_is_open(land, x, y);
    }
    return count;
}

uint32_t life_founder_count(const Eco *eco, int species, EcoRect area) {
    double cells = open_cell_count(&eco->land, land_clip(&eco->land, area));
    return (uint32_t)ceil(cells * eco->rules.species[species].life.founders);
}

/* Each open cell in turn takes its share of those still to be placed, rounded by chance. */
static void draw_berths(Eco *eco, uint32_t count, EcoRect area, Berths *berths) {
    uint32_t cells_left = open_cell_count(&eco->land, area);
    if (!cells_left || !count) return;
    Random dice = eco_outside_dice(eco);
    for (int y = area.min_y; y < area.max_y; y++) {
        for (int x = area.min_x; x < area.max_x && cells_left; x++) {
            if (!land_is_open(&eco->land, x, y)) continue;
            uint32_t here = (count - (uint32_t)berths->count + random_below(&dice, cells_left)) / cells_left;
            for (cells_left--; here--;) {
                if (!has_room(eco, berths->count + 1)) return;
                float within_x = 0.5F + 0.49F * dice_signed(&dice),
                      within_y = 0.5F + 0.49F * dice_signed(&dice);
                array_push(berths, (Berth){(float)x + within_x, (float)y + within_y});
            }
        }
    }
}

uint32_t life_scatter(Eco *eco, int species, const Chromosome *genes, uint32_t count, EcoRect area) {
    Berths berths = {0};
    draw_berths(eco, count, land_clip(&eco->land, area), &berths);
    size_t placed = berths.count;
    Creature *founders = creatures_extend(&eco->herd.all, placed);
#pragma omp parallel for num_threads(eco->settings.threads) schedule(dynamic, CREATURES_PER_TASK)
    for (size_t i = 0; i < placed; i++) {
        Genotype purebred = genes ? genotype_purebred(genes, i & 1) : (Genotype){0};
        founders[i] = make_founder(eco, species, genes ? &purebred : NULL, berths.items[i], i + 1);
    }
    eco->outside_draws += placed;
    herd_enrol_rest(&eco->herd);
    array_free(&berths);
    return (uint32_t)placed;
}
