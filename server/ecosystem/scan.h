/* Goes through a layer's members within a circle, in the survey's order. */
#pragma once

#include "server/ecosystem/survey.h"

enum { SCAN_BATCH = 64 };

typedef struct {
    const Glimpse *glimpse;
    float distance_squared;
} Sighting;

typedef struct {
    const Survey *survey;
    float x, y, radius_squared;
    int layer, row, last_row, first_column, last_column;
    uint32_t at, end; /* What is left of the last row. */
    size_t count;
    Sighting found[SCAN_BATCH];
} Scan;

void scan_begin(Scan *scan, const Survey *survey, int layer, const Creature *centre, float radius);
/* Finds the next batch, which may be empty. False after the last. */
bool scan_more(Scan *scan);

/* `seen` points at each Sighting in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SCAN_EACH(seen, scan)                                                                                \
    while (scan_more(scan))                                                                                  \
        for (const Sighting *seen = (scan)->found; seen < (scan)->found + (scan)->count; seen++)
/* NOLINTEND(bugprone-macro-parentheses) */
