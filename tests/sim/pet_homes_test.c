/* Homes and friends, and what pets do when they meet. */
#include "tests/sim/kennel.h"

#include <stdio.h>

#define BY_THE_DOOR ((Point){1300, 1200})

static void await_home(Kennel *k, const Player *player) {
    AWAIT_WITHIN(k, 5000, strncmp(place_of(player), "home#", 5) == 0 && session_self(rig_session(player)));
    settle(k->rig);
}

static void go_home(Kennel *k, Player *player) {
    assert_done(attempt(player, "home_visit", ""));
    await_home(k, player);
}

static void visit_ada(Kennel *k, Player *player) {
    assert_done(attempt_with(player, "home_visit", "Ada"));
    await_home(k, player);
}

static void await_outdoors(Kennel *k, const Player *player) {
    AWAIT_WITHIN(k, 5000, !*place_of(player));
    settle(k->rig);
}

/* Homes. */

static void a_home_keeps_its_furniture_and_its_door_leads_back(void **state) {
    Kennel *k = *state;
    const Point outside = {5200, 1400};
    assert_ok(act(k->ada, "take", "Cushion"));
    assert_ok(walk(k->ada, outside));
    go_home(k, k->ada);
    assert_ok(act(k->ada, "drop", NULL));
    kennel_restart(k);
    assert_non_null(replica(k->ada, "Cushion"));
    assert_ok(walk(k->ada, BY_THE_DOOR));
    Session *session = rig_session(k->ada);
    const MapObject *door =
        atlas_door_at(session_atlas(session), session_self(session)->state.place, (Point){1300, 1270});
    assert_non_null(door);
    assert_ok(session_act(session, (Action){session_action_type(session, "enter"), .target = door->id}));
    await_outdoors(k, k->ada);
    assert_near(shown_position(k->ada), outside, 100);
    go_home(k, k->ben);
    assert_null(replica(k->ben, "Cushion"));
    go_home(k, k->ada);
    assert_ok(act(k->ada, "take", "Cushion"));
}

static void a_locked_home_sends_friends_out_and_keeps_them_out(void **state) {
    Kennel *k = *state;
    befriend(k->ada, "Ada", k->ben, "Ben");
    visit_ada(k, k->ben);
    go_home(k, k->ada);
    assert_contains(lab_shown(k->ada), "Lock home");
    assert_done(attempt(k->ada, "home_lock", ""));
    await_outdoors(k, k->ben);
    assert_contains(place_of(k->ada), "home#");
    kennel_restart(k);
    assert_string_equal(attempt_with(k->ben, "home_visit", "Ada"), "Ada has locked their home.");
    assert_done(attempt(k->ada, "home_unlock", ""));
    visit_ada(k, k->ben);
}

static void only_a_friend_may_visit_and_friendship_takes_both(void **state) {
    Kennel *k = *state;
    assert_string_equal(attempt(k->ben, "friend_ask", "Zed"), "Nobody else of that name is online.");
    assert_done(attempt(k->ben, "friend_ask", "ada"));
    assert_string_equal(attempt_with(k->ben, "friend_accept", "Ada"), "They have not asked you.");
    assert_string_equal(attempt_with(k->ben, "home_visit", "Ada"), "You can visit only your friends.");
    assert_contains(lab_shown(k->ada), "Friends (1)");
    assert_done(attempt_with(k->ada, "friend_accept", "Ben"));
    visit_ada(k, k->ben);
    assert_done(attempt_with(k->ada, "friend_drop", "Ben"));
    await_outdoors(k, k->ben);
    assert_string_equal(attempt_with(k->ben, "home_visit", "Ada"), "You can visit only your friends.");
}

static void a_visitor_cannot_take_the_keepers_things_but_may_use_their_own(void **state) {
    Kennel *k = *state;
    befriend(k->ada, "Ada", k->ben, "Ben");
    stow(k->ada, "Apple");
    assert_ok(act(k->ada, "take", "Sack"));
    assert_ok(act(k->ben, "take", "Rose"));
    go_home(k, k->ada);
    assert_ok(act(k->ada, "drop", NULL));
    assert_ok(act(k->ada, "get", "Apple"));
    assert_ok(act(k->ada, "put", "Sack"));
    Point sack = shown_position(k->ada);
    rig_leave(k->ada);
    visit_ada(k, k->ben);
    assert_ok(walk(k->ben, sack));
    assert_result(act(k->ben, "drop", NULL), RESULT_REFUSED);
    assert_ok(act(k->ben, "open", "Sack"));
    assert_result(act(k->ben, "put", "Sack"), RESULT_REFUSED);
    assert_ok(act(k->ben, "put", "Ben"));
    assert_result(act(k->ben, "get", "Apple"), RESULT_REFUSED);
    assert_result(act(k->ben, "take", "Sack"), RESULT_REFUSED);
    assert_ok(act(k->ben, "get", "Rose"));
}

static void nobody_goes_home_in_the_middle_of_another_game(void **state) {
    Kennel *k = *state;
    lab_put(k->rig, (Lab){.name = "weather", .attributes = "instances='always'"});
    uint64_t instance = lab_start(k->ada, (Lab){.attributes = "title='Tig'"});
    assert_string_equal(attempt(k->ada, "home_visit", ""), "Leave Tig first.");
    assert_ok(lab_leave(k->ada, instance));
    go_home(k, k->ada);
}

/* Say Hello. Pip lives with Ada, who is at home, and Rex with Ben. */

static Kennel *ready_to_visit(void **state) {
    Kennel *k = *state;
    befriend(k->ada, "Ada", k->ben, "Ben");
    adopt(k->ada, "Pip");
    adopt(k->ben, "Rex");
    go_home(k, k->ada);
    AWAIT_WITHIN(k, 8000, *pet_figure(k, "Pip")->spot.place && pet_is_in(k, "Pip", "idle"));
    return k;
}

static bool waves(const Kennel *k, const char *pet) {
    return pet_figure(k, pet)->mien.pose == POSE_WAVE;
}

static void assert_wave_together(Kennel *k, const char *host, const char *visitor) {
    AWAIT_WITHIN(k, 20 * 1000, waves(k, host) && waves(k, visitor));
    const Mien *one = &pet_figure(k, host)->mien, *other = &pet_figure(k, visitor)->mien;
    assert_true(llabs(one->posed_ms - other->posed_ms) <= TICK_MS);
    assert_true(one->faces_left != other->faces_left);
    assert_true(one->faces_left == (pet_position(k, visitor).x < pet_position(k, host).x));
}

static void a_visitor_comes_in_by_the_doormat_and_both_wave_once(void **state) {
    Kennel *k = ready_to_visit(state);
    assert_done(attempt_with(k->ben, "home_visit", "Ada"));
    AWAIT_STATE(k, "Rex", "visiting");
    assert_near(pet_figure(k, "Rex")->spot.point, DOORMAT, 50);
    assert_wave_together(k, "Pip", "Rex");
    AWAIT_STATE(k, "Rex", "idle");
    for (int i = 0; i < 30; i++, rig_advance(k->rig, 500)) assert_false(waves(k, "Pip") || waves(k, "Rex"));
}

static void a_visitor_that_nobody_greets_is_sad(void **state) {
    Kennel *k = *state;
    befriend(k->ada, "Ada", k->ben, "Ben");
    adopt(k->ben, "Rex");
    visit_ada(k, k->ben);
    AWAIT_STATE(k, "Rex", "let_down");
    assert_int_equal(pet_figure(k, "Rex")->mien.pose, POSE_SAD);
    AWAIT_STATE(k, "Rex", "idle");
}

static void a_visitor_that_logs_out_on_arriving_leaves_the_host_unaffected(void **state) {
    Kennel *k = ready_to_visit(state);
    assert_done(attempt_with(k->ben, "home_visit", "Ada"));
    assert_done(attempt(k->ada, "pet_trick", "jump 90")); /* The host first finishes this. */
    AWAIT_STATE(k, "Rex", "seeking_host");
    rig_leave(k->ben);
    AWAIT_STATE(k, "Pip", "offering");
    AWAIT_WITHIN(k, 600, pet_is_in(k, "Pip", "idle"));
    AWAIT_STATE(k, "Rex", "resting");
}

static void a_host_whose_visitor_logs_out_face_to_face_stares_and_goes_on(void **state) {
    Kennel *k = ready_to_visit(state);
    assert_done(attempt_with(k->ben, "home_visit", "Ada"));
    AWAIT_STATE(k, "Rex", "facing_host");
    rig_leave(k->ben);
    rig_advance(k->rig, 3000);
    assert_true(pet_is_in(k, "Pip", "staring"));
    AWAIT_WITHIN(k, 8000, waves(k, "Pip") || pet_is_in(k, "Pip", "idle"));
    assert_false(waves(k, "Pip"));
    AWAIT_STATE(k, "Rex", "resting");
    assert_string_not_equal(pet_figure(k, "Rex")->spot.place, place_of(k->ada));
}

static void the_host_is_whichever_pet_is_free_first(void **state) {
    Kennel *k = ready_to_visit(state);
    arrange(k->ada, "Pip sleep=90");
    adopt(k->ada, "Fig");
    AWAIT_STATE(k, "Pip", "napping");
    assert_done(attempt_with(k->ben, "home_visit", "Ada"));
    assert_wave_together(k, "Fig", "Rex");
    assert_true(pet_is_in(k, "Pip", "napping"));
}

static void one_host_greets_two_visitors_at_once(void **state) {
    Kennel *k = ready_to_visit(state);
    Player *cy = join(k->rig, "Cy");
    befriend(k->ada, "Ada", cy, "Cy");
    adopt(cy, "Tam");
    assert_done(attempt_with(k->ben, "home_visit", "Ada"));
    assert_done(attempt_with(cy, "home_visit", "Ada"));
    assert_done(attempt(k->ada, "pet_trick", "jump 90"));
    assert_wave_together(k, "Pip", "Rex");
    assert_true(waves(k, "Tam"));
}

static void a_pet_at_rest_wakes_to_greet_and_the_greeting_outlasts_a_restart(void **state) {
    Kennel *k = ready_to_visit(state);
    assert_done(attempt(k->ada, "pet_home", ""));
    assert_done(attempt(k->ada, "home_leave", ""));
    AWAIT_STATE(k, "Pip", "resting");
    assert_done(attempt_with(k->ben, "home_visit", "Ada"));
    AWAIT_STATE(k, "Pip", "staring");
    kennel_restart(k);
    assert_wave_together(k, "Pip", "Rex");
}

/* Company. */

static void pets_that_meet_acknowledge_each_other(void **state) {
    Kennel *k = *state;
    assert_ok(walk(k->ben, KENNEL_SPAWN));
    adopt(k->ada, "Pip");
    adopt(k->ben, "Rex");
    arrange(k->ada, "Pip sociable=5000");
    AWAIT_WITHIN(k, 20 * 1000, pet_figure(k, "Rex")->mien.pose == POSE_HAPPY);
    assert_string_equal(pet_figure(k, "Pip")->mien.balloon, "balloon_hello");
    assert_string_equal(pet_figure(k, "Rex")->mien.balloon, "balloon_hello");
}

static void a_bored_pet_plays_with_another_and_both_are_amused(void **state) {
    Kennel *k = ready_to_visit(state);
    visit_ada(k, k->ben);
    assert_wave_together(k, "Pip", "Rex");
    arrange(k->ben, "Rex boredom=40");
    arrange(k->ada, "Pip boredom=90");
    AWAIT_WITHIN(k, 20 * 1000, pet_is_in(k, "Pip", "dashing") && pet_is_in(k, "Rex", "chasing"));
    AWAIT_STATE(k, "Rex", "frolicking");
    assert_int_equal(pet_number(k->ada, "Pip", "boredom") + pet_number(k->ben, "Rex", "boredom"), 0);
}

/* The bowl. */

static void a_pet_eats_and_drinks_until_the_bowl_is_empty_and_then_asks(void **state) {
    Kennel *k = *state;
    adopt(k->ada, "Pip");
    go_home(k, k->ada);
    for (int helping = 0; helping < 4; helping++) {
        arrange(k->ada, "Pip hunger=70");
        AWAIT_STATE(k, "Pip", "feeding");
        AWAIT_STATE(k, "Pip", "idle");
    }
    assert_string_equal(pet_figure(k, "bowl")->guise.look, "bowl_water");
    arrange(k->ada, "Pip hunger=70");
    AWAIT_STATE(k, "Pip", "begging");
    assert_done(attempt(k->ada, "pet_feed", ""));
    assert_string_equal(pet_figure(k, "bowl")->guise.look, "bowl_full");
    arrange(k->ada, "Pip thirst=70");
    AWAIT_STATE(k, "Pip", "idle");
    assert_int_equal(pet_number(k->ada, "Pip", "hunger") + pet_number(k->ada, "Pip", "thirst"), 0);
}

static Kennel *two_at_home(void **state, const char *pip, const char *fig) {
    Kennel *k = *state;
    go_home(k, k->ada);
    adopt(k->ada, "Pip");
    adopt(k->ada, "Fig");
    arrange(k->ada, pip);
    arrange(k->ada, fig);
    return k;
}

static void both_want_the_bowl(Kennel *k, const char *first, const char *second) {
    char settings[32];
    AWAIT_WITHIN(k, 30 * 1000, pet_is_in(k, first, "idle") && pet_is_in(k, second, "idle"));
    snprintf(settings, sizeof settings, "%s hunger=70", first);
    arrange(k->ada, settings);
    AWAIT_STATE(k, first, "having");
    snprintf(settings, sizeof settings, "%s hunger=70", second);
    arrange(k->ada, settings);
}

static void assert_has_bowl(Kennel *k, const char *winner, const char *loser) {
    AWAIT_WITHIN(k, 3000, pet_is_in(k, winner, "having") && !pet_is_in(k, loser, "having"));
    AWAIT_STATE(k, winner, "idle");
    assert_int_equal(pet_number(k->ada, winner, "hunger"), 0);
    assert_true(pet_number(k->ada, loser, "hunger") >= 70);
}

static void a_meek_pet_gives_up_and_eats_later(void **state) {
    Kennel *k = two_at_home(state, "Pip bold=50", "Fig bold=0 sociable=0");
    both_want_the_bowl(k, "Pip", "Fig");
    AWAIT_STATE(k, "Fig", "giving_up");
    assert_has_bowl(k, "Pip", "Fig");
    AWAIT_STATE(k, "Fig", "feeding");
}

static void a_bold_pet_pushes_a_weaker_one_away_but_not_a_stronger(void **state) {
    Kennel *k = two_at_home(state, "Pip bold=0 sociable=0", "Fig bold=100 sociable=0");
    both_want_the_bowl(k, "Pip", "Fig");
    AWAIT_STATE(k, "Fig", "pushing");
    assert_has_bowl(k, "Fig", "Pip");
    arrange(k->ada, "Pip bold=9999999");
    both_want_the_bowl(k, "Pip", "Fig");
    AWAIT_STATE(k, "Fig", "pushing");
    AWAIT_WITHIN(k, 1500, pet_is_in(k, "Fig", "giving_up"));
}

static void a_pet_that_was_let_go_first_returns_the_favour(void **state) {
    Kennel *k = two_at_home(state, "Pip bold=0 sociable=100", "Fig bold=0 sociable=100");
    both_want_the_bowl(k, "Pip", "Fig");
    AWAIT_STATE(k, "Fig", "negotiating");
    assert_has_bowl(k, "Fig", "Pip");
    assert_int_equal(pet_number(k->ada, "Fig", "owes"), 1);
    /* But for the debt, Pip would not ask now, and Fig would not yield. */
    arrange(k->ada, "Pip sociable=0");
    arrange(k->ada, "Fig sociable=0");
    both_want_the_bowl(k, "Fig", "Pip");
    AWAIT_STATE(k, "Pip", "negotiating");
    assert_has_bowl(k, "Pip", "Fig");
    assert_int_equal(pet_number(k->ada, "Fig", "owes") + pet_number(k->ada, "Pip", "owes"), 0);
}

static void a_pet_that_is_called_away_frees_the_bowl(void **state) {
    Kennel *k = two_at_home(state, "Pip bold=0", "Fig hunger=70");
    AWAIT_STATE(k, "Fig", "feeding");
    assert_true(pet_is_in(k, "bowl", "in_use"));
    assert_done(attempt(k->ada, "pet_trick", "bow 90"));
    assert_true(pet_is_in(k, "bowl", "vacant"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        KENNEL_TEST(a_locked_home_sends_friends_out_and_keeps_them_out),
        KENNEL_TEST(a_home_keeps_its_furniture_and_its_door_leads_back),
        KENNEL_TEST(only_a_friend_may_visit_and_friendship_takes_both),
        KENNEL_TEST(a_visitor_cannot_take_the_keepers_things_but_may_use_their_own),
        KENNEL_CLUSTER_TEST(a_visitor_cannot_take_the_keepers_things_but_may_use_their_own),
        KENNEL_TEST(nobody_goes_home_in_the_middle_of_another_game),
        KENNEL_TEST(a_visitor_comes_in_by_the_doormat_and_both_wave_once),
        KENNEL_CLUSTER_TEST(a_visitor_comes_in_by_the_doormat_and_both_wave_once),
        KENNEL_TEST(a_visitor_that_nobody_greets_is_sad),
        KENNEL_TEST(a_visitor_that_logs_out_on_arriving_leaves_the_host_unaffected),
        KENNEL_TEST(a_host_whose_visitor_logs_out_face_to_face_stares_and_goes_on),
        KENNEL_TEST(the_host_is_whichever_pet_is_free_first),
        KENNEL_TEST(one_host_greets_two_visitors_at_once),
        KENNEL_TEST(a_pet_at_rest_wakes_to_greet_and_the_greeting_outlasts_a_restart),
        KENNEL_TEST(pets_that_meet_acknowledge_each_other),
        KENNEL_TEST(a_bored_pet_plays_with_another_and_both_are_amused),
        KENNEL_TEST(a_pet_eats_and_drinks_until_the_bowl_is_empty_and_then_asks),
        KENNEL_TEST(a_meek_pet_gives_up_and_eats_later),
        KENNEL_TEST(a_bold_pet_pushes_a_weaker_one_away_but_not_a_stronger),
        KENNEL_TEST(a_pet_that_was_let_go_first_returns_the_favour),
        KENNEL_TEST(a_pet_that_is_called_away_frees_the_bowl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
