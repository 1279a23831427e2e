/* From a map to the ecosystem's grid. With tiles of one pixel, Tiled's coordinates are metres. */
#include "common/world/pack.h"
#include "server/wildlife/habitat.h"
#include "tests/unit/ecosystem/meadow.h"

#include <stdio.h>

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define WILD PROPERTY("wildlife", "true")
#define FINE WILD PROPERTY("wildlife_cell", "1")
#define OBJECTS(list) "<objectgroup name='things'>" list "</objectgroup>"
#define THING(class, x, y, width, height, properties)                                                        \
    "<object type='" class "' x='" #x "' y='" #y "' width='" #width "' height='" #height                     \
                           "'>" PROPERTIES(properties) "</object>"
#define POND THING("water", 0, 0, 1, 1, "")

typedef struct {
    const char *folder;
    Atlas *atlas;
    Habitat *habitat;
    Error error;
} World;

static void unload(World *world) {
    habitat_destroy(world->habitat);
    atlas_destroy(world->atlas);
    *world = (World){.folder = world->folder};
}

static int open_world(void **state) {
    World *world = *state = memory_alloc(1, sizeof *world);
    world->folder = scratch_folder();
    return 0;
}

static int close_world(void **state) {
    unload(*state);
    free(*state);
    return 0;
}

/* The map's properties are on line 2, and its body starts on line 3. */
static const char *write_map(const World *world, int width, int height, const char *properties,
                             const char *body) {
    char *xml =
        memory_format("<map orientation='orthogonal' width='%d' height='%d' tilewidth='1' tileheight='1'>\n"
                      "<properties>%s</properties>\n%s</map>",
                      width, height, properties, body);
    const char *path = scratch_write(world->folder, "land.tmx", xml);
    free(xml);
    return path;
}

static bool try_load(World *world, int width, int height, const char *properties, const char *body) {
    unload(world);
    world->atlas =
        atlas_load(files_on_disk(write_map(world, width, height, properties, body)), &world->error);
    return world->atlas && habitat_read(world->atlas, &world->habitat, &world->error);
}

static const Habitat *load(World *world, int width, int height, const char *properties, const char *body) {
    if (!try_load(world, width, height, properties, body)) fail_msg("%s", world->error.text);
    return world->habitat;
}

static const char *refusal(World *world, int side, const char *properties, const char *body) {
    assert_false(try_load(world, side, side, properties, body));
    assert_null(world->habitat);
    return world->error.text;
}

/* ~ water, # blocked, _ barren, L a lair; a space after each row. */
static void assert_grid(const Habitat *habitat, const char *expected) {
    Buffer seen = {0};
    for (int i = 0; i < habitat->terrain.width * habitat->terrain.height; i++) {
        EcoCell cell = habitat->terrain.cells[i];
        buffer_format(&seen, "%s%c", i && i % habitat->terrain.width == 0 ? " " : "",
                      cell.ground      ? " ~#"[cell.ground]
                      : cell.lairs     ? 'L'
                      : cell.fertility ? '.'
                                       : '_');
    }
    assert_string_equal(buffer_text(&seen), expected);
    buffer_free(&seen);
}

static Eco *populate(const Habitat *habitat) {
    Eco *eco = eco_create(&habitat->rules, &habitat->terrain, 1, (EcoSettings){0}, &(Error){0});
    assert_non_null(eco);
    eco_populate(eco, ECO_EVERYWHERE);
    return eco;
}

static void a_map_without_wildlife_has_no_habitat_and_no_more_files(void **state) {
    World *world = *state;
    assert_null(load(world, 8, 8, "", THING("lair", 99, 0, 0, 0, "")));
    size_t count = files_count(atlas_files(world->atlas));
    assert_null(
        load(world, 8, 8, PROPERTY("wildlife", "false") PROPERTY("wildlife_species", "gone.xml"), ""));
    assert_int_equal(files_count(atlas_files(world->atlas)), count);
    assert_null(files_find(atlas_files(world->atlas), "@/species/wild.xml"));
}

static void a_small_bare_map_without_water_has_animals_that_live(void **state) {
    const Habitat *habitat = load(*state, 12, 10, PROPERTY("Wildlife", " TRUE "), "");
    assert_grid(habitat, "...... ...... ...~.. ...... ......");
    assert_int_equal(habitat->tick_ms, 800);
    assert_true(habitat->rules.watch.reintroduce == 1);
    Eco *eco = populate(habitat);
    run_for(eco, 3000);
    EcoSpeciesCensus grazers = census_of(eco, GRAZER);
    assert_true(grazers.ledger.births > 0 && grazers.ledger.deaths[ECO_PARCHED] == 0);
    assert_true(eco_head_count(eco, GRAZER) + eco_head_count(eco, HUNTER) + eco_head_count(eco, APEX) > 0);
    eco_destroy(eco);
}

#define TILES                                                                                                \
    "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='5' columns='0'>"                 \
    "<tile id='0'/><tile id='1'>" PROPERTIES(                                                                \
        PROPERTY("water", "true")) "</tile><tile id='2' type='Water'/>"                                      \
                                   "<tile id='3'>" PROPERTIES(PROPERTY(                                      \
                                       "water", "false")) "</tile>"                                          \
                                                          "<tile id='4'>" PROPERTIES(PROPERTY(               \
                                                              "fertility", "0")) "</tile></tileset>"
#define LAYER(name, properties, row)                                                                         \
    "<layer name='" name "' width='8' height='2'>" PROPERTIES(properties) "<data encoding='csv'>" row        \
                                                                          ",0,0,0,0,0,0,0,0</data></layer>"

static void water_comes_from_tiles_layers_and_objects(void **state) {
    assert_grid(load(*state, 8, 2, FINE,
                     TILES LAYER("ground", "", "2,1,3,5,0,0,0,0") LAYER("WATER", "", "0,0,0,0,1,1,0,0")
                         LAYER("bridge", "", "0,0,0,0,0,4,0,0")
                             LAYER("moat", PROPERTY("water", "yes"), "0,0,0,0,0,0,1,0")
                                 OBJECTS(THING("Water", 7.2, 0.2, 0.3, 0.3, ""))),
                "~.~_~.~~ ........");
}

static void walls_roofs_floors_and_the_author_keep_animals_out(void **state) {
    assert_grid(load(*state, 8, 2, FINE,
                     TILES LAYER("Floors", "", "0,1,1,0,0,0,0,0")
                         OBJECTS(POND THING("", 2, 0, 1, 1, WILD) THING("roof", 3, 0, 1, 1, "") THING(
                             "wall", 4.5, 0, 0.1, 1, "") THING("", 5, 0, 1, 1, PROPERTY("wildlife", "false"))
                                     THING("", 6, 0, 2, 2, PROPERTY("fertility", "0")))),
                "~#.###__ ......__");
}

static void land_without_water_or_room_is_left_empty(void **state) {
    const Habitat *habitat = load(*state, 20, 8, FINE,
                                  OBJECTS(POND THING("wall", 8, 0, 1, 8, "") THING("wall", 17, 0, 1, 8, "")
                                              THING("water", 19, 0, 1, 1, "")));
    for (int x = 1; x < 20; x++)
        assert_int_equal(habitat->terrain.cells[20 + x].ground, x < 8 ? ECO_LAND : ECO_BLOCKED);
}

static void without_water_each_side_of_a_wall_has_a_place_to_drink(void **state) {
    assert_grid(load(*state, 5, 2, FINE, OBJECTS(THING("wall", 2, 0, 1, 2, ""))), "..#.. .~#.~");
}

static void a_lair_is_for_one_species_or_for_all(void **state) {
    const Habitat *habitat = load(
        *state, 8, 2, WILD,
        OBJECTS(POND THING("lair", 3, 1, 0, 0, PROPERTY("species", "Hunter")) THING("Lair", 6, 0, 2, 2, "")));
    assert_grid(habitat, "~L.L");
    assert_int_equal(habitat->terrain.cells[1].lairs, 1 << HUNTER);
    assert_int_equal(habitat->terrain.cells[3].lairs, UINT16_MAX);
}

static void an_infinite_map_may_lie_left_of_the_origin(void **state) {
    World *world = *state;
    const char *path = scratch_write(world->folder, "far.tmx",
                                     "<map orientation='orthogonal' infinite='1' width='4' height='2' "
                                     "tilewidth='1' tileheight='1'>" PROPERTIES(WILD) TILES
                                     "<layer name='water'><data encoding='csv'><chunk x='-4' y='0' width='2' "
                                     "height='1'>1,0</chunk></data></layer></map>");
    world->atlas = atlas_load(files_on_disk(path), &world->error);
    if (!world->atlas || !habitat_read(world->atlas, &world->habitat, &world->error))
        fail_msg("%s", world->error.text);
    assert_grid(world->habitat, "~...");
    assert_true(point_equal(habitat_ground_at(world->habitat, world->atlas, 1.5F, 0.25F), (Point){-100, 50}));
}

static void water_lies_where_a_staggered_map_shows_it(void **state) {
    World *world = *state;
    const char *path = scratch_write(
        world->folder, "far.tmx",
        "<map orientation='staggered' width='5' height='7' tilewidth='4' tileheight='2'>" PROPERTIES(FINE)
            TILES "<layer name='water' x='2' y='3' width='1' height='1'>"
                  "<data encoding='csv'>1</data></layer></map>");
    world->atlas = atlas_load(files_on_disk(path), &world->error);
    assert_true(world->atlas && habitat_read(world->atlas, &world->habitat, &world->error));
    const EcoTerrain *land = &world->habitat->terrain;
    for (int i = 0; i < land->width * land->height; i++) {
        bool is_under_tile = area_contains((Area){{3, 2}, {6, 4}}, (Point){i % land->width, i / land->width});
        assert_int_equal(land->cells[i].ground == ECO_WATER, is_under_tile);
    }
}

static void a_trunk_leaves_its_cell_open_and_nobody_stands_in_it(void **state) {
    World *world = *state;
    const Habitat *habitat =
        load(world, 8, 4, WILD,
             OBJECTS(POND THING("wall", 2.5, 0.75, 1.25, 0.5, "") THING("wall", 6.5, 0.5, 1, 1, "")));
    assert_grid(habitat, "~..# ....");
    Point shown = habitat_ground_at(habitat, world->atlas, 1.5F, 0.5F);
    assert_true(collision_is_free(atlas_place(world->atlas, 0)->collision, shown) &&
                point_within(shown, (Point){300, 100}, 50));
}

static void no_step_crosses_a_thin_fence_at_any_size_of_cell(void **state) {
    World *world = *state;
    const char *const settings[] = {FINE, WILD, WILD PROPERTY("wildlife_cell", "3.25")};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const Habitat *habitat = load(
            world, 26, 26, settings[i],
            OBJECTS(POND "<object type='wall' x='7.3' y='7'><polyline points='0,0 9,11 2,12'/></object>"));
        Eco *eco = populate(habitat);
        size_t steps = 0;
        for (int tick = 0; tick < 100; tick++) {
            EcoAnimals before = {0};
            eco_list(eco, ECO_EVERYWHERE, &before);
            eco_step(eco);
            ARRAY_EACH (was, &before) {
                EcoAnimal now;
                if (!eco_find(eco, was->id, &now)) continue;
                assert_true(collision_line_is_free(atlas_place(world->atlas, 0)->collision,
                                                   habitat_ground_at(habitat, world->atlas, was->x, was->y),
                                                   habitat_ground_at(habitat, world->atlas, now.x, now.y)));
                steps += was->x != now.x;
            }
            array_free(&before);
        }
        assert_true(steps > 500);
        eco_destroy(eco);
    }
}

static void the_species_file_travels_with_the_maps(void **state) {
    World *world = *state;
    char *species = text_of_file(WILD_PATH);
    const char *path = scratch_write(world->folder, "beasts/mine.xml", species);
    free(species);
    load(world, 8, 8, WILD PROPERTY("wildlife_species", "Beasts\\Mine.xml") PROPERTY("wildlife_tick", "0.25"),
         "");
    Pack pack = pack_files(atlas_files(world->atlas));
    unload(world);
    assert_int_equal(remove(path), 0);
    world->atlas = atlas_load(unpack_files(buffer_bytes(&pack.bytes), &world->error), &world->error);
    assert_true(world->atlas && habitat_read(world->atlas, &world->habitat, &world->error));
    assert_int_equal(world->habitat->tick_ms, 250);
    assert_true(world->habitat->rules.watch.reintroduce == 0);
    buffer_free(&pack.bytes);
}

static void a_large_map_gets_larger_cells_unless_it_names_a_size(void **state) {
    assert_int_equal(load(*state, 1100, 1100, WILD, "")->cell_cm, 225);
    assert_contains(refusal(*state, 1100, FINE, ""), "land.tmx:2: cells of 1 m are too many");
    assert_contains(((World *)*state)->error.text, "make wildlife_cell 2.25 or more");
    assert_false(try_load(*state, 40000, 4, WILD, ""));
    assert_contains(((World *)*state)->error.text, "land.tmx:2: this map is too long");
}

static void mistakes_are_refused_by_file_and_line(void **state) {
    World *world = *state;
    scratch_write(world->folder, "bad.xml", "<ecosystem>\n<plants growth='fast'/></ecosystem>");
    const char *const cases[][3] = {
        {PROPERTY("wildlife", "ture"), "", "land.tmx:2: the property wildlife is \"ture\""},
        {WILD PROPERTY("wildlife_tick", "0,5"), "", "land.tmx:2: the property wildlife_tick is \"0,5\""},
        {WILD PROPERTY("wildlife_tick", "nan"), "", "from 0.05 to 10 seconds"},
        {WILD PROPERTY("wildlife_tick", "800"), "", "from 0.05 to 10 seconds"},
        {WILD PROPERTY("wildlife_cell", "1.1"), "", "land.tmx:2: the property wildlife_cell is \"1.1\""},
        {WILD PROPERTY("wildlife_cell", "0"), "", "from 1 to 8 metres, in steps of 0.25"},
        {WILD PROPERTY("wildlife_cell", "8"), "", "land.tmx:2: this map has no land"},
        {WILD PROPERTY("wildlife_species", "gone.xml"), "", "land.tmx:2: wildlife_species: cannot read"},
        {WILD PROPERTY("wildlife_species", "bad.xml"), "", "bad.xml:2: plants.growth is 'fast'"},
        {WILD, OBJECTS(THING("roof", 0, 0, 6, 6, "")), "land.tmx:2: this map has no land"},
        {WILD, OBJECTS(THING("lair", 7, 1, 0, 0, "")), "land.tmx:3: this lair lies outside"},
        {WILD, OBJECTS(THING("lair", 1, 1, 0, 0, PROPERTY("species", "yak"))),
         "land.tmx:3: there is no species \"yak\"; this map has grazer, hunter, apex"},
        {WILD, OBJECTS(THING("", 1, 1, 1, 1, PROPERTY("fertility", "-1"))),
         "land.tmx:3: the property fertility"},
        {WILD, OBJECTS(THING("", 1, 1, 1, 1, PROPERTY("water", "deep"))), "land.tmx:3: the property water"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(world, 6, cases[i][0], cases[i][1]), cases[i][2]);
}

static void check_run_and_eco_all_refuse_a_mistake(void **state) {
    const World *world = *state;
    const char *map = write_map(world, 8, 8, WILD PROPERTY("wildlife_tick", "0"), ""),
               *cause = "land.tmx:2: the property wildlife_tick";
    assert_fails_with_one_message(process_run(ARGS(TUSK_SERVER, "check", map), NULL), cause);
    assert_fails_with_one_message(process_run(ARGS(TUSK_SERVER, "eco", "--ticks", "1", "--map", map), NULL),
                                  cause);
    assert_fails_with_one_message(process_run(ARGS(TUSK_SERVER, "run", "--listen", "127.0.0.1:0", "--map",
                                                   map, "--data", scratch_path(world->folder, "data")),
                                              NULL),
                                  cause);
    assert_fails_with_one_message(
        process_run(ARGS(TUSK_SERVER, "eco", "--ticks", "1", "--map", write_map(world, 8, 8, "", "")), NULL),
        "has no wildlife");
}

static void eco_runs_a_map_without_reintroduction(void **state) {
    const char *map = write_map(*state, 8, 8, WILD, "");
    Finished run = process_run(ARGS(TUSK_SERVER, "eco", "--ticks", "200", "--map", map, "--json",
                                    "watch.delay=1", "apex.upkeep.base=100"),
                               NULL);
    const cJSON *apex = cJSON_GetArrayItem(json_at(json_of(run.output), "species"), APEX);
    assert_true(json_number(apex, "count") == 0 && json_number(apex, "reintroductions") == 0);
    assert_contains(run.errors, "apex is extinct");
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_map_without_wildlife_has_no_habitat_and_no_more_files),
        IN_A_WORLD(a_small_bare_map_without_water_has_animals_that_live),
        IN_A_WORLD(water_comes_from_tiles_layers_and_objects),
        IN_A_WORLD(walls_roofs_floors_and_the_author_keep_animals_out),
        IN_A_WORLD(land_without_water_or_room_is_left_empty),
        IN_A_WORLD(without_water_each_side_of_a_wall_has_a_place_to_drink),
        IN_A_WORLD(a_lair_is_for_one_species_or_for_all),
        IN_A_WORLD(an_infinite_map_may_lie_left_of_the_origin),
        IN_A_WORLD(water_lies_where_a_staggered_map_shows_it),
        IN_A_WORLD(a_trunk_leaves_its_cell_open_and_nobody_stands_in_it),
        IN_A_WORLD(no_step_crosses_a_thin_fence_at_any_size_of_cell),
        IN_A_WORLD(the_species_file_travels_with_the_maps),
        IN_A_WORLD(a_large_map_gets_larger_cells_unless_it_names_a_size),
        IN_A_WORLD(mistakes_are_refused_by_file_and_line),
        IN_A_WORLD(check_run_and_eco_all_refuse_a_mistake),
        IN_A_WORLD(eco_runs_a_map_without_reintroduction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
