#include "common/map/projection.h"

#include "common/map/placement.h"

/* A staggered or hexagonal map is made of lines of cells: rows, or columns if it staggers x. A step along a
 * line is half a cell, and one across is a line. The metres are chosen so that few cells make whole ones. */
static const TiledPoint diamond_step_metres = {0.75, 0.75}, hexagon_step_metres = {0.5, 0.875};
enum { CELLS_PER_REPEAT = 2, LINES_PER_REPEAT = CELL_REPEATS / CELLS_PER_REPEAT };

/* These change between x and y, and along and across the lines. */
static TiledPoint swapped(const TiledMap *map, TiledPoint point) {
    return map->staggers_x ? (TiledPoint){point.y, point.x} : point;
}

static Point swapped_cell(const TiledMap *map, Point cell) {
    return map->staggers_x ? (Point){cell.y, cell.x} : cell;
}

/* Tiled rounds the sizes down to even numbers, and then the slopes to whole pixels. */
static TiledProjection projection_of_lines(const TiledMap *map) {
    TiledPoint size = {fmax(map->tile_width & ~1, 2), fmax(map->tile_height & ~1, 2)};
    TiledPoint cell = swapped(map, size);
    double side = map->orientation == TILED_HEXAGONAL ? map->hex_side : 0;
    TiledPoint step = swapped(map, (TiledPoint){cell.x / 2, trunc((cell.y - side) / 2) + side});
    bool has_hexagons = side >= cell.y / 4;
    TiledPoint metres = swapped(map, has_hexagons ? hexagon_step_metres : diamond_step_metres);
    double across = step.x / metres.x, down = step.y / metres.y;
    return (TiledProjection){.slant.flattening = 1 - down / across,
                             .pixels_per_metre = {across, across},
                             .cell_size = size,
                             .step = step,
                             .side = side,
                             .has_hexagons = has_hexagons};
}

TiledProjection projection_of(const TiledMap *map) {
    if (tiled_is_staggered(map)) return projection_of_lines(map);
    TiledPoint size = {map->tile_width, map->tile_height};
    if (map->orientation != TILED_ISOMETRIC)
        return (TiledProjection){.pixels_per_metre = size, .cell_size = size, .step = size};
    return (TiledProjection){.slant = {.is_turned = true, .flattening = 1 - size.y / size.x},
                             .pixels_per_metre = {size.x * M_SQRT1_2, size.x * M_SQRT1_2},
                             .cell_size = size,
                             .step = {size.x / 2, size.y / 2}};
}

TiledPoint projection_to_ground_in(const TiledMap *map, TiledPoint pixel, double per_metre) {
    const TiledProjection *projection = &map->projection;
    if (projection->slant.is_turned) { /* Without the square root, the corners of cells come out exact. */
        TiledPoint cells = {pixel.x * per_metre / map->tile_width, pixel.y * per_metre / map->tile_height};
        return (TiledPoint){cells.y + cells.x, cells.y - cells.x};
    }
    return (TiledPoint){pixel.x * per_metre / projection->pixels_per_metre.x,
                        pixel.y * per_metre /
                            (projection->pixels_per_metre.y * (1 - projection->slant.flattening))};
}

TiledPoint projection_to_ground(const TiledMap *map, TiledPoint pixel) {
    return projection_to_ground_in(map, pixel, 1);
}

TiledPoint projection_to_picture(const TiledMap *map, TiledPoint metres) {
    TiledPoint picture = slant_apply(map->projection.slant, metres), scale = map->projection.pixels_per_metre;
    return (TiledPoint){picture.x * scale.x, picture.y * scale.y};
}

bool projection_is_shifted(const TiledMap *map, Point cell) {
    return tiled_is_staggered(map) && (swapped_cell(map, cell).y % 2 == 0) == map->staggers_even;
}

TiledPoint projection_cell_corner(const TiledMap *map, Point cell) {
    TiledPoint steps = {cell.x, cell.y};
    if (map->orientation == TILED_ISOMETRIC) steps = (TiledPoint){cell.x - cell.y - 1, cell.x + cell.y};
    if (tiled_is_staggered(map)) {
        Point in_line = swapped_cell(map, cell);
        steps = swapped(map, (TiledPoint){2 * in_line.x + projection_is_shifted(map, cell), in_line.y});
    }
    return (TiledPoint){steps.x * map->projection.step.x, steps.y * map->projection.step.y};
}

/* A diamond is a hexagon whose upright sides have no length. */
static size_t trace_cell(const TiledMap *map, TiledPoint corners[CELL_MAX_CORNERS]) {
    const TiledProjection *projection = &map->projection;
    TiledPoint step = swapped(map, projection->step), size = projection->cell_size;
    size_t count = 0;
    if (!tiled_is_staggered(map) && !projection->slant.is_turned) {
        const TiledPoint square[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
        for (; count < COUNT_OF(square); count++) corners[count] = square[count];
        return count;
    }
    double slope = step.y - projection->side;
    const TiledPoint hexagon[] = {{step.x, 0},          {2 * step.x, slope},
                                  {2 * step.x, step.y}, {step.x, step.y + slope},
                                  {0, step.y},          {0, slope}};
    for (size_t i = 0; i < COUNT_OF(hexagon); i++) {
        size_t corner = map->staggers_x ? COUNT_OF(hexagon) - 1 - i : i; /* Swapping reverses the turn. */
        if (projection->side > 0 || corner % 3 != 2) corners[count++] = swapped(map, hexagon[corner]);
    }
    return count;
}

size_t projection_cell_outline(const TiledMap *map, Point cell, TiledPoint corners[CELL_MAX_CORNERS]) {
    TiledPoint corner = projection_cell_corner(map, cell);
    size_t count = trace_cell(map, corners);
    for (size_t i = 0; i < count; i++) corners[i] = point_plus(corners[i], corner);
    return count;
}

static TiledBox frame_of_lines(const TiledMap *map, Area cells) {
    Point count = swapped_cell(map, (Point){cells.max.x - cells.min.x, cells.max.y - cells.min.y});
    TiledPoint step = swapped(map, map->projection.step), min = projection_cell_corner(map, cells.min);
    bool is_ragged = count.y > 1;
    if (projection_is_shifted(map, cells.min)) min = point_plus(min, swapped(map, (TiledPoint){-step.x, 0}));
    TiledPoint size = {(2 * count.x + is_ragged) * step.x, (count.y + 1) * step.y - map->projection.side};
    return (TiledBox){min, point_plus(min, swapped(map, size))};
}

TiledBox projection_frame(const TiledMap *map, Area cells) {
    if (tiled_is_staggered(map)) return frame_of_lines(map, cells);
    TiledBox box = EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        Point cell = {i % 2 ? cells.max.x - 1 : cells.min.x, i / 2 ? cells.max.y - 1 : cells.min.y};
        TiledPoint corner = projection_cell_corner(map, cell);
        box_include(&box, corner);
        box_include(&box, point_plus(corner, map->projection.cell_size));
    }
    return box;
}

/* The inverse of projection_cell_corner, but for the shift of every other line. */
static TiledPoint cell_with_corner(const TiledMap *map, TiledPoint corner) {
    TiledPoint steps = {corner.x / map->projection.step.x, corner.y / map->projection.step.y};
    if (map->orientation == TILED_ISOMETRIC)
        return (TiledPoint){(steps.y + steps.x + 1) / 2, (steps.y - steps.x - 1) / 2};
    if (!tiled_is_staggered(map)) return steps;
    steps = swapped(map, steps);
    return swapped(map, (TiledPoint){steps.x / 2, steps.y});
}

static int32_t within(double value, int32_t lowest, int32_t highest) {
    return (int32_t)fmin(fmax(value, lowest), highest);
}

Area projection_cells_near(const TiledMap *map, TiledBox box, Area among) {
    TiledBox cells = EMPTY_BOX;
    for (int i = 0; i < 4; i++) box_include(&cells, cell_with_corner(map, box_corner(box, i)));
    return (Area){{within(floor(cells.min.x), among.min.x, among.max.x),
                   within(floor(cells.min.y), among.min.y, among.max.y)},
                  {within(ceil(cells.max.x), among.min.x, among.max.x),
                   within(ceil(cells.max.y), among.min.y, among.max.y)}};
}

Area projection_ground(const TiledMap *map) {
    if (!tiled_is_staggered(map) || area_is_empty(map->bounds)) return map->bounds;
    TiledBox frame = projection_frame(map, map->bounds);
    TiledPoint min = projection_to_ground(map, frame.min), max = projection_to_ground(map, frame.max);
    const double rounding = 1e-6;
    return (Area){{(int32_t)floor(min.x + rounding), (int32_t)floor(min.y + rounding)},
                  {(int32_t)ceil(max.x - rounding), (int32_t)ceil(max.y - rounding)}};
}

CellRepeat projection_repeat(const TiledMap *map, Point cell) {
    if (!tiled_is_staggered(map)) return (CellRepeat){.shift_metres = cell};
    Point in_line = swapped_cell(map, cell);
    Point skipped = {floor_divide(in_line.x, CELLS_PER_REPEAT) * CELLS_PER_REPEAT,
                     floor_divide(in_line.y, LINES_PER_REPEAT) * LINES_PER_REPEAT};
    Point original = {in_line.x - skipped.x, in_line.y - skipped.y};
    TiledPoint step = map->projection.has_hexagons ? hexagon_step_metres : diamond_step_metres;
    Point shift = {(int32_t)(2 * skipped.x * step.x), (int32_t)(skipped.y * step.y)};
    return (CellRepeat){swapped_cell(map, original), swapped_cell(map, shift),
                        (unsigned)(original.y * CELLS_PER_REPEAT + original.x)};
}
