/* Chromosomes, and how they are passed on and expressed. */
#pragma once

#include "common/base/random.h"
#include "server/ecosystem/rules.h"

typedef enum {
    GENE_NOSE,
    GENE_EARS,
    GENE_EYES,
    GENE_MOUTH,
    GENE_PAWS,
    GENE_HORNS,
    GENE_TAIL,
    GENE_LEGS,
    GENE_ARMS,
    GENE_BRAIN,    /* 0 to 1: how fast it learns. */
    GENE_SEX,      /* 1 on the father's chromosome makes a male. */
    GENE_SIZE,     /* Always the sum of the nine body genes. */
    GENE_PREY_MIN, /* As a share of its own size. */
    GENE_PREY_MAX,
    GENE_COUNT,
} Gene;

/* In fixed point, so that the sum is exact. Use gene_value and gene_set. */
typedef struct {
    uint16_t genes[GENE_COUNT];
} Chromosome;

typedef struct {
    Chromosome pair[2];   /* From the mother, from the father. */
    uint16_t from_father; /* A bit for each gene: which of the two is expressed. */
} Genotype;

/* A valid genotype, without the genes of size, which follow from the others, or those of sex. */
typedef struct {
    uint16_t pair[2][GENE_COUNT - 2];
    uint16_t from_father;
} PackedGenotype;

const char *gene_name(Gene gene);

/* Stored steps in a value of 1. */
static inline float gene_units(Gene gene) {
    return gene < GENE_BRAIN || gene == GENE_SIZE ? 16.0F : gene == GENE_SEX ? 1.0F : 1024.0F;
}

static inline float gene_value(const Chromosome *chromosome, Gene gene) {
    return (float)chromosome->genes[gene] * (1 / gene_units(gene));
}

/* Keeps the value within the gene's range. Call chromosome_balance after the last change. */
void gene_set(Chromosome *chromosome, Gene gene, float value);

/* Scales the body genes so that they sum to the size again. */
void chromosome_balance(Chromosome *chromosome);
/* Each body gene is a ninth of the size, give or take `spread` of that. */
Chromosome chromosome_of_founder(const EcoSpecies *species, float spread, Random *dice);

bool genotype_is_valid(const Genotype *genotype);
Genotype genotype_purebred(const Chromosome *chromosome, bool male);
/* With evolution off, a copy of the mother, of either sex. */
Genotype genotype_of_child(const EcoRules *rules, const Genotype *mother, const Genotype *father,
                           Random *dice);
Chromosome genotype_express(const Genotype *genotype);

PackedGenotype genotype_pack(const Genotype *genotype);
Genotype genotype_unpack(const PackedGenotype *packed, bool male);

/* The expressed value of the gene for the brain or for either end of the prey window. */
static inline float genotype_trait(const PackedGenotype *packed, Gene gene) {
    uint16_t steps = packed->pair[packed->from_father >> gene & 1][gene < GENE_SEX ? gene : gene - 2];
    return (float)steps * (1 / gene_units(gene));
}

static inline bool genotype_is_male(const Genotype *genotype) {
    return genotype->pair[1].genes[GENE_SEX];
}
