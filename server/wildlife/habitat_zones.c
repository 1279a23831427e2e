/* Paints what each tile and object says onto the ground, bottom layer first. */
#include "common/base/text.h"
#include "common/base/xml.h"
#include "common/map/blocking.h"
#include "common/map/cell_cover.h"
#include "common/map/raster.h"
#include "server/wildlife/habitat_parts.h"

#include <strings.h>

enum { MAX_FERTILITY = 250, FERTILITY_AS_IT_WAS = -1, STEPS_PER_CORNER = 40, STEPS_PER_TILE = 8 };

typedef enum { AS_IT_WAS, ON, OFF } Switch;

typedef struct {
    Switch water, closed;
    int fertility;
} Paint;

typedef struct {
    const Place *place;
    Zones *zones;
    Outline outline;
    CellCover cover; /* Of the layer being painted. */
    int64_t steps_left;
    Error *error;
} Painter;

static bool is_any_of(const char *text, const char *first, const char *second, const char *third) {
    return !strcasecmp(text, first) || !strcasecmp(text, second) || !strcasecmp(text, third);
}

bool habitat_read_flag(const TiledProperty *property, bool *value, Error *error) {
    if (!property || !*property->value) return true;
    *value = tiled_is_true(property);
    return *value || is_any_of(property->value, "false", "no", "0") ||
           xml_fail(property, error, "the property %s is \"%.60s\"; it must be true or false", property->name,
                    property->value);
}

bool habitat_has_class(const TiledObject *object, const char *name) {
    return strcasecmp(object->class_name, name) == 0;
}

static bool read_switch(const TiledProperty *property, bool on_when, Switch *setting, Error *error) {
    if (!property || !*property->value) return true;
    bool value = false;
    if (!habitat_read_flag(property, &value, error)) return false;
    *setting = value == on_when ? ON : OFF;
    return true;
}

static bool read_fertility(const TiledProperty *property, int *fertility, Error *error) {
    if (!property || !*property->value) return true;
    double percent;
    if (!text_to_double(property->value, &percent) || percent < 0 || percent > MAX_FERTILITY)
        return xml_fail(property, error, "the property %s is \"%.60s\"; it must be from 0 to %d per cent",
                        property->name, property->value, MAX_FERTILITY);
    *fertility = (int)lround(percent);
    return true;
}

/* Finds a property of a layer, a tile or an object. */
typedef const TiledProperty *Lookup(const void *owner, const char *name);

static const TiledProperty *of_layer(const void *layer, const char *name) {
    return tiled_layer_property(layer, name);
}

static const TiledProperty *of_tile(const void *details, const char *name) {
    return tiled_property(((const TiledTileDetails *)details)->properties, name);
}

static const TiledProperty *of_object(const void *object, const char *name) {
    return tiled_object_property(object, name);
}

static bool mix_in(Paint *paint, Lookup *find, const void *owner, Error *error) {
    return read_switch(find(owner, "water"), true, &paint->water, error) &&
           read_switch(find(owner, "wildlife"), false, &paint->closed, error) &&
           read_fertility(find(owner, "fertility"), &paint->fertility, error);
}

static bool is_clear(Paint paint) {
    return paint.water == AS_IT_WAS && paint.closed == AS_IT_WAS && paint.fertility == FERTILITY_AS_IT_WAS;
}

static void flip(TileMask *mask, Switch setting, TileMask squares) {
    if (setting == ON) *mask |= squares;
    if (setting == OFF) *mask &= (TileMask)~squares;
}

static void paint_squares(Zones *zones, Paint paint, size_t tile, TileMask squares) {
    flip(&zones->water->blocked[tile], paint.water, squares);
    flip(&zones->closed->blocked[tile], paint.closed, squares);
    if (squares && paint.fertility != FERTILITY_AS_IT_WAS) zones->fertility[tile] = (uint8_t)paint.fertility;
}

/* Of a water tile with collision shapes, such as a shore, only what blocks is wet. */
static void paint_cell(Painter *painter, Paint paint, Point cell, bool has_shapes) {
    const Collision *ground = painter->place->collision;
    Point shift;
    const Collision *squares = cell_cover_of(&painter->cover, cell, &shift);
    for (Point part = squares->tiles.min; part.y < squares->tiles.max.y; part.y++) {
        for (part.x = squares->tiles.min.x; part.x < squares->tiles.max.x; part.x++) {
            Point tile = {part.x + shift.x, part.y + shift.y};
            if (!area_contains(ground->tiles, tile)) continue;
            TileMask mask = grid_blocked(squares, part);
            if (has_shapes && paint.water == ON) mask &= grid_blocked(ground, tile);
            paint_squares(painter->zones, paint, grid_index(ground, tile), mask);
        }
    }
}

static bool paint_tile(Painter *painter, Paint paint, uint32_t gid, Point cell) {
    TiledTile tile = {0};
    tiled_find_tile(painter->place->map, gid, &tile);
    const TiledTileDetails *details = tile.details;
    if (details && details->class_name && strcasecmp(details->class_name, "water") == 0) paint.water = ON;
    if (details && !mix_in(&paint, of_tile, details, painter->error)) return false;
    if (!is_clear(paint)) paint_cell(painter, paint, cell, details && details->shape_count);
    return true;
}

static bool paint_tiles(Painter *painter, const TiledLayer *layer, Paint paint) {
    painter->cover = (CellCover){.map = painter->place->map, .offset = layer->offset};
    bool ok = true;
    for (int y = layer->cells.min.y; y < layer->cells.max.y; y++) {
        for (int x = layer->cells.min.x; ok && x < layer->cells.max.x; x++) {
            uint32_t gid = tiled_gid_at(layer, x, y);
            ok = !gid || paint_tile(painter, paint, gid, (Point){x, y});
        }
    }
    cell_cover_free(&painter->cover);
    return ok;
}

static void paint_shape(Painter *painter, const MapObject *object, Paint paint) {
    const Collision *ground = painter->place->collision;
    Area tiles = grid_tiles_under(ground, squares_under(object->area));
    if (area_is_empty(tiles)) return;
    outline_of_footprint(&painter->outline, painter->place->map, object->tiled);
    outline_rescale(&painter->outline, painter->place->map, SQUARES_PER_TILE);
    painter->steps_left -= (int64_t)(grid_tile_count(tiles) * STEPS_PER_TILE +
                                     painter->outline.corners.count * STEPS_PER_CORNER);
    Collision *shape = grid_create(tiles);
    raster_block(shape, &painter->outline, &painter->steps_left);
    for (Point tile = tiles.min; tile.y < tiles.max.y; tile.y++) {
        for (tile.x = tiles.min.x; tile.x < tiles.max.x; tile.x++)
            paint_squares(painter->zones, paint, grid_index(ground, tile), grid_blocked(shape, tile));
    }
    collision_destroy(shape);
}

static bool paint_object(Painter *painter, const MapObject *object, Paint paint) {
    if (habitat_has_class(object->tiled, "water")) paint.water = ON;
    if (object->type->kind == KIND_ROOF) paint.closed = ON;
    if (!mix_in(&paint, of_object, object->tiled, painter->error)) return false;
    if (!is_clear(paint)) paint_shape(painter, object, paint);
    return painter->steps_left >= 0 || xml_fail(object->tiled, painter->error,
                                                "the shapes that concern wildlife are too many or too large");
}

static bool is_named(const TiledLayer *layer, const char *name) {
    return layer && (strcasecmp(layer->name, name) == 0 || is_named(layer->group, name));
}

/* `objects` are the layer's own. */
static bool paint_layer(Painter *painter, const TiledLayer *layer, const MapObject *objects) {
    Paint paint = {.water = is_named(layer, "water") ? ON : AS_IT_WAS,
                   .closed = is_named(layer, "floor") || is_named(layer, "floors") ? ON : AS_IT_WAS,
                   .fertility = FERTILITY_AS_IT_WAS};
    if (!mix_in(&paint, of_layer, layer, painter->error)) return false;
    for (size_t i = 0; i < layer->object_count; i++) {
        if (!paint_object(painter, &objects[i], paint)) return false;
    }
    return !layer->tile_count || paint_tiles(painter, layer, paint);
}

bool zones_read(const Place *place, Zones *zones, Error *error) {
    Area tiles = place->collision->tiles;
    *zones = (Zones){grid_create(tiles), grid_create(tiles), memory_alloc(grid_tile_count(tiles), 1)};
    memset(zones->fertility, ECO_NORMAL_FERTILITY, grid_tile_count(tiles));
    Painter painter = {.place = place, .zones = zones, .steps_left = BLOCKING_MAX_STEPS, .error = error};
    const MapObject *objects = place->objects;
    bool ok = true;
    for (size_t i = 0; ok && i < place->map->layer_count; objects += place->map->layers[i++].object_count)
        ok = paint_layer(&painter, &place->map->layers[i], objects);
    outline_free(&painter.outline);
    return ok;
}

void zones_free(Zones *zones) {
    collision_destroy(zones->water);
    collision_destroy(zones->closed);
    free(zones->fertility);
}
