/* Looking things up in a loaded map. */
#include "common/map/tiled_reader.h"

#include <string.h>
#include <strings.h>

const char *tiled_orientation_name(TiledOrientation orientation) {
    static const char *const names[TILED_ORIENTATION_COUNT] = {"orthogonal", "isometric", "staggered",
                                                               "hexagonal", "oblique"};
    return names[orientation];
}

TiledPoint tiled_along_diamond(TiledPoint cell, TiledPoint lengths) {
    if (cell.y == 0) return lengths;
    return (TiledPoint){(lengths.x - lengths.y) * cell.x / cell.y / 2, (lengths.x + lengths.y) / 2};
}

uint32_t tiled_gid_at(const TiledLayer *layer, int x, int y) {
    Area cells = layer->cells;
    if (!area_contains(cells, (Point){x, y})) return 0;
    return layer
        ->gids[(size_t)(y - cells.min.y) * (size_t)(cells.max.x - cells.min.x) + (size_t)(x - cells.min.x)];
}

/* How many of the sorted items come no later than the key. */
static size_t count_up_to(const void *key, const void *items, size_t count, size_t item_size,
                          bool (*is_after)(const void *item, const void *key)) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (is_after((const char *)items + middle * item_size, key)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static bool details_are_after(const void *details, const void *id) {
    return ((const TiledTileDetails *)details)->id > *(const uint32_t *)id;
}

static bool tileset_is_after(const void *use, const void *gid) {
    return ((const TiledTilesetUse *)use)->first_gid > *(const uint32_t *)gid;
}

static bool frame_is_after(const void *frame, const void *time_ms) {
    return ((const TiledFrame *)frame)->end_ms > *(const int64_t *)time_ms;
}

static bool property_is_after(const void *property, const void *name) {
    return strcasecmp(((const TiledProperty *)property)->name, name) > 0;
}

static const TiledTileDetails *find_details(const TiledTileset *tileset, uint32_t id) {
    size_t count = count_up_to(&id, tileset->details, tileset->detail_count, sizeof *tileset->details,
                               details_are_after);
    return count && tileset->details[count - 1].id == id ? &tileset->details[count - 1] : NULL;
}

static TiledRect sheet_rect(const TiledTileset *tileset, uint32_t id) {
    int column = (int)(id % tileset->columns), row = (int)(id / tileset->columns);
    return (TiledRect){tileset->margin + column * (tileset->tile_width + tileset->spacing),
                       tileset->margin + row * (tileset->tile_height + tileset->spacing), tileset->tile_width,
                       tileset->tile_height};
}

static bool find_in_tileset(const TiledTileset *tileset, uint32_t id, uint32_t flips, TiledTile *tile) {
    const TiledTileDetails *details = find_details(tileset, id);
    if (details && details->image.name) {
        *tile = (TiledTile){tileset, details, &details->image, details->source, flips};
        return true;
    }
    if (id >= tileset->tile_count && !tileset->is_blank) return false;
    TiledRect source = tileset->is_blank ? (TiledRect){0, 0, tileset->tile_width, tileset->tile_height}
                                         : sheet_rect(tileset, id);
    *tile = (TiledTile){tileset, details, &tileset->image, source, flips};
    return true;
}

bool tiled_lookup_gid(const TiledTilesetUse *tilesets, size_t count, uint32_t gid, TiledTile *tile) {
    uint32_t number = gid & ~TILED_FLAGS;
    size_t started = count_up_to(&number, tilesets, count, sizeof *tilesets, tileset_is_after);
    if (!started) return false;
    const TiledTilesetUse *use = &tilesets[started - 1];
    return find_in_tileset(use->tileset, number - use->first_gid, gid & TILED_FLAGS, tile);
}

bool tiled_find_tile(const TiledMap *map, uint32_t gid, TiledTile *tile) {
    return tiled_lookup_gid(map->tilesets, map->tileset_count, gid, tile);
}

TiledTile tiled_animate(const TiledTile *tile, int64_t time_ms) {
    const TiledTileDetails *details = tile->details;
    if (!details || !details->frame_count) return *tile;
    int64_t length_ms = details->frames[details->frame_count - 1].end_ms;
    size_t past = 0;
    if (length_ms) {
        int64_t within_ms = (time_ms % length_ms + length_ms) % length_ms;
        past = count_up_to(&within_ms, details->frames, details->frame_count, sizeof *details->frames,
                           frame_is_after);
    }
    TiledTile frame;
    return find_in_tileset(tile->tileset, details->frames[past].tile_id, tile->flips, &frame) ? frame : *tile;
}

const TiledProperty *tiled_property(TiledProperties properties, const char *name) {
    size_t count =
        count_up_to(name, properties.items, properties.count, sizeof *properties.items, property_is_after);
    return count && strcasecmp(properties.items[count - 1].name, name) == 0 ? &properties.items[count - 1]
                                                                            : NULL;
}

const TiledProperty *tiled_object_property(const TiledObject *object, const char *name) {
    const TiledProperty *found = tiled_property(object->properties, name);
    if (!found) found = tiled_property(object->template_properties, name);
    if (!found && object->tile.details) found = tiled_property(object->tile.details->properties, name);
    return found;
}

const TiledProperty *tiled_layer_property(const TiledLayer *layer, const char *name) {
    const TiledProperty *found = NULL;
    for (; layer && !found; layer = layer->group) found = tiled_property(layer->properties, name);
    return found;
}

bool tiled_is_true(const TiledProperty *property) {
    return property && (strcasecmp(property->value, "true") == 0 || strcasecmp(property->value, "yes") == 0 ||
                        strcmp(property->value, "1") == 0);
}
