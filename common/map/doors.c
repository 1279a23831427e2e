#include "common/map/atlas_parts.h"

static bool connect_door(const Atlas *atlas, Site *site, MapObject *door, Error *error) {
    const TiledProperty *map = map_object_setting(door->tiled, "map"),
                        *to = map_object_setting(door->tiled, "to");
    if (!map && !to && !site->is_template) return true;
    door->door.is_exit = !map && !to;
    const Site *far_side = door->door.is_exit ? atlas->sites.items[0] : site;
    if (map) {
        const File *file = atlas_follow(atlas, map, error);
        if (!file) return false;
        far_side = name_table_get(&atlas->sites_by_file, file->name);
        if (far_side->is_template && far_side != site)
            return xml_fail(map, error,
                            "no door can lead to %s, which the main map's \"rooms\" makes a template; only a "
                            "subgame takes players into a room",
                            far_side->place.map->file);
    }
    door->door.leads_somewhere = true;
    door->door.place = far_side->index;
    door->door.arrival = far_side->entrance;
    array_push(&site->doors, door);
    if (!to) return true;
    const MapObject *target = map_object_referred_to(far_side, to, error);
    return target && spawns_find_landing(far_side, target, &door->door.arrival, error);
}

bool doors_connect(const Atlas *atlas, Site *site, Error *error) {
    for (size_t i = 0; i < site->place.object_count; i++) {
        if (site->objects[i].type->kind == KIND_DOOR && !connect_door(atlas, site, &site->objects[i], error))
            return false;
    }
    return true;
}

static void widen_to_a_metre(int32_t *min, int32_t *max) {
    int32_t missing = CM_PER_TILE - (*max - *min);
    if (missing <= 0) return;
    *min -= missing / 2;
    *max = *min + CM_PER_TILE;
}

Area atlas_doorway(const MapObject *door) {
    Area area = door->area;
    widen_to_a_metre(&area.min.x, &area.max.x);
    widen_to_a_metre(&area.min.y, &area.max.y);
    return area;
}

const MapObject *atlas_door_at(const Atlas *atlas, uint32_t place, Point point) {
    const Site *site = atlas_site(atlas, place);
    if (!site) return NULL;
    ARRAY_EACH (door, &site->doors) {
        if (area_contains(atlas_doorway(*door), point)) return *door;
    }
    return NULL;
}

uint32_t atlas_door_destination(const Atlas *atlas, const MapObject *door, uint32_t place) {
    return atlas_is_template(atlas, door->door.place) ? place : door->door.place;
}
