#include "common/map/outline.h"
#include "common/map/tiled_reader.h"

#include <string.h>

#define MAX_TILE_ID ((int)~TILED_FLAGS)

static bool read_frames(TiledReader *reader, const XmlElement *animation, TiledTileDetails *details) {
    TiledFrame *frames = tiled_allocate_children(reader, animation, "frame", QUOTA_DETAILS, sizeof *frames);
    if (!frames) return false;
    details->frames = frames;
    int64_t end_ms = 0;
    XML_EACH (child, animation) {
        if (!xml_is(child, "frame")) continue;
        int tile_id = 0, duration_ms = 0;
        if (!xml_int(child, "tileid", 0, MAX_TILE_ID, &tile_id, reader->error) ||
            !xml_int(child, "duration", 0, INT32_MAX, &duration_ms, reader->error))
            return false;
        end_ms += duration_ms;
        frames[details->frame_count++] = (TiledFrame){(uint32_t)tile_id, end_ms};
    }
    return true;
}

static bool read_own_picture(TiledReader *reader, const XmlElement *element, TiledTileDetails *details) {
    if (!tiled_read_image(reader, element, &details->image)) return false;
    if (!details->image.name) return true;
    int width = details->image.width, height = details->image.height;
    TiledRect *source = &details->source;
    if (!xml_int(element, "x", 0, width - 1, &source->x, reader->error) ||
        !xml_int(element, "y", 0, height - 1, &source->y, reader->error) ||
        !xml_int(element, "width", 0, IMAGE_MAX_SIDE, &source->width, reader->error) ||
        !xml_int(element, "height", 0, IMAGE_MAX_SIDE, &source->height, reader->error))
        return false;
    if (!source->width || source->width > width - source->x) source->width = width - source->x;
    if (!source->height || source->height > height - source->y) source->height = height - source->y;
    return true;
}

static void measure_shapes(TiledTileDetails *details) {
    Outline outline = {0};
    details->shapes_box = EMPTY_BOX;
    for (size_t i = 0; i < details->shape_count; i++) {
        outline_of_object(&outline, &details->shapes[i]);
        ARRAY_EACH (corner, &outline.corners) box_include(&details->shapes_box, *corner);
    }
    outline_free(&outline);
}

/* An isometric tileset's shapes count from the top corner of a diamond at the bottom left of the tile. */
static bool read_shapes(TiledReader *reader, const XmlElement *element, const TiledTileset *tileset,
                        TiledTileDetails *details) {
    ObjectFrame frame = {.isometric_cell = tileset->isometric_cell};
    int height = details->image.name ? details->source.height : tileset->tile_height;
    if (frame.isometric_cell.y > 0)
        frame.origin = (TiledPoint){frame.isometric_cell.x / 2, height - frame.isometric_cell.y};
    if (!tiled_read_objects(reader, element, &frame, &details->shapes, &details->shape_count)) return false;
    measure_shapes(details);
    return true;
}

static bool read_tile(TiledReader *reader, const XmlElement *element, const TiledTileset *tileset,
                      TiledTileDetails *details) {
    int id = 0;
    if (!xml_int(element, "id", 0, MAX_TILE_ID, &id, reader->error)) return false;
    *details = (TiledTileDetails){.id = (uint32_t)id, .class_name = ""};
    tiled_read_class(reader, element, &details->class_name);
    const XmlElement *shapes = xml_child(element, "objectgroup"),
                     *animation = xml_child(element, "animation");
    return tiled_read_properties(reader, element, &details->properties) &&
           read_own_picture(reader, element, details) &&
           (!shapes || read_shapes(reader, shapes, tileset, details)) &&
           (!animation || read_frames(reader, animation, details));
}

static int compare_details(const void *left, const void *right) {
    const TiledTileDetails *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static bool read_tiles(TiledReader *reader, const XmlElement *element, TiledTileset *tileset) {
    TiledTileDetails *details =
        tiled_allocate_children(reader, element, "tile", QUOTA_DETAILS, sizeof *details);
    if (!details) return false;
    XML_EACH (child, element) {
        if (xml_is(child, "tile") && !read_tile(reader, child, tileset, &details[tileset->detail_count++]))
            return false;
    }
    qsort(details, tileset->detail_count, sizeof *details, compare_details);
    tileset->details = details;
    return true;
}

static uint32_t tiles_along(const TiledTileset *tileset, int image_length, int tile_length) {
    int count = (image_length - tileset->margin + tileset->spacing) / (tile_length + tileset->spacing);
    return (uint32_t)clamp_i32(count, 0, IMAGE_MAX_SIDE);
}

/* As in Tiled, the image decides how many tiles there are. `columns` and `tilecount` may be absent or stale.
 */
static bool read_sheet(TiledReader *reader, const XmlElement *element, TiledTileset *tileset) {
    if (!xml_int(element, "tilewidth", 0, IMAGE_MAX_SIDE, &tileset->tile_width, reader->error) ||
        !xml_int(element, "tileheight", 0, IMAGE_MAX_SIDE, &tileset->tile_height, reader->error) ||
        !xml_int(element, "margin", 0, IMAGE_MAX_SIDE, &tileset->margin, reader->error) ||
        !xml_int(element, "spacing", 0, IMAGE_MAX_SIDE, &tileset->spacing, reader->error) ||
        !tiled_read_image(reader, element, &tileset->image))
        return false;
    if (!tileset->image.name) return true;
    if (!tileset->tile_width || !tileset->tile_height)
        return xml_fail(element, reader->error, "<tileset> needs a tilewidth and a tileheight");
    tileset->columns = tiles_along(tileset, tileset->image.width, tileset->tile_width);
    tileset->tile_count =
        tileset->columns * tiles_along(tileset, tileset->image.height, tileset->tile_height);
    return true;
}

static bool find_anchor(const char *alignment, TiledPoint *anchor) {
    static const char *const names[3][3] = {
        {"topleft", "top", "topright"},
        {"left", "center", "right"},
        {"bottomleft", "bottom", "bottomright"},
    };
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            *anchor = (TiledPoint){column / 2.0, row / 2.0};
            if (strcmp(alignment, names[row][column]) == 0) return true;
        }
    }
    return false;
}

static bool read_grid(TiledReader *reader, const XmlElement *element, TiledTileset *tileset) {
    const XmlElement *grid = xml_child(element, "grid");
    if (!grid || strcmp(xml_attribute(grid, "orientation", ""), "isometric") != 0) return true;
    int width = 0, height = 0;
    if (!xml_int(grid, "width", 0, IMAGE_MAX_SIDE, &width, reader->error) ||
        !xml_int(grid, "height", 0, IMAGE_MAX_SIDE, &height, reader->error))
        return false;
    if (width && height) tileset->isometric_cell = (TiledPoint){width, height};
    return true;
}

static void *read_tileset(TiledReader *reader, const XmlElement *element) {
    TiledTileset *tileset = arena_alloc(&reader->loader->arena, 1, sizeof *tileset);
    tileset->has_anchor = find_anchor(xml_attribute(element, "objectalignment", ""), &tileset->anchor);
    tileset->fits_grid = strcmp(xml_attribute(element, "tilerendersize", ""), "grid") == 0;
    tileset->keeps_aspect = strcmp(xml_attribute(element, "fillmode", ""), "preserve-aspect-fit") == 0;
    const XmlElement *offset = xml_child(element, "tileoffset");
    if (offset && !(tiled_read_pixels(reader, offset, "x", &tileset->offset.x) &&
                    tiled_read_pixels(reader, offset, "y", &tileset->offset.y)))
        return NULL;
    if (!read_sheet(reader, element, tileset) || !read_grid(reader, element, tileset) ||
        !read_tiles(reader, element, tileset))
        return NULL;
    tileset->is_blank = !tileset->image.name && tileset->tile_width && tileset->tile_height;
    for (size_t i = 0; i < tileset->detail_count; i++) tileset->is_blank &= !tileset->details[i].image.name;
    return tileset;
}

static bool read_use(TiledReader *reader, const XmlElement *element, TiledTilesetUse *use) {
    static const TiledFileKind tileset_file = {"tileset", read_tileset};
    int first_gid = 1;
    if (!xml_int(element, "firstgid", 1, MAX_TILE_ID, &first_gid, reader->error)) return false;
    use->first_gid = (uint32_t)first_gid;
    use->tileset =
        xml_attribute(element, "source", NULL)
            ? tiled_read_linked(reader, element, "source", &tileset_file, &reader->loader->tilesets)
            : read_tileset(reader, element);
    return use->tileset != NULL;
}

static int compare_uses(const void *left, const void *right) {
    const TiledTilesetUse *a = left, *b = right;
    return (a->first_gid > b->first_gid) - (a->first_gid < b->first_gid);
}

bool tiled_read_tilesets(TiledReader *reader, const XmlElement *parent) {
    TiledTilesetUse *uses = tiled_allocate_children(reader, parent, "tileset", QUOTA_DETAILS, sizeof *uses);
    if (!uses) return false;
    size_t count = 0;
    XML_EACH (child, parent) {
        if (xml_is(child, "tileset") && !read_use(reader, child, &uses[count++])) return false;
    }
    qsort(uses, count, sizeof *uses, compare_uses);
    reader->tilesets = uses;
    reader->tileset_count = count;
    return true;
}
