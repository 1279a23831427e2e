#include "tests/support/test.h"
#include "tests/unit/map/pictures.h"
#include "tests/unit/map/public_maps.h"

static void public_maps_export_as_tiled_draws_them(void **state) {
    PublicMaps *maps = *state;
    int most_pixels = soak_size(3 * 1000 * 1000, INT32_MAX), compared = 0;
    ARRAY_EACH (map, maps) {
        bool tiled_is_wrong = strstr(map->path, "/forest.tmx"); /* Tiled 1.8 ignores its sub-rectangles. */
        if (tiled_is_wrong) continue;
        if (map->width * map->tile_width * map->height * map->tile_height > most_pixels) continue;
        assert_export_matches_tmxrasterizer(map->path);
        compared++;
    }
    assert_true(compared >= 10);
}

int main(void) {
    PublicMaps maps = {0};
    if (!tmxrasterizer_is_installed() || !public_maps_read(&maps)) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(public_maps_export_as_tiled_draws_them, &maps)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    array_free(&maps);
    return failures;
}
