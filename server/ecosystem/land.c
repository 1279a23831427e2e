#include "server/ecosystem/land.h"

#include "common/base/geometry.h"
#include "server/ecosystem/bulk.h"

#include <string.h>

void land_free(Land *land) {
    free(land->lairs);
    free(land->ground);
    free(land->fertility);
    free(land->plants);
    free(land->to_water);
    for (int i = 0; i < ECO_MAX_SPECIES; i++) free(land->to_lair[i]);
    *land = (Land){0};
}

static void resize(Land *land, int width, int height) {
    land_free(land);
    *land = (Land){.width = width, .height = height, .cell_count = (uint32_t)(width * height)};
    land->lairs = memory_alloc(land->cell_count, sizeof *land->lairs);
    land->ground = memory_alloc(land->cell_count, sizeof *land->ground);
    land->fertility = memory_alloc(land->cell_count, sizeof *land->fertility);
    land->plants = memory_alloc(land->cell_count, sizeof *land->plants);
}

void land_set_terrain(Land *land, const EcoTerrain *terrain, const EcoRules *rules) {
    if (land->width != terrain->width || land->height != terrain->height)
        resize(land, terrain->width, terrain->height);
    land->open_count = 0;
    for (uint32_t cell = 0; cell < land->cell_count; cell++) {
        bool was_barren = land->fertility[cell] == 0;
        EcoCell given = terrain->cells[cell];
        land->ground[cell] = given.ground;
        land->fertility[cell] = given.ground == ECO_LAND ? given.fertility : 0;
        land->lairs[cell] = given.lairs;
        land->open_count += given.ground == ECO_LAND;
        if (was_barren || land->fertility[cell] == 0)
            land->plants[cell] = land_capacity(land, rules, cell) / 2;
    }
}

static void prefetch_rect(const Land *land, const void *plane, size_t cell_size, EcoRect cells) {
    for (int y = cells.min_y; y < cells.max_y; y++)
        memory_prefetch((const char *)plane + land_cell(land, cells.min_x, y) * cell_size,
                        (size_t)(cells.max_x - cells.min_x) * cell_size);
}

void land_prefetch_plants(const Land *land, EcoRect cells) {
    prefetch_rect(land, land->plants, sizeof *land->plants, cells);
    prefetch_rect(land, land->fertility, 1, cells);
}

void land_prefetch_ways(const Land *land, EcoRect cells) {
    prefetch_rect(land, land->ground, 1, cells);
    prefetch_rect(land, land->to_water, 1, cells);
    for (int i = 0; i < ECO_MAX_SPECIES && land->to_lair[i]; i++)
        prefetch_rect(land, land->to_lair[i], 1, cells);
}

/* Searches squares of growing size. The terrain has land, so this ends. */
uint32_t land_nearest_open(const Land *land, int x, int y) {
    x = clamp_i32(x, 0, land->width - 1);
    y = clamp_i32(y, 0, land->height - 1);
    for (int ring = 0;; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            for (int dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                if (land_is_open(land, x + dx, y + dy)) return land_cell(land, x + dx, y + dy);
            }
        }
    }
}

EcoRect land_clip(const Land *land, EcoRect rect) {
    int min_x = clamp_i32(rect.min_x, 0, land->width), min_y = clamp_i32(rect.min_y, 0, land->height);
    return (EcoRect){min_x, min_y, clamp_i32(rect.max_x, min_x, land->width),
                     clamp_i32(rect.max_y, min_y, land->height)};
}
