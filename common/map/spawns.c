/* Where players appear, and what they can get to from there. */
#include "common/map/atlas_parts.h"
#include "common/map/grid.h"
#include "common/map/outline.h"

enum { SPAWN_TRIES = 200, STEPS_PER_SPAWN = 10 * 1000, STEPS_PER_SPAWN_TILE = 4 };

bool spawns_find_landing(const Site *site, const MapObject *object, Point *landing, Error *error) {
    return collision_nearest_free(site->ground, object->position, LANDING_REACH_CM, landing) ||
           xml_fail(object->tiled, error,
                    "players arrive at this object, but there is no free ground within %d tiles of it",
                    LANDING_REACH_CM / CM_PER_TILE);
}

/* A wholly free tile if there is one, or else any free spot. */
static bool find_central_ground(const Collision *ground, Point *found) {
    Point centre = area_centre(collision_bounds(ground));
    int64_t least = INT64_MAX;
    for (Point tile = ground->tiles.min; tile.y < ground->tiles.max.y; tile.y++) {
        for (tile.x = ground->tiles.min.x; tile.x < ground->tiles.max.x; tile.x++) {
            Point middle = {tile.x * CM_PER_TILE + CM_PER_TILE / 2, tile.y * CM_PER_TILE + CM_PER_TILE / 2};
            /* Of tiles equally near, the last is the one that the centre itself is in. */
            if (grid_blocked(ground, tile) || point_distance_squared(middle, centre) > least) continue;
            least = point_distance_squared(middle, centre);
            *found = middle;
        }
    }
    return least != INT64_MAX || collision_nearest_free(ground, centre, COORDINATE_LIMIT_CM, found);
}

static bool add_spawn(Atlas *atlas, Site *site, const MapObject *object, Error *error) {
    /* Paid now for what atlas_reachable_ground will do. */
    size_t tiles = grid_tile_count(grid_tiles_under(site->ground, squares_under(object->area)));
    atlas->steps_left -= STEPS_PER_SPAWN + (int64_t)tiles * STEPS_PER_SPAWN_TILE;
    if (atlas->steps_left < 0)
        return xml_fail(object->tiled, error, "the world's spawns are too many or too large");
    Spawn spawn = {.object = object};
    if (!spawns_find_landing(site, object, &spawn.fallback, error)) return false;
    array_push(&site->spawns, spawn);
    return true;
}

bool spawns_prepare(Atlas *atlas, Site *site, Error *error) {
    for (size_t i = 0; i < site->place.object_count; i++) {
        if (site->objects[i].type->kind == KIND_SPAWN && !add_spawn(atlas, site, &site->objects[i], error))
            return false;
    }
    if (site->spawns.count) site->entrance = site->spawns.items[0].fallback;
    return site->spawns.count || find_central_ground(site->ground, &site->entrance) ||
           xml_fail(site->place.map, error, "the map has no free ground to stand on");
}

static int32_t random_between(Random *random, int32_t lowest, int32_t end) {
    return lowest + (int32_t)random_below(random, (uint32_t)(end - lowest));
}

static Point random_point_in(const Site *site, const Spawn *spawn, Random *random) {
    Area area = spawn->object->area;
    if (area_is_empty(area)) return spawn->fallback;
    Outline outline = {0};
    outline_of_footprint(&outline, site->place.map, spawn->object->tiled);
    outline_rescale(&outline, site->place.map, CM_PER_TILE);
    Point point;
    bool found = false;
    for (int tries = 0; !found && tries < SPAWN_TRIES; tries++) {
        point.x = random_between(random, area.min.x, area.max.x);
        point.y = random_between(random, area.min.y, area.max.y);
        found = collision_is_free(site->ground, point) &&
                outline_contains(&outline, (TiledPoint){point.x + 0.5, point.y + 0.5});
    }
    outline_free(&outline);
    return found ? point : spawn->fallback;
}

Point atlas_spawn_point(const Atlas *atlas, Random *random) {
    const Site *site = atlas->sites.items[0];
    if (!site->spawns.count) return site->entrance;
    return random_point_in(site, &site->spawns.items[random_below(random, (uint32_t)site->spawns.count)],
                           random);
}

Collision *atlas_reachable_ground(const Atlas *atlas, uint32_t place) {
    const Site *site = atlas_site(atlas, place);
    ARRAY(Area) starts = {0};
    if (place == 0) array_push(&starts, area_around(site->entrance, 0));
    ARRAY_EACH (spawn, &site->spawns) {
        array_push(&starts, spawn->object->area);
        array_push(&starts, area_around(spawn->fallback, 0));
    }
    for (size_t i = 0; i < atlas->sites.count; i++) {
        ARRAY_EACH (door, &atlas->sites.items[i]->doors) {
            if ((*door)->door.place == site->index)
                array_push(&starts, area_around((*door)->door.arrival, 0));
        }
    }
    Collision *reachable = collision_reachable(site->ground, starts.items, starts.count);
    array_free(&starts);
    return reachable;
}
