#include "common/map/placement.h"
#include "common/map/tiled_reader.h"

#include <string.h>

static const TiledObject plain_object = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static bool read_coordinate(const char **text, double *value) {
    char *end;
    *value = strtod(*text, &end);
    bool ok = end != *text && fabs(*value) <= TILED_MAX_PIXELS;
    *text = end + strspn(end, " ");
    return ok;
}

static bool read_points(TiledReader *reader, const XmlElement *element, TiledObject *object) {
    const char *text = xml_attribute(element, "points", "");
    size_t count = 0;
    for (const char *at = text; *at; at++) count += *at == ',';
    if (!tiled_spend(reader, element, QUOTA_DETAILS, count)) return false;
    TiledPoint *points = arena_alloc(&reader->loader->arena, count, sizeof *points);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_coordinate(&text, &points[i].x) && *text++ == ',' && read_coordinate(&text, &points[i].y);
    object->points = points;
    object->point_count = count;
    return (ok && !*text) || xml_fail(element, reader->error,
                                      "<%s> must have points such as \"0,0 16,0 8,12.5\"", element->name);
}

static bool read_shape(TiledReader *reader, const XmlElement *element, TiledObject *object) {
    static const char *const names[] = {
        [TILED_ELLIPSE] = "ellipse",
        [TILED_POINT] = "point",
        [TILED_POLYGON] = "polygon",
        [TILED_POLYLINE] = "polyline",
    };
    for (size_t shape = TILED_ELLIPSE; shape < COUNT_OF(names); shape++) {
        const XmlElement *child = xml_child(element, names[shape]);
        if (!child) continue;
        object->shape = (TiledShape)shape;
        return (shape != TILED_POLYGON && shape != TILED_POLYLINE) || read_points(reader, child, object);
    }
    return true;
}

static bool read_gid(TiledReader *reader, const XmlElement *element, TiledObject *object) {
    int64_t gid = 0;
    if (!xml_integer(element, "gid", 0, UINT32_MAX, &gid, reader->error)) return false;
    uint32_t number = (uint32_t)gid & ~TILED_FLAGS;
    return !number ||
           tiled_lookup_gid(reader->tilesets, reader->tileset_count, (uint32_t)gid, &object->tile) ||
           xml_fail(element, reader->error, "the object's tile %u is in none of the tilesets", number);
}

/* Changes only what the element states, so it serves for a template and for each use of one. */
static bool read_fields(TiledReader *reader, const XmlElement *element, TiledObject *object) {
    int64_t id = 0;
    if (!xml_integer(element, "id", 0, UINT32_MAX, &id, reader->error)) return false;
    object->id = (uint32_t)id;
    object->file = files_path(reader->file);
    object->line = element->line;
    tiled_read_text(reader, element, "name", &object->name);
    tiled_read_class(reader, element, &object->class_name);
    return tiled_read_pixels(reader, element, "x", &object->position.x) &&
           tiled_read_pixels(reader, element, "y", &object->position.y) &&
           tiled_read_pixels(reader, element, "width", &object->width) &&
           tiled_read_pixels(reader, element, "height", &object->height) &&
           tiled_read_pixels(reader, element, "rotation", &object->rotation_deg) &&
           xml_double(element, "opacity", 0, 1, &object->opacity, reader->error) &&
           tiled_read_flag(reader, element, "visible", &object->visible) &&
           read_gid(reader, element, object) && read_shape(reader, element, object) &&
           tiled_read_properties(reader, element, &object->properties);
}

static void *read_template(TiledReader *reader, const XmlElement *root) {
    const XmlElement *element = xml_child(root, "object");
    if (!element || xml_attribute(element, "template", NULL)) {
        xml_fail(root, reader->error, "a template must hold one <object> that has no template of its own");
        return NULL;
    }
    TiledObject *object = arena_alloc(&reader->loader->arena, 1, sizeof *object);
    *object = plain_object;
    if (!tiled_read_tilesets(reader, root) || !read_fields(reader, element, object)) return NULL;
    object->template_properties = object->properties;
    object->properties = (TiledProperties){0};
    return object;
}

static void inherit_from_tile(TiledObject *object) {
    const TiledTile *tile = &object->tile;
    if (!tile->tileset) return;
    object->shape = TILED_RECTANGLE;
    if (object->width == 0) object->width = tile->source.width;
    if (object->height == 0) object->height = tile->source.height;
    if (!*object->class_name && tile->details) object->class_name = tile->details->class_name;
}

static bool read_object(TiledReader *reader, const XmlElement *element, TiledObject *object) {
    static const TiledFileKind template_file = {"template", read_template};
    const TiledObject *base = &plain_object;
    if (*xml_attribute(element, "template", ""))
        base = tiled_read_linked(reader, element, "template", &template_file, &reader->loader->templates);
    if (!base) return false;
    *object = *base;
    /* Each use of a template's polygon is as much work as a polygon of its own. */
    if (!tiled_spend(reader, element, QUOTA_DETAILS, base->point_count) ||
        !read_fields(reader, element, object))
        return false;
    inherit_from_tile(object);
    return true;
}

static void put_in_frame(TiledObject *object, const ObjectFrame *frame) {
    const TiledTileset *tileset = object->tile.tileset;
    TiledPoint usual_anchor = {frame->isometric_cell.x > 0 ? 0.5 : 0, 1};
    object->layer = frame->layer;
    object->isometric_cell = frame->isometric_cell;
    object->anchor = tileset && tileset->has_anchor ? tileset->anchor : usual_anchor;
    object->position =
        point_plus(tiled_along_diamond(frame->isometric_cell, object->position), frame->origin);
}

bool tiled_read_objects(TiledReader *reader, const XmlElement *parent, const ObjectFrame *frame,
                        const TiledObject **objects, size_t *count) {
    TiledObject *items = tiled_allocate_children(reader, parent, "object", QUOTA_OBJECTS, sizeof *items);
    if (!items) return false;
    *objects = items;
    XML_EACH (child, parent) {
        if (!xml_is(child, "object")) continue;
        TiledObject *object = &items[(*count)++];
        if (!read_object(reader, child, object)) return false;
        put_in_frame(object, frame);
    }
    return true;
}
