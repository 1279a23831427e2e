#include "server/ecosystem/genes.h"

#include "server/ecosystem/dice.h"

#include <string.h>

typedef struct {
    const char *name;
    float lowest, highest;
} GeneKind;

#define BODY_GENE(name)                                                                                      \
    { name, 0, 4000 }

static const GeneKind kinds[GENE_COUNT] = {
    BODY_GENE("nose"),
    BODY_GENE("ears"),
    BODY_GENE("eyes"),
    BODY_GENE("mouth"),
    BODY_GENE("paws"),
    BODY_GENE("horns"),
    BODY_GENE("tail"),
    BODY_GENE("legs"),
    BODY_GENE("arms"),
    {"brain", 0, 1},
    {"sex", 0, 1},
    {"size", 1, 4000},
    {"prey_min", 1.0F / 128, 16},
    {"prey_max", 1.0F / 128, 16},
};

const char *gene_name(Gene gene) {
    return kinds[gene].name;
}

void gene_set(Chromosome *chromosome, Gene gene, float value) {
    const GeneKind *kind = &kinds[gene];
    float within = value > kind->lowest ? value : kind->lowest;
    if (within > kind->highest) within = kind->highest;
    chromosome->genes[gene] = (uint16_t)((double)(within * gene_units(gene)) + 0.5);
}

static uint32_t body_sum(const Chromosome *chromosome) {
    uint32_t sum = 0;
    for (int gene = 0; gene < ECO_BODY_GENES; gene++) sum += chromosome->genes[gene];
    return sum;
}

/* Rounds the running total, not each gene, so that the sum is exact and no gene is favoured. */
void chromosome_balance(Chromosome *chromosome) {
    uint64_t sum = body_sum(chromosome), size = chromosome->genes[GENE_SIZE], running = 0, given = 0;
    if (sum == size) return;
    uint64_t whole = sum ? sum : ECO_BODY_GENES;
    for (int gene = 0; gene < ECO_BODY_GENES; gene++) {
        running += sum ? chromosome->genes[gene] : 1;
        uint64_t due = (running * size + whole / 2) / whole;
        chromosome->genes[gene] = (uint16_t)(due - given);
        given = due;
    }
}

static bool chromosome_is_valid(const Chromosome *chromosome) {
    for (Gene gene = 0; gene < GENE_COUNT; gene++) {
        float value = gene_value(chromosome, gene);
        if (value < kinds[gene].lowest || value > kinds[gene].highest) return false;
    }
    return body_sum(chromosome) == chromosome->genes[GENE_SIZE];
}

/* Only the father's chromosome can carry the gene that makes a male. */
bool genotype_is_valid(const Genotype *genotype) {
    return chromosome_is_valid(&genotype->pair[0]) && chromosome_is_valid(&genotype->pair[1]) &&
           !genotype->pair[0].genes[GENE_SEX];
}

Chromosome chromosome_of_founder(const EcoSpecies *species, float spread, Random *dice) {
    Chromosome chromosome = {0};
    for (int gene = 0; gene < ECO_BODY_GENES; gene++)
        gene_set(&chromosome, (Gene)gene,
                 species->body.size / ECO_BODY_GENES * (1 + spread * dice_signed(dice)));
    gene_set(&chromosome, GENE_BRAIN, species->body.brain);
    gene_set(&chromosome, GENE_SIZE, species->body.size);
    gene_set(&chromosome, GENE_PREY_MIN, species->prey.min);
    gene_set(&chromosome, GENE_PREY_MAX, species->prey.max);
    chromosome_balance(&chromosome);
    return chromosome;
}

Genotype genotype_purebred(const Chromosome *chromosome, bool male) {
    Genotype genotype = {.pair = {*chromosome, *chromosome}};
    genotype.pair[0].genes[GENE_SEX] = 0;
    genotype.pair[1].genes[GENE_SEX] = male;
    return genotype;
}

static Chromosome mix(const Genotype *genotype, uint64_t from_father) {
    Chromosome mixed;
    for (int gene = 0; gene < GENE_COUNT; gene++)
        mixed.genes[gene] = genotype->pair[from_father >> gene & 1].genes[gene];
    chromosome_balance(&mixed);
    return mixed;
}

static void mutate(Chromosome *chromosome, float step, Random *dice) {
    Gene gene = random_below(dice, GENE_COUNT - 1);
    if (gene >= GENE_SEX) gene++;
    bool is_share = gene == GENE_BRAIN || gene > GENE_SIZE;
    float scale = is_share ? 1 : gene_value(chromosome, GENE_SIZE);
    gene_set(chromosome, gene, gene_value(chromosome, gene) + scale * step * dice_signed(dice));
    chromosome_balance(chromosome);
}

static Chromosome gamete(const EcoRules *rules, const Genotype *parent, Random *dice) {
    Chromosome chromosome = mix(parent, random_next(dice));
    if (dice_chance(dice, rules->evolution.mutation_chance))
        mutate(&chromosome, rules->evolution.mutation_step, dice);
    return chromosome;
}

Genotype genotype_of_child(const EcoRules *rules, const Genotype *mother, const Genotype *father,
                           Random *dice) {
    if (rules->evolution.enabled == 0) {
        Chromosome copy = genotype_express(mother);
        return genotype_purebred(&copy, dice_chance(dice, 0.5F));
    }
    Genotype child;
    child.pair[0] = gamete(rules, mother, dice);
    child.pair[1] = gamete(rules, father, dice);
    child.from_father = (uint16_t)random_below(dice, 1 << GENE_COUNT);
    return child;
}

Chromosome genotype_express(const Genotype *genotype) {
    Chromosome expressed = mix(genotype, genotype->from_father);
    expressed.genes[GENE_SEX] = genotype_is_male(genotype);
    return expressed;
}

PackedGenotype genotype_pack(const Genotype *genotype) {
    PackedGenotype packed = {.from_father = genotype->from_father};
    for (int i = 0; i < 2; i++) {
        memcpy(packed.pair[i], genotype->pair[i].genes, GENE_SEX * sizeof(uint16_t));
        memcpy(packed.pair[i] + GENE_SEX, genotype->pair[i].genes + GENE_PREY_MIN, 2 * sizeof(uint16_t));
    }
    return packed;
}

Genotype genotype_unpack(const PackedGenotype *packed, bool male) {
    Genotype genotype = {.from_father = packed->from_father};
    for (int i = 0; i < 2; i++) {
        memcpy(genotype.pair[i].genes, packed->pair[i], GENE_SEX * sizeof(uint16_t));
        memcpy(genotype.pair[i].genes + GENE_PREY_MIN, packed->pair[i] + GENE_SEX, 2 * sizeof(uint16_t));
        genotype.pair[i].genes[GENE_SIZE] = (uint16_t)body_sum(&genotype.pair[i]);
    }
    genotype.pair[1].genes[GENE_SEX] = male;
    return genotype;
}
