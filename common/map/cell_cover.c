#include "common/map/cell_cover.h"

#include "common/map/raster.h"

static Collision *make_original(const CellCover *cover, Point cell) {
    Outline outline = {0};
    outline_of_cell(&outline, cover->map, cell, cover->offset);
    outline_rescale(&outline, cover->map, SQUARES_PER_TILE);
    Collision *squares = grid_create(raster_tiles_under(outline_box(&outline)));
    int64_t steps = INT64_MAX;
    bool is_generous = cover->is_generous && !cover->map->projection.has_hexagons;
    (is_generous ? raster_block : raster_block_centres)(squares, &outline, &steps);
    outline_free(&outline);
    return squares;
}

const Collision *cell_cover_of(CellCover *cover, Point cell, Point *shift_metres) {
    CellRepeat repeat = projection_repeat(cover->map, cell);
    Collision **original = &cover->originals[repeat.index];
    if (!*original) *original = make_original(cover, repeat.original);
    *shift_metres = repeat.shift_metres;
    return *original;
}

void cell_cover_free(CellCover *cover) {
    for (size_t i = 0; i < CELL_REPEATS; i++) collision_destroy(cover->originals[i]);
}
