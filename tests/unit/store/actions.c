#include "tests/unit/store/both_engines.h"

static StoreRequest *through(StoreRequest *one, uint64_t container) {
    one->action.containers[one->action.container_count++] = id(container);
    return one;
}

static void assert_participant(const Nonce *nonce, size_t index, uint64_t object, uint64_t version) {
    assert_int_equal(nonce->participants[index].id.value, object);
    assert_int_equal(nonce->participants[index].version, version);
}

static void an_action_raises_every_participant_and_leaves_its_nonce_in_each(void **state) {
    Sample *sample = *state;
    StoreRequest *get =
        run(&sample->one, through(through(moving(action(ADA, 1), GEM, in_hand(ADA)), BAG), CHEST));
    const uint64_t order[] = {GEM, BAG, CHEST, ADA};
    assert_int_equal(get->action.nonce.participants_count, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_participant(&get->action.nonce, i, order[i], 2);
        Row row = stored(&sample->two, order[i]);
        assert_int_equal(row.version, 2);
        assert_int_equal(row.moved, order[i] == GEM);
        assert_memory_equal(&row.nonce, &get->action.nonce, sizeof row.nonce);
    }
    assert_true(location_equal(stored(&sample->two, GEM).location, in_hand(ADA)));
    assert_true(location_equal(stored(&sample->two, ADA).location, on_ground(200, 300)));
    assert_int_equal(stored(&sample->two, ADA).last_request, 70 + ADA);
    assert_string_equal(ids_of(get), "");
    assert_audit_is_clean(sample->where);
}

static void a_stale_action_fails_alone(void **state) {
    Sample *sample = *state;
    StoreRequest *first = through(moving(action(ADA, 1), COIN, inside(CHEST)), CHEST);
    StoreRequest *stale = through(moving(action(ADA, 1), ROSE, inside(CHEST)), CHEST);
    StoreRequest *last = through(moving(action(BEN, 1), KEY, inside(CHEST)), CHEST);
    assert_int_equal(run_batch(&sample->one, BATCH(first, stale, last)), BATCH_DONE);
    assert_int_equal(first->status, STORE_OK);
    assert_int_equal(stale->status, STORE_CONFLICT);
    assert_int_equal(last->status, STORE_OK);
    assert_participant(&first->action.nonce, 1, CHEST, 2);
    assert_participant(&last->action.nonce, 1, CHEST, 3);
    assert_int_equal(stored(&sample->two, CHEST).version, 3);
    assert_int_equal(stored(&sample->two, ROSE).version, 1);
}

static StoreRequest *swap(uint64_t ada_version, uint64_t ben_version) {
    StoreRequest *one = with_actor(action(ADA, ada_version), BEN, ben_version);
    return moving(moving(one, KEY, inside(ADA)), COIN, inside(BEN));
}

static void a_trade_writes_nothing_unless_both_actors_match(void **state) {
    Sample *sample = *state;
    run(&sample->one, moving(action(ADA, 1), COIN, in_hand(ADA)));
    StoreRequest *before = run(&sample->one, request(STORE_LOAD_ALL));
    assert_status(&sample->one, swap(2, 2), STORE_CONFLICT);
    assert_status(&sample->one, swap(1, 1), STORE_CONFLICT);
    assert_same_rows(&run(&sample->one, request(STORE_LOAD_ALL))->rows, &before->rows);

    const Nonce *nonce = &run(&sample->one, swap(2, 1))->action.nonce;
    assert_participant(nonce, 2, ADA, 3);
    assert_participant(nonce, 3, BEN, 2);
    assert_int_equal(stored(&sample->two, KEY).location.holder.value, ADA);
    assert_int_equal(stored(&sample->two, COIN).location.holder.value, BEN);
    assert_int_equal(stored(&sample->two, BEN).last_request, 70 + BEN);
}

static void an_action_gives_its_items_and_their_contents_if_asked(void **state) {
    Sample *sample = *state;
    StoreRequest *drop = moving(moving(action(ADA, 1), BAG, on_ground(5, 6)), COIN, inside(BAG));
    drop->action.loads_items = true;
    assert_string_equal(ids_of(run(&sample->one, drop)), "3 5 6");
    assert_true(location_equal(drop->rows.items[1].location, on_ground(5, 6)));
    assert_int_equal(drop->rows.items[1].version, 2);
}

static void a_participant_named_twice_is_raised_once(void **state) {
    Sample *sample = *state;
    StoreRequest *one = run(&sample->one, through(through(through(action(ADA, 1), CHEST), CHEST), ADA));
    assert_int_equal(one->action.nonce.participants_count, 2);
    assert_int_equal(stored(&sample->one, CHEST).version, 2);
    assert_int_equal(stored(&sample->one, ADA).version, 2);
}

static void an_action_on_a_missing_object_writes_nothing(void **state) {
    Sample *sample = *state;
    assert_status(&sample->one, moving(action(ADA, 1), 99, in_hand(ADA)), STORE_CONFLICT);
    assert_status(&sample->one, moving(action(99, 1), COIN, in_hand(99)), STORE_CONFLICT);
    assert_int_equal(stored(&sample->one, ADA).version, 1);
    assert_int_equal(stored(&sample->one, COIN).version, 1);
}

static void an_item_that_must_match_is_moved_once_without_any_actor(void **state) {
    Sample *sample = *state;
    StoreRequest *order = moving(request(STORE_COMMIT_ACTION), COIN, on_ground(7, 7));
    order->action.items[0].must_match = true;
    order->action.items[0].order = 41;
    assert_status(&sample->one, order, STORE_OK);
    assert_int_equal(order->action.nonce.participants_count, 1);
    assert_status(&sample->two, order, STORE_CONFLICT);
    assert_int_equal(stored(&sample->one, COIN).version, 2);

    assert_status(&sample->one, moving(action(ADA, 1), COIN, in_hand(ADA)), STORE_OK);
    assert_int_equal(stored(&sample->one, COIN).last_request, 41);
}

static Row after_acting(Member *member, uint64_t request_number, uint32_t capacity_g) {
    StoreRequest *one = action(ADA, stored(member, ADA).version);
    one->action.actors[0].request = request_number;
    one->action.actors[0].capacity_g = capacity_g;
    assert_status(member, one, STORE_OK);
    return stored(member, ADA);
}

static void an_actor_keeps_its_last_request_and_its_highest_capacity(void **state) {
    Sample *sample = *state;
    assert_int_equal(after_acting(&sample->one, 5, 0).capacity_g, 1000);
    assert_int_equal(after_acting(&sample->one, 0, 3000).last_request, 5);
    assert_int_equal(after_acting(&sample->one, 6, 2000).capacity_g, 3000);
}

static void the_store_refuses_a_claim_too_many_and_a_second_growth_even_in_one_batch(void **state) {
    Sample *sample = *state;
    StoreRequest *batch[] = {claiming(action(ADA, 1), CHEST), claiming(action(ADA, 2), BAG), growing(),
                             growing()};
    assert_int_equal(run_batch(&sample->one, batch, COUNT_OF(batch)), BATCH_DONE);
    for (size_t i = 0; i < COUNT_OF(batch); i++)
        assert_int_equal(batch[i]->status, i % 2 ? STORE_REFUSED : STORE_OK);
    assert_int_equal(stored(&sample->two, ADA).version, 2);
    assert_string_equal(ids_of(run(&sample->two, request(STORE_LIST_OWNED))), "4");
    run(&sample->one, moving(action(ADA, 2), SAMPLE_NEXT_ID, in_hand(ADA)));
    StoreRequest *unique = growing();
    unique->action.made_is_unique = true;
    assert_status(&sample->one, unique, STORE_REFUSED);
    assert_status(&sample->one, growing(), STORE_OK);
    assert_audit_is_clean(sample->where);
}

static StoreRequest *fidget(uint64_t actor, uint64_t version) {
    StoreRequest *one = moving(action(actor, version), COIN, on_ground(1, 1));
    one->action.actors[0].request = version;
    one->action.at_ms = (int64_t)version;
    return one;
}

static void a_history_is_bounded_outlasts_its_item_and_cannot_be_wiped_by_fidgeting(void **state) {
    enum { FIDGETS = 30 };
    Sample *sample = *state;
    StoreRequest *batch[FIDGETS + 2] = {fidget(ADA, 1), [FIDGETS + 1] = clearing(COIN)};
    for (uint64_t i = 1; i <= FIDGETS; i++) batch[i] = fidget(BEN, i);
    assert_int_equal(run_batch(&sample->one, batch, COUNT_OF(batch)), BATCH_DONE);
    const StoreRequest *found = run(&sample->two, histories_of(COIN));
    assert_true(found->histories.count == 1 && found->histories.items[0].has_departed);
    assert_string_equal(ids_of(found), "1 2");
    ObjectId actors[HISTORY_MAX_MOVES + 1];
    Happening moves[HISTORY_MAX_MOVES + 1];
    size_t count = 0;
    for (Bytes rest = found->histories.items[0].moves;
         count <= HISTORY_MAX_MOVES && history_next(&rest, &actors[count], &moves[count]);)
        count++;
    assert_int_equal(count, HISTORY_MAX_MOVES);
    assert_true(actors[0].value == ADA && actors[1].value == BEN && moves[1].at_ms == 1);
    assert_true(moves[HISTORY_MAX_MOVES - 2].at_ms == FIDGETS && !actors[HISTORY_MAX_MOVES - 1].value);
}

int run_action_tests(CMFixtureFunction choose_engine) {
    const struct CMUnitTest actions[] = {
        SAMPLE_TEST(an_action_raises_every_participant_and_leaves_its_nonce_in_each),
        SAMPLE_TEST(a_stale_action_fails_alone),
        SAMPLE_TEST(the_store_refuses_a_claim_too_many_and_a_second_growth_even_in_one_batch),
        SAMPLE_TEST(a_history_is_bounded_outlasts_its_item_and_cannot_be_wiped_by_fidgeting),
        SAMPLE_TEST(a_trade_writes_nothing_unless_both_actors_match),
        SAMPLE_TEST(an_action_gives_its_items_and_their_contents_if_asked),
        SAMPLE_TEST(a_participant_named_twice_is_raised_once),
        SAMPLE_TEST(an_action_on_a_missing_object_writes_nothing),
        SAMPLE_TEST(an_item_that_must_match_is_moved_once_without_any_actor),
        SAMPLE_TEST(an_actor_keeps_its_last_request_and_its_highest_capacity),
    };
    return cmocka_run_group_tests(actions, choose_engine, NULL);
}
