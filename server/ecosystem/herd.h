/* All creatures in one packed array, in which neighbours on the land lie near each other, and a roll of them
 * in order of id. No result depends on where one lies. The dead keep their place for a while: see tidy.h. */
#pragma once

#include "server/ecosystem/bulk.h"
#include "server/ecosystem/ecosystem.h"

#include <stdalign.h>

enum { HERD_ORIGIN_BITS = 16, CREATURE_MAX_AGE = (1 << 22) - 1 };
enum { CREATURES_PER_TASK = 4096 }; /* What a thread takes at once. */
#define NO_INDEX UINT32_MAX

/* What a creature wants that touches someone else. The second phase grants or denies it. */
typedef enum {
    DEED_NONE,
    DEED_GRAZE,  /* The cell that it stands in. */
    DEED_STALK,  /* The creature at `other.hint`, which may notice. */
    DEED_STRIKE, /* The same. */
    DEED_MATE,   /* With the same. */
    DEED_DIE,
} DeedKind;

typedef struct {
    uint8_t kind;
    uint8_t cause;     /* Of death. */
    bool takes_lesson; /* From its mother, as well. */
} Deed;

static inline bool deed_has_partner(Deed deed) {
    return deed.kind == DEED_STALK || deed.kind == DEED_STRIKE || deed.kind == DEED_MATE;
}

/* Another creature, which may have died or left. */
typedef struct __attribute__((packed, aligned(4))) {
    EcoId id;
    uint32_t hint; /* Its index when it was last found. */
} Link;

/* Three cache lines, from the coldest to the hottest, so that each pass over the herd fetches only what it
 * needs. */
typedef struct {
    /* What it has inherited. */
    alignas(MEMORY_LINE_BYTES) PackedGenotype genes;
    uint32_t generation;
    EcoId father;
    /* For choosing and learning. */
    Link mother, other;
    float heading_x, heading_y;
    Mind mind;
    /* For being seen and for eating, with the mind's last field. */
    Deed deed;
    uint8_t yielding; /* It is leaving an elder's territory. */
    EcoId id;
    float x, y;
    float stomach;
    uint32_t age, lifespan;
    struct {
        float size, speed, upkeep, sight;
    } body; /* The rest is worked out when it is needed: see life_body. */
    uint16_t thirst;
    uint16_t rest;  /* Ticks until it may breed. */
    uint16_t busy;  /* Ticks until it may act. */
    uint16_t timer; /* Ticks left of its leg, chase, flight or wait. */
    uint8_t species, state;
    bool dead, male;
} Creature;

_Static_assert(sizeof(Creature) / MEMORY_LINE_BYTES == 3, "a creature has outgrown its cache lines");

/* An array whose items are aligned. {0} is empty. */
typedef struct {
    Creature *items;
    size_t count, capacity;
    char *block;
} Creatures;

/* Adds so many for the caller to fill, and gives the first. Pointers to the others go stale. */
Creature *creatures_extend(Creatures *creatures, size_t count);
void creatures_free(Creatures *creatures);

typedef struct {
    Creatures all;
    Indexes roll; /* Into `all`, in order of id. */
    size_t living;
    uint32_t head_counts[ECO_MAX_SPECIES];
    uint64_t last_serial; /* An id is a serial and an origin. This is at least the highest serial seen. */
} Herd;

/* `creature` points at each in order of id, dead or alive. The herd must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define HERD_EACH(creature, herd)                                                                            \
    for (size_t rank_ = 0; rank_ < (herd)->roll.count; rank_++)                                              \
        for (Creature *creature = herd_at_rank(herd, rank_); creature; creature = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline Creature *herd_at_rank(const Herd *herd, size_t rank) {
    if (rank + PREFETCH_AHEAD < herd->roll.count)
        memory_prefetch(&herd->all.items[herd->roll.items[rank + PREFETCH_AHEAD]], sizeof(Creature));
    return &herd->all.items[herd->roll.items[rank]];
}

void herd_free(Herd *herd);
/* Among the living, or NO_INDEX. Reads only what stays fixed while creatures decide. */
uint32_t herd_find(const Herd *herd, EcoId id);
/* The id of the `nth` new creature from now, counting from 1. */
EcoId herd_coming_id(const Herd *herd, uint16_t origin, size_t nth);
/* Counts in those that were added to the end of `all`, with rising ids above all others. */
void herd_enrol_rest(Herd *herd);
/* With an id above all others, such as a new one. Pointers into the herd go stale. */
void herd_append(Herd *herd, const Creature *creature);
/* Newcomers in order of id. One that already lives here is left out. Pointers go stale. */
void herd_merge(Herd *herd, const Creature *newcomers, size_t count);
void herd_remove(Herd *herd, Creature *creature);

/* What is needed for being seen and for eating. */
static inline void creature_prefetch_outside(const Creature *creature) {
    prefetch_line(&creature->stomach);
}

static inline void creature_prefetch_turn(const Creature *creature) {
    prefetch_line(&creature->genes);
    prefetch_line(&creature->mind);
    creature_prefetch_outside(creature);
}

static inline bool creature_is_in(const Creature *creature, EcoRect area) {
    int x = (int)creature->x, y = (int)creature->y;
    return !creature->dead && x >= area.min_x && x < area.max_x && y >= area.min_y && y < area.max_y;
}

/* The stomach at which it can pay for a litter. */
static inline float creature_breeding_stomach(const Creature *creature, const EcoSpecies *species) {
    float litter_cost = species->breeding.litter * (1 + species->breeding.child_stomach);
    return creature->body.size * (litter_cost + species->breeding.reserve);
}

static inline bool creature_is_hungry(const Creature *creature, const EcoSpecies *species) {
    float extra = creature->body.size * species->feeding.appetite;
    return creature->stomach < creature_breeding_stomach(creature, species) + extra;
}

static inline bool creature_claims_territory(const Creature *creature, const EcoSpecies *species) {
    bool is_on_the_hunt = (creature->state == ECO_HUNTING) & !creature->busy; /* & spares a branch. */
    return species->hunting.territory > 0 && is_on_the_hunt & creature_is_hungry(creature, species);
}

static inline void creature_enter(Creature *creature, EcoState state, float ticks) {
    creature->state = (uint8_t)state;
    creature->timer = (uint16_t)ticks;
    creature->other.id = 0;
    creature->yielding = false;
}

static inline float creature_brain(const Creature *creature) {
    return genotype_trait(&creature->genes, GENE_BRAIN);
}

static inline Genotype creature_genotype(const Creature *creature) {
    return genotype_unpack(&creature->genes, creature->male);
}

static inline Chromosome creature_expressed(const Creature *creature) {
    Genotype genotype = creature_genotype(creature);
    return genotype_express(&genotype);
}

static inline void creature_inherit(Creature *creature, const Genotype *genotype) {
    creature->genes = genotype_pack(genotype);
    creature->male = genotype_is_male(genotype);
}

/* Returns the energy that it gains. */
static inline float creature_feed(Creature *eater, const EcoSpecies *species, float eaten) {
    float gain = eaten * species->feeding.yield;
    eater->stomach += gain;
    eater->mind.fed += gain;
    return gain;
}
