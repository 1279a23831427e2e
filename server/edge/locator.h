/* Finds what is near a point. Positions are packed by block of ground, so a search reads little else. */
#pragma once

#include "common/base/array.h"
#include "server/edge/bulletin.h"

typedef struct {
    Bulletin *bulletin;
    int64_t distance_squared;
} Neighbour;

typedef ARRAY(Neighbour) Neighbours;

/* {0} is empty. It is empty again once all that was placed has been removed. */
typedef struct {
    IdMap blocks;
    uint64_t stirs;
    ARRAY(const struct Block *) surveyed;
    Point centre;
    int32_t radius_cm;
} Locator;

void locator_place(Locator *locator, Bulletin *bulletin, uint32_t place, Point position);
/* These two ignore one that has not been placed. */
void locator_remove(Locator *locator, Bulletin *bulletin);
/* Something about it has changed, other than its position. */
void locator_stir(Locator *locator, const Bulletin *bulletin);
void locator_free(Locator *locator);

/* Of one that has been placed. */
Point locator_position(const Bulletin *bulletin, uint32_t *place);
/* Things that are near each other have near numbers, as a rule. 0 for one that has not been placed. */
uint64_t locator_district(const Bulletin *bulletin);

/* Begins a search. The digest stays the same for as long as nothing thereabouts moves or is stirred. */
uint64_t locator_survey(Locator *locator, uint32_t place, Point centre, int32_t radius_cm);
/* Replaces `found` with all that is within the radius. Nothing may have been moved since the survey. */
void locator_gather(const Locator *locator, Neighbours *found);
