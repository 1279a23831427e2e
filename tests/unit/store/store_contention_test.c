/* Members that share one PostgreSQL database at the same moment, and what a batch costs there. */
#include "tests/unit/store/sample.h"

#include <libpq-fe.h>
#include <stdio.h>

enum { CROWD = 100, FIRST_OF_CROWD = SAMPLE_NEXT_ID };

static void add_crowd(Member *member) {
    StoreRequest *batch[CROWD];
    for (int i = 0; i < CROWD; i++) {
        char name[16];
        snprintf(name, sizeof name, "guest%d", i);
        batch[i] = new_account(name);
    }
    assert_int_equal(run_batch(member, batch, CROWD), BATCH_DONE);
}

/* Leaves its transaction open. */
static PGconn *hold(const char *url, const char *statements) {
    PGconn *holder = PQconnectdb(url);
    PQclear(PQexec(holder, "BEGIN; SET search_path = tusk"));
    PQclear(PQexec(holder, statements));
    assert_int_equal(PQtransactionStatus(holder), PQTRANS_INTRANS);
    return holder;
}

static void commit_once_awaited(PGconn *holder, const char *url, int waiters) {
    await_sessions(url, waiters, "wait_event_type = 'Lock'");
    PQclear(PQexec(holder, "COMMIT"));
    PQfinish(holder);
}

enum { CONTESTED = 3 };

typedef struct {
    Member *member;
    StoreRequest *batch[CONTESTED];
} Rival;

static void *run_rival(void *context) {
    Rival *rival = context;
    return run_batch(rival->member, rival->batch, CONTESTED) == BATCH_DONE ? rival : NULL;
}

/* With the middle row held, each would lock its own first row and then need the other's. */
static void assert_no_deadlock(Sample *sample, const char *lock_middle, Rival rivals[2]) {
    PGconn *holder = hold(sample->where, lock_middle);
    pthread_t threads[2];
    void *done[2];
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_create(&threads[i], NULL, run_rival, &rivals[i]), 0);
    commit_once_awaited(holder, sample->where, 2);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], &done[i]);
    assert_true(done[0] && done[1]);
}

static void batches_in_opposite_orders_do_not_deadlock(void **state) {
    Sample *sample = *state;
    run(&sample->one, new_account("Cy"));
    const uint64_t avatars[CONTESTED] = {ADA, BEN, SAMPLE_NEXT_ID};
    const char *names[CONTESTED] = {"Ada", "Ben", "Cy"};
    Rival savers[] = {{.member = &sample->one}, {.member = &sample->two}};
    Rival logins[] = {{.member = &sample->one}, {.member = &sample->two}};
    for (size_t i = 0; i < CONTESTED; i++) {
        for (size_t who = 0; who < 2; who++) {
            size_t at = who ? CONTESTED - 1 - i : i;
            savers[who].batch[at] = position(STORE_SAVE_POSITION, avatars[i], 1, 5);
            logins[who].batch[at] = about_account(STORE_BEGIN_SESSION, names[i], 2);
        }
    }
    assert_no_deadlock(sample, "SELECT FROM objects WHERE id = 2 FOR UPDATE", savers);
    assert_no_deadlock(sample, "SELECT FROM accounts WHERE name = 'Ben' FOR UPDATE", logins);
    assert_int_equal(run(&sample->one, about_account(STORE_FIND_ACCOUNT, "Ben", 0))->account.session, 3);
}

/* Both are under way before either can finish. */
static void race(Sample *sample, StoreRequest *first, StoreRequest *second) {
    PGconn *holder = hold(sample->where, "SELECT FROM ledger FOR UPDATE; SELECT FROM objects FOR UPDATE");
    Errand *one = errand_start(&sample->one, first), *two = errand_start(&sample->two, second);
    commit_once_awaited(holder, sample->where, 2);
    assert_int_equal(errand_finish(one), BATCH_DONE);
    assert_int_equal(errand_finish(two), BATCH_DONE);
}

static void assert_one_wins(Sample *sample, StoreRequest *first, StoreRequest *second) {
    race(sample, first, second);
    assert_int_equal(first->status + second->status, STORE_OK + STORE_CONFLICT);
}

static void of_two_claims_to_one_avatar_one_wins(void **state) {
    assert_one_wins(*state, about_avatar(STORE_CLAIM_AVATAR, ADA, 0),
                    about_avatar(STORE_CLAIM_AVATAR, ADA, 0));
}

static void of_two_actions_at_one_version_one_wins(void **state) {
    assert_one_wins(*state, moving(action(ADA, 1), COIN, in_hand(ADA)),
                    moving(action(ADA, 1), ROSE, in_hand(ADA)));
}

static void of_two_registrations_of_one_name_one_wins(void **state) {
    assert_one_wins(*state, new_account("Cy"), new_account("cY"));
}

static void of_two_claims_to_one_cell_one_wins(void **state) {
    StoreRequest *first = about_cells(STORE_CLAIM_CELLS, 1, 1),
                 *second = about_cells(STORE_CLAIM_CELLS, 1, 1);
    race(*state, first, second);
    assert_int_equal(first->cells.items[0].owner, second->cells.items[0].owner);
    assert_int_equal(first->rows.count + second->rows.count, 1);
}

#define NEW_LEASE "INSERT INTO leases SELECT 77, 'new', 0, NULL, max(format) FROM leases; "

static void run_behind(Sample *sample, const char *statements, StoreRequest *one) {
    PGconn *holder = hold(sample->where, statements);
    Errand *errand = errand_start(&sample->one, one);
    commit_once_awaited(holder, sample->where, 1);
    assert_int_equal(errand_finish(errand), BATCH_DONE);
}

static void an_avatar_is_not_taken_from_a_lease_that_began_during_the_claim(void **state) {
    StoreRequest *claim = about_avatar(STORE_CLAIM_AVATAR, ADA, 0);
    run_behind(*state, NEW_LEASE "UPDATE objects SET owner = 77 WHERE id = 1", claim);
    assert_int_equal(claim->status, STORE_CONFLICT);
    assert_int_equal(claim->claim.owner, 77);
}

static void a_cell_is_not_taken_from_a_lease_that_began_during_the_claim(void **state) {
    StoreRequest *claim = about_cells(STORE_CLAIM_CELLS, 0, 0);
    claim->cells.items[0].key = 5;
    run_behind(*state, NEW_LEASE "UPDATE ledger SET generation = 9; INSERT INTO cells VALUES (5, 77, 9)",
               claim);
    assert_int_equal(claim->cells.items[0].owner, 77);
}

static void a_replay_waits_for_a_first_attempt_that_is_still_committing(void **state) {
    Sample *sample = *state;
    sample->one.lease.in_doubt = true;
    run_behind(sample, "UPDATE leases SET batches = batches + 1 WHERE name = 'one'", action(ADA, 1));
    assert_int_equal(stored(&sample->two, ADA).version, 1);
}

static void *count_audited_items(void *url) {
    Audit audit = {0};
    Error error;
    size_t *items = memory_alloc(1, sizeof *items);
    if (db_audit(url, &audit, &error) && !audit.problems.count) *items = audit.items;
    audit_free(&audit);
    return items;
}

/* An item is removed after audit has read the objects, and before it reads the ledger. */
static void audit_sees_one_moment_of_a_changing_world(void **state) {
    Sample *sample = *state;
    PGconn *holder = hold(
        sample->where, "LOCK ledger; DELETE FROM objects WHERE id = 3; UPDATE ledger SET items_removed = 1");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, count_audited_items, (void *)sample->where), 0);
    commit_once_awaited(holder, sample->where, 1);
    void *items;
    pthread_join(thread, &items);
    assert_int_equal(*(size_t *)items, 6);
    free(items);
}

static void *open_store(void *url) {
    Error error;
    return db_open(url, &error);
}

static void several_members_may_create_the_tables_at_once(void **state) {
    const char *url = empty_store(*state);
    pthread_t threads[6];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, open_store, (void *)url), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *db;
        pthread_join(threads[i], &db);
        assert_non_null(db);
        db_close(db);
    }
    assert_int_equal(postgres_run(url, "SELECT count(*) FROM tusk.ledger"), 1);
}

static void *begin_setup(void *context) {
    Member *member = context;
    return db_begin_setup(member->db, &member->error) ? member : NULL;
}

static void setup_waits_its_turn(void **state) {
    Sample *sample = *state;
    assert_non_null(begin_setup(&sample->one));
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, begin_setup, &sample->two), 0);
    await_sessions(sample->where, 1, "wait_event = 'advisory'");
    db_end_setup(sample->one.db);
    void *began;
    pthread_join(thread, &began);
    assert_non_null(began);
}

static void tables_of_others_are_left_alone_or_refused(void **state) {
    const char *url = empty_store(*state);
    postgres_run(url, "CREATE TABLE public.accounts AS SELECT 42 AS balance");
    sample_destroy(sample_create(url));
    assert_int_equal(postgres_run(url, "SELECT sum(balance) FROM public.accounts"), 42);

    postgres_run(empty_store(*state), "CREATE SCHEMA tusk; CREATE TABLE tusk.elephants ()");
    Error error;
    assert_null(db_open(url, &error));
    assert_contains(error.text, "is not a Tusk world");
    assert_int_equal(postgres_run(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'tusk'"), 1);
}

static void a_newer_format_is_refused(void **state) {
    Sample *sample = *state;
    postgres_run(sample->where, "UPDATE tusk.tusk_format SET version = version + 1");
    assert_null(db_open(sample->where, &sample->one.error));
    assert_contains(sample->one.error.text, "upgrade Tusk");
}

static uint64_t round_trips_of(Member *member, StoreRequest *const *batch, size_t count) {
    uint64_t before = db_round_trips(member->db);
    assert_int_equal(run_batch(member, batch, count), BATCH_DONE);
    for (size_t i = 0; i < count; i++) assert_int_equal(batch[i]->status, STORE_OK);
    return db_round_trips(member->db) - before;
}

static void a_batch_takes_three_round_trips_whatever_its_size(void **state) {
    Member *member = &((Sample *)*state)->one;
    add_crowd(member);
    StoreRequest *actions[CROWD];
    for (unsigned i = 0; i < CROWD; i++)
        actions[i] = moving(action(FIRST_OF_CROWD + i, 1), COIN, on_ground(1, 1));
    run(member, about_avatar(STORE_CLAIM_AVATAR, BEN, 0));
    assert_int_equal(round_trips_of(member, BATCH(moving(action(ADA, 1), ROSE, in_hand(ADA)))), 3);
    assert_int_equal(round_trips_of(member, actions, CROWD), 3);
    assert_int_equal(round_trips_of(member, BATCH(about_avatar(STORE_SETTLE_AVATAR, BEN, 2))), 3);
    assert_int_equal(round_trips_of(member, BATCH(request(STORE_HEARTBEAT))), 3);
    assert_int_equal(round_trips_of(member, BATCH(about_cells(STORE_CLAIM_CELLS, 0, 1023))), 4);
}

int main(void) {
    if (!postgres_is_installed()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(batches_in_opposite_orders_do_not_deadlock),
        SAMPLE_TEST(of_two_claims_to_one_avatar_one_wins),
        SAMPLE_TEST(of_two_actions_at_one_version_one_wins),
        SAMPLE_TEST(of_two_registrations_of_one_name_one_wins),
        SAMPLE_TEST(of_two_claims_to_one_cell_one_wins),
        SAMPLE_TEST(an_avatar_is_not_taken_from_a_lease_that_began_during_the_claim),
        SAMPLE_TEST(a_cell_is_not_taken_from_a_lease_that_began_during_the_claim),
        SAMPLE_TEST(a_replay_waits_for_a_first_attempt_that_is_still_committing),
        SAMPLE_TEST(audit_sees_one_moment_of_a_changing_world),
        cmocka_unit_test(several_members_may_create_the_tables_at_once),
        SAMPLE_TEST(setup_waits_its_turn),
        cmocka_unit_test(tables_of_others_are_left_alone_or_refused),
        SAMPLE_TEST(a_newer_format_is_refused),
        SAMPLE_TEST(a_batch_takes_three_round_trips_whatever_its_size),
    };
    return cmocka_run_group_tests(tests, postgres_set_up, postgres_tear_down);
}
