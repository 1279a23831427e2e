#include "common/map/placement.h"

#include "common/map/projection.h"

TiledPoint point_rotate(TiledPoint point, double degrees) {
    if (degrees == 0) return point;
    double sine = sin(degrees * M_PI / 180), cosine = cos(degrees * M_PI / 180);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (TiledPoint){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/* Tiled stands a tile on the bottom left corner of its frame, whichever way it is flipped. */
static Placement place_in_frame(const TiledTile *tile, TiledPoint bottom_left, double width, double height) {
    TiledPoint scale = {width / tile->source.width, height / tile->source.height};
    if (tile->tileset->keeps_aspect) scale.x = scale.y = fmin(scale.x, scale.y);
    bool diagonal = tile->flips & TILED_FLIP_DIAGONAL;
    bool across = tile->flips & TILED_FLIP_X, down = tile->flips & TILED_FLIP_Y;
    return (Placement){
        .centre = {bottom_left.x + tile->tileset->offset.x * scale.x + (diagonal ? height : width) / 2,
                   bottom_left.y + tile->tileset->offset.y * scale.y - (diagonal ? width : height) / 2},
        .width = tile->source.width * scale.x,
        .height = tile->source.height * scale.y,
        /* Swapping the axes is a flip and a quarter turn, after which the other two flips change places. */
        .flips_x = diagonal ? down : across,
        .flips_y = diagonal ? !across : down,
        .rotation_deg = diagonal ? 90 : 0,
    };
}

Placement placement_in_cell(const TiledMap *map, const TiledTile *tile, TiledPoint corner) {
    bool fits = tile->tileset->fits_grid, turns_by_sixths = map->orientation == TILED_HEXAGONAL;
    TiledTile unturned = *tile;
    if (turns_by_sixths) unturned.flips &= ~TILED_FLIP_DIAGONAL;
    Placement placement = place_in_frame(
        &unturned, (TiledPoint){corner.x, corner.y + map->projection.cell_size.y},
        fits ? map->tile_width : tile->source.width, fits ? map->tile_height : tile->source.height);
    if (turns_by_sixths)
        placement.rotation_deg =
            (tile->flips & TILED_FLIP_DIAGONAL ? 60 : 0) + (tile->flips & TILED_TURN_120 ? 120 : 0);
    return placement;
}

Placement placement_of_object(const TiledObject *object) {
    TiledPoint anchor = object->anchor;
    TiledPoint bottom_left = {-anchor.x * object->width, (1 - anchor.y) * object->height};
    Placement placement = place_in_frame(&object->tile, bottom_left, object->width, object->height);
    TiledPoint arm = point_rotate(placement.centre, object->rotation_deg);
    placement.centre = (TiledPoint){object->position.x + arm.x, object->position.y + arm.y};
    placement.rotation_deg += object->rotation_deg;
    return placement;
}

TiledPoint placement_point(const Placement *placement, TiledPoint spot) {
    TiledPoint arm = {(placement->flips_x ? 0.5 - spot.x : spot.x - 0.5) * placement->width,
                      (placement->flips_y ? 0.5 - spot.y : spot.y - 0.5) * placement->height};
    arm = point_rotate(arm, placement->rotation_deg);
    return (TiledPoint){placement->centre.x + arm.x, placement->centre.y + arm.y};
}

TiledBox placement_box(const Placement *placement) {
    TiledPoint across = point_rotate((TiledPoint){placement->width / 2, 0}, placement->rotation_deg);
    TiledPoint down = point_rotate((TiledPoint){0, placement->height / 2}, placement->rotation_deg);
    TiledPoint half = {fabs(across.x) + fabs(down.x), fabs(across.y) + fabs(down.y)},
               centre = placement->centre;
    return (TiledBox){{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
}

typedef struct {
    const TiledMap *map;
    const TiledLayer *layer;
    int64_t time_ms;
    PlacedTileVisitor *visit;
    void *context;
} Tour;

static void visit_cell(const Tour *tour, Point cell) {
    uint32_t gid = tiled_gid_at(tour->layer, cell.x, cell.y);
    TiledTile tile;
    if (!gid || !tiled_find_tile(tour->map, gid, &tile)) return;
    TiledPoint corner = point_plus(projection_cell_corner(tour->map, cell), tour->layer->offset);
    PlacedTile placed = {tile, tiled_animate(&tile, tour->time_ms),
                         placement_in_cell(tour->map, &tile, corner), cell, corner};
    tour->visit(tour->context, &placed);
}

static void visit_in_render_order(const Tour *tour, Area cells) {
    for (int row = 0; row < cells.max.y - cells.min.y; row++) {
        for (int column = 0; column < cells.max.x - cells.min.x; column++) {
            visit_cell(tour, (Point){tour->map->draws_left ? cells.max.x - 1 - column : cells.min.x + column,
                                     tour->map->draws_up ? cells.max.y - 1 - row : cells.min.y + row});
        }
    }
}

static void visit_diagonals(const Tour *tour, Area cells) {
    for (int sum = cells.min.x + cells.min.y; sum < cells.max.x + cells.max.y - 1; sum++) {
        int end = clamp_i32(sum - cells.min.y + 1, cells.min.x, cells.max.x);
        for (int x = clamp_i32(sum - cells.max.y + 1, cells.min.x, cells.max.x); x < end; x++)
            visit_cell(tour, (Point){x, sum - x});
    }
}

/* Where columns are shifted down, a row is two lines of the picture. */
static void visit_staggered(const Tour *tour, Area cells) {
    for (Point cell = cells.min; cell.y < cells.max.y; cell.y++) {
        for (int shifted = 0; shifted < 2; shifted++) {
            for (cell.x = cells.min.x; cell.x < cells.max.x; cell.x++) {
                if (projection_is_shifted(tour->map, cell) == shifted) visit_cell(tour, cell);
            }
        }
    }
}

void placement_visit_layer(const TiledMap *map, const TiledLayer *layer, TiledBox view, int64_t time_ms,
                           PlacedTileVisitor *visit, void *context) {
    TiledPoint offset = layer->offset;
    TiledBox reach = layer->overhang;
    TiledBox corners = {{view.min.x - offset.x - reach.max.x, view.min.y - offset.y - reach.max.y},
                        {view.max.x - offset.x - reach.min.x, view.max.y - offset.y - reach.min.y}};
    Area cells = projection_cells_near(map, corners, layer->cells);
    Tour tour = {map, layer, time_ms, visit, context};
    switch (map->orientation) {
    case TILED_ISOMETRIC: visit_diagonals(&tour, cells); break;
    case TILED_STAGGERED:
    case TILED_HEXAGONAL: visit_staggered(&tour, cells); break;
    default: visit_in_render_order(&tour, cells);
    }
}
