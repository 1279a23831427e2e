#include "tests/unit/store/both_engines.h"

#include <time.h>

static void every_field_of_a_row_survives(void **state) {
    Sample *sample = *state;
    StoreRequest *edit = request(STORE_EDIT);
    for (uint64_t object = ADA; object < SAMPLE_NEXT_ID; object++) array_push(&edit->removed, id(object));
    Location far = {.place = "погреб's \"$1\".tmx", .point = {-COORDINATE_LIMIT_CM, COORDINATE_LIMIT_CM}};
    array_push(&edit->rows,
               (Row){id(INT64_MAX), INT64_MAX - 1, OBJECT_CLASS_CONTAINER, "a'b", "象 \\ 🐘", far, UINT32_MAX,
                     UINT32_MAX - 1, true, false, id(77), true, true, 123, .dropped_ms = INT64_MAX,
                     .ownership = {id(5), "象's", true, .guests = {{6}}, .guests_count = 1}});
    edit->ledger = (Ledger){INT64_MAX, 5, 3, 1};
    run(&sample->one, edit);
    StoreRequest *all = run(&sample->two, request(STORE_LOAD_ALL));
    assert_same_rows(&all->rows, &edit->rows);
    const Row *row = &all->rows.items[0];
    assert_true(row->dropped_ms == INT64_MAX && row->ownership.locked && row->ownership.guests[0].value == 6);
    assert_string_equal(row->ownership.owner_name, "象's");
    assert_memory_equal(&all->ledger, &edit->ledger, sizeof(Ledger));
}

static void an_edit_keeps_the_nonce_and_the_owner(void **state) {
    Sample *sample = *state;
    run(&sample->one, about_avatar(STORE_CLAIM_AVATAR, ADA, 0));
    run(&sample->one, action(ADA, 2));
    StoreRequest *edit = request(STORE_EDIT), *after = action(ADA, 9);
    array_push(&edit->rows, row_of(ADA, OBJECT_CLASS_AVATAR, on_ground(9, 9)));
    edit->rows.items[0].version = 9;
    StoreRequest *claim = about_avatar(STORE_CLAIM_AVATAR, ADA, 0), *all = request(STORE_LOAD_ALL);
    assert_int_equal(run_batch(&sample->two, BATCH(edit, all, claim, after)), BATCH_DONE);
    assert_int_equal(all->rows.items[0].location.point.x, 9);
    assert_int_equal(all->rows.items[0].nonce.transaction, 900);
    assert_int_equal(claim->claim.owner, sample->one.lease.epoch);
    assert_int_equal(after->status, STORE_OK);
}

static void assert_pack(Member *member, const StoreRequest *edit) {
    uint64_t digest;
    Buffer bytes = {0};
    assert_true(db_read_pack(member->db, &digest, &bytes, &member->error));
    assert_int_equal(digest, edit->pack_digest);
    assert_int_equal(bytes.size, edit->blob.size);
    assert_true(memcmp(bytes.data, edit->blob.data, bytes.size) == 0);
    buffer_free(&bytes);
}

static void a_pack_stays_until_another_replaces_it(void **state) {
    Sample *sample = *state;
    uint64_t digest = 1;
    assert_true(db_read_pack(sample->two.db, &digest, NULL, &sample->two.error));
    assert_int_equal(digest, 0);

    StoreRequest *large = request(STORE_EDIT), *small = with_blob(STORE_EDIT, "small");
    size_t size = ((size_t)soak_size(5, 272) << 20) - 3;
    uint8_t *bytes = buffer_extend(&large->blob, size);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(i % 251);
    large->pack_digest = UINT64_MAX - 1;
    run(&sample->one, large);
    run(&sample->one, request(STORE_EDIT));
    assert_pack(&sample->two, large);
    small->pack_digest = 2;
    assert_pack(&sample->two, run(&sample->one, small));
}

static void audit_finds_a_lost_item_and_an_account_without_an_avatar(void **state) {
    Sample *sample = *state;
    StoreRequest *edit = request(STORE_EDIT);
    edit->ledger = run(&sample->one, request(STORE_LOAD_ALL))->ledger;
    array_push(&edit->removed, id(ADA));
    array_push(&edit->removed, id(COIN));
    run(&sample->one, edit);
    Audit audit = {0};
    assert_true(db_audit(sample->where, &audit, &sample->one.error));
    assert_int_equal(audit.problems.count, 2);
    assert_string_equal(audit.problems.items[0], "the account Ada has no avatar");
    assert_contains(audit.problems.items[1], "there are 5 items, but 6 were made");
    audit_free(&audit);
}

static void the_clock_counts_milliseconds_since_1970(void **state) {
    Sample *sample = *state;
    int64_t before_ms = time(NULL) * 1000, now_ms;
    assert_true(db_clock_ms(sample->one.db, &now_ms, &sample->one.error));
    assert_in_range(now_ms, before_ms - 1, (time(NULL) + 2) * 1000);
}

int run_world_tests(CMFixtureFunction choose_engine) {
    const struct CMUnitTest world[] = {
        SAMPLE_TEST(every_field_of_a_row_survives),
        SAMPLE_TEST(an_edit_keeps_the_nonce_and_the_owner),
        SAMPLE_TEST(a_pack_stays_until_another_replaces_it),
        SAMPLE_TEST(audit_finds_a_lost_item_and_an_account_without_an_avatar),
        SAMPLE_TEST(the_clock_counts_milliseconds_since_1970),
    };
    return cmocka_run_group_tests(world, choose_engine, NULL);
}
