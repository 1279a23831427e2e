#include "common/map/type_definition.h"

#include "common/base/text.h"
#include "common/map/document.h"
#include "common/map/model_files.h"
#include "common/map/types_reader.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_PIXELS_PER_METRE = 48, NUMBER_MAX_LENGTH = 60 };

bool types_parse_kilograms(const char *text, uint32_t *grams, Error *error) {
    double kilograms;
    if (strnlen(text, NUMBER_MAX_LENGTH + 1) > NUMBER_MAX_LENGTH || !text_to_double(text, &kilograms) ||
        kilograms < 0 || kilograms * 1000 > WEIGHT_MAX_G)
        return error_set(error, "it must be a number of kilograms such as 1.5, from 0 to %d",
                         WEIGHT_MAX_G / 1000);
    *grams = (uint32_t)lround(kilograms * 1000);
    return true;
}

/* The word's place in a list with ", " between its words, or -1. */
static int place_in_list(const char *list, const char *word,
                         int (*compare)(const char *, const char *, size_t)) {
    for (int place = 0; *list; place++) {
        size_t length = strcspn(list, ",");
        if (length == strlen(word) && compare(list, word, length) == 0) return place;
        list += length + strspn(list + length, ", ");
    }
    return -1;
}

static bool check_attributes(const XmlElement *element, const char *known, Error *error) {
    for (int i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;
        if (place_in_list(known, name, strncmp) < 0)
            return xml_fail(element, error, "<%s> has the unknown attribute \"%.60s\"; it may have %s",
                            element->name, name, known);
    }
    return true;
}

static bool read_word(Arena *arena, const XmlElement *element, const char *name, size_t longest,
                      const char **value, Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    *value = document_keep(arena, text);
    size_t length = strlen(*value);
    return (length && length <= longest && text_is_clean(*value, length)) ||
           xml_fail(element, error, "<type> has %s=\"%.60s\"; it must be plain text of 1 to %zu bytes", name,
                    text, longest);
}

const char *type_definition_name(Arena *arena, const XmlElement *element, Error *error) {
    const char *name = NULL;
    if (!check_attributes(element, "name, extends, kind, label, weight, capacity, yields", error) ||
        !read_word(arena, element, "name", TYPE_NAME_MAX, &name, error))
        return NULL;
    if (!name) xml_fail(element, error, "<type> has no name");
    return name;
}

static bool read_kind(Arena *arena, const XmlElement *element, TypeDefinition *definition, Error *error) {
    static const char in_enum_order[] = "scenery, item, container, wall, roof, door, spawn, avatar";
    const char *text = xml_attribute(element, "kind", NULL);
    if (!text) return true;
    int kind = place_in_list(in_enum_order, document_keep(arena, text), strncasecmp);
    if (kind < 0)
        return xml_fail(element, error, "<type> has kind=\"%.60s\"; it must be one of %s", text,
                        in_enum_order);
    definition->kind = (TypeKind)kind;
    definition->has_kind = true;
    return true;
}

static bool read_kilograms(const XmlElement *element, const char *name, bool *given, uint32_t *grams,
                           Error *error) {
    const char *text = xml_attribute(element, name, NULL);
    if (!text) return true;
    *given = true;
    return types_parse_kilograms(text, grams, error) ||
           xml_fail(element, error, "<type> has %s=\"%.60s\"; %s", name, text, error->text);
}

static bool read_sprite_numbers(const XmlElement *element, Sprite *sprite, Error *error) {
    if (!xml_int(element, "width", 1, IMAGE_MAX_SIDE, &sprite->width, error) ||
        !xml_int(element, "height", 1, IMAGE_MAX_SIDE, &sprite->height, error))
        return false;
    sprite->anchor_x = sprite->width / 2;
    sprite->anchor_y = sprite->height / 2;
    return xml_int(element, "x", 0, IMAGE_MAX_SIDE, &sprite->x, error) &&
           xml_int(element, "y", 0, IMAGE_MAX_SIDE, &sprite->y, error) &&
           xml_int(element, "anchor-x", -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE, &sprite->anchor_x, error) &&
           xml_int(element, "anchor-y", -IMAGE_MAX_SIDE, IMAGE_MAX_SIDE, &sprite->anchor_y, error) &&
           xml_int(element, "frames", 1, 1000, &sprite->frames, error) &&
           xml_int(element, "directions", 1, 4, &sprite->directions, error) &&
           xml_int(element, "variants", 1, 1000, &sprite->variants, error) &&
           xml_int(element, "pixels-per-metre", 1, IMAGE_MAX_SIDE, &sprite->pixels_per_metre, error);
}

static bool read_flag(const XmlElement *element, const char *name, bool *flag, Error *error) {
    const char *text = xml_attribute(element, name, "false");
    *flag = strcasecmp(text, "true") == 0;
    return *flag || strcasecmp(text, "false") == 0 ||
           xml_fail(element, error, "<%s> has %s=\"%.60s\"; it must be true or false", element->name, name,
                    text);
}

static bool read_sprite(Arena *arena, Files *files, const File *file, const XmlElement *element,
                        Sprite *sprite, Error *error) {
    *sprite =
        (Sprite){.pixels_per_metre = DEFAULT_PIXELS_PER_METRE, .frames = 1, .directions = 1, .variants = 1};
    if (!check_attributes(element,
                          "image, x, y, width, height, anchor-x, anchor-y, frames, directions, variants, "
                          "pixels-per-metre, flat",
                          error) ||
        !read_sprite_numbers(element, sprite, error) || !read_flag(element, "flat", &sprite->is_flat, error))
        return false;
    const char *image = document_keep(arena, xml_attribute(element, "image", ""));
    if (!*image || !sprite->width || !sprite->height)
        return xml_fail(element, error, "<sprite> needs an image, a width and a height");
    FileName name;
    if (!files_resolve(file->name, image, &name, error) || !files_check_image(files, name.text, error))
        return xml_fail(element, error, "image: %s", error->text);
    sprite->image = arena_copy_text(arena, name.text, strlen(name.text));
    sprite->files = files;
    return true;
}

/* Files in memory may lack it, as they may an image. */
static bool check_model_files(Files *files, const char *name, Error *error) {
    ModelFiles gathered = {0};
    bool ok = !files_are_on_disk(files) || model_files_gather(files, name, &gathered, error);
    model_files_free(&gathered);
    return ok;
}

static bool read_model(Arena *arena, Files *files, const File *file, const XmlElement *element,
                       TypeModel *model, Error *error) {
    *model = (TypeModel){0};
    if (!check_attributes(element, "file, scale, turn, hidden", error) ||
        !xml_double(element, "scale", 0.0001, 1000, &model->scale, error) ||
        !xml_double(element, "turn", -360, 360, &model->turn_deg, error) ||
        !read_flag(element, "hidden", &model->is_hidden, error))
        return false;
    const char *reference = document_keep(arena, xml_attribute(element, "file", ""));
    if (model->is_hidden == (*reference != '\0'))
        return xml_fail(element, error, "<model> needs either a file or hidden=\"true\"");
    if (model->is_hidden) return true;
    FileName name;
    if (!files_resolve(file->name, reference, &name, error) || !check_model_files(files, name.text, error))
        return xml_fail(element, error, "model: %s", error->text);
    model->file = arena_copy_text(arena, name.text, strlen(name.text));
    model->files = files;
    return true;
}

/* A model stands in for one picture, so a new picture ends it. */
static bool read_looks(Arena *arena, Files *files, const File *file, const XmlElement *element,
                       TypeDefinition *definition, Error *error) {
    const XmlElement *sprite = NULL, *model = NULL;
    for (const XmlElement *child = element->first_child; child; child = child->next) {
        const XmlElement **slot = xml_is(child, "sprite") ? &sprite : xml_is(child, "model") ? &model : NULL;
        if (!slot || *slot)
            return xml_fail(child, error, "a <type> may hold one <sprite>, one <model> and nothing else");
        *slot = child;
    }
    if (!sprite && !model) return true;
    definition->has_model = true;
    definition->model = (TypeModel){0};
    return (!sprite || read_sprite(arena, files, file, sprite, &definition->sprite, error)) &&
           (!model || read_model(arena, files, file, model, &definition->model, error));
}

bool type_definition_is_whole(const XmlElement *element) {
    return xml_attribute(element, "extends", NULL) || xml_attribute(element, "kind", NULL);
}

bool type_definition_read(Arena *arena, Files *files, const File *file, const XmlElement *element,
                          TypeDefinition *definition, Error *error) {
    definition->file = files_path(file);
    definition->line = element->line;
    return read_word(arena, element, "extends", TYPE_NAME_MAX, &definition->extends, error) &&
           read_word(arena, element, "label", OBJECT_NAME_MAX, &definition->label, error) &&
           read_kind(arena, element, definition, error) &&
           read_kilograms(element, "weight", &definition->has_weight, &definition->weight_g, error) &&
           read_kilograms(element, "capacity", &definition->has_capacity, &definition->capacity_g, error) &&
           read_flag(element, "yields", &definition->yields, error) &&
           read_looks(arena, files, file, element, definition, error);
}
