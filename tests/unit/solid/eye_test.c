/* Rays, the camera, and which side of a sprite it sees. */
#include "client/solid/eye.h"
#include "client/solid/masonry.h"
#include "tests/support/test.h"

#define assert_near(actual, expected, slack) assert_true(fabs((actual) - (expected)) <= (slack))

enum { WIDTH = 960, HEIGHT = 540 };

static const Vec3 feet = {40, 0, 30};

static Eye eye_of(bool is_first_person, double heading_deg) {
    Rig rig = rig_start(radians(heading_deg));
    rig.is_first_person = is_first_person;
    return rig_eye(&rig, feet, WIDTH, HEIGHT);
}

static void rays_meet_what_is_ahead_and_nothing_else(void **state) {
    (void)state;
    Vec3 a = {0, 0, -5}, b = {2, 0, -5}, c = {0, 2, -5}, north = {0, 0, -1};
    assert_near(ray_to_triangle((Ray){{0.5, 0.5, 0}, north}, a, b, c), 5, 1e-9);
    assert_near(ray_to_triangle((Ray){{0.5, 0.5, 0}, north}, a, c, b), 5, 1e-9);
    assert_true(isinf(ray_to_triangle((Ray){{1.5, 1.5, 0}, north}, a, b, c)));
    assert_true(isinf(ray_to_triangle((Ray){{-0.1, 0.5, 0}, north}, a, b, c)));
    assert_true(isinf(ray_to_triangle((Ray){{0.5, 0.5, -6}, north}, a, b, c)));
    assert_true(isinf(ray_to_triangle((Ray){{0.5, 0.5, 0}, VEC_UP}, a, b, c)));

    Bounds box = {{0, 0, -6}, {2, 2, -4}};
    assert_near(ray_to_bounds((Ray){{1, 1, 0}, north}, box), 4, 1e-9);
    assert_near(ray_to_bounds((Ray){{1, 1, -5}, north}, box), 0, 0);
    assert_true(isinf(ray_to_bounds((Ray){{3, 1, 0}, north}, box)));
    assert_true(isinf(ray_to_bounds((Ray){{1, 1, -7}, north}, box)));
    assert_true(isinf(ray_to_plane((Ray){{0, 1, 0}, north}, (Vec3){0}, VEC_UP)));
}

static void a_ray_meets_a_shape_where_it_is_sited(void **state) {
    (void)state;
    Shape shape = {0};
    masonry_add_side(&(Build){&shape, .height = 1}, (TiledPoint){-1, -1}, (TiledPoint){1, -1});
    Siting doubled_and_turned_east = {{10, 0, 10}, 2, M_PI / 2};
    assert_near(shape_hit(&shape, doubled_and_turned_east, (Ray){{20, 1.5, 11.5}, {-1, 0, 0}}), 8, 1e-6);
    assert_true(isinf(shape_hit(&shape, doubled_and_turned_east, (Ray){{20, 2.5, 11.5}, {-1, 0, 0}})));
    shape_free(&shape);
}

static void the_top_of_a_wall_covers_its_outline_and_no_more(void **state) {
    (void)state;
    static const TiledPoint horseshoe[] = {{0, 0},   {2, 0}, {2.5, 3}, {4, 3},
                                           {4, 0.5}, {6, 0}, {5, 5},   {1, 4.5}};
    Outline outline = {.closed = true};
    for (size_t i = 0; i < COUNT_OF(horseshoe); i++) array_push(&outline.corners, horseshoe[i]);
    Shape shape = {0};
    masonry_add_wall(&(Build){&shape, .height = 2}, &outline);
    for (int i = 0; i < 60 * 50; i++) {
        TiledPoint spot = {(i % 60) / 10.0 + 0.013, floor(i / 60.0) / 10 + 0.007};
        double drop = shape_hit(&shape, (Siting){.scale = 1}, (Ray){{spot.x, 5, spot.y}, {0, -1, 0}});
        assert_true(outline_contains(&outline, spot) ? fabs(drop - 3) < 1e-6 : isinf(drop));
    }
    shape_free(&shape);
    outline_free(&outline);
}

static void the_ray_through_a_pixel_projects_back_onto_it(void **state) {
    (void)state;
    for (int i = 0; i < 500; i++) {
        Rig rig = rig_start(i * 0.37);
        rig.is_first_person = i % 2;
        rig_turn(&rig, 0, sin(i));
        Eye eye = rig_eye(&rig, (Vec3){i * 190.5, 0, i * -170.25}, WIDTH, HEIGHT);
        SDL_Point pixel = {i * 131 % WIDTH, i * 71 % HEIGHT}, back;
        Vec3 point = ray_at(eye_ray(&eye, pixel), 1 + i % 40);
        assert_true(eye_project(&eye, point, &back));
        assert_memory_equal(&back, &pixel, sizeof pixel);
        assert_true(eye_may_see(&eye, point, 0.001));
        assert_false(eye_may_see(&eye, ray_at(eye_ray(&eye, (SDL_Point){WIDTH + 50, pixel.y}), 20), 0.1));
    }
}

static void what_is_behind_the_eye_is_off_the_screen_on_its_side(void **state) {
    (void)state;
    Eye eye = eye_of(true, 0);
    SDL_Point pixel;
    assert_false(eye_project(&eye, vec_add(feet, (Vec3){5, 0, 1}), &pixel));
    assert_true(pixel.x > WIDTH);
    assert_false(eye_project(&eye, vec_add(feet, (Vec3){-5, 0, 1}), &pixel));
    assert_true(pixel.x < 0);
    assert_false(eye_project(&eye, vec_add(feet, (Vec3){0, 0, 5}), &pixel));
    assert_true(pixel.y > HEIGHT);
}

static void the_camera_never_tips_over_or_goes_underground(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        Rig rig = rig_start(0);
        rig.is_first_person = i & 1;
        rig_turn(&rig, 100, i & 2 ? 100 : -100);
        rig_zoom(&rig, i & 4 ? 100 : -100);
        Eye eye = rig_eye(&rig, feet, WIDTH, HEIGHT);
        assert_true(eye.up.y > 0.1 && eye.position.y > 1 && eye.right.y == 0);
        assert_true(vec_ground_distance(eye.position, feet) < 30);
    }
}

static void a_sprite_shows_the_side_that_the_eye_is_on(void **state) {
    (void)state;
    static const Facing of_one_going_south[] = {FACING_DOWN, FACING_RIGHT, FACING_UP, FACING_LEFT};
    for (int quarter = 0; quarter < 4; quarter++) {
        Eye eye = eye_of(false, 90 * quarter + 20);
        assert_int_equal(eye_facing(&eye, feet, M_PI), of_one_going_south[quarter]);
        assert_int_equal(eye_sees_going_left(&eye, feet, M_PI), quarter >= 2);
    }
}

static void in_first_person_the_side_depends_on_where_the_other_stands(void **state) {
    (void)state;
    Eye eye = eye_of(true, 0);
    assert_int_equal(eye_facing(&eye, vec_add(feet, (Vec3){0, 0, -4}), M_PI), FACING_DOWN);
    assert_int_equal(eye_facing(&eye, vec_add(feet, (Vec3){4, 0, -3}), M_PI), FACING_RIGHT);
}

static void keys_walk_the_way_that_they_point_on_the_screen(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 7) {
        Rig rig = rig_start(radians(degrees));
        Eye eye = rig_eye(&rig, feet, WIDTH, HEIGHT);
        SDL_Point up = rig_direction(&rig, (SDL_Point){0, -1}),
                  right = rig_direction(&rig, (SDL_Point){1, 0});
        assert_true(vec_dot(vec_unit((Vec3){up.x, 0, up.y}), vec_of_heading(eye.heading)) > 0.998);
        assert_true(vec_dot(vec_unit((Vec3){right.x, 0, right.y}), eye.right) > 0.998);
        assert_int_equal(rig_direction(&rig, (SDL_Point){0, 0}).y, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_what_is_ahead_and_nothing_else),
        cmocka_unit_test(a_ray_meets_a_shape_where_it_is_sited),
        cmocka_unit_test(the_top_of_a_wall_covers_its_outline_and_no_more),
        cmocka_unit_test(the_ray_through_a_pixel_projects_back_onto_it),
        cmocka_unit_test(what_is_behind_the_eye_is_off_the_screen_on_its_side),
        cmocka_unit_test(the_camera_never_tips_over_or_goes_underground),
        cmocka_unit_test(a_sprite_shows_the_side_that_the_eye_is_on),
        cmocka_unit_test(in_first_person_the_side_depends_on_where_the_other_stands),
        cmocka_unit_test(keys_walk_the_way_that_they_point_on_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
