/* The ground of isometric, staggered and hexagonal maps. */
#include "common/map/projection.h"
#include "common/map/standing.h"
#include "tests/unit/map/sample.h"

#define ISOMETRIC "orientation='isometric' tilewidth='32' tileheight='16'"
#define STAGGERED "orientation='staggered' tilewidth='32' tileheight='16' "
#define HEXAGONAL "orientation='hexagonal' tilewidth='28' tileheight='32' hexsidelength='16' "
#define FLAT_TOPPED                                                                                          \
    "orientation='hexagonal' tilewidth='32' tileheight='20' hexsidelength='14' staggeraxis='x' "
/* Gids 1 and 2: a diamond's width, and twice its height. */
#define TALL_SHEET(details)                                                                                  \
    "<tileset firstgid='1' tilewidth='32' tileheight='32'>" SHEET_IMAGE details "</tileset>"
#define CELLS(attributes, gids)                                                                              \
    "<layer x='2' y='1' width='2' height='1' " attributes "><data encoding='csv'>" gids "</data></layer>"

enum { SIDE = 11, CELL_COUNT = SIDE * SIDE, NEIGHBOUR_REACH_CM = 110 };

static const char *const layouts[] = {
    ISOMETRIC,
    STAGGERED,
    STAGGERED "staggerindex='even'",
    STAGGERED "staggeraxis='x'",
    STAGGERED "staggeraxis='x' staggerindex='even'",
    HEXAGONAL,
    HEXAGONAL "staggerindex='even'",
    FLAT_TOPPED,
    FLAT_TOPPED "staggerindex='even'",
};

static const char *write_map(const char *layout, const char *body) {
    char *text = memory_format("<map width='%d' height='%d' %s>\n%s</map>", SIDE, SIDE, layout, body);
    const char *path = scratch_write(sample_folder(), "map.tmx", text);
    free(text);
    return path;
}

static Atlas *load(const char *layout, const char *body) {
    return load_path(write_map(layout, body));
}

static bool is_free(const Atlas *atlas, int32_t x, int32_t y) {
    return collision_is_free(atlas_place(atlas, 0)->collision, (Point){x, y});
}

static Point middle_of(const TiledMap *map, Point cell) {
    return standing_position(map, &(PlacedTile){.corner = projection_cell_corner(map, cell)});
}

static void an_isometric_cell_is_a_square_metre(void **state) {
    (void)state;
    Atlas *atlas =
        load(ISOMETRIC,
             SHEET CELLS("name='collision'", "1,0")
                 OBJECTS("<object name='pin' x='40' y='120'/><object name='wall' type='wall' x='64' y='16' "
                         "width='48' height='16'/>") "<objectgroup offsetx='16' offsety='8'><object "
                                                     "name='shifted' x='40' y='120'/></objectgroup>");
    assert_point(object_named(atlas, 0, "pin")->position, 250, 750);
    assert_point(object_named(atlas, 0, "shifted")->position, 350, 750);
    assert_point(object_named(atlas, 0, "wall")->area.min, 400, 100);
    assert_point(object_named(atlas, 0, "wall")->area.max, 700, 200);
    for (int32_t y = 12; y < 300; y += 25) {
        for (int32_t x = 12; x < 800; x += 25)
            assert_int_equal(is_free(atlas, x, y), y / 100 != 1 || (x / 100 != 2 && (x < 400 || x > 700)));
    }
    atlas_destroy(atlas);
}

static void a_tile_object_stands_on_a_diamond_as_wide_as_itself(void **state) {
    (void)state;
    Atlas *atlas =
        load(ISOMETRIC,
             TALL_SHEET("")
                 OBJECTS("<object name='tower' type='wall' gid='1' x='80' y='48' width='32' height='96'/>"));
    const MapObject *tower = object_named(atlas, 0, "tower");
    assert_point(tower->position, 450, 250);
    assert_int_equal(tower->picture.max.y - tower->picture.min.y, 424);
    assert_false(is_free(atlas, 405, 205) || is_free(atlas, 495, 295));
    assert_true(is_free(atlas, 395, 205) && is_free(atlas, 405, 195) && is_free(atlas, 505, 295));
    atlas_destroy(atlas);
}

static void shapes_drawn_on_an_isometric_grid_lie_on_the_ground(void **state) {
    (void)state;
    Atlas *atlas = load(
        ISOMETRIC, TALL_SHEET("<grid orientation='isometric' width='32' height='16'/><tile id='0'>" OBJECTS(
                       "<object x='12' width='4' height='16'/>") "</tile>") CELLS("", "1,0"));
    assert_false(is_free(atlas, 280, 105) || is_free(atlas, 280, 195));
    assert_true(is_free(atlas, 270, 150) && is_free(atlas, 305, 150) && is_free(atlas, 280, 95));
    atlas_destroy(atlas);
}

static void staggered_and_hexagonal_positions_count_from_the_top_left(void **state) {
    (void)state;
    const struct {
        const char *layout;
        Point pin;
    } cases[] = {{STAGGERED, {525, 900}}, {HEXAGONAL, {400, 350}}, {FLAT_TOPPED, {426, 480}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Atlas *atlas = load(cases[i].layout, OBJECTS("<object name='pin' x='112' y='96'/>"));
        assert_point(object_named(atlas, 0, "pin")->position, cases[i].pin.x, cases[i].pin.y);
        atlas_destroy(atlas);
    }
}

static void the_gaps_along_a_ragged_edge_are_blocked(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        Atlas *atlas = load(layouts[i], "");
        const TiledMap *map = atlas_place(atlas, 0)->map;
        for (int n = 0; n < (SIDE + 6) * (SIDE + 6); n++) {
            Point cell = {n % (SIDE + 6) - 3, n / (SIDE + 6) - 3}, middle = middle_of(map, cell);
            assert_int_equal(is_free(atlas, middle.x, middle.y), area_contains(map->bounds, cell));
        }
        atlas_destroy(atlas);
    }
}

typedef struct {
    bool is_wall[CELL_COUNT], is_reached[CELL_COUNT];
    Point middles[CELL_COUNT];
} Maze;

/* Only cells that share an edge are as near as that. */
static void reach_from(Maze *maze, int cell) {
    maze->is_reached[cell] = true;
    for (int next = 0; next < CELL_COUNT; next++) {
        if (!maze->is_wall[next] && !maze->is_reached[next] &&
            point_within(maze->middles[cell], maze->middles[next], NEIGHBOUR_REACH_CM))
            reach_from(maze, next);
    }
}

static Atlas *load_maze(const char *layout, Maze *maze, Random *random) {
    Buffer body = {0};
    buffer_format(&body,
                  TALL_SHEET("<tile id='0'>" PROPERTY(
                      "collides", "true") "</tile>") "<layer name='%s'><data encoding='csv'>",
                  random_below(random, 2) ? "collision" : "walls");
    for (int i = 0; i < CELL_COUNT; i++) {
        maze->is_wall[i] = i != CELL_COUNT / 2 && random_below(random, 100) < 42;
        buffer_format(&body, "%s%d", i ? "," : "", maze->is_wall[i]);
    }
    buffer_format(&body, "</data></layer>");
    Atlas *atlas = load(layout, buffer_text(&body));
    for (int i = 0; i < CELL_COUNT; i++)
        maze->middles[i] = middle_of(atlas_place(atlas, 0)->map, (Point){i % SIDE, i / SIDE});
    buffer_free(&body);
    return atlas;
}

static void walkers_pass_between_cells_that_share_an_edge_and_no_others(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < COUNT_OF(layouts) * (uint64_t)soak_size(8, 400); seed++) {
        Maze maze = {0};
        Atlas *atlas = load_maze(layouts[seed % COUNT_OF(layouts)], &maze, &(Random){seed});
        reach_from(&maze, CELL_COUNT / 2);
        Area start = area_around(maze.middles[CELL_COUNT / 2], 0);
        Collision *reachable = collision_reachable(atlas_place(atlas, 0)->collision, &start, 1);
        for (int i = 0; i < CELL_COUNT; i++) {
            if (collision_is_free(reachable, maze.middles[i]) != maze.is_reached[i])
                fail_msg("seed %llu: cell %d, %d", (unsigned long long)seed, i % SIDE, i / SIDE);
        }
        collision_destroy(reachable);
        atlas_destroy(atlas);
    }
}

typedef struct {
    const Place *place;
    const TiledLayer *layer;
    Buffer marks;
} Survey;

static void mark_tile(void *context, const PlacedTile *placed) {
    Survey *survey = context;
    bool stands = standing_is_possible(survey->place->map, survey->layer) &&
                  standing_tile(survey->place, survey->layer, placed);
    buffer_append(&survey->marks, stands ? "#" : ".", 1);
}

static void assert_standing(const char *layout, const char *layers, const char *expected) {
    char *body =
        memory_format(TALL_SHEET("<tile id='0'>" PROPERTY("collides", "true") "</tile>") "%s", layers);
    Atlas *atlas = load(layout, body);
    Survey survey = {.place = atlas_place(atlas, 0)};
    const TiledMap *map = survey.place->map;
    for (survey.layer = map->layers; survey.layer < map->layers + map->layer_count; survey.layer++)
        placement_visit_layer(map, survey.layer, (TiledBox){{-500, -500}, {500, 500}}, 0, mark_tile, &survey);
    assert_string_equal(buffer_text(&survey.marks), expected);
    buffer_free(&survey.marks);
    atlas_destroy(atlas);
    free(body);
}

static void tall_tiles_that_block_stand_unless_they_are_the_ground(void **state) {
    (void)state;
    const char *orthogonal = "tilewidth='32' tileheight='16'";
    assert_standing(ISOMETRIC, CELLS("", "1,2") CELLS("", "1,2"), "..#.");
    assert_standing(orthogonal, CELLS("", "1,2") CELLS("", "1,2"), "....");
    assert_standing(orthogonal, "<group>" PROPERTY("standing", "true") CELLS("", "1,2") "</group>", "##");
    assert_standing(ISOMETRIC,
                    CELLS("", "1,2") "<group>" PROPERTY("standing", "false") CELLS("", "1,2") "</group>",
                    "....");
}

static void keys_lead_across_the_screen_on_an_isometric_map(void **state) {
    (void)state;
    Slant slant = {.is_turned = true, .flattening = 0.5};
    assert_point(slant_undo_direction(slant, 0, -1), -1, -1);
    assert_point(slant_undo_direction(slant, 1, 0), 1, -1);
    assert_point(slant_undo_direction(slant, 70, 70), 70, 0);
    assert_point(slant_undo_direction((Slant){.flattening = 0.5}, 1, 0), 1, 0);
}

static void a_side_longer_than_its_hexagon_is_refused(void **state) {
    (void)state;
    assert_refused(write_map("orientation='hexagonal' tilewidth='8' tileheight='8' hexsidelength='9'", ""),
                   "map.tmx:1", "hexsidelength");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_isometric_cell_is_a_square_metre),
        cmocka_unit_test(a_tile_object_stands_on_a_diamond_as_wide_as_itself),
        cmocka_unit_test(shapes_drawn_on_an_isometric_grid_lie_on_the_ground),
        cmocka_unit_test(staggered_and_hexagonal_positions_count_from_the_top_left),
        cmocka_unit_test(the_gaps_along_a_ragged_edge_are_blocked),
        cmocka_unit_test(walkers_pass_between_cells_that_share_an_edge_and_no_others),
        cmocka_unit_test(tall_tiles_that_block_stand_unless_they_are_the_ground),
        cmocka_unit_test(keys_lead_across_the_screen_on_an_isometric_map),
        cmocka_unit_test(a_side_longer_than_its_hexagon_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
