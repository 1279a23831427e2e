#include "common/map/raster.h"

/* In squares. A shape may overstep a square's edge by this much, as one drawn by eye does, without taking it.
 */
static const double slack = 0.02;

typedef struct {
    int row;
    double x;
} Crossing;

typedef struct {
    Collision *grid;
    Area squares;
    int64_t *steps_left;
    ARRAY(Crossing) crossings; /* Of the outline with the middles of rows. */
} Raster;

enum {
    STEPS_PER_TILE = 2,
    STEPS_PER_RUN = 16,
    STEPS_PER_CROSSING = 64, /* They are kept and sorted. */
    MAX_REACH_TILES = 4 * TILED_MAX_REACH,
};

static int square_within(double square, int lowest, int highest) {
    return (int)lesser(greater(square, lowest), highest);
}

/* From the square that holds `first` to the one that holds `last`. */
static void block_run(Raster *raster, int row, double first, double last) {
    int lowest = raster->squares.min.x, highest = raster->squares.max.x;
    Area run = {{square_within(floor(first), lowest, highest), row},
                {square_within(floor(last) + 1, lowest, highest), row + 1}};
    *raster->steps_left -= STEPS_PER_RUN;
    if (area_is_empty(run) || *raster->steps_left < 0) return;
    Area tiles = grid_tiles_under(raster->grid, run);
    *raster->steps_left -= (int64_t)(tiles.max.x - tiles.min.x) * STEPS_PER_TILE;
    TileMask *first_tile = &raster->grid->blocked[grid_index(raster->grid, tiles.min)];
    int last_index = tiles.max.x - tiles.min.x - 1;
    TileMask whole_row = grid_mask_within((Point){tiles.min.x + 1, tiles.min.y}, run);
    for (int i = 1; i < last_index; i++) first_tile[i] |= whole_row;
    first_tile[0] |= grid_mask_within(tiles.min, run);
    if (last_index) first_tile[last_index] |= grid_mask_within((Point){tiles.max.x - 1, tiles.min.y}, run);
}

static int first_row(const Raster *raster, double y) {
    return square_within(floor(y), raster->squares.min.y, raster->squares.max.y);
}

/* Blocks the squares that the edge enters by more than `margin`. */
static void block_edge(Raster *raster, TiledPoint from, TiledPoint to, double margin) {
    TiledPoint top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    int end = first_row(raster, bottom.y + 1);
    for (int row = first_row(raster, top.y); row < end && *raster->steps_left >= 0; row++) {
        double enters = row + margin, leaves = row + 1 - margin, a = top.x, b = bottom.x;
        if (bottom.y < enters || top.y > leaves) continue;
        edge_crosses(top, bottom, enters, &a);
        edge_crosses(top, bottom, leaves, &b);
        block_run(raster, row, lesser(a, b) + margin, greater(a, b) - margin);
    }
}

static void note_crossings(Raster *raster, TiledPoint from, TiledPoint to) {
    int end = first_row(raster, greater(from.y, to.y) + 1);
    for (int row = first_row(raster, lesser(from.y, to.y)); row < end && *raster->steps_left >= 0; row++) {
        double x;
        if (!edge_crosses(from, to, row + 0.5, &x)) continue;
        array_push(&raster->crossings, (Crossing){row, x});
        *raster->steps_left -= STEPS_PER_CROSSING;
    }
}

static int compare_crossings(const void *left, const void *right) {
    const Crossing *a = left, *b = right;
    return a->row != b->row ? a->row - b->row : (a->x > b->x) - (a->x < b->x);
}

/* Blocks the squares that the inside enters by more than `margin`. A sliver that lies along the edge between
 * two squares enters neither, and takes the later one. */
static void block_between_crossings(Raster *raster, double margin) {
    if (*raster->steps_left < 0) return;
    array_sort(&raster->crossings, compare_crossings);
    for (size_t i = 0; i + 1 < raster->crossings.count; i += 2) {
        const Crossing *pair = &raster->crossings.items[i];
        double first = pair[0].x + margin, last = pair[1].x - margin;
        block_run(raster, pair[0].row, first, margin > slack ? last : greater(first, last));
    }
}

static void block_area(Raster *raster, const TiledPoint *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        block_edge(raster, corners[i], corners[(i + 1) % count], slack);
        note_crossings(raster, corners[i], corners[(i + 1) % count]);
    }
    block_between_crossings(raster, slack);
}

/* Nudged, so that a line along the edge between two squares stays on one side of it. */
static void block_line(Raster *raster, const TiledPoint *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TiledPoint from = corners[i], to = corners[i + 1 < count ? i + 1 : i];
        block_edge(raster, (TiledPoint){from.x + slack, from.y + slack},
                   (TiledPoint){to.x + slack, to.y + slack}, 0);
    }
}

static Raster raster_on(Collision *grid, int64_t *steps_left) {
    Area tiles = grid->tiles;
    return (Raster){
        .grid = grid,
        .squares = {{tiles.min.x * SQUARES_PER_TILE, tiles.min.y * SQUARES_PER_TILE},
                    {tiles.max.x * SQUARES_PER_TILE, tiles.max.y * SQUARES_PER_TILE}},
        .steps_left = steps_left,
    };
}

void raster_block(Collision *grid, const Outline *outline, int64_t *steps_left) {
    Raster raster = raster_on(grid, steps_left);
    TiledBox box = outline_box(outline);
    bool is_flat = box.max.x - box.min.x <= 2 * slack || box.max.y - box.min.y <= 2 * slack;
    (outline->closed && !is_flat ? block_area : block_line)(&raster, outline->corners.items,
                                                            outline->corners.count);
    array_free(&raster.crossings);
}

void raster_block_centres(Collision *grid, const Outline *outline, int64_t *steps_left) {
    Raster raster = raster_on(grid, steps_left);
    const TiledPoint *corners = outline->corners.items;
    size_t count = outline->corners.count;
    for (size_t i = 0; i < count; i++) note_crossings(&raster, corners[i], corners[(i + 1) % count]);
    block_between_crossings(&raster, 0.5 - slack);
    array_free(&raster.crossings);
}

static int tile_of_square(double square) {
    return square_within(floor(square / SQUARES_PER_TILE), -MAX_REACH_TILES, MAX_REACH_TILES);
}

/* A line along the far edge takes the square beyond it. */
Area raster_tiles_under(TiledBox squares) {
    return (Area){{tile_of_square(squares.min.x), tile_of_square(squares.min.y)},
                  {tile_of_square(squares.max.x + 1) + 1, tile_of_square(squares.max.y + 1) + 1}};
}
