/* A world: maps, tilesets, templates, types and what its wildlife makes of it. */
#include "common/map/atlas_parts.h"
#include "common/map/placement.h"
#include "server/wildlife/habitat.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

enum { MOST_TILES = 64 * 64 }; /* A larger map is only read: building on it is slow, and no different. */

static void check_tile(void *context, const PlacedTile *placed) {
    (void)context;
    REQUIRE(placed->picture.source.width > 0 && placed->picture.source.height > 0);
    REQUIRE(isfinite(placed->placement.centre.x) && isfinite(placed->placement.centre.y));
}

static void look_at(const TiledMap *map) {
    for (size_t i = 0; i < map->layer_count; i++)
        placement_visit_layer(map, &map->layers[i], (TiledBox){{-200, -200}, {200, 200}}, 1234, check_tile,
                              NULL);
}

static void play_in(const Atlas *atlas) {
    const Place *place = atlas_place(atlas, 0);
    Point start = atlas_spawn_point(atlas, &(Random){1});
    REQUIRE(collision_is_free(place->collision, start));
    for (size_t i = 0; i < place->object_count; i++) {
        const MapObject *door = atlas_door_at(atlas, 0, place->objects[i].position);
        if (door)
            REQUIRE(collision_is_free(atlas_place(atlas, door->door.place)->collision, door->door.arrival));
    }
    collision_destroy(atlas_reachable_ground(atlas, 0));
    habitat_check(atlas, &(Error){0});
}

static bool is_small(const TiledMap *map) {
    Area tiles = map->bounds;
    return (int64_t)(tiles.max.x - tiles.min.x) * (tiles.max.y - tiles.min.y) <= MOST_TILES;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Files *files = bundle_unpack("map.tmx", (Bytes){data, size});
    bundle_add_base_types(files);
    TiledLoader *loader = tiled_loader_create(files);
    Error error = {0};
    const TiledMap *map = tiled_load(loader, "map.tmx", &error);
    if (!map || !is_small(map)) {
        REQUIRE(map || error.text[0]);
        tiled_loader_destroy(loader);
        files_destroy(files);
        return 0;
    }
    look_at(map);
    Atlas *atlas = atlas_load_with(files, loader, &error);
    REQUIRE(atlas || error.text[0]);
    if (atlas) play_in(atlas);
    atlas_destroy(atlas);
    return 0;
}
