/* Regrowth and litter. */
#include "tests/village/hamlet.h"

#define EAST_GROUND ((Point){HAMLET_BORDER_X + 50, 1050})

static size_t count(const Hamlet *h, const char *name) {
    return lab_stored_count(h->rig, name);
}

static void what_is_taken_grows_back_once_on_the_ground_and_in_a_container(void **state) {
    Hamlet *h = *state;
    size_t items = rig_audit(h->rig);
    stow(h->ada, "Apple");
    assert_ok(act(h->ben, "open", "Barrel"));
    assert_ok(act(h->ben, "get", "Trout"));
    assert_ok(act(h->ada, "take", "Axe"));
    rig_advance(h->rig, HAMLET_REGROW_MS / 4);
    assert_int_equal(rig_audit(h->rig), items);
    rig_advance(h->rig, (int64_t)3 * HAMLET_REGROW_MS);
    assert_true(count(h, "Apple") == 2 && count(h, "Trout") == 2 && rig_audit(h->rig) == items + 2);
    assert_non_null(world_first_held(session_world(rig_session(h->ben)), id_of(h->rig, "Barrel")));
    assert_replicas_match_masters(h->ben);
    hamlet_restart(h);
    rig_advance(h->rig, HAMLET_REGROW_MS + 500);
    assert_int_equal(rig_audit(h->rig), items + 2);
}

static void it_grows_back_after_a_crash_and_only_once_if_the_answer_is_lost(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ada, "open", "Barrel"));
    assert_ok(act(h->ada, "get", "Trout"));
    hamlet_restart(h);
    rig_advance(h->rig, HAMLET_REGROW_MS);
    assert_int_equal(count(h, "Trout"), 2);
    assert_ok(act(h->ben, "take", "Apple"));
    rig_advance(h->rig, HAMLET_REGROW_MS - 500);
    server_set_store(h->east, RIG_STORE_UNHEARD);
    rig_advance(h->rig, 600);
    assert_int_equal(count(h, "Apple"), 2);
    server_kill(h->east);
    rig_advance(h->rig, 8000 + HAMLET_REGROW_MS);
    assert_int_equal(count(h, "Apple"), 2);
}

static void litter_goes_on_time_across_a_restart_and_the_maps_only_axe_comes_back(void **state) {
    Hamlet *h = *state;
    ObjectId axe = id_of(h->rig, "Axe");
    Point spot = master_position(h->rig, "Axe");
    assert_ok(act(h->ada, "take", "Axe"));
    assert_ok(drop_at(h->ada, EAST_GROUND));
    int64_t due_ms = stored(h->rig, "Axe").dropped_ms + HAMLET_LITTER_MS;
    hamlet_restart(h);
    rig_advance(h->rig, due_ms - rig_now_ms(h->rig) - 100);
    assert_int_equal(id_of(h->rig, "Axe").value, axe.value);
    rig_advance(h->rig, 500);
    assert_null(world_find(session_world(rig_session(h->ada)), axe));
    assert_true(count(h, "Axe") == 1 && point_equal(master_position(h->rig, "Axe"), spot));
}

static void what_is_picked_up_packed_or_at_home_is_no_litter(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ada, "take", "Axe"));
    assert_ok(act(h->ada, "drop", NULL));
    assert_ok(act(h->ada, "take", "Axe"));
    assert_ok(act(h->ada, "put", "Sack"));
    assert_ok(act(h->ada, "take", "Sack"));
    assert_ok(act(h->ada, "drop", NULL));
    assert_ok(act(h->ada, "take", "Apple"));
    Lab lab = {.attributes = "instances='always'", .xml = "<needs room='home'/>"};
    lab_put(h->rig, lab);
    assert_ok(
        lab_run(h->ada, lab, "player:move(game:open_room('home', {keeper = player.id, lasting = true}))"));
    rig_advance(h->rig, 1000);
    assert_ok(act(h->ada, "drop", NULL));
    assert_contains(stored(h->rig, "Apple").location.place, "home#");
    ObjectId kept[] = {id_of(h->rig, "Axe"), id_of(h->rig, "Sack"), id_of(h->rig, "Apple")};
    rig_advance(h->rig, (int64_t)2 * HAMLET_LITTER_MS + 500);
    for (size_t i = 0; i < COUNT_OF(kept); i++) assert_non_null(rows_find(rig_rows(h->rig), kept[i]));
}

static void both_wait_for_a_store_that_fails_and_then_happen_once(void **state) {
    Hamlet *h = *state;
    size_t items = rig_audit(h->rig);
    ObjectId apple = id_of(h->rig, "Apple");
    assert_ok(act(h->ada, "take", "Apple"));
    assert_ok(act(h->ada, "drop", NULL));
    rig_advance(h->rig, HAMLET_REGROW_MS - 500);
    rig_set_store(h->rig, RIG_STORE_FAILING);
    rig_advance(h->rig, HAMLET_LITTER_MS);
    assert_true(rig_audit(h->rig) == items && replica(h->ada, "Apple"));
    rig_set_store(h->rig, RIG_STORE_WORKING);
    rig_advance(h->rig, 3000);
    assert_true(rig_audit(h->rig) == items && count(h, "Apple") == 1 && !rows_find(rig_rows(h->rig), apple));
}

static void litter_that_is_being_cleared_cannot_be_taken_too(void **state) {
    Hamlet *h = *state;
    assert_ok(act(h->ada, "take", "Apple"));
    assert_ok(act(h->ada, "drop", NULL));
    rig_advance(h->rig, HAMLET_LITTER_MS - 500);
    server_set_store(h->west, RIG_STORE_HELD);
    rig_advance(h->rig, 600);
    assert_result(act(h->ben, "take", "Apple"), RESULT_BUSY);
    server_set_store(h->west, RIG_STORE_WORKING);
}

int run_grounds_tests(void) {
    const struct CMUnitTest grounds[] = {
        HAMLET_TEST(what_is_taken_grows_back_once_on_the_ground_and_in_a_container),
        HAMLET_TEST(it_grows_back_after_a_crash_and_only_once_if_the_answer_is_lost),
        HAMLET_TEST(litter_goes_on_time_across_a_restart_and_the_maps_only_axe_comes_back),
        HAMLET_TEST(what_is_picked_up_packed_or_at_home_is_no_litter),
        HAMLET_TEST(both_wait_for_a_store_that_fails_and_then_happen_once),
        HAMLET_TEST(litter_that_is_being_cleared_cannot_be_taken_too),
    };
    return cmocka_run_group_tests(grounds, NULL, NULL);
}
