/* The inside of an Eco, shared by this folder's files. */
#pragma once

#include "server/ecosystem/census.h"
#include "server/ecosystem/dice.h"
#include "server/ecosystem/partition.h"
#include "server/ecosystem/tidy.h"

typedef struct __attribute__((packed)) {
    float eaten;
    uint8_t species;
} Bite;

typedef struct {
    uint32_t hunter, prey;
} Kill;

typedef enum { STANDING_ABSENT, STANDING_SECURE, STANDING_ENDANGERED, STANDING_EXTINCT } Standing;

typedef struct {
    uint8_t standing;
    uint32_t extinct_ticks;
} Watch;

struct Eco {
    EcoSettings settings;
    EcoRules rules;
    Land land;
    Herd herd;
    uint64_t seed, tick, creature_steps;
    uint64_t outside_draws; /* Keys the dice of whatever happens between steps. */
    uint32_t drought_ticks;
    float drought_severity;
    double plants_removed; /* Less what was planted or stood at the start: with what stands, all that grew. */
    EcoLedger ledgers[ECO_MAX_SPECIES];
    Watch watches[ECO_MAX_SPECIES];

    /* Not saved. */
    EcoPresences presences;
    Creatures arrivals; /* Until eco_admit. */
    Survey survey;
    Tidy tidy;
    Share shares[ECO_MAX_THREADS];
    Bands bands;       /* Of everyone for the survey, and then of those that want a bite. */
    ARRAY(Bite) bites; /* In the order of the bands. */
    ARRAY(bool) meets; /* By index: whether its deed touches more than plants. */
    Indexes meetings;  /* Those, in order of id. */
    ARRAY(Kill) kills;
    bool warned_of_limit, is_unwatched;
    uint32_t elsewhere[ECO_MAX_SPECIES]; /* Head counts on the rest of the land: see sharing.h. */
};

typedef enum { DICE_DECIDE, DICE_RESOLVE, DICE_OUTSIDE } DiceUse;

static inline uint64_t eco_dice_key(const Eco *eco, DiceUse use) {
    return hash_mix(hash_mix(eco->seed + 1) + eco->tick * 4 + use);
}

/* A creature's draws depend on the seed, the tick and its id, and on nothing that others did. */
static inline Random eco_dice(uint64_t key, EcoId id) {
    return (Random){key + id * 0xD1342543DE82EF95ULL};
}

static inline Random eco_outside_dice(Eco *eco) {
    return eco_dice(eco_dice_key(eco, DICE_OUTSIDE), ++eco->outside_draws);
}

static inline const EcoSpecies *eco_species_of(const Eco *eco, const Creature *creature) {
    return &eco->rules.species[creature->species];
}

/* Near its lair. What is across a border cannot be reached anyway. */
static inline bool eco_is_safe(const Eco *eco, const Glimpse *glimpse) {
    return glimpse->id != PRESENCE_ID &&
           eco->land.to_lair[glimpse->species][land_cell_at(&eco->land, glimpse->x, glimpse->y)] &
               WAY_SAFE_BIT;
}

static inline bool species_learns(const EcoSpecies *species) {
    return species->learning.enabled != 0;
}

/* Ends a chase, and learns from how it went. */
static inline void eco_end_chase(const Eco *eco, Creature *hunter, bool caught) {
    creature_enter(hunter, ECO_HUNTING, 0);
    const EcoSpecies *species = eco_species_of(eco, hunter);
    if (!species_learns(species)) return;
    float rate = species->learning.rate * creature_brain(hunter);
    mind_train(&hunter->mind, NEURON_CATCH, hunter->mind.prey, caught, rate);
}

static inline void eco_take_flight(const Eco *eco, Creature *prey) {
    creature_enter(prey, ECO_ESCAPING, eco_species_of(eco, prey)->roaming.flight);
    prey->busy = 0;
    prey->mind.alarmed = true;
}

/* ecosystem.c */
Eco *eco_create_bare(EcoSettings settings);
bool eco_check_species(const Eco *eco, int species, Error *error);

/* decide.c, resolve.c, graze.c and watch.c: the parts of a step. */
void eco_decide_all(Eco *eco);
void eco_resolve_all(Eco *eco);
/* Plants then grow. */
void eco_graze_all(Eco *eco);
void eco_watch(Eco *eco);

/* census.c */
double eco_standing_plants(const Eco *eco);

/* life.c */
bool life_check_genes(const EcoSpecies *species, const Genotype *genes, Error *error);
Body life_body(const Eco *eco, const Creature *creature);
/* As body_shares. */
EcoPrimary life_shares(const Eco *eco, const Creature *creature);
/* Works out its body and lifespan from its genes and the rules. */
void life_develop(const Eco *eco, Creature *creature);
/* Onto the nearest land, unless it is on land. */
void life_put_on_land(const Eco *eco, Creature *creature);
void life_end(Eco *eco, Creature *creature, EcoCause cause);
/* Pointers into the herd go stale in these three. */
void life_bear_litter(Eco *eco, uint32_t mother, uint32_t father, Random *dice);
/* A grown animal. With NULL genes, those of a founder. 0 if the herd is full. */
EcoId life_found(Eco *eco, int species, const Genotype *genes, float x, float y);
/* Scatters them over the area's land, of both sexes. Returns how many it placed. */
uint32_t life_scatter(Eco *eco, int species, const Chromosome *genes, uint32_t count, EcoRect area);
/* How many founders the species has on the area's land. */
uint32_t life_founder_count(const Eco *eco, int species, EcoRect area);
