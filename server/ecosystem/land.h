/* The terrain as the animals use it: plants, and the way from every cell to water and to a lair. */
#pragma once

#include "server/ecosystem/terrain.h"

/* A cell's byte in a way: the neighbour to step to, or one of these. */
enum { WAY_DIRECTIONS = 8, WAY_ARRIVED = 8, WAY_NONE = 9, WAY_STEP_MASK = 15, WAY_SAFE_BIT = 16 };

extern const int way_dx[WAY_DIRECTIONS], way_dy[WAY_DIRECTIONS];

typedef struct {
    int width, height;
    uint32_t cell_count, open_count;
    uint8_t *ground, *fertility; /* By cell, as in an EcoCell. */
    uint16_t *lairs;
    float *plants;
    uint8_t *to_water;
    uint8_t *to_lair[ECO_MAX_SPECIES];
} Land;

/* Copies the terrain. Plants that were there stay, if the size is the same; others start half grown. The ways
 * must be found next. */
void land_set_terrain(Land *land, const EcoTerrain *terrain, const EcoRules *rules);
void land_free(Land *land);
/* After any change to the terrain or the rules. */
void land_find_ways(Land *land, const EcoRules *rules, int threads);
/* In whole rows of the land. */
void land_grow_plants(Land *land, const EcoRules *rules, float growth, EcoRect rows, bool portably);
/* Into the cache, for a rectangle on the land. */
void land_prefetch_plants(const Land *land, EcoRect cells);
void land_prefetch_ways(const Land *land, EcoRect cells);
/* The cell itself, if it is land. */
uint32_t land_nearest_open(const Land *land, int x, int y);
EcoRect land_clip(const Land *land, EcoRect rect);

static inline uint32_t land_cell(const Land *land, int x, int y) {
    return (uint32_t)(y * land->width + x);
}

static inline uint32_t land_cell_at(const Land *land, float x, float y) {
    return land_cell(land, (int)x, (int)y);
}

static inline bool land_has_cell(const Land *land, int x, int y) {
    return x >= 0 && y >= 0 && x < land->width && y < land->height;
}

/* False for NaN too. */
static inline bool land_has_point(const Land *land, float x, float y) {
    return x >= 0 && y >= 0 && x < (float)land->width && y < (float)land->height;
}

static inline bool land_is_open(const Land *land, int x, int y) {
    return land_has_cell(land, x, y) && land->ground[land_cell(land, x, y)] == ECO_LAND;
}

/* Between neighbours that are both on the terrain. A diagonal step may not cut a corner. */
static inline bool land_can_step(const Land *land, int from_x, int from_y, int x, int y) {
    const uint8_t *row = land->ground + land_cell(land, 0, y);
    return (row[x] | row[from_x] | land->ground[land_cell(land, x, from_y)]) == ECO_LAND;
}

/* For each point of fertility. */
static inline float land_capacity_unit(const EcoRules *rules) {
    return rules->plants.capacity * (1.0F / ECO_NORMAL_FERTILITY);
}

static inline float land_capacity(const Land *land, const EcoRules *rules, uint32_t cell) {
    return land_capacity_unit(rules) * (float)land->fertility[cell];
}

/* What stands above the root. */
static inline float land_edible(const Land *land, const EcoRules *rules, uint32_t cell) {
    float edible = land->plants[cell] - rules->plants.root * land_capacity(land, rules, cell);
    return edible > 0 ? edible : 0;
}

/* From 0 to 1: how much of a full bite the cell gives. */
static inline float land_lushness(const Land *land, const EcoRules *rules, uint32_t cell) {
    float edible = land_edible(land, rules, cell);
    return edible / (edible + rules->plants.half_bite);
}

/* Returns how much there was to take. */
static inline float land_graze(Land *land, const EcoRules *rules, uint32_t cell, float wanted) {
    float edible = land_edible(land, rules, cell), taken = wanted < edible ? wanted : edible;
    land->plants[cell] -= taken;
    return taken;
}
