/* A food chain of evolving animals. It reads no clock or file and holds no globals; one thread at a time may
 * use it. Positions are in cells. Whatever fails with an Error leaves the ecosystem as it was.
 * See also census.h (statistics), keeper.h (the game master's tools) and save.h. */
#pragma once

#include "common/base/array.h"
#include "common/base/log.h"
#include "server/ecosystem/body.h"
#include "server/ecosystem/mind.h"
#include "server/ecosystem/terrain.h"

enum { ECO_MAX_THREADS = 64, ECO_MAX_PRESENCES = 1000 * 1000 };

typedef struct Eco Eco;

/* Never reused; 0 is nobody. */
typedef uint64_t EcoId;

typedef enum {
    ECO_BY_BISECTION, /* Each thread takes a rectangle of the land. */
    ECO_BY_SPECIES,   /* Each thread takes whole species. */
} EcoPartition;

/* Not saved. Threads, partition and vectors never change the result. */
typedef struct {
    int threads; /* 0 is 1. */
    EcoPartition partition;
    uint16_t origin; /* Part of each new id. Ecosystems that exchange animals need different ones. */
    Log log;         /* For warnings, extinctions, reintroductions and the keeper's acts. */
    bool portable;   /* Leaves out vector instructions that some processors lack. */
} EcoSettings;

/* With plants and no animals yet. Rules and terrain are copied. NULL if the terrain is unusable. */
Eco *eco_create(const EcoRules *rules, const EcoTerrain *terrain, uint64_t seed, EcoSettings settings,
                Error *error);
void eco_destroy(Eco *eco);
/* Adds each species' founders, at its density, to the land within the area. */
void eco_populate(Eco *eco, EcoRect area);
void eco_step(Eco *eco);

uint64_t eco_tick(const Eco *eco);
const EcoRules *eco_rules(const Eco *eco);
uint32_t eco_head_count(const Eco *eco, int species);
/* Animals left without land under them move to the nearest. */
bool eco_set_terrain(Eco *eco, const EcoTerrain *terrain, Error *error);
/* The largest of the threads' shares over an even one, in the last step. */
double eco_imbalance(const Eco *eco);

/* Animals */

typedef enum {
    ECO_HUNTING, /* Looking for prey, or grazing. */
    ECO_ESCAPING,
    ECO_CHASING,
    ECO_HEADING_HOME,
    ECO_SEEKING_MATE,
    ECO_SEEKING_WATER,
    ECO_STATE_COUNT,
} EcoState;

/* A copy, for drawing and inspecting. */
typedef struct {
    EcoId id, mother, father;
    EcoId other; /* Whom it chases or runs from. */
    int species;
    EcoState state;
    bool male, busy; /* Busy: eating a kill, or stunned by a miss. */
    float x, y, heading_x, heading_y;
    float stomach;
    uint32_t age, thirst, generation;
    Genotype genotype;
    Chromosome expressed;
    EcoPrimary primary;
    Body body;
    Mind mind;
} EcoAnimal;

typedef ARRAY(EcoAnimal) EcoAnimals;

const char *eco_state_name(EcoState state);
bool eco_find(const Eco *eco, EcoId id, EcoAnimal *animal);
/* Appends them in order of id. One pass over all animals. */
void eco_list(const Eco *eco, EcoRect area, EcoAnimals *animals);
/* A grown animal on the land nearest that point. With NULL genes, those of a founder. 0 on failure. */
EcoId eco_spawn(Eco *eco, int species, const Genotype *genes, float x, float y, Error *error);
/* A player's kill. True once for each animal, however many strike. `carcass` may be NULL. */
bool eco_kill(Eco *eco, EcoId id, EcoAnimal *carcass);

/* Plants */

/* From 0 (grazed to the root, barren or outside) to 1 (fully grown). */
float eco_plant_cover(const Eco *eco, int x, int y);
/* Each returns how much it took or added: never the root, never past the cell's capacity. */
float eco_graze(Eco *eco, int x, int y, float amount);
float eco_plant(Eco *eco, int x, int y, float amount);

/* Outsiders */

/* Something that animals sense but cannot touch. They run from one of ECO_NO_SPECIES, such as a player. One
 * of a species is an animal across a border: a rival, a threat, or prey to walk towards. */
typedef struct {
    int species;
    float x, y;
    float stealth; /* Opposed to perception over size, which averages 0.67. At 0 it is always noticed. */
    float size;
    uint32_t age;
    bool claims_territory;
} EcoPresence;

typedef ARRAY(EcoPresence) EcoPresences;

/* Replaces them all. They stay until the next call, and are not saved. Those off the terrain, of an unknown
 * species or past ECO_MAX_PRESENCES are left out. */
void eco_set_presences(Eco *eco, const EcoPresence *presences, size_t count);
/* Appends the animals of an area, as a border report for a neighbour. */
void eco_report(const Eco *eco, EcoRect area, EcoPresences *report);
