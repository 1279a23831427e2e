#include "common/map/blocking.h"

#include "common/base/id_map.h"
#include "common/base/xml.h"
#include "common/map/cell_cover.h"
#include "common/map/raster.h"

#include <strings.h>

enum {
    STEPS_PER_CORNER = 40,
    STEPS_PER_STAMP = 1000,
    STEPS_PER_STAMP_TILE = 8, /* These two bound the memory that stamps take. */
    STEPS_PER_MAP_TILE = 8,
    RIM_CELLS = 4, /* Enough to reach past the last square metre of a staggered map. */
};

typedef struct {
    const TiledMap *map;
    Collision *ground;
    int64_t *steps_left;
    Outline outline;
} Builder;

static bool has_steps(const Builder *builder) {
    return *builder->steps_left >= 0;
}

static void measure_in_squares(Builder *builder) {
    *builder->steps_left -= (int64_t)builder->outline.corners.count * STEPS_PER_CORNER;
    outline_rescale(&builder->outline, builder->map, SQUARES_PER_TILE);
}

static void block_outline(Builder *builder, Collision *grid) {
    measure_in_squares(builder);
    raster_block(grid, &builder->outline, builder->steps_left);
}

/* A tile where it is placed. A solid one blocks all of its picture, and any other by its shapes. */
typedef struct {
    TiledTile tile;
    Placement placement;
    bool solid;
} Obstacle;

static size_t part_count(const Obstacle *obstacle) {
    return obstacle->solid ? 1 : obstacle->tile.details ? obstacle->tile.details->shape_count : 0;
}

static void trace_part(Builder *builder, const Obstacle *obstacle, size_t part) {
    if (obstacle->solid) {
        outline_of_picture(&builder->outline, &obstacle->placement);
    } else {
        outline_of_tile_shape(&builder->outline, &obstacle->tile.details->shapes[part], &obstacle->tile,
                              &obstacle->placement);
    }
    measure_in_squares(builder);
}

static void block_obstacle(Builder *builder, const Obstacle *obstacle, Collision *grid) {
    for (size_t part = 0; part < part_count(obstacle) && has_steps(builder); part++) {
        trace_part(builder, obstacle, part);
        bool is_marker = builder->outline.corners.count == 1;
        if (!is_marker) raster_block(grid, &builder->outline, builder->steps_left);
    }
}

static Area tiles_under_obstacle(Builder *builder, const Obstacle *obstacle) {
    TiledBox all = EMPTY_BOX;
    for (size_t part = 0; part < part_count(obstacle) && has_steps(builder); part++) {
        trace_part(builder, obstacle, part);
        TiledBox box = outline_box(&builder->outline);
        box_include(&all, box.min);
        box_include(&all, box.max);
    }
    return raster_tiles_under(all);
}

static bool is_solid(const TiledTile *tile) {
    return tile->details && tiled_is_true(tiled_property(tile->details->properties, "collides"));
}

/* What a tile blocks when it lies in that cell. The cells that repeat that one then only copy it. */
static Collision *make_stamp(Builder *builder, const TiledLayer *layer, const TiledTile *tile, Point cell) {
    TiledPoint corner = point_plus(projection_cell_corner(builder->map, cell), layer->offset);
    Obstacle obstacle = {*tile, placement_in_cell(builder->map, tile, corner), is_solid(tile)};
    Area tiles = tiles_under_obstacle(builder, &obstacle);
    *builder->steps_left -= STEPS_PER_STAMP + (int64_t)grid_tile_count(tiles) * STEPS_PER_STAMP_TILE;
    Collision *stamp = grid_create(has_steps(builder) && !area_is_empty(tiles) ? tiles : (Area){0});
    block_obstacle(builder, &obstacle, stamp);
    return stamp;
}

static void press_stamp(Builder *builder, const Collision *stamp, Point shift) {
    const TileMask *mask = stamp->blocked;
    *builder->steps_left -= (int64_t)grid_tile_count(stamp->tiles);
    for (int y = stamp->tiles.min.y; y < stamp->tiles.max.y; y++) {
        for (int x = stamp->tiles.min.x; x < stamp->tiles.max.x; x++, mask++) {
            Point tile = {shift.x + x, shift.y + y};
            if (*mask && area_contains(builder->ground->tiles, tile))
                builder->ground->blocked[grid_index(builder->ground, tile)] |= *mask;
        }
    }
}

static void block_whole_cell(Builder *builder, CellCover *cover, Point cell) {
    Point shift;
    const Collision *squares = cell_cover_of(cover, cell, &shift);
    press_stamp(builder, squares, shift);
}

/* The stamps of one layer. */
typedef struct {
    const TiledLayer *layer;
    CellCover cover;
    IdMap by_use; /* By gid and repeat. Each is in `own` or in `cover`. */
    ARRAY(Collision *) own;
} Stamps;

/* Unless the map is orthogonal, a picture rises from its cell, and so tells nothing of the ground it takes.
 */
static const Collision *find_stamp(Builder *builder, Stamps *stamps, uint32_t gid, Point original) {
    TiledTile tile;
    tiled_find_tile(builder->map, gid, &tile);
    if (is_solid(&tile) && builder->map->orientation != TILED_ORTHOGONAL)
        return cell_cover_of(&stamps->cover, original, &(Point){0});
    Collision *stamp = make_stamp(builder, stamps->layer, &tile, original);
    array_push(&stamps->own, stamp);
    return stamp;
}

static void block_tile(Builder *builder, Stamps *stamps, uint32_t gid, Point cell) {
    CellRepeat repeat = projection_repeat(builder->map, cell);
    uint64_t use = (uint64_t)repeat.index << 32 | gid;
    const Collision *stamp = id_map_get(&stamps->by_use, use);
    if (!stamp) {
        stamp = find_stamp(builder, stamps, gid, repeat.original);
        id_map_put(&stamps->by_use, use, (void *)stamp);
    }
    press_stamp(builder, stamp, repeat.shift_metres);
}

static void block_cells(Builder *builder, const TiledLayer *layer, bool fills_cells) {
    Stamps stamps = {layer, .cover = {builder->map, layer->offset, .is_generous = true}};
    for (Point cell = layer->cells.min; cell.y < layer->cells.max.y; cell.y++) {
        for (cell.x = layer->cells.min.x; cell.x < layer->cells.max.x && has_steps(builder); cell.x++) {
            uint32_t gid = tiled_gid_at(layer, cell.x, cell.y);
            if (gid && fills_cells) block_whole_cell(builder, &stamps.cover, cell);
            if (gid && !fills_cells) block_tile(builder, &stamps, gid, cell);
        }
    }
    ARRAY_EACH (stamp, &stamps.own) collision_destroy(*stamp);
    array_free(&stamps.own);
    id_map_free(&stamps.by_use);
    cell_cover_free(&stamps.cover);
}

/* Staggered cells leave a ragged edge, with ground in its gaps that is no part of the map. */
static void block_rim(Builder *builder) {
    Area cells = builder->map->bounds;
    CellCover cover = {.map = builder->map};
    for (int y = cells.min.y - RIM_CELLS; y < cells.max.y + RIM_CELLS; y++) {
        for (int x = cells.min.x - RIM_CELLS; x < cells.max.x + RIM_CELLS; x++) {
            if (area_contains(cells, (Point){x, y})) x = cells.max.x;
            block_whole_cell(builder, &cover, (Point){x, y});
        }
    }
    cell_cover_free(&cover);
}

static bool layer_blocks(const TiledLayer *layer) {
    for (const TiledLayer *outer = layer; outer; outer = outer->group) {
        if (strcasecmp(outer->name, "collision") == 0 || strcasecmp(outer->name, "collisions") == 0)
            return true;
    }
    return tiled_is_true(tiled_layer_property(layer, "collides"));
}

static void block_object(Builder *builder, const MapObject *object, bool on_blocking_layer) {
    const TiledObject *tiled = object->tiled;
    TypeKind kind = object->type->kind;
    if (kind != KIND_WALL && kind != KIND_SCENERY) return;
    if (kind == KIND_WALL || on_blocking_layer || tiled_is_true(tiled_object_property(tiled, "collides"))) {
        outline_of_footprint(&builder->outline, builder->map, tiled);
        block_outline(builder, builder->ground);
    } else if (tiled->tile.tileset) {
        block_obstacle(builder, &(Obstacle){.tile = tiled->tile, .placement = placement_of_object(tiled)},
                       builder->ground);
    }
}

/* `objects` are the layer's own. */
static bool block_layer(Builder *builder, const TiledLayer *layer, const MapObject *objects, Error *error) {
    bool blocks = layer_blocks(layer);
    if (layer->tile_count) block_cells(builder, layer, blocks);
    for (size_t i = 0; i < layer->object_count && has_steps(builder); i++)
        block_object(builder, &objects[i], blocks);
    return has_steps(builder) ||
           xml_fail(layer, error, "the collision shapes on the layer \"%.60s\" are too many or too large",
                    layer->name);
}

Collision *blocking_build(const Place *place, int64_t *steps_left, Error *error) {
    const TiledMap *map = place->map;
    Area tiles = projection_ground(map);
    *steps_left -= (int64_t)grid_tile_count(tiles) * STEPS_PER_MAP_TILE;
    if (*steps_left < 0) {
        xml_fail(map, error, "the world's maps are too large together");
        return NULL;
    }
    Builder builder = {.map = map, .ground = grid_create(tiles), .steps_left = steps_left};
    if (tiled_is_staggered(map)) block_rim(&builder);
    const MapObject *objects = place->objects;
    bool ok = true;
    for (size_t i = 0; ok && i < map->layer_count; objects += map->layers[i++].object_count)
        ok = block_layer(&builder, &map->layers[i], objects, error);
    outline_free(&builder.outline);
    if (ok) return builder.ground;
    collision_destroy(builder.ground);
    return NULL;
}
