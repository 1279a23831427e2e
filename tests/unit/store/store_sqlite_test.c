#include "common/base/disk.h"
#include "tests/unit/store/faulty_disk.h"
#include "tests/unit/store/sample.h"

#include <sqlite3.h>
#include <unistd.h>

static Buffer file_in(const char *folder) {
    Buffer contents = {0};
    Error error;
    assert_true(disk_read(scratch_path(folder, "world.sqlite"), 1 << 24, &contents, &error));
    return contents;
}

/* The files as they stand, which is what a restart after a crash would find. */
static uint64_t coin_version_after_a_crash(const char *folder) {
    const char *copy = scratch_folder(), *names[] = {"world.sqlite", "world.sqlite-wal"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Buffer contents = {0};
        Error error;
        assert_true(disk_read(scratch_path(folder, names[i]), 1 << 24, &contents, &error));
        scratch_write_bytes(copy, names[i], contents.data, contents.size);
        buffer_free(&contents);
    }
    Member restarted = member_join(copy, "one");
    uint64_t version = stored(&restarted, COIN).version;
    db_close(restarted.db);
    assert_audit_is_clean(copy);
    return version;
}

/* False once the batch needs no more than `successes`. */
static bool survives_a_fault(DiskFault fault, int successes, BatchOutcome expected) {
    Sample *sample = sample_create(scratch_folder());
    StoreRequest *batch[MIXED_BATCH_SIZE];
    make_mixed_batch(batch);
    faulty_disk_break(fault, successes);
    BatchOutcome outcome = run_batch(&sample->one, batch, MIXED_BATCH_SIZE);
    bool has_failed = faulty_disk_mend();
    assert_int_equal(outcome, has_failed ? expected : BATCH_DONE);
    if (outcome == BATCH_FAILED) {
        for (size_t i = 0; i < MIXED_BATCH_SIZE; i++) assert_int_equal(batch[i]->status, STORE_FAILED);
        assert_int_equal(coin_version_after_a_crash(sample->where), 1);
    }
    if (has_failed) assert_int_equal(run_batch(&sample->one, batch, MIXED_BATCH_SIZE), BATCH_DONE);
    assert_mixed_batch_happened_once(&sample->two, batch);
    assert_int_equal(coin_version_after_a_crash(sample->where), 2);
    sample_destroy(sample);
    return has_failed;
}

static int count_faults_survived(DiskFault fault, BatchOutcome expected) {
    int count = 0;
    while (survives_a_fault(fault, count, expected)) count++;
    return count;
}

static void a_batch_whose_write_fails_did_not_happen_and_can_be_run_again(void **state) {
    (void)state;
    assert_true(count_faults_survived(FAULT_WRITE, BATCH_FAILED) > 10);
}

static void a_batch_whose_sync_fails_is_unknown_and_then_happens_once(void **state) {
    (void)state;
    assert_true(count_faults_survived(FAULT_SYNC, BATCH_UNKNOWN) > 0);
}

static void assert_village_writes_happened(Member *member, uint64_t times) {
    Ledger ledger = run(member, request(STORE_LOAD_ALL))->ledger;
    assert_true(ledger.next_id == SAMPLE_NEXT_ID + times && ledger.items_removed == times);
    assert_int_equal(run(member, request(STORE_LIST_OWNED))->rows.count, times);
    assert_int_equal(run(member, histories_of(ROSE))->histories.items[0].has_departed, times);
}

static void a_claim_a_growth_and_a_clearing_that_fail_at_any_write_leave_no_trace(void **state) {
    (void)state;
    int successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        Sample *sample = sample_create(scratch_folder());
        StoreRequest *batch[] = {claiming(action(ADA, 1), CHEST), growing(), clearing(ROSE)};
        faulty_disk_break(FAULT_FULL, successes);
        BatchOutcome outcome = run_batch(&sample->one, batch, COUNT_OF(batch));
        has_failed = faulty_disk_mend();
        assert_int_equal(outcome, has_failed ? BATCH_FAILED : BATCH_DONE);
        assert_village_writes_happened(&sample->two, !has_failed);
        if (has_failed) run_batch(&sample->one, batch, COUNT_OF(batch));
        assert_village_writes_happened(&sample->two, 1);
        assert_audit_is_clean(sample->where);
        sample_destroy(sample);
    }
    assert_true(successes > 10);
}

static void a_full_disk_fails_writes_but_still_answers_reads(void **state) {
    Sample *sample = *state;
    StoreRequest *write = new_account("Cy"), *found = about_account(STORE_FIND_ACCOUNT, "Ada", 0);
    StoreRequest *unwritten = about_account(STORE_FIND_ACCOUNT, "Cy", 0);
    faulty_disk_break(FAULT_FULL, 0);
    BatchOutcome outcome = run_batch(&sample->one, BATCH(write, found, unwritten));
    faulty_disk_mend();
    assert_int_equal(outcome, BATCH_FAILED);
    assert_contains(sample->one.error.text, "the disk is full");
    assert_int_equal(write->status, STORE_FAILED);
    assert_int_equal(found->account.avatar.value, ADA);
    assert_int_equal(unwritten->status, STORE_NOT_FOUND);
    assert_status(&sample->one, write, STORE_OK);
}

static void a_batch_in_doubt_stays_so_until_it_is_done(void **state) {
    Sample *sample = *state;
    StoreRequest *one = action(ADA, 1);
    faulty_disk_break(FAULT_SYNC, 0);
    BatchOutcome first = run_batch(&sample->one, &one, 1);
    faulty_disk_break(FAULT_FULL, 0);
    BatchOutcome second = run_batch(&sample->one, &one, 1);
    faulty_disk_mend();
    assert_int_equal(first, BATCH_UNKNOWN);
    assert_int_equal(second, BATCH_UNKNOWN);
    assert_status(&sample->one, one, STORE_OK);
}

static void a_store_whose_creation_failed_can_be_opened_later(void **state) {
    (void)state;
    int successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        const char *folder = scratch_folder();
        Error error;
        faulty_disk_break(FAULT_FULL, successes);
        Db *db = db_open(folder, &error);
        has_failed = faulty_disk_mend();
        assert_int_equal(db == NULL, has_failed);
        db_close(db);
        sample_destroy(sample_create(folder));
    }
    assert_true(successes > 10);
}

static void change_file(const char *folder, const char *statements) {
    sqlite3 *handle;
    assert_int_equal(sqlite3_open(scratch_path(folder, "world.sqlite"), &handle), SQLITE_OK);
    assert_int_equal(sqlite3_exec(handle, statements, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(handle);
}

static void assert_refused_untouched(const char *folder, const char *reason) {
    Buffer before = file_in(folder);
    Error error;
    assert_null(db_open(folder, &error));
    assert_contains(error.text, reason);
    assert_false(db_audit(folder, &(Audit){0}, &error));
    assert_contains(error.text, reason);
    Buffer after = file_in(folder);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    buffer_free(&before);
    buffer_free(&after);
}

static void a_newer_format_is_refused_untouched(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    sample_destroy(sample_create(folder));
    change_file(folder, "PRAGMA user_version = 1000");
    assert_refused_untouched(folder, "upgrade Tusk");
}

static void a_foreign_file_is_refused_untouched(void **state) {
    (void)state;
    const char *database = scratch_folder(), *text = scratch_folder();
    change_file(database, "CREATE TABLE recipes (name)");
    assert_refused_untouched(database, "is not a Tusk world");
    scratch_write(text, "world.sqlite", "Dear diary, today I did not write a database.");
    assert_refused_untouched(text, "not a database");
}

static void a_row_that_makes_no_sense_is_reported_as_damage(void **state) {
    Sample *sample = *state;
    change_file(sample->where, "UPDATE objects SET nonce = x'FFFF' WHERE id = 8");
    assert_int_equal(run_batch(&sample->one, BATCH(about_avatar(STORE_CLAIM_AVATAR, BEN, 0))), BATCH_FAILED);
    Audit audit = {0};
    assert_true(db_audit(sample->where, &audit, &sample->one.error));
    assert_int_equal(audit.problems.count, 1);
    assert_contains(audit.problems.items[0], "no valid nonce");
    audit_free(&audit);
}

static void auditing_an_empty_folder_makes_no_file(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    Error error;
    assert_false(db_audit(folder, &(Audit){0}, &error));
    assert_contains(error.text, "there is no saved world");
    assert_int_equal(rmdir(folder), 0);
}

static void stores_in_memory_are_separate(void **state) {
    (void)state;
    Sample sample = {.one = member_join(NULL, "one"), .two = member_join(NULL, "one")};
    assert_status(&sample.one, new_account("Ada"), STORE_OK);
    assert_status(&sample.two, about_account(STORE_FIND_ACCOUNT, "Ada", 0), STORE_NOT_FOUND);
    assert_int_equal(db_round_trips(sample.one.db), 0);
    db_close(sample.one.db);
    db_close(sample.two.db);
}

int main(void) {
    faulty_disk_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claim_a_growth_and_a_clearing_that_fail_at_any_write_leave_no_trace),
        cmocka_unit_test(a_batch_whose_write_fails_did_not_happen_and_can_be_run_again),
        cmocka_unit_test(a_batch_whose_sync_fails_is_unknown_and_then_happens_once),
        SAMPLE_TEST(a_full_disk_fails_writes_but_still_answers_reads),
        SAMPLE_TEST(a_batch_in_doubt_stays_so_until_it_is_done),
        cmocka_unit_test(a_store_whose_creation_failed_can_be_opened_later),
        cmocka_unit_test(a_newer_format_is_refused_untouched),
        cmocka_unit_test(a_foreign_file_is_refused_untouched),
        SAMPLE_TEST(a_row_that_makes_no_sense_is_reported_as_damage),
        cmocka_unit_test(auditing_an_empty_folder_makes_no_file),
        cmocka_unit_test(stores_in_memory_are_separate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
