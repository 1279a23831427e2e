/* From Tiled's objects to the game's. */
#include "common/base/text.h"
#include "common/map/atlas_parts.h"
#include "common/map/outline.h"
#include "common/map/types_reader.h"

#include <stdio.h>

typedef struct {
    Atlas *atlas;
    Site *site;
    Outline outline;
    IdMap ordinals; /* From the hash of an identity to how many objects have had it. */
} Builder;

const ObjectType *map_object_type(const Atlas *atlas, const TiledObject *object) {
    const ObjectType *type = types_find(atlas->types, object->class_name);
    return type ? type : types_find(atlas->types, "scenery");
}

static bool refers_by_id(const TiledProperty *property) {
    return strcmp(property->type, "object") == 0 || strcmp(property->type, "int") == 0;
}

const TiledProperty *map_object_setting(const TiledObject *object, const char *name) {
    const TiledProperty *property = tiled_object_property(object, name);
    if (!property || !*property->value) return NULL;
    return strcmp(property->type, "object") == 0 && strcmp(property->value, "0") == 0 ? NULL : property;
}

static const Namesakes *find_namesakes(const Site *site, const TiledProperty *reference) {
    if (strnlen(reference->value, OBJECT_NAME_MAX + 1) > OBJECT_NAME_MAX) return NULL;
    if (!refers_by_id(reference)) return name_table_get(&site->by_name, reference->value);
    int64_t id;
    return text_to_integer(reference->value, 1, UINT32_MAX, &id)
               ? id_map_get(&site->by_tiled_id, (uint64_t)id)
               : NULL;
}

MapObject *map_object_referred_to(const Site *site, const TiledProperty *reference, Error *error) {
    const Namesakes *found = find_namesakes(site, reference);
    if (found && !found->second) return found->first;
    const char *by = refers_by_id(reference) ? "id" : "name", *file = site->place.map->file;
    if (found) {
        xml_fail(reference, error,
                 "\"%s\" is ambiguous: the objects at lines %d and %d of %s both have the %s \"%.127s\"",
                 reference->name, found->first->tiled->line, found->second->tiled->line, file, by,
                 reference->value);
    } else {
        xml_fail(reference, error, "\"%s\" leads nowhere: no object in %s has the %s \"%.127s\"",
                 reference->name, file, by, reference->value);
    }
    return NULL;
}

static Namesakes *add_namesake(Arena *arena, Namesakes *namesakes, MapObject *object) {
    if (!namesakes) namesakes = arena_alloc(arena, 1, sizeof *namesakes);
    if (!namesakes->second) *(namesakes->first ? &namesakes->second : &namesakes->first) = object;
    return namesakes;
}

static void index_object(Builder *builder, MapObject *object) {
    Arena *arena = &builder->atlas->arena;
    Site *site = builder->site;
    uint32_t id = object->tiled->id;
    if (id)
        id_map_put(&site->by_tiled_id, id, add_namesake(arena, id_map_get(&site->by_tiled_id, id), object));
    if (*object->name)
        name_table_put(&site->by_name, object->name,
                       add_namesake(arena, name_table_get(&site->by_name, object->name), object));
    id_map_put(&builder->atlas->objects, object->id.value, object);
}

/* Saved worlds hold these ids, so the recipe must never change. The ordinal tells apart objects with no Tiled
 * id and one name, and those given the same id by a merge or by hand. */
static uint64_t identity_of(const char *place, const MapObject *object, const char *class_name) {
    char number[16];
    snprintf(number, sizeof number, "%u", object->tiled->id);
    uint64_t identity = hash_bytes(HASH_START, place, strlen(place) + 1);
    identity = name_hash(name_hash(identity, number), class_name);
    return object->tiled->id ? identity : name_hash(identity, object->name);
}

static ObjectId id_from(uint64_t identity, uint64_t ordinal) {
    return (ObjectId){MAP_ID_BIT | (hash_mix(hash_mix(identity) + ordinal) & (MAP_ID_BIT - 1))};
}

ObjectId atlas_id_with_class(const Atlas *atlas, const MapObject *object, const char *class_name) {
    return id_from(identity_of(atlas_place(atlas, object->place)->name, object, class_name), 0);
}

static ObjectId derive_id(Builder *builder, const MapObject *object) {
    uint64_t identity = identity_of(builder->site->place.name, object, object->type_name);
    uint64_t *ordinal = id_map_get(&builder->ordinals, identity | 1);
    if (!ordinal)
        id_map_put(&builder->ordinals, identity | 1,
                   ordinal = arena_alloc(&builder->atlas->arena, 1, sizeof *ordinal));
    ObjectId id;
    do id = id_from(identity, (*ordinal)++);
    while (atlas_object(builder->atlas, id));
    return id;
}

/* Cut to OBJECT_NAME_MAX bytes. */
static const char *clean_name(Arena *arena, const char *text) {
    size_t length = strnlen(text, OBJECT_NAME_MAX + 1);
    if (length <= OBJECT_NAME_MAX && text_is_clean(text, length)) return text;
    char start[OBJECT_NAME_MAX + 8] = "", clean[OBJECT_NAME_MAX + 1];
    memcpy(start, text, strnlen(text, sizeof start - 1));
    text_copy_clean(clean, sizeof clean, start);
    return arena_copy_text(arena, clean, strlen(clean));
}

static Area in_centimetres(TiledBox box, TiledPoint per_metre) {
    return (Area){{metres_to_cm(box.min.x / per_metre.x), metres_to_cm(box.min.y / per_metre.y)},
                  {metres_to_cm(box.max.x / per_metre.x), metres_to_cm(box.max.y / per_metre.y)}};
}

static Area measure_ground(Builder *builder, const TiledObject *tiled) {
    outline_of_footprint(&builder->outline, builder->site->place.map, tiled);
    outline_rescale(&builder->outline, builder->site->place.map, 1);
    return in_centimetres(outline_box(&builder->outline), (TiledPoint){1, 1});
}

static Area measure_picture(Builder *builder, const TiledObject *tiled) {
    outline_of_object(&builder->outline, tiled);
    return in_centimetres(outline_box(&builder->outline),
                          builder->site->place.map->projection.pixels_per_metre);
}

static bool read_override(const TiledObject *tiled, const char *name, bool *overrides, uint32_t *grams,
                          Error *error) {
    const TiledProperty *property = map_object_setting(tiled, name);
    *overrides = property != NULL;
    return !property || types_parse_kilograms(property->value, grams, error) ||
           xml_fail(property, error, "the property %s is \"%.60s\"; %s", name, property->value, error->text);
}

static bool read_stored_object(MapObject *object, Error *error) {
    const TiledObject *tiled = object->tiled;
    if (strnlen(tiled->name, OBJECT_NAME_MAX + 1) > OBJECT_NAME_MAX)
        return xml_fail(tiled, error, "the name of this %s is longer than %d bytes", object->type_name,
                        OBJECT_NAME_MAX);
    return read_override(tiled, "weight", &object->overrides_weight, &object->weight_g, error) &&
           read_override(tiled, "capacity", &object->overrides_capacity, &object->capacity_g, error);
}

static bool build_object(Builder *builder, const TiledObject *tiled, MapObject *object, Error *error) {
    Arena *arena = &builder->atlas->arena;
    const ObjectType *type = map_object_type(builder->atlas, tiled);
    bool is_unknown = *tiled->class_name && !types_find(builder->atlas->types, tiled->class_name);
    Area area = measure_ground(builder, tiled);
    *object = (MapObject){
        .name = clean_name(arena, tiled->name),
        .type_name = is_unknown ? clean_name(arena, tiled->class_name) : type->name,
        .type = type,
        .place = builder->site->index,
        .position = area_centre(area),
        .area = area,
        .picture = builder->site->place.map->orientation == TILED_ORTHOGONAL
                       ? area
                       : measure_picture(builder, tiled),
        .weight_g = type->weight_g,
        .capacity_g = type->capacity_g,
        .tiled = tiled,
    };
    object->id = derive_id(builder, object);
    index_object(builder, object);
    return (type->kind != KIND_ITEM && type->kind != KIND_CONTAINER) || read_stored_object(object, error);
}

bool map_objects_build(Atlas *atlas, Site *site, Error *error) {
    const TiledMap *map = site->place.map;
    size_t count = 0;
    for (size_t i = 0; i < map->layer_count; i++) count += map->layers[i].object_count;
    site->place.objects = site->objects = arena_alloc(&atlas->arena, count, sizeof *site->objects);
    site->by_name.ignores_case = true;
    Builder builder = {.atlas = atlas, .site = site};
    bool ok = true;
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (size_t i = 0; ok && i < layer->object_count; i++)
            ok =
                build_object(&builder, &layer->objects[i], &site->objects[site->place.object_count++], error);
    }
    outline_free(&builder.outline);
    id_map_free(&builder.ordinals);
    return ok;
}
