/* Finds the maps of a world, and has each one built. */
#include "common/map/atlas_parts.h"
#include "common/map/blocking.h"
#include "common/map/customs.h"
#include "common/map/document.h"
#include "common/map/types_reader.h"

const File *atlas_follow(const Atlas *atlas, const TiledProperty *property, Error *error) {
    const File *file = document_follow(atlas->files, property->owner, property->value, error);
    if (!file) xml_fail(property, error, "%s: %s", property->name, error->text);
    return file;
}

bool atlas_check_orientation(const TiledMap *map, Error *error) {
    return map->orientation != TILED_OBLIQUE ||
           xml_fail(map, error,
                    "this map is oblique; it must be orthogonal, isometric, staggered or hexagonal");
}

static bool add_own_types(Atlas *atlas, const TiledMap *map, Error *error) {
    const TiledProperty *property = tiled_property(map->properties, "types");
    if (!property || !*property->value) return true;
    const File *file = atlas_follow(atlas, property, error);
    return file && types_add_file(atlas->types, atlas->files, file, error);
}

static const char *title_of(Arena *arena, const char *name) {
    const char *slash = strrchr(name, '/'), *start = slash ? slash + 1 : name, *dot = strrchr(start, '.');
    return arena_copy_text(arena, start, dot && dot != start ? (size_t)(dot - start) : strlen(start));
}

static bool add_site(Atlas *atlas, const char *name, Error *error) {
    const TiledMap *map = tiled_load(atlas->loader, name, error);
    if (!map || !atlas_check_orientation(map, error)) return false;
    if (atlas->sites.count == ATLAS_MAX_PLACES)
        return xml_fail(map, error, "the world has more than %d maps", ATLAS_MAX_PLACES);
    Site *site = arena_alloc(&atlas->arena, 1, sizeof *site);
    site->index = (uint32_t)atlas->sites.count;
    site->place = (Place){
        .name = site->index ? map->name : "", .title = title_of(&atlas->arena, map->name), .map = map};
    array_push(&atlas->sites, site);
    name_table_put(&atlas->sites_by_file, map->name, site);
    return add_own_types(atlas, map, error);
}

Site *atlas_site_of_file(Atlas *atlas, const File *file, Error *error) {
    Site *known = name_table_get(&atlas->sites_by_file, file->name);
    if (known) return known;
    return add_site(atlas, file->name, error) ? atlas->sites.items[atlas->sites.count - 1] : NULL;
}

static bool follow_door(Atlas *atlas, const TiledObject *door, Error *error) {
    const TiledProperty *property = map_object_setting(door, "map");
    if (!property) return true;
    const File *file = atlas_follow(atlas, property, error);
    return file && atlas_site_of_file(atlas, file, error);
}

static bool follow_doors(Atlas *atlas, const TiledMap *map, size_t *door_count, Error *error) {
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (size_t i = 0; i < layer->object_count; i++) {
            const TiledObject *object = &layer->objects[i];
            if (map_object_type(atlas, object)->kind != KIND_DOOR) continue;
            if (++*door_count > ATLAS_MAX_DOORS)
                return xml_fail(object, error, "the world has more than %d doors", ATLAS_MAX_DOORS);
            if (!follow_door(atlas, object, error)) return false;
        }
    }
    return true;
}

/* A map's types can make doors of objects in the maps before it, so this goes round until it finds no more.
 */
static bool follow_all_doors(Atlas *atlas, Error *error) {
    for (size_t known = 0; known < atlas->sites.count;) {
        known = atlas->sites.count;
        size_t door_count = 0;
        for (size_t i = 0; i < atlas->sites.count; i++) {
            if (!follow_doors(atlas, atlas->sites.items[i]->place.map, &door_count, error)) return false;
        }
    }
    return true;
}

static bool find_sites(Atlas *atlas, Error *error) {
    if (!add_site(atlas, files_main_name(atlas->files), error) || !follow_all_doors(atlas, error) ||
        !rooms_find_templates(atlas, error))
        return false;
    return !atlas->templates.count || follow_all_doors(atlas, error);
}

static bool build_site(Atlas *atlas, Site *site, Error *error) {
    if (!map_objects_build(atlas, site, error) || !holders_fill(site, error) ||
        !customs_check(&site->place, error))
        return false;
    site->place.collision = site->ground = blocking_build(&site->place, &atlas->steps_left, error);
    return site->ground && spawns_prepare(atlas, site, error);
}

/* Read here so that it travels with the maps, to the store and to the other servers. */
static bool read_species(Atlas *atlas, Error *error) {
    TiledProperties properties = atlas->sites.items[0]->place.map->properties;
    if (!tiled_is_true(tiled_property(properties, "wildlife"))) return true;
    const TiledProperty *own = tiled_property(properties, "wildlife_species");
    atlas->species = own && *own->value ? atlas_follow(atlas, own, error)
                                        : files_read(atlas->files, "@/species/wild.xml", error);
    return atlas->species != NULL;
}

static bool build(Atlas *atlas, Error *error) {
    atlas->types = types_create(atlas->files, error);
    if (!atlas->types || !find_sites(atlas, error) || !read_species(atlas, error)) return false;
    ARRAY_EACH (site, &atlas->sites) {
        if (!build_site(atlas, *site, error)) return false;
    }
    ARRAY_EACH (site, &atlas->sites) {
        if (!doors_connect(atlas, *site, error)) return false;
    }
    ARRAY_EACH (site, &atlas->templates) {
        if (!rooms_check_template(*site, error)) return false;
    }
    return true;
}

Atlas *atlas_load_with(Files *files, TiledLoader *loader, Error *error) {
    Atlas *atlas = memory_alloc(1, sizeof *atlas);
    *atlas = (Atlas){.files = files, .loader = loader, .steps_left = BLOCKING_MAX_STEPS};
    if (build(atlas, error)) return atlas;
    atlas_destroy(atlas);
    return NULL;
}

Atlas *atlas_load(Files *files, Error *error) {
    return atlas_load_with(files, tiled_loader_create(files), error);
}

static void release_site(Site *site) {
    collision_destroy(site->ground);
    id_map_free(&site->by_tiled_id);
    name_table_free(&site->by_name);
    array_free(&site->doors);
    array_free(&site->spawns);
}

void atlas_destroy(Atlas *atlas) {
    if (!atlas) return;
    ARRAY_EACH (site, &atlas->sites) release_site(*site);
    array_free(&atlas->sites);
    array_free(&atlas->templates);
    name_table_free(&atlas->sites_by_file);
    id_map_free(&atlas->objects);
    arena_free(&atlas->arena);
    types_destroy(atlas->types);
    tiled_loader_destroy(atlas->loader);
    files_destroy(atlas->files);
    free(atlas);
}

Files *atlas_files(const Atlas *atlas) {
    return atlas->files;
}

const Types *atlas_types(const Atlas *atlas) {
    return atlas->types;
}

const File *atlas_species_file(const Atlas *atlas) {
    return atlas->species;
}

const Place *atlas_place(const Atlas *atlas, uint32_t index) {
    const Site *site = atlas_site(atlas, index);
    return site ? &site->place : NULL;
}

uint32_t atlas_place_count(const Atlas *atlas) {
    return (uint32_t)atlas->sites.count;
}

bool atlas_find_place(const Atlas *atlas, const char *name, uint32_t *index) {
    const Site *site = *name ? name_table_get(&atlas->sites_by_file, name) : atlas->sites.items[0];
    if (!site || site->is_template || strcmp(site->place.name, name) != 0)
        return rooms_find(atlas, name, index);
    *index = site->index;
    return true;
}

const MapObject *atlas_object(const Atlas *atlas, ObjectId id) {
    return id_map_get(&atlas->objects, id.value);
}
