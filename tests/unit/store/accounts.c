#include "tests/unit/store/both_engines.h"

static void a_new_account_gets_the_next_id_and_its_first_session(void **state) {
    Sample *sample = *state;
    const Account *made = &run(&sample->one, new_account("Cy"))->account;
    assert_int_equal(made->avatar.value, SAMPLE_NEXT_ID);
    assert_int_equal(made->session, 1);
    assert_int_equal(stored(&sample->two, SAMPLE_NEXT_ID).object_class, OBJECT_CLASS_AVATAR);

    const Account *found = &run(&sample->two, about_account(STORE_FIND_ACCOUNT, "Cy", 0))->account;
    assert_int_equal(found->avatar.value, SAMPLE_NEXT_ID);
    assert_string_equal(found->password_hash, "$hash of Cy");
    assert_audit_is_clean(sample->where);
}

static void names_are_unique_and_found_whatever_their_ascii_case(void **state) {
    Sample *sample = *state;
    StoreRequest *first = new_account("IVY"), *second = new_account("ivy"), *third = new_account("aDA");
    assert_int_equal(run_batch(&sample->two, BATCH(first, second, third)), BATCH_DONE);
    assert_int_equal(first->status, STORE_OK);
    assert_int_equal(second->status, STORE_CONFLICT);
    assert_int_equal(third->status, STORE_CONFLICT);
    assert_int_equal(run(&sample->one, request(STORE_LOAD_ALL))->ledger.next_id, SAMPLE_NEXT_ID + 1);
    assert_string_equal(run(&sample->one, about_account(STORE_FIND_ACCOUNT, "Ivy", 0))->account.name, "IVY");
    assert_status(&sample->one, new_account("Émile"), STORE_OK);
    assert_status(&sample->one, new_account("émile"), STORE_CONFLICT);
}

static void odd_names_are_only_names(void **state) {
    Sample *sample = *state;
    const char *names[] = {"O'Brien \"$1\" \\", "x'); DROP TABLE accounts;--", "Жанна 象 🐘", "A%", "Ad_"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_status(&sample->one, about_account(STORE_FIND_ACCOUNT, names[i], 0), STORE_NOT_FOUND);
        assert_status(&sample->one, new_account(names[i]), STORE_OK);
        assert_string_equal(run(&sample->two, about_account(STORE_FIND_ACCOUNT, names[i], 0))->account.name,
                            names[i]);
    }
    StoreRequest *not_utf8 = request(STORE_SET_ROLE);
    memcpy(not_utf8->account.name, "\xFF\xFE", 3);
    assert_status(&sample->one, not_utf8, STORE_NOT_FOUND);
}

static void a_role_is_set_only_on_the_account_named(void **state) {
    Sample *sample = *state;
    StoreRequest *promote = about_account(STORE_SET_ROLE, "ada", 0);
    promote->account.role = ROLE_ADMIN;
    assert_int_equal(run(&sample->one, promote)->account.avatar.value, ADA);
    assert_int_equal(run(&sample->two, about_account(STORE_FIND_ACCOUNT, "Ada", 0))->account.role,
                     ROLE_ADMIN);
    assert_int_equal(run(&sample->two, about_account(STORE_FIND_ACCOUNT, "Ben", 0))->account.role,
                     ROLE_PLAYER);
    assert_status(&sample->one, about_account(STORE_SET_ROLE, "Nobody", 0), STORE_NOT_FOUND);
}

static void only_the_latest_token_resumes_a_session(void **state) {
    Sample *sample = *state;
    assert_int_equal(run(&sample->one, about_account(STORE_RESUME_SESSION, "Ada", 1))->account.session, 2);
    assert_int_equal(run(&sample->two, about_account(STORE_BEGIN_SESSION, "ADA", 7))->account.session, 3);
    assert_status(&sample->one, about_account(STORE_RESUME_SESSION, "Ada", 1), STORE_NOT_FOUND);
    assert_status(&sample->one, about_account(STORE_RESUME_SESSION, "Ben", 7), STORE_NOT_FOUND);
    assert_int_equal(run(&sample->one, about_account(STORE_RESUME_SESSION, "Ada", 7))->account.session, 4);
    assert_status(&sample->one, about_account(STORE_BEGIN_SESSION, "Nobody", 7), STORE_NOT_FOUND);
}

int run_account_tests(CMFixtureFunction choose_engine) {
    const struct CMUnitTest accounts[] = {
        SAMPLE_TEST(a_new_account_gets_the_next_id_and_its_first_session),
        SAMPLE_TEST(names_are_unique_and_found_whatever_their_ascii_case),
        SAMPLE_TEST(odd_names_are_only_names),
        SAMPLE_TEST(a_role_is_set_only_on_the_account_named),
        SAMPLE_TEST(only_the_latest_token_resumes_a_session),
    };
    return cmocka_run_group_tests(accounts, choose_engine, NULL);
}
