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

static void names_are_unique_and_found_whatever_their_case(void **state) {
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

static StoreRequest *with_password(StoreKind kind, uint64_t session, const char *hash) {
    StoreRequest *one = about_account(kind, "Ada", 0);
    one->account.session = session;
    memcpy(one->account.password_hash, hash, strlen(hash));
    return one;
}

static void a_reset_ends_the_session_and_outweighs_a_change_under_way(void **state) {
    Sample *sample = *state;
    assert_status(&sample->one, with_password(STORE_CHANGE_PASSWORD, 1, "changed"), STORE_OK);
    assert_status(&sample->two, with_password(STORE_RESET_PASSWORD, 0, "reset"), STORE_OK);
    assert_status(&sample->one, with_password(STORE_CHANGE_PASSWORD, 1, "too late"), STORE_NOT_FOUND);
    assert_status(&sample->one, about_account(STORE_RESUME_SESSION, "Ada", 1), STORE_NOT_FOUND);
    assert_string_equal(run(&sample->one, about_account(STORE_FIND_ACCOUNT, "Ada", 0))->account.password_hash,
                        "reset");
}

static StoreRequest *sanctioning(SanctionKind kind, uint64_t first, uint64_t last, int64_t until_ms) {
    StoreRequest *one = request(STORE_PUT_SANCTION);
    one->sanction = (Sanction){kind, first, last, until_ms, .reason = "x'); --", .issuer = "Ben"};
    return one;
}

static const Sanctions *met_by(Sample *sample, const char *name, Ipv4 address, int64_t now_ms) {
    StoreRequest *login = about_account(STORE_BEGIN_SESSION, name, 2);
    login->visit.address = address;
    login->now_ms = now_ms;
    return &run(&sample->two, login)->sanctions;
}

static void a_login_meets_the_sanctions_in_force_on_its_account_and_address(void **state) {
    Sample *sample = *state;
    run(&sample->one, sanctioning(SANCTION_MUTE, ADA, ADA, 50));
    run(&sample->one, sanctioning(SANCTION_MUTE, ADA, ADA, 100));
    run(&sample->one, sanctioning(SANCTION_ADDRESS_BAN, 0xF0000000, 0xF00000FF, FOREVER_MS));
    assert_string_equal(sanctions_find(met_by(sample, "Ada", ADA, 99), SANCTION_MUTE)->reason, "x'); --");
    assert_int_equal(met_by(sample, "Ada", 0xF0000100, 100)->count + met_by(sample, "Ben", ADA, 0)->count, 0);
    assert_int_equal(met_by(sample, "Ben", 0xF00000FF, 0)->count, 1);
    assert_string_equal(run(&sample->one, request(STORE_LIST_SANCTIONS))->sanctions.items[0].account_name,
                        "Ada");
    assert_status(&sample->one, sanctioning(SANCTION_BAN, ADA, ADA, 0), STORE_NOT_FOUND);
    assert_status(&sample->one, sanctioning(SANCTION_MUTE, ADA, ADA, 0), STORE_OK);
    assert_int_equal(met_by(sample, "Ada", 1, 0)->count, 0);
}

static StoreRequest *invited(const char *name) {
    StoreRequest *one = new_account(name);
    strcpy(one->visit.invite, "code");
    return one;
}

static void only_a_new_account_uses_an_invite_up(void **state) {
    Sample *sample = *state;
    StoreRequest *put = request(STORE_PUT_INVITE), *taken = invited("ADA"), *cy = invited("Cy"),
                 *di = invited("Di");
    put->invite = (Invite){"code", 1, 100, "Ben"};
    run(&sample->one, put);
    assert_int_equal(run(&sample->two, request(STORE_LIST_INVITES))->invites.count, 1);
    assert_int_equal(run_batch(&sample->two, BATCH(taken, cy, di)), BATCH_DONE);
    assert_true(taken->status == STORE_CONFLICT && cy->status == STORE_OK && di->status == STORE_NOT_FOUND);
    assert_int_equal(run(&sample->two, request(STORE_LIST_INVITES))->invites.count, 0);
}

static StoreRequest *about_speaker(StoreKind kind, uint64_t speaker) {
    StoreRequest *one = request(kind);
    one->ignoring = (Ignoring){id(ADA), .speaker = id(speaker)};
    return one;
}

static void a_player_ignores_only_so_many(void **state) {
    Sample *sample = *state;
    StoreRequest *many[IGNORED_MAX];
    for (size_t i = 0; i < IGNORED_MAX; i++) many[i] = about_speaker(STORE_IGNORE, BEN + i);
    assert_int_equal(run_batch(&sample->one, many, IGNORED_MAX), BATCH_DONE);
    assert_status(&sample->one, about_speaker(STORE_IGNORE, BEN + IGNORED_MAX), STORE_CONFLICT);
    assert_status(&sample->one, about_speaker(STORE_IGNORE, BEN), STORE_OK);
    assert_string_equal(
        run(&sample->two, about_speaker(STORE_LIST_IGNORED, 0))->ignorings.items[0].speaker_name, "Ben");
    assert_status(&sample->one, about_speaker(STORE_UNIGNORE, BEN), STORE_OK);
    assert_status(&sample->one, about_speaker(STORE_UNIGNORE, BEN), STORE_NOT_FOUND);
}

int run_account_tests(CMFixtureFunction choose_engine) {
    const struct CMUnitTest accounts[] = {
        SAMPLE_TEST(a_new_account_gets_the_next_id_and_its_first_session),
        SAMPLE_TEST(names_are_unique_and_found_whatever_their_case),
        SAMPLE_TEST(odd_names_are_only_names),
        SAMPLE_TEST(a_role_is_set_only_on_the_account_named),
        SAMPLE_TEST(only_the_latest_token_resumes_a_session),
        SAMPLE_TEST(a_reset_ends_the_session_and_outweighs_a_change_under_way),
        SAMPLE_TEST(a_login_meets_the_sanctions_in_force_on_its_account_and_address),
        SAMPLE_TEST(only_a_new_account_uses_an_invite_up),
        SAMPLE_TEST(a_player_ignores_only_so_many),
    };
    return cmocka_run_group_tests(accounts, choose_engine, NULL);
}
