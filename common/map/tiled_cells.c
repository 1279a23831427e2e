/* A tile layer's cells, whole or in chunks. */
#include "common/map/placement.h"
#include "common/map/tiled_encoding.h"
#include "common/map/tiled_reader.h"

#include <string.h>

enum { RECENT_GIDS = 1024 };

typedef struct {
    TiledReader *reader;
    const XmlElement *data;
    const TiledMap *map;
    TiledLayer *layer;
    uint32_t *gids;
    uint32_t recent[RECENT_GIDS]; /* Already looked up. A layer repeats a few tiles many times. */
} Filler;

static size_t cell_count(Area area) {
    return (size_t)(area.max.x - area.min.x) * (size_t)(area.max.y - area.min.y);
}

static Area cover_both(Area a, Area b) {
    if (area_is_empty(a) || area_is_empty(b)) return area_is_empty(a) ? b : a;
    return (Area){{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
                  {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

bool tiled_check_area(TiledReader *reader, const XmlElement *element, Area area) {
    return cell_count(area) <= TILED_MAX_AREA ||
           xml_fail(element, reader->error,
                    "the map spans %d x %d tiles; the limit is %d in all (4096 x 4096)",
                    area.max.x - area.min.x, area.max.y - area.min.y, TILED_MAX_AREA);
}

/* Of a layer or a chunk. */
static bool read_extent(TiledReader *reader, const XmlElement *element, Point size, Area *extent) {
    Point at = {0};
    if (!xml_int(element, "x", -TILED_MAX_REACH, TILED_MAX_REACH, &at.x, reader->error) ||
        !xml_int(element, "y", -TILED_MAX_REACH, TILED_MAX_REACH, &at.y, reader->error) ||
        !xml_int(element, "width", 0, TILED_MAX_REACH, &size.x, reader->error) ||
        !xml_int(element, "height", 0, TILED_MAX_REACH, &size.y, reader->error))
        return false;
    *extent = (Area){at, {at.x + size.x, at.y + size.y}};
    return true;
}

static bool measure_chunks(TiledReader *reader, const XmlElement *data, Area *cells) {
    size_t total = 0;
    *cells = (Area){0};
    XML_EACH (chunk, data) {
        Area extent;
        if (!xml_is(chunk, "chunk")) continue;
        if (!read_extent(reader, chunk, (Point){0}, &extent)) return false;
        *cells = cover_both(*cells, extent);
        total += cell_count(extent);
        if (!tiled_check_area(reader, chunk, *cells)) return false;
        if (total > cell_count(*cells)) return xml_fail(chunk, reader->error, "the layer's chunks overlap");
    }
    return true;
}

static bool admit_gid(Filler *filler, uint32_t gid) {
    uint32_t *recent = &filler->recent[(gid ^ gid >> 22) % RECENT_GIDS];
    if (*recent == gid) return true;
    TiledTile tile;
    if (!tiled_find_tile(filler->map, gid, &tile)) return false;
    Placement placement = placement_in_cell(filler->map, &tile, (TiledPoint){0, 0});
    TiledBox box = placement_box(&placement);
    box_include(&filler->layer->overhang, box.min);
    box_include(&filler->layer->overhang, box.max);
    *recent = gid;
    return true;
}

static bool store_gids(Filler *filler, const XmlElement *block, Area extent, const uint32_t *gid) {
    Area cells = filler->layer->cells;
    for (int y = extent.min.y; y < extent.max.y; y++) {
        uint32_t *row = filler->gids + (size_t)(y - cells.min.y) * (size_t)(cells.max.x - cells.min.x);
        for (int x = extent.min.x; x < extent.max.x; x++, gid++) {
            if (!(*gid & ~TILED_FLAGS)) continue;
            if (!admit_gid(filler, *gid)) {
                return xml_fail(block, filler->reader->error,
                                "the layer \"%.60s\" has tile %u at %d, %d, which is in none of the tilesets",
                                filler->layer->name, *gid & ~TILED_FLAGS, x, y);
            }
            filler->layer->tile_count += !row[x - cells.min.x];
            row[x - cells.min.x] = *gid;
        }
    }
    return true;
}

static bool fill_block(Filler *filler, const XmlElement *block, Area extent) {
    if (area_is_empty(extent)) return true;
    uint32_t *gids = memory_alloc(cell_count(extent), sizeof *gids);
    bool ok = tiled_decode(filler->data, block, gids, cell_count(extent), filler->reader->error) &&
              store_gids(filler, block, extent, gids);
    free(gids);
    return ok;
}

static bool fill_chunks(Filler *filler) {
    XML_EACH (chunk, filler->data) {
        Area extent;
        if (!xml_is(chunk, "chunk")) continue;
        if (!read_extent(filler->reader, chunk, (Point){0}, &extent) || !fill_block(filler, chunk, extent))
            return false;
    }
    return true;
}

static bool is_chunked(const TiledMap *map, const XmlElement *data) {
    bool blank = !data->first_child && !data->text[strspn(data->text, " \t\r\n")];
    return xml_child(data, "chunk") || (map->infinite && blank);
}

bool tiled_measure_cells(TiledReader *reader, const XmlElement *element, TiledMap *map, TiledLayer *layer) {
    const XmlElement *data = xml_child(element, "data");
    if (!data) return true;
    bool chunked = is_chunked(map, data);
    if (chunked ? !measure_chunks(reader, data, &layer->cells)
                : !read_extent(reader, element, (Point){map->width, map->height}, &layer->cells))
        return false;
    if (map->infinite || chunked) map->bounds = cover_both(map->bounds, layer->cells);
    return tiled_check_area(reader, element, layer->cells) &&
           tiled_check_area(reader, element, map->bounds) &&
           tiled_spend(reader, element, QUOTA_CELLS, cell_count(layer->cells));
}

bool tiled_fill_cells(TiledReader *reader, const XmlElement *element, const TiledMap *map,
                      TiledLayer *layer) {
    const XmlElement *data = xml_child(element, "data");
    if (!data) return true;
    Filler filler = {.reader = reader, .data = data, .map = map, .layer = layer};
    layer->gids = filler.gids =
        arena_alloc(&reader->loader->arena, cell_count(layer->cells), sizeof(uint32_t));
    return is_chunked(map, data) ? fill_chunks(&filler) : fill_block(&filler, data, layer->cells);
}
