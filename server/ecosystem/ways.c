/* One breadth-first search from all goals at once tells every cell its next step round the obstacles. */
#include "server/ecosystem/land.h"

#include <string.h>

/* Opposites are adjacent. Straight steps come first, so that they win ties. */
const int way_dx[WAY_DIRECTIONS] = {1, -1, 0, 0, 1, -1, 1, -1};
const int way_dy[WAY_DIRECTIONS] = {0, 0, 1, -1, 1, -1, -1, 1};
enum { STRAIGHT_DIRECTIONS = 4 };

static uint8_t *blank_way(const Land *land, uint8_t *old) {
    return memset(memory_resize(old, land->cell_count, 1), WAY_NONE, land->cell_count);
}

static void spread_from_goals(const Land *land, uint8_t *way) {
    uint32_t *queue = memory_alloc(land->cell_count, sizeof *queue), queued = 0;
    for (uint32_t cell = 0; cell < land->cell_count; cell++) {
        if (way[cell] == WAY_ARRIVED) queue[queued++] = cell;
    }
    const Land fixed = *land; /* No store can alias a copy, so its fields stay in registers. */
    for (uint32_t next = 0; next < queued; next++) {
        int from_x = (int)queue[next] % fixed.width, from_y = (int)queue[next] / fixed.width;
#pragma GCC unroll 8
        for (int direction = 0; direction < WAY_DIRECTIONS; direction++) {
            int x = from_x + way_dx[direction], y = from_y + way_dy[direction];
            if (!land_has_cell(&fixed, x, y) || way[land_cell(&fixed, x, y)] != WAY_NONE) continue;
            if (!land_can_step(&fixed, from_x, from_y, x, y)) continue;
            way[land_cell(&fixed, x, y)] = (uint8_t)(direction ^ 1);
            queue[queued++] = land_cell(&fixed, x, y);
        }
    }
    free(queue);
}

static void mark_shores(const Land *land, uint8_t *way) {
    for (int cell = 0; cell < (int)land->cell_count; cell++) {
        if (land->ground[cell] != ECO_WATER) continue;
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            int x = cell % land->width + way_dx[direction], y = cell / land->width + way_dy[direction];
            if (land_is_open(land, x, y)) way[land_cell(land, x, y)] = WAY_ARRIVED;
        }
    }
}

static bool mark_given_lairs(const Land *land, int species, uint8_t *way) {
    bool any = false;
    for (int cell = 0; cell < (int)land->cell_count; cell++) {
        if (!(land->lairs[cell] >> species & 1)) continue;
        way[land_nearest_open(land, cell % land->width, cell / land->width)] = WAY_ARRIVED;
        any = true;
    }
    return any;
}

static void mark_spaced_lairs(const Land *land, float spacing, uint8_t *way) {
    int columns = eco_lattice_count(land->width, spacing), rows = eco_lattice_count(land->height, spacing);
    for (int i = 0; i < columns * rows; i++) {
        int x = eco_lattice_point(land->width, columns, i % columns);
        way[land_nearest_open(land, x, eco_lattice_point(land->height, rows, i / columns))] = WAY_ARRIVED;
    }
}

static void mark_safe_around(const Land *land, int cell, float radius, uint8_t *way) {
    int reach = (int)radius;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            int x = cell % land->width + dx, y = cell / land->width + dy;
            if (land_has_cell(land, x, y) && (float)(dx * dx + dy * dy) < radius * radius)
                way[land_cell(land, x, y)] |= WAY_SAFE_BIT;
        }
    }
}

static void find_way_to_lairs(Land *land, const EcoRules *rules, int species) {
    uint8_t *way = land->to_lair[species] = blank_way(land, land->to_lair[species]);
    if (!mark_given_lairs(land, species, way))
        mark_spaced_lairs(land, rules->species[species].lair.spacing, way);
    spread_from_goals(land, way);
    for (int cell = 0; cell < (int)land->cell_count; cell++) {
        if ((way[cell] & WAY_STEP_MASK) == WAY_ARRIVED)
            mark_safe_around(land, cell, rules->species[species].lair.safety, way);
    }
}

static void find_way_to_water(Land *land) {
    land->to_water = blank_way(land, land->to_water);
    mark_shores(land, land->to_water);
    spread_from_goals(land, land->to_water);
}

void land_find_ways(Land *land, const EcoRules *rules, int threads) {
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (int way = 0; way <= rules->species_count; way++) {
        if (way < rules->species_count) {
            find_way_to_lairs(land, rules, way);
        } else {
            find_way_to_water(land);
        }
    }
}
