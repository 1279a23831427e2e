/* Whether a swarm's run was the workload that it was meant to be. */
#pragma once

#include "common/base/error.h"

#include <cjson/cJSON.h>

/* `report` is the JSON of `tusk-bot swarm`. False, with the first thing that is amiss, if it does not count.
 */
bool checks_pass(const cJSON *report, const char *scenario, int players, Error *why);
