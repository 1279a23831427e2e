#include "tests/unit/store/both_engines.h"

static StoreRequest *heartbeat_after(Member *member, const StoreRequest *previous) {
    StoreRequest *beat = request(STORE_HEARTBEAT);
    beat->generation = previous ? previous->next_generation : 0;
    return run(member, beat);
}

static void a_claim_gives_what_lies_in_the_cells_but_no_avatars(void **state) {
    Sample *sample = *state;
    assert_string_equal(ids_of(run(&sample->one, about_cells(STORE_CLAIM_CELLS, 0, 0))), "3 4 5 6");
    assert_string_equal(ids_of(run(&sample->one, about_cells(STORE_CLAIM_CELLS, 1, 1))), "7");
    assert_string_equal(ids_of(run(&sample->one, about_cells(STORE_CLAIM_CELLS, -512, 511))), "3 4 5 6 7");
}

static void a_claim_may_list_its_cells_from_east_to_west(void **state) {
    Sample *sample = *state;
    StoreRequest *claim = about_cells(STORE_CLAIM_CELLS, 1, 2);
    array_push(&claim->cells, about_cells(STORE_CLAIM_CELLS, 0, 0)->cells.items[0]);
    assert_string_equal(ids_of(run(&sample->one, claim)), "3 4 5 6 7");
}

static void a_claim_finds_an_item_where_an_action_left_it(void **state) {
    Sample *sample = *state;
    run(&sample->one, moving(moving(action(BEN, 1), KEY, on_ground(-1, 0)), ROSE, in_hand(BEN)));
    assert_string_equal(ids_of(run(&sample->one, about_cells(STORE_CLAIM_CELLS, -1, -1))), "8");
    assert_string_equal(ids_of(run(&sample->one, about_cells(STORE_CLAIM_CELLS, 1, 1))), "");
}

static void a_cell_cannot_be_claimed_until_its_owner_is_dead(void **state) {
    Sample *sample = *state;
    run(&sample->one, about_cells(STORE_CLAIM_CELLS, 0, 0));
    StoreRequest *claim = run(&sample->two, about_cells(STORE_CLAIM_CELLS, -1, 1));
    assert_string_equal(ids_of(claim), "7");
    assert_int_equal(claim->cells.items[0].owner, sample->two.lease.epoch);
    assert_int_equal(claim->cells.items[1].owner, sample->one.lease.epoch);
    assert_int_equal(claim->cells.items[2].owner, sample->two.lease.epoch);

    db_leave(sample->one.db, &sample->one.lease);
    assert_string_equal(ids_of(run(&sample->two, claim)), "3 4 5 6 7");
    assert_int_equal(claim->cells.items[1].owner, sample->two.lease.epoch);
}

static void only_its_owner_releases_a_cell(void **state) {
    Sample *sample = *state;
    run(&sample->one, about_cells(STORE_CLAIM_CELLS, 0, 0));
    run(&sample->two, about_cells(STORE_CLAIM_CELLS, 1, 1));
    StoreRequest *release = run(&sample->one, about_cells(STORE_RELEASE_CELLS, 0, 1));
    assert_int_equal(release->cells.items[0].owner, 0);
    assert_int_equal(release->cells.items[1].owner, sample->two.lease.epoch);
    assert_string_equal(ids_of(run(&sample->two, about_cells(STORE_CLAIM_CELLS, 0, 0))), "3 4 5 6");
}

static void a_heartbeat_gives_only_the_cells_that_changed(void **state) {
    Sample *sample = *state;
    run(&sample->one, about_cells(STORE_CLAIM_CELLS, 0, 2));
    StoreRequest *beat = heartbeat_after(&sample->two, NULL);
    assert_int_equal(beat->cells.count, 3);
    assert_int_equal(beat->cells.items[0].owner, sample->one.lease.epoch);
    beat = heartbeat_after(&sample->two, beat);
    assert_int_equal(beat->cells.count, 0);

    run(&sample->one, about_cells(STORE_RELEASE_CELLS, 1, 1));
    beat = heartbeat_after(&sample->two, beat);
    assert_int_equal(beat->cells.count, 1);
    assert_int_equal(beat->cells.items[0].key, cell_key(0, 1, 0));
    assert_int_equal(beat->cells.items[0].owner, 0);
}

static void a_heartbeat_gives_the_plan_and_every_lease(void **state) {
    Sample *sample = *state;
    run(&sample->one, with_blob(STORE_SET_PLAN, "\xFF plan"));
    StoreRequest *beat = with_blob(STORE_HEARTBEAT, "busy");
    buffer_append(&beat->blob, "\0\x80", 2);
    run(&sample->two, beat);
    assert_int_equal(beat->plan.size, 6);
    assert_memory_equal(beat->plan.data, "\xFF plan", 6);
    assert_int_equal(beat->leases.count, 2);
    const LeaseRow *one = &beat->leases.items[0], *two = &beat->leases.items[1];
    assert_string_equal(one->name, "one");
    assert_int_equal(one->batches, sample->one.lease.batches);
    assert_int_equal(one->status.size, 0);
    assert_int_equal(two->epoch, sample->two.lease.epoch);
    assert_int_equal(two->status.size, 6);
    assert_memory_equal(two->status.data, "busy\0\x80", 6);
}

static void an_edit_forgets_owners_and_the_plan_but_not_the_generation(void **state) {
    Sample *sample = *state;
    run(&sample->one, about_cells(STORE_CLAIM_CELLS, 0, 0));
    run(&sample->two, about_cells(STORE_CLAIM_CELLS, 1, 1));
    run(&sample->one, with_blob(STORE_SET_PLAN, "plan"));
    StoreRequest *before = heartbeat_after(&sample->one, NULL);
    db_leave(sample->two.db, &sample->two.lease);
    run(&sample->one, request(STORE_EDIT));

    StoreRequest *after = heartbeat_after(&sample->one, before);
    assert_true(after->next_generation > before->next_generation);
    assert_int_equal(after->plan.size, 0);
    assert_int_equal(after->cells.count, 1);
    assert_int_equal(after->cells.items[0].owner, 0);
    assert_int_equal(heartbeat_after(&sample->one, NULL)->cells.count, 1);
}

int run_cell_tests(CMFixtureFunction choose_engine) {
    const struct CMUnitTest cells[] = {
        SAMPLE_TEST(a_claim_gives_what_lies_in_the_cells_but_no_avatars),
        SAMPLE_TEST(a_claim_may_list_its_cells_from_east_to_west),
        SAMPLE_TEST(a_claim_finds_an_item_where_an_action_left_it),
        SAMPLE_TEST(a_cell_cannot_be_claimed_until_its_owner_is_dead),
        SAMPLE_TEST(only_its_owner_releases_a_cell),
        SAMPLE_TEST(a_heartbeat_gives_only_the_cells_that_changed),
        SAMPLE_TEST(a_heartbeat_gives_the_plan_and_every_lease),
        SAMPLE_TEST(an_edit_forgets_owners_and_the_plan_but_not_the_generation),
    };
    return cmocka_run_group_tests(cells, choose_engine, NULL);
}
