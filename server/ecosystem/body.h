/* From expressed genes to primary attributes, and from those to what an animal can do. */
#pragma once

#include "server/ecosystem/genes.h"

/* Under one cell, so that no step jumps an obstacle. */
#define BODY_MAX_SPEED 0.9F

typedef struct {
    float size;
    float speed;  /* Cells a tick. */
    float upkeep; /* Energy a tick, at rest. */
    float sight;  /* Cells. */
    float hit, escape;
    float alertness, stealth; /* Perception and agility over size. */
    float prey_min, prey_max; /* Sizes. */
} Body;

/* Over size. Perception is then alertness, and agility stealth. */
EcoPrimary body_shares(const EcoSpecies *species, const Chromosome *expressed);
EcoPrimary body_primary(const EcoSpecies *species, const Chromosome *expressed);
/* False if a primary attribute is negative: such a child is stillborn. */
bool body_is_viable(const EcoSpecies *species, const Chromosome *expressed);
Body body_grow(const EcoSpecies *species, const Chromosome *expressed);

/* 1 for prey of the best size, falling towards 0 on either side. */
float body_prey_fit(const EcoSpecies *species, const Body *hunter, float prey_size);
