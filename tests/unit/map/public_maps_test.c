#include "common/map/check.h"
#include "tests/unit/map/public_maps.h"
#include "tests/unit/map/sample.h"

static void every_public_map_gives_the_expected_counts(void **state) {
    PublicMaps *maps = *state;
    ARRAY_EACH (map, maps) {
        MapSummary seen;
        Error error;
        if (!map_check(map->path, &seen, &error)) fail_msg("%s", error.text);
        assert_string_equal(seen.orientation, map->orientation);
        assert_true(seen.playable);
        if (seen.width != map->width || seen.height != map->height ||
            (int)seen.tile_layers != map->tile_layers || (int)seen.tiles != map->tiles ||
            (int)seen.objects != map->objects) {
            fail_msg("%s is %d x %d, with %zu layers, %zu tiles and %zu objects", map->path, seen.width,
                     seen.height, seen.tile_layers, seen.tiles, seen.objects);
        }
    }
}

static void every_one_is_the_same_to_a_bot_and_has_room_to_start(void **state) {
    PublicMaps *maps = *state;
    ARRAY_EACH (map, maps) {
        Atlas *server = load_path(map->path), *bot = load_as_bot(server);
        assert_same_world(server, bot);
        assert_true(
            collision_is_free(atlas_place(bot, 0)->collision, atlas_spawn_point(server, &(Random){1})));
        atlas_destroy(bot);
        atlas_destroy(server);
    }
}

int main(void) {
    PublicMaps maps = {0};
    if (!public_maps_read(&maps)) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_public_map_gives_the_expected_counts, &maps),
        cmocka_unit_test_prestate(every_one_is_the_same_to_a_bot_and_has_room_to_start, &maps),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    array_free(&maps);
    return failures;
}
