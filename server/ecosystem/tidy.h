/* Keeps neighbours on the land near each other in the herd, as they wander, die and are born. */
#pragma once

#include "server/ecosystem/survey.h"

/* {0} is ready. */
typedef struct {
    uint32_t steps_until_due, kept;
    uint32_t count;    /* Of the herd before. */
    uint32_t *sources; /* The old index for each new one. */
    uint32_t *places;  /* The new index for each old one, or NO_INDEX for a gap. */
    Creatures cut;
} Tidy;

/* At the end of each step, with that step's survey, whose spent arrays it works in. Indexes go stale. */
void tidy_when_due(Tidy *tidy, Herd *herd, Survey *survey, int threads);
void tidy_free(Tidy *tidy);
