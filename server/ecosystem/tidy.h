/* Keeps neighbours on the land near each other in the herd, as they wander, die and are born. */
#pragma once

#include "server/ecosystem/survey.h"

/* {0} is ready. */
typedef struct {
    uint32_t steps_until_due, kept;
    Indexes sources; /* The old index for each new one. */
    Indexes places;  /* The new index for each old one, or NO_INDEX for a gap. */
    Creatures cut;
} Tidy;

/* At the end of each step, with that step's survey. Indexes go stale. */
void tidy_when_due(Tidy *tidy, Herd *herd, const Survey *survey, int threads);
void tidy_free(Tidy *tidy);
