/* The <map> element and its tree of layers. */
#include "common/map/projection.h"
#include "common/map/tiled_reader.h"

#include <string.h>

static bool find_layer_kind(const XmlElement *element, TiledLayerKind *kind) {
    static const char *const names[] = {
        [TILED_TILE_LAYER] = "layer",
        [TILED_OBJECT_LAYER] = "objectgroup",
        [TILED_IMAGE_LAYER] = "imagelayer",
        [TILED_GROUP] = "group",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *kind = (TiledLayerKind)i;
        if (xml_is(element, names[i])) return true;
    }
    return false;
}

static size_t count_layers(const XmlElement *parent) {
    size_t count = 0;
    XML_EACH (child, parent) {
        TiledLayerKind kind;
        if (find_layer_kind(child, &kind)) count += 1 + (kind == TILED_GROUP ? count_layers(child) : 0);
    }
    return count;
}

static uint8_t multiply_channels(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

static void inherit_from_group(TiledLayer *layer, const TiledLayer *group) {
    layer->offset.x += group->offset.x;
    layer->offset.y += group->offset.y;
    layer->opacity *= group->opacity;
    layer->visible = layer->visible && group->visible;
    TiledColour own = layer->tint, outer = group->tint;
    layer->tint = (TiledColour){multiply_channels(own.r, outer.r), multiply_channels(own.g, outer.g),
                                multiply_channels(own.b, outer.b), multiply_channels(own.a, outer.a)};
}

static bool read_appearance(TiledReader *reader, const XmlElement *element, TiledLayer *layer) {
    /* Before Tiled 0.15 an image layer's offset was its x and y. */
    if (layer->kind == TILED_IMAGE_LAYER && !(tiled_read_pixels(reader, element, "x", &layer->offset.x) &&
                                              tiled_read_pixels(reader, element, "y", &layer->offset.y)))
        return false;
    if (!tiled_read_pixels(reader, element, "offsetx", &layer->offset.x) ||
        !tiled_read_pixels(reader, element, "offsety", &layer->offset.y) ||
        !xml_double(element, "opacity", 0, 1, &layer->opacity, reader->error) ||
        !tiled_read_colour(reader, element, "tintcolor", &layer->tint) ||
        !tiled_read_flag(reader, element, "visible", &layer->visible))
        return false;
    if (layer->group) inherit_from_group(layer, layer->group);
    return true;
}

static bool read_objects(TiledReader *reader, const XmlElement *element, const TiledMap *map,
                         TiledLayer *layer) {
    ObjectFrame frame = {.layer = layer, .origin = layer->offset};
    if (map->orientation == TILED_ISOMETRIC) frame.isometric_cell = map->projection.cell_size;
    return tiled_read_objects(reader, element, &frame, &layer->objects, &layer->object_count);
}

static bool read_contents(TiledReader *reader, const XmlElement *element, TiledMap *map, TiledLayer *layer) {
    switch (layer->kind) {
    case TILED_TILE_LAYER: return tiled_measure_cells(reader, element, map, layer);
    case TILED_OBJECT_LAYER: return read_objects(reader, element, map, layer);
    case TILED_IMAGE_LAYER:
        return tiled_read_flag(reader, element, "repeatx", &layer->repeats_x) &&
               tiled_read_flag(reader, element, "repeaty", &layer->repeats_y) &&
               tiled_read_image(reader, element, &layer->image);
    case TILED_GROUP: break;
    }
    return true;
}

static bool read_layers(TiledReader *reader, const XmlElement *parent, const TiledLayer *group, TiledMap *map,
                        TiledLayer *layers) {
    XML_EACH (child, parent) {
        TiledLayerKind kind;
        if (!find_layer_kind(child, &kind)) continue;
        TiledLayer *layer = &layers[map->layer_count++];
        *layer = (TiledLayer){
            .kind = kind,
            .name = "",
            .group = group,
            .opacity = 1,
            .tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
            .visible = true,
            .file = map->file,
            .line = child->line,
        };
        tiled_read_text(reader, child, "name", &layer->name);
        if (!read_appearance(reader, child, layer) ||
            !tiled_read_properties(reader, child, &layer->properties) ||
            !read_contents(reader, child, map, layer))
            return false;
        if (kind == TILED_GROUP && !read_layers(reader, child, layer, map, layers)) return false;
    }
    return true;
}

/* Only once all are measured, so that too many cells are refused before any is unpacked. */
static bool fill_layers(TiledReader *reader, const XmlElement *parent, const TiledMap *map,
                        TiledLayer **next) {
    XML_EACH (child, parent) {
        TiledLayerKind kind;
        if (!find_layer_kind(child, &kind)) continue;
        TiledLayer *layer = (*next)++;
        if (kind == TILED_TILE_LAYER && !tiled_fill_cells(reader, child, map, layer)) return false;
        if (kind == TILED_GROUP && !fill_layers(reader, child, map, next)) return false;
    }
    return true;
}

static bool read_orientation(TiledReader *reader, const XmlElement *root, TiledMap *map) {
    const char *name = xml_attribute(root, "orientation", "orthogonal");
    for (map->orientation = 0; map->orientation < TILED_ORIENTATION_COUNT; map->orientation++) {
        if (strcmp(name, tiled_orientation_name(map->orientation)) == 0) return true;
    }
    return xml_fail(root, reader->error, "the orientation \"%.60s\" is not one of Tiled's", name);
}

static bool read_size(TiledReader *reader, const XmlElement *root, const char *name, int lowest, int highest,
                      int *value) {
    if (!xml_attribute(root, name, NULL)) return xml_fail(root, reader->error, "<map> has no %s", name);
    return xml_int(root, name, lowest, highest, value, reader->error);
}

static bool read_stagger(TiledReader *reader, const XmlElement *root, TiledMap *map) {
    if (!tiled_is_staggered(map)) return true;
    map->staggers_x = strcmp(xml_attribute(root, "staggeraxis", ""), "x") == 0;
    map->staggers_even = strcmp(xml_attribute(root, "staggerindex", ""), "even") == 0;
    return map->orientation != TILED_HEXAGONAL ||
           xml_int(root, "hexsidelength", 0, map->staggers_x ? map->tile_width : map->tile_height,
                   &map->hex_side, reader->error);
}

static bool read_grid(TiledReader *reader, const XmlElement *root, TiledMap *map) {
    if (!tiled_read_flag(reader, root, "infinite", &map->infinite)) return false;
    int least = map->infinite ? 0 : 1;
    if (!read_size(reader, root, "width", least, TILED_MAX_REACH, &map->width) ||
        !read_size(reader, root, "height", least, TILED_MAX_REACH, &map->height) ||
        !read_size(reader, root, "tilewidth", 1, IMAGE_MAX_SIDE, &map->tile_width) ||
        !read_size(reader, root, "tileheight", 1, IMAGE_MAX_SIDE, &map->tile_height) ||
        !read_stagger(reader, root, map))
        return false;
    map->projection = projection_of(map);
    const char *order = xml_attribute(root, "renderorder", "");
    map->draws_left = strstr(order, "left") != NULL;
    map->draws_up = strstr(order, "up") != NULL;
    map->bounds = (Area){{0, 0}, {map->width, map->height}};
    return tiled_check_area(reader, root, map->bounds);
}

void *tiled_read_map(TiledReader *reader, const XmlElement *root) {
    TiledMap *map = arena_alloc(&reader->loader->arena, 1, sizeof *map);
    *map = (TiledMap){.name = reader->file->name, .file = files_path(reader->file), .line = root->line};
    size_t layer_count = count_layers(root);
    if (!read_orientation(reader, root, map) || !read_grid(reader, root, map) ||
        !tiled_read_colour(reader, root, "backgroundcolor", &map->background) ||
        !tiled_read_properties(reader, root, &map->properties) || !tiled_read_tilesets(reader, root) ||
        !tiled_spend(reader, root, QUOTA_LAYERS, layer_count))
        return NULL;
    TiledLayer *layers = arena_alloc(&reader->loader->arena, layer_count, sizeof *layers);
    map->layers = layers;
    map->tilesets = reader->tilesets;
    map->tileset_count = reader->tileset_count;
    return read_layers(reader, root, NULL, map, layers) && fill_layers(reader, root, map, &layers) ? map
                                                                                                   : NULL;
}
