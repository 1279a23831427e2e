/* Dragging, menus, hints, advice, the camera's glide, and day and night. */
#include "client/ui/advice.h"
#include "client/ui/context_menu.h"
#include "client/ui/errand.h"
#include "client/ui/haul.h"
#include "client/ui/hints.h"
#include "tests/unit/client/playground.h"

static ObjectId id_of(Connection *connection, const char *name) {
    return playground_object(connection, name)->state.id;
}

static void do_intent(Connection *connection, Intent intent) {
    Session *session = connection_session(connection);
    Errand errand = {0};
    assert_int_equal(errand_start(&errand, session, intent), RESULT_OK);
    if (errand.is_waiting)
        assert_int_equal(
            errand_walk_ended(&errand, session, playground_await(connection, EVENT_WALK_ENDED).result),
            RESULT_OK);
    assert_int_equal(playground_await(connection, EVENT_ACTION_ENDED).result, RESULT_OK);
}

/* Returns how many actions it took. */
static int finish(Connection *connection, Haul haul) {
    int count = 0;
    for (Intent next; (next = haul_next(&haul, connection_session(connection))).kind != INTENT_NONE;
         count++) {
        assert_true(count < 3);
        do_intent(connection, next);
    }
    return count;
}

static Haul drag(Connection *connection, Aim from, int points, Aim to) {
    Intent begun = intent_of_left_click(connection_session(connection), from);
    Haul haul = haul_pressed(begun, (SDL_Point){0, 0});
    do_intent(connection, begun);
    haul_follow(&haul, (SDL_Point){points, 0}, false, to);
    return haul;
}

static void a_dragged_item_goes_where_it_is_let_go_and_a_slipped_click_only_takes_it(void **state) {
    const Session *session = connection_session(*state);
    ObjectId tomato = id_of(*state, "Near tomato"), bag = id_of(*state, "Bag");
    Aim on_bag = {AIM_WORLD, .object = bag};
    assert_int_equal(finish(*state, drag(*state, (Aim){AIM_WORLD, .object = tomato}, 200, on_bag)), 1);
    do_intent(*state, intent_of_right_click(session, on_bag));
    session_sync(connection_session(*state));
    playground_await(*state, EVENT_SYNCED);
    assert_true(id_equal(playground_object(*state, "Near tomato")->state.holder, bag));

    assert_int_equal(
        finish(*state, drag(*state, (Aim){AIM_WINDOW, .object = tomato, .holder = bag}, 10, on_bag)), 0);
    assert_true(id_equal(session_self(session)->state.hand, tomato));
}

static void an_item_is_stowed_from_afar_and_put_down_again_by_way_of_the_hand(void **state) {
    const Session *session = connection_session(*state);
    ObjectId flower = id_of(*state, "Far flower");
    assert_int_equal(finish(*state, haul_to_inventory(session, flower)), 2);
    assert_true(
        id_equal(playground_object(*state, "Far flower")->state.holder, session_self(session)->state.id));
    assert_int_equal(finish(*state, haul_to_inventory(session, flower)), 0);
    assert_int_equal(finish(*state, haul_to_feet(session, flower)), 2);
    assert_int_equal(playground_object(*state, "Far flower")->state.holder.value, 0);
}

static void assert_menu(Connection *connection, const char *name, const char *labels) {
    ContextMenu menu =
        context_menu_for(connection_session(connection), (Aim){AIM_WORLD, .object = id_of(connection, name)},
                         (SDL_Point){0, 0});
    Sentence all = {0};
    for (size_t i = 0; i < menu.count; i++)
        all = wording_sentence("%s%s%s", all.text, i ? ", " : "", menu.entries[i].label.text);
    assert_string_equal(all.text, labels);
}

static void a_things_menu_has_the_actions_that_suit_it_unless_the_hand_is_full(void **state) {
    assert_menu(*state, "Far flower", "Take, Stow, Walk here");
    assert_menu(*state, "Bag", "Open, Take, Stow, Walk here");
    assert_menu(*state, "Chest", "Open, Walk here");
    playground_take(*state, "Near tomato");
    assert_menu(*state, "Far flower", "");
}

static void hints_come_in_turn_as_they_suit_and_can_be_turned_off(void **state) {
    const Session *session = connection_session(*state);
    Settings *settings = settings_load(scratch_path(scratch_folder(), "settings.conf"), (Log){0});
    Scene scene = {0};
    scene_update(&scene, session, visibility_default(), 1280, 720);
    assert_string_equal(hints_choose(settings, session, &scene).name, "walk");
    settings_set_text(settings, "game.hints_done", "walk retake taken");
    Hint take = hints_choose(settings, session, &scene);
    assert_string_equal(take.name, "take");
    assert_true(id_equal(take.subject, id_of(*state, "Near tomato")));

    settings_set_text(settings, "game.hints_done", "walk take open");
    assert_string_equal(hints_choose(settings, session, &scene).name, "join");
    playground_take(*state, "Near tomato");
    assert_contains(hints_choose(settings, session, &scene).text.text, "to stow it");
    settings_set_flag(settings, "game.hints", false);
    assert_string_equal(hints_choose(settings, session, &scene).name, "");
    scene_free(&scene);
    settings_destroy(settings);
}

static void a_refusal_is_followed_by_the_way_out_unless_a_game_has_worded_it(void **state) {
    (void)state;
    assert_string_equal(advice_on(RESULT_OUT_OF_REACH, "").text, "That is out of reach. Walk closer.");
    assert_string_equal(advice_on(RESULT_REFUSED, "Not your turn.").text, "Not your turn.");
}

static void the_camera_trails_a_walk_steadily_settles_and_jumps_with_a_teleport(void **state) {
    (void)state;
    Glide glide = {0};
    int64_t now_ms = 0;
    for (int frame = 0; frame < 60; frame++) {
        now_ms += frame % 3 ? 10 : 40;
        glide_advance(&glide, (Point){(int32_t)(now_ms * 4 / 10), 0}, 1, now_ms);
        if (now_ms > 600) assert_float_equal(glide.lag_x_cm, 32, 0.1);
    }
    glide_advance(&glide, glide.followed, 2, now_ms + 30);
    assert_true(glide.zoom > 1 && glide.zoom < 2);
    glide_advance(&glide, glide.followed, 2, now_ms + 1000);
    assert_true(glide.zoom == 2 && glide.lag_x_cm < 0.1);
    glide_advance(&glide, (Point){9000, 0}, 2, now_ms + 1010);
    assert_true(glide.lag_x_cm == 0);
    assert_true(zoom_stepped(1, 1) == 1.25 && zoom_stepped(1, -1000) == 0.5);
}

static void the_light_changes_gradually_and_never_falls_below_half(void **state) {
    (void)state;
    SDL_Color before = daylight_at_hour(DAY_HOURS).ambient;
    for (int minute = 0; minute < DAY_HOURS * 60; minute++) {
        SDL_Color light = daylight_at_hour(minute / 60.0).ambient;
        assert_true(SDL_min(SDL_min(light.r, light.g), light.b) >= 128);
        assert_true(abs(light.r - before.r) + abs(light.g - before.g) + abs(light.b - before.b) <= 6);
        before = light;
    }
    assert_true(daylight_at_hour(NOON).darkness == 0 && daylight_at_hour(1).darkness == 1);
}

static void keep_line(void *kept, LogLevel level, const char *line) {
    (void)level;
    error_format(kept, "%s", line);
}

static void a_map_gives_the_length_of_its_day_and_its_lamps(void **state) {
    (void)state;
    const char *path =
        scratch_write(scratch_folder(), "lane.tmx",
                      "<map orientation='orthogonal' width='20' height='20' tilewidth='10' tileheight='10'>\n"
                      "<properties><property name='day_length' value='10'/></properties><objectgroup>\n"
                      "<object id='1' x='30' y='40'><properties><property name='light' "
                      "value='2.5'/></properties></object>\n"
                      "<object id='2' x='50' y='40'><properties><property name='light' "
                      "value='bright'/></properties></object>\n"
                      "</objectgroup></map>");
    Error logged = {0};
    Atlas *atlas = atlas_load(files_on_disk(path), &logged);
    assert_non_null(atlas);
    const Place *place = atlas_place(atlas, 0);
    assert_float_equal(daylight_on_map(place->map, (int64_t)25 * 60 * 1000).hour, NOON, 0.001);
    Lamps lamps = lamps_of_place(place, &(Log){.write = keep_line, .context = &logged});
    assert_int_equal(lamps.count, 1);
    assert_true(lamps.items[0].radius_cm == 250 && point_equal(lamps.items[0].ground, (Point){300, 400}));
    assert_contains(logged.text, "lane.tmx:4: light must be");
    array_free(&lamps);
    atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        playground_test(a_dragged_item_goes_where_it_is_let_go_and_a_slipped_click_only_takes_it),
        playground_test(an_item_is_stowed_from_afar_and_put_down_again_by_way_of_the_hand),
        playground_test(a_things_menu_has_the_actions_that_suit_it_unless_the_hand_is_full),
        playground_test(hints_come_in_turn_as_they_suit_and_can_be_turned_off),
        cmocka_unit_test(a_refusal_is_followed_by_the_way_out_unless_a_game_has_worded_it),
        cmocka_unit_test(the_camera_trails_a_walk_steadily_settles_and_jumps_with_a_teleport),
        cmocka_unit_test(the_light_changes_gradually_and_never_falls_below_half),
        cmocka_unit_test(a_map_gives_the_length_of_its_day_and_its_lamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
