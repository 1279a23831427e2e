#include "common/base/disk.h"
#include "tests/unit/store/sample.h"

#include <stdatomic.h>
#include <unistd.h>

static const char odd_name[] = "Жанна d'Arc \"象\"";

static void copy(const char *from, const char *to) {
    Audit audit = {0};
    Error error;
    if (!db_copy_world(from, to, &audit, &error)) fail_msg("%s", error.text);
    assert_int_equal(audit.problems.count, 0);
    assert_int_equal(audit.items, 6);
}

static void assert_copy_refused(const char *from, const char *to, const char *reason) {
    Error error;
    assert_false(db_copy_world(from, to, &(Audit){0}, &error));
    assert_contains(error.text, reason);
}

static void play(Member *member) {
    StoreRequest *edit = with_blob(STORE_EDIT, "the pack"), *account = new_account(odd_name);
    edit->ledger = run(member, request(STORE_LOAD_ALL))->ledger;
    edit->pack_digest = 12345;
    account->account.role = ROLE_ADMIN;
    assert_int_equal(run_batch(member, BATCH(edit, account, moving(action(ADA, 1), BAG, inside(ADA)),
                                             about_avatar(STORE_CLAIM_AVATAR, BEN, 0),
                                             about_cells(STORE_CLAIM_CELLS, 0, 1))),
                     BATCH_DONE);
}

static void moderate(Member *member) {
    StoreRequest *ban = request(STORE_PUT_SANCTION), *invite = request(STORE_PUT_INVITE),
                 *ignore = request(STORE_IGNORE);
    ban->sanction = (Sanction){SANCTION_BAN, BEN, BEN, .until_ms = FOREVER_MS};
    invite->invite = (Invite){"code", 3, FOREVER_MS, "Ada"};
    ignore->ignoring = (Ignoring){id(BEN), .speaker = id(ADA)};
    assert_int_equal(run_batch(member, BATCH(ban, invite, ignore)), BATCH_DONE);
}

static void assert_moderated(Member *member) {
    const StoreRequest *ben = run(member, about_account(STORE_BEGIN_SESSION, "Ben", 1));
    assert_true(ben->sanctions.count == 1 && ben->ignorings.count == 1);
    assert_int_equal(run(member, request(STORE_LIST_INVITES))->invites.items[0].uses_left, 3);
}

static void play_subgames(Member *member) {
    StoreRequest *save = recording(game_save(1), RECORD_KIND_SAVED, 5, ADA, "best");
    assert_int_equal(
        run_batch(member, BATCH(lending(save, SHRINE, OBJECT_CLASS_CONTAINER), subgame_put("gone", "old"),
                                subgame_put("tag", "files"), subgame_put("gone", ""))),
        BATCH_DONE);
}

static void assert_same_subgames(Member *copied, Member *original) {
    const StoreRequest *left = run(copied, request(STORE_TAKE_GAMES)),
                       *right = run(original, request(STORE_TAKE_GAMES));
    assert_memory_equal(&left->counters, &right->counters, sizeof(GameCounters));
    assert_int_equal(left->blob.size, right->blob.size);
    assert_memory_equal(left->blob.data, right->blob.data, right->blob.size);
    const StoreRequest *library = run(copied, request(STORE_LOAD_SUBGAMES));
    assert_int_equal(library->library_generation, 3);
    assert_int_equal(library->subgames.count, 2);
    assert_int_equal(library->subgames.items[0].packed.size, 0);
    assert_int_equal(library->subgames.items[1].generation, 2);
    assert_memory_equal(library->subgames.items[1].packed.data, "files", 5);
}

static void assert_same_world(Member *copied, Member *original) {
    const StoreRequest *left = run(copied, request(STORE_LOAD_ALL)),
                       *right = run(original, request(STORE_LOAD_ALL));
    assert_same_rows(&left->rows, &right->rows);
    assert_memory_equal(&left->ledger, &right->ledger, sizeof(Ledger));
    const Account *account = &run(copied, about_account(STORE_RESUME_SESSION, odd_name, 1))->account;
    assert_int_equal(account->role, ROLE_ADMIN);
    assert_int_equal(account->session, 2);
    assert_contains(account->password_hash, odd_name);
    assert_moderated(copied);
    uint64_t digest;
    Buffer pack = {0};
    assert_true(db_read_pack(copied->db, &digest, &pack, &copied->error));
    assert_int_equal(digest, 12345);
    assert_string_equal(buffer_text(&pack), "the pack");
    buffer_free(&pack);
}

static void a_world_goes_to_postgres_and_back_without_its_owners(void **state) {
    Sample *original = sample_create(scratch_folder());
    play(&original->one);
    play_subgames(&original->one);
    moderate(&original->one);
    run_batch(&original->one, BATCH(claiming(action(ADA, 2), CHEST), clearing(ROSE), growing()));
    run(&original->one, with_part(with_part(request(STORE_SAVE_WILDLIFE), 1, "rules"), 99, "hares"));
    const char *url = empty_store(*state), *back = scratch_path(scratch_folder(), "new");
    copy(original->where, url);
    copy(url, back);

    Member copied = member_join(back, "three");
    assert_true(copied.lease.epoch > original->two.lease.epoch);
    assert_same_world(&copied, &original->one);
    assert_same_subgames(&copied, &original->one);
    assert_true(run(&copied, request(STORE_LIST_OWNED))->rows.items[0].ownership.locked);
    assert_true(run(&copied, histories_of(BAG))->histories.items[0].moves.size > 0);
    assert_true(run(&copied, histories_of(ROSE))->histories.items[0].has_departed);
    assert_string_equal(wildlife_of(&copied, 1), "rules");
    assert_string_equal(wildlife_of(&copied, 99), "hares");
    const StoreRequest *beat = run(&copied, request(STORE_HEARTBEAT));
    assert_int_equal(beat->leases.count, 1);
    assert_int_equal(beat->cells.count, 0);
    assert_int_equal(postgres_run(url, "SELECT max(owner) FROM tusk.objects"), 0);
    assert_status(&original->two, about_avatar(STORE_CLAIM_AVATAR, BEN, 0), STORE_CONFLICT);
    db_close(copied.db);
    sample_destroy(original);
}

static void a_target_that_has_a_world_is_refused(void **state) {
    const char *folder = scratch_folder(), *url = empty_store(*state);
    Sample *sample = sample_create(folder);
    copy(folder, url);
    play(&sample->one);
    assert_copy_refused(folder, url, "already has a world");
    assert_copy_refused(url, folder, "already has a world");
    assert_copy_refused(url, url, "already has a world");
    assert_int_equal(stored(&sample->one, ADA).version, 2);
    assert_int_equal(postgres_run(url, "SELECT max(version) FROM tusk.objects"), 1);
    sample_destroy(sample);
}

static void a_copy_that_fails_part_way_leaves_nothing(void **state) {
    const char *folder = scratch_folder(), *url = empty_store(*state);
    sample_destroy(sample_create(folder));
    db_close(member_join(url, "one").db);
    postgres_run(url, "ALTER TABLE tusk.accounts ADD CONSTRAINT no_ben CHECK (name <> 'Ben')");
    assert_copy_refused(folder, url, "no_ben");
    assert_int_equal(postgres_run(url, "SELECT count(*) FROM tusk.objects"), 0);
}

static void a_source_without_a_world_is_refused_and_nothing_is_made(void **state) {
    const char *parent = scratch_folder(), *target = scratch_path(parent, "target"),
               *url = empty_store(*state);
    assert_copy_refused(scratch_path(parent, "missing"), target, "there is no saved world");
    assert_copy_refused(url, target, "there is no saved world");
    assert_int_equal(rmdir(parent), 0);
    assert_int_equal(postgres_run(url, "SELECT count(*) FROM pg_namespace WHERE nspname = 'tusk'"), 0);
}

static void a_folder_in_use_is_refused(void **state) {
    const char *folder = scratch_folder();
    sample_destroy(sample_create(folder));
    Error error;
    int lock = disk_lock_folder(folder, &error);
    assert_copy_refused(folder, empty_store(*state), "in use");
    close(lock);
}

typedef struct {
    Member *member;
    atomic_bool stops;
} Pulse;

static void *beat(void *context) {
    Pulse *pulse = context;
    for (; !pulse->stops; usleep(200 * 1000)) run_batch(pulse->member, BATCH(request(STORE_NOTHING)));
    return NULL;
}

static void a_database_is_refused_only_while_a_lease_is_moving(void **state) {
    Sample *sample = *state;
    const char *target = scratch_folder();
    Pulse pulse = {.member = &sample->two};
    pthread_t thread;
    Error error;
    assert_int_equal(pthread_create(&thread, NULL, beat, &pulse), 0);
    bool copied = db_copy_world(sample->where, target, &(Audit){0}, &error);
    pulse.stops = true;
    pthread_join(thread, NULL);
    assert_false(copied);
    assert_contains(error.text, "in use");
    copy(sample->where, target);
}

int main(void) {
    if (!postgres_is_installed()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_goes_to_postgres_and_back_without_its_owners),
        cmocka_unit_test(a_target_that_has_a_world_is_refused),
        cmocka_unit_test(a_copy_that_fails_part_way_leaves_nothing),
        cmocka_unit_test(a_source_without_a_world_is_refused_and_nothing_is_made),
        cmocka_unit_test(a_folder_in_use_is_refused),
        SAMPLE_TEST(a_database_is_refused_only_while_a_lease_is_moving),
    };
    return cmocka_run_group_tests(tests, postgres_set_up, postgres_tear_down);
}
