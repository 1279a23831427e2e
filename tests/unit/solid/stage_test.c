/* Picking, hiding and fading in the 3D views, on a real session. */
#include "client/solid/stage.h"
#include "tests/unit/client/playground.h"

/* The player stands at 5 m, 5 m: two metres west of the wall, and north of the hut. */
static const char map[] =
    "<map orientation='orthogonal' width='20' height='20' tilewidth='10' tileheight='10'><objectgroup>"
    "<object type='spawn' x='50' y='50'><point/></object>"
    "<object type='tomato' name='Tomato' x='35' y='30'><point/></object>"
    "<object type='wall' name='Wall' x='70' y='10' width='5' height='70'>"
    "<properties><property name='height' value='3'/></properties></object>"
    "<object type='rose' name='Rose' x='90' y='50'><point/></object>"
    "<object type='roof' name='Hut' x='20' y='65' width='45' height='60'/>"
    "<object type='coin' name='Coin' x='45' y='70'><point/></object>"
    "<object type='wall' name='Table' x='10' y='40' width='10' height='10'>"
    "<properties><property name='height' value='0.7'/></properties></object>"
    "<object type='apple' name='Apple' x='15' y='45'><point/></object>"
    "</objectgroup></map>";

typedef struct {
    Connection *connection;
    Stage stage;
    Scene scene;
} Set;

static int open_set(void **state) {
    Set *set = *state = memory_alloc(1, sizeof *set);
    set->connection = connection_open_standalone(
        &(StandaloneConfig){scratch_write(scratch_folder(), "map.tmx", map), .data = scratch_folder()},
        &(SessionConfig){.name = "Ada", .password = "", .wants_images = true}, &(Error){0});
    assert_non_null(set->connection);
    while (session_phase(connection_session(set->connection)) < SESSION_PLAYING)
        connection_pump(set->connection, 5);
    session_sync(connection_session(set->connection));
    playground_await(set->connection, EVENT_SYNCED);
    assert_true(stage_open(&set->stage, connection_session(set->connection), (Log){0}, &(Error){0}));
    return 0;
}

static int close_set(void **state) {
    Set *set = *state;
    scene_free(&set->scene);
    stage_close(&set->stage);
    connection_close(set->connection);
    free(set);
    return 0;
}

/* With every fade finished. */
static void look(Set *set, bool is_first_person, double heading_deg, const char *visibility) {
    Rig rig = rig_start(radians(heading_deg));
    rig.is_first_person = is_first_person;
    set->stage.faded_ms -= 1000;
    stage_update(&set->stage, &set->scene, visibility_find(visibility), &rig, (SDL_Point){960, 540});
}

static const Cutout *cutout_of(Set *set, const char *name) {
    ObjectId id = playground_object(set->connection, name)->state.id;
    const Cutout *cutout = set->scene.cutouts.items;
    while (!id_equal(cutout->id, id))
        assert_true(++cutout < set->scene.cutouts.items + set->scene.cutouts.count);
    return cutout;
}

static bool can_pick(Set *set, const char *name) {
    const Cutout *cutout = cutout_of(set, name);
    return scene_pick(&set->scene, rect_centre(cutout->rect)) == cutout;
}

static float opacity_of(const Set *set, const char *name) {
    const Body *body = set->stage.scenery.bodies.items;
    while (body->fixture != playground_fixture(set->connection, name)) body++;
    return body->opacity;
}

static void a_thing_is_picked_where_it_shows_from_every_side(void **state) {
    Set *set = *state;
    for (int heading = 60; heading <= 220; heading += 40) {
        look(set, false, heading, "noroofs");
        assert_true(can_pick(set, "Tomato"));
        SDL_Rect rect = cutout_of(set, "Tomato")->rect;
        assert_null(scene_pick(&set->scene, (SDL_Point){rect.x - 12, rect.y}));
    }
    look(set, true, -30, "roof");
    assert_true(can_pick(set, "Tomato"));
    look(set, true, 150, "roof");
    assert_true(SDL_RectEmpty(&cutout_of(set, "Tomato")->rect) &&
                sight_hides(&set->scene, cutout_of(set, "Tomato")));
}

static void a_click_means_the_ground_there_or_the_foot_of_a_wall(void **state) {
    Set *set = *state;
    for (int view = 0; view < 2; view++) {
        look(set, view, 0, "noroofs");
        Point spot = {430, 220};
        assert_true(point_within(sight_ground_at(&set->scene, sight_pixel(&set->scene, spot)), spot, 5));
    }
    Point under_sky = sight_ground_at(&set->scene, (SDL_Point){480, 10});
    assert_true(under_sky.x == 500 && under_sky.y < -1000 && under_sky.y > -5000);
    look(set, true, 90, "roof");
    assert_true(point_within(sight_ground_at(&set->scene, (SDL_Point){480, 200}), (Point){670, 500}, 10));
}

static void a_wall_hides_what_is_behind_it_until_it_hides_the_player(void **state) {
    Set *set = *state;
    for (int view = 0; view < 2; view++) {
        look(set, view, 90, "noroofs");
        assert_true(opacity_of(set, "Wall") == 1);
        assert_false(can_pick(set, "Rose"));
        assert_true(sight_hides(&set->scene, cutout_of(set, "Rose")));
    }
    look(set, false, 270, "noroofs");
    assert_true(opacity_of(set, "Wall") > 0 && opacity_of(set, "Wall") < 0.5);
    assert_true(can_pick(set, "Rose") && can_pick(set, "Tomato"));
}

static void a_translucent_roof_gives_nothing_away(void **state) {
    Set *set = *state;
    look(set, false, 0, "roof");
    assert_true(opacity_of(set, "Hut") > 0 && opacity_of(set, "Hut") < 0.5);
    assert_true(SDL_RectEmpty(&cutout_of(set, "Coin")->rect));
    look(set, false, 0, "noroofs");
    assert_true(opacity_of(set, "Hut") == 0 && can_pick(set, "Coin"));
}

static void a_thing_lies_on_the_table_that_it_is_over(void **state) {
    Set *set = *state;
    look(set, true, 270, "roof");
    assert_float_equal(cast_find(&set->stage.cast, cutout_of(set, "Apple")->id)->body.foot.y, 0.7, 0.001);
    assert_true(can_pick(set, "Apple"));
}

static void a_roof_lifts_from_an_orbit_but_is_the_ceiling_in_first_person(void **state) {
    Set *set = *state;
    playground_walk(set->connection, (Point){500, 680});
    look(set, false, 0, "roof");
    assert_true(opacity_of(set, "Hut") == 0);
    assert_int_equal(cutout_of(set, "Ada")->facing, FACING_DOWN);
    look(set, false, 180, "roof");
    assert_int_equal(cutout_of(set, "Ada")->facing, FACING_UP);
    look(set, true, 0, "roof");
    assert_true(opacity_of(set, "Hut") == 1 && SDL_RectEmpty(&cutout_of(set, "Ada")->rect));
    look(set, true, 0, "noroofs");
    assert_true(opacity_of(set, "Hut") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thing_is_picked_where_it_shows_from_every_side),
        cmocka_unit_test(a_click_means_the_ground_there_or_the_foot_of_a_wall),
        cmocka_unit_test(a_wall_hides_what_is_behind_it_until_it_hides_the_player),
        cmocka_unit_test(a_translucent_roof_gives_nothing_away),
        cmocka_unit_test(a_thing_lies_on_the_table_that_it_is_over),
        cmocka_unit_test(
            a_roof_lifts_from_an_orbit_but_is_the_ceiling_in_first_person), /* Last, as it walks. */
    };
    return cmocka_run_group_tests(tests, open_set, close_set);
}
