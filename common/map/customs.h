/* What a map's author says of life among strangers: what can be claimed, what grows back, and how long litter
 * lies. A map that says nothing has none of these. */
#pragma once

#include "common/map/atlas.h"

enum { CUSTOMS_MAX_S = 365 * 24 * 60 * 60 };

/* Refuses settings that make no sense. The calls below are for a place that has passed. */
bool customs_check(const Place *place, Error *error);

/* `object` may be NULL, in both. */
bool customs_allow_claim(const MapObject *object);
/* 0 if it does not grow back. */
int64_t customs_regrowth_ms(const MapObject *object);
/* 0 if litter stays. */
int64_t customs_litter_ms(const Place *place);
