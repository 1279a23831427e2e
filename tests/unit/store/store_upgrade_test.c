/* The stored worlds of older formats, in their own files and poured into PostgreSQL. */
#include "common/base/disk.h"
#include "server/db/format.h"
#include "server/db/tables.h"
#include "tests/unit/store/faulty_disk.h"
#include "tests/unit/store/sample.h"

#include <sqlite3.h>
#include <stdatomic.h>
#include <unistd.h>

#define FORMAT_1_FILE TUSK_SOURCE_DIR "/tests/e2e/stored/format-1/world.sqlite"
#define FORMAT_2_FILE TUSK_SOURCE_DIR "/tests/e2e/stored/format-2/world.sqlite"
#define OLD_JOIN "INSERT INTO tusk.leases VALUES (99, 'old', 0, NULL)"

static const char *folder_with(const char *file) {
    Buffer bytes = {0};
    Error error;
    assert_true(disk_read(file, 1 << 24, &bytes, &error));
    const char *folder = scratch_folder();
    scratch_write_bytes(folder, "world.sqlite", bytes.data, bytes.size);
    buffer_free(&bytes);
    return folder;
}

static sqlite3 *open_file(const char *folder) {
    sqlite3 *handle;
    assert_int_equal(sqlite3_open(scratch_path(folder, "world.sqlite"), &handle), SQLITE_OK);
    return handle;
}

static int add_insert(void *script, int count, char **values, char **names) {
    buffer_format(script, "INSERT INTO tusk.%s VALUES (", values[0]);
    for (int i = 1; i < count; i++) {
        bool is_blob = values[i][0] == 'X';
        buffer_format(script, is_blob ? "decode(%s, 'hex')%s" : "%s%s", values[i] + is_blob,
                      i + 1 < count ? ", " : ");");
    }
    (void)names;
    return 0;
}

static void add_table(Buffer *script, sqlite3 *file, const char *table) {
    sqlite3_stmt *columns;
    sqlite3_prepare_v2(
        file, "SELECT group_concat(name), group_concat('quote(' || name || ')') FROM pragma_table_info(?1)",
        -1, &columns, NULL);
    sqlite3_bind_text(columns, 1, table, -1, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(columns), SQLITE_ROW);
    char *select = memory_format("SELECT '%s (%s)', %s FROM %s", table, sqlite3_column_text(columns, 0),
                                 sqlite3_column_text(columns, 1), table);
    sqlite3_finalize(columns);
    buffer_format(script, "DELETE FROM tusk.%s;", table);
    assert_int_equal(sqlite3_exec(file, select, add_insert, script, NULL), SQLITE_OK);
    free(select);
}

static void create_tables(Sql *sql, void *format) {
    tables_advance(sql, 0, *(int *)format);
}

static const char *database_of_format(Postgres *postgres, int format) {
    const char *url = empty_store(postgres);
    const char *tables[] = {"ledger",   "epochs",  "cells",        "pack",
                            "accounts", "objects", "game_records", "subgames"};
    size_t table_count = COUNT_OF(tables) - (format == 1 ? 2 : 0);
    Sql sql;
    Error error;
    sql_open_postgres(&sql, url);
    assert_int_equal(sql_transact(&sql, SQL_WRITE_BULK, create_tables, &format, &error), SQL_COMMITTED);
    sql_close(&sql);
    sqlite3 *file = open_file(folder_with(format == 1 ? FORMAT_1_FILE : FORMAT_2_FILE));
    Buffer script = {0};
    for (size_t i = 0; i < table_count; i++) add_table(&script, file, tables[i]);
    sqlite3_close(file);
    postgres_run(url, buffer_text(&script));
    buffer_free(&script);
    return url;
}

static const char *old_database(Postgres *postgres) {
    return database_of_format(postgres, 1);
}

static int format_of(const char *where) {
    if (db_is_url(where)) return (int)postgres_run(where, "SELECT version FROM tusk.tusk_format");
    sqlite3 *file = open_file(where);
    sqlite3_stmt *version;
    sqlite3_prepare_v2(file, "PRAGMA user_version", -1, &version, NULL);
    assert_int_equal(sqlite3_step(version), SQLITE_ROW);
    int format = sqlite3_column_int(version, 0);
    sqlite3_finalize(version);
    sqlite3_close(file);
    return format;
}

static void assert_still_old(const char *where) {
    assert_audit_is_clean(where);
    assert_int_equal(format_of(where), 1);
}

static void assert_opens_whole(const char *where) {
    Member member = member_join(where, "new");
    assert_int_equal(run(&member, request(STORE_LOAD_ALL))->ledger.items_made, 6);
    assert_int_equal(run(&member, about_account(STORE_FIND_ACCOUNT, "Zoë", 0))->account.role, ROLE_MODERATOR);
    assert_string_equal(ids_of(run(&member, request(STORE_LIST_LENT))), "");
    assert_memory_equal(&run(&member, request(STORE_TAKE_GAMES))->counters, (&(GameCounters){1, 1, 1}),
                        sizeof(GameCounters));
    assert_status(&member, lending(game_save(2), ORB, OBJECT_CLASS_ITEM), STORE_OK);
    assert_int_equal(run(&member, subgame_put("tag", "files"))->library_generation, 1);
    db_close(member.db);
    assert_audit_is_clean(where);
    assert_int_equal(format_of(where), STORE_FORMAT);
}

static void assert_open_refused(const char *where, const char *reason) {
    Error error;
    assert_null(db_open(where, &error));
    assert_contains(error.text, reason);
}

static void a_file_is_backed_up_and_upgraded_but_not_by_an_audit(void **state) {
    (void)state;
    const char *folder = folder_with(FORMAT_1_FILE);
    assert_still_old(folder);
    assert_opens_whole(folder);
    const char *restored = folder_with(scratch_path(folder, "world.sqlite.format-1"));
    assert_still_old(restored);
    assert_opens_whole(restored);
}

static void a_file_that_cannot_be_backed_up_is_not_upgraded(void **state) {
    (void)state;
    const char *folder = folder_with(FORMAT_1_FILE);
    scratch_write(folder, "world.sqlite.format-1/in the way", "");
    assert_open_refused(folder, "cannot upgrade from store format 1 to 4: cannot write");
    assert_still_old(folder);
}

static void an_upgrade_that_fails_at_any_write_leaves_the_file_old(void **state) {
    (void)state;
    int successes = 0;
    for (bool is_open = false; !is_open; successes++) {
        const char *folder = folder_with(FORMAT_1_FILE);
        Error error;
        faulty_disk_break(FAULT_FULL, successes);
        Db *db = db_open(folder, &error);
        faulty_disk_mend();
        is_open = db != NULL;
        db_close(db);
        if (!is_open) assert_still_old(folder);
        assert_opens_whole(folder);
    }
    assert_true(successes > 10);
}

static void an_old_world_is_moved_without_being_upgraded_or_overwritten(void **state) {
    const char *old = *state ? old_database(*state) : folder_with(FORMAT_1_FILE), *copy = scratch_folder();
    Error error;
    if (!db_copy_world(old, copy, &(Audit){0}, &error)) fail_msg("%s", error.text);
    assert_false(db_copy_world(copy, old, &(Audit){0}, &error));
    assert_contains(error.text, "already has a world");
    assert_still_old(old);
    assert_opens_whole(copy);
}

static void a_database_is_backed_up_and_upgraded_but_not_by_an_audit(void **state) {
    const char *url = old_database(*state);
    assert_still_old(url);
    int64_t objects = (int64_t)postgres_run(url, "SELECT count(*) FROM tusk.objects");
    assert_opens_whole(url);
    assert_int_equal(postgres_run(url, "SELECT count(*) FROM tusk.format_1_objects"), objects);
    assert_int_equal(postgres_run(url, "SELECT version FROM tusk.format_1_tusk_format"), 1);
}

static void a_database_whose_upgrade_fails_part_way_stays_old(void **state) {
    const char *url = old_database(*state);
    postgres_run(url, "CREATE TABLE tusk.subgames (in_the_way TEXT)");
    assert_open_refused(url, "already exists");
    assert_still_old(url);
    postgres_run(url, "DROP TABLE tusk.subgames");
    assert_opens_whole(url);
}

typedef struct {
    Sql sql;
    atomic_bool stops;
} OldServer;

static void commit_a_batch(Sql *sql, void *unused) {
    (void)unused;
    sql_do(sql, "UPDATE leases SET batches = batches + 1", SQL_NO_VALUES);
}

static void *beat(void *context) {
    OldServer *old = context;
    for (Error error; !old->stops; usleep(200 * 1000))
        sql_transact(&old->sql, SQL_WRITE, commit_a_batch, NULL, &error);
    return NULL;
}

static void join_as_of_old(Sql *sql, void *unused) {
    (void)unused;
    sql_do(sql, OLD_JOIN, SQL_NO_VALUES);
}

static void a_database_is_not_upgraded_under_an_old_server_which_cannot_come_back(void **state) {
    const char *url = old_database(*state);
    OldServer old = {0};
    Error error;
    pthread_t thread;
    sql_open_postgres(&old.sql, url);
    assert_int_equal(sql_transact(&old.sql, SQL_WRITE, join_as_of_old, NULL, &error), SQL_COMMITTED);
    assert_int_equal(pthread_create(&thread, NULL, beat, &old), 0);
    Db *db = db_open(url, &error);
    old.stops = true;
    pthread_join(thread, NULL);
    assert_null(db);
    assert_contains(error.text, "stop its servers first");
    assert_still_old(url);

    assert_opens_whole(url);
    assert_int_equal(postgres_run(url, "SELECT count(*) FROM tusk.leases WHERE name = 'old'"), 0);
    assert_int_equal(sql_transact(&old.sql, SQL_WRITE, join_as_of_old, NULL, &error), SQL_ROLLED_BACK);
    sql_close(&old.sql);
}

static void join_with_format_2(Sql *sql, void *unused) {
    (void)unused;
    sql_do(sql, "INSERT INTO leases VALUES (99, 'old', 0, NULL, 2)", SQL_NO_VALUES);
}

static bool admits_a_server_of_format_2(const char *where) {
    Sql sql = {0};
    Error error;
    assert_true(format_open_to_write(&sql, where, &error));
    SqlOutcome outcome = sql_transact(&sql, SQL_WRITE, join_with_format_2, NULL, &error);
    sql_close(&sql);
    return outcome == SQL_COMMITTED;
}

static void a_world_of_format_2_keeps_its_games_and_shuts_out_its_old_servers(void **state) {
    const char *where = *state ? database_of_format(*state, 2) : folder_with(FORMAT_2_FILE);
    Audit before = {0}, after = {0};
    Error error;
    assert_true(db_audit(where, &before, &error));
    assert_int_equal(format_of(where), 2);
    assert_true(admits_a_server_of_format_2(where));

    Member member = member_join(where, "new");
    assert_true(run(&member, request(STORE_TAKE_GAMES))->blob.size > 0);
    db_close(member.db);
    assert_int_equal(format_of(where), STORE_FORMAT);
    assert_true(db_audit(where, &after, &error));
    assert_int_equal(after.problems.count, 0);
    assert_true(before.items > 0 && after.items == before.items && after.avatars == before.avatars);
    assert_false(admits_a_server_of_format_2(where));
    if (!*state) assert_int_equal(format_of(folder_with(scratch_path(where, "world.sqlite.format-2"))), 2);
}

static const char *name_found(Member *member, const char *typed) {
    return run(member, about_account(STORE_FIND_ACCOUNT, typed, 0))->account.name;
}

static void old_accounts_whose_names_now_clash_each_keep_their_own(void **state) {
    (void)state;
    const char *folder = folder_with(FORMAT_1_FILE);
    sqlite3 *file = open_file(folder);
    assert_int_equal(sqlite3_exec(file,
                                  "INSERT INTO accounts VALUES ('zoË', 'ZOË', '', 'player', 900, 1, x'00')",
                                  NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(file);
    Member member = member_join(folder, "new");
    assert_string_equal(name_found(&member, "zoë"), "Zoë");
    assert_string_equal(name_found(&member, "zoË"), "ZOË");
    assert_string_equal(name_found(&member, "Zoe\u0308"), "Zoë");
    assert_int_equal(run(&member, about_account(STORE_BEGIN_SESSION, "ZOË", 1))->account.avatar.value, 900);
    assert_status(&member, new_account("ZOE\u0308"), STORE_CONFLICT);
    db_close(member.db);
}

int main(void) {
    faulty_disk_install();
    const struct CMUnitTest sqlite[] = {
        cmocka_unit_test(a_file_is_backed_up_and_upgraded_but_not_by_an_audit),
        cmocka_unit_test(a_file_that_cannot_be_backed_up_is_not_upgraded),
        cmocka_unit_test(old_accounts_whose_names_now_clash_each_keep_their_own),
        cmocka_unit_test(an_upgrade_that_fails_at_any_write_leaves_the_file_old),
        cmocka_unit_test(an_old_world_is_moved_without_being_upgraded_or_overwritten),
        cmocka_unit_test(a_world_of_format_2_keeps_its_games_and_shuts_out_its_old_servers),
    };
    const struct CMUnitTest postgres[] = {
        cmocka_unit_test(a_database_is_backed_up_and_upgraded_but_not_by_an_audit),
        cmocka_unit_test(a_database_whose_upgrade_fails_part_way_stays_old),
        cmocka_unit_test(a_database_is_not_upgraded_under_an_old_server_which_cannot_come_back),
        cmocka_unit_test(an_old_world_is_moved_without_being_upgraded_or_overwritten),
        cmocka_unit_test(a_world_of_format_2_keeps_its_games_and_shuts_out_its_old_servers),
    };
    if (cmocka_run_group_tests(sqlite, NULL, NULL)) return EXIT_FAILURE;
    if (!postgres_is_installed()) return EXIT_SKIPPED;
    return cmocka_run_group_tests(postgres, postgres_set_up, postgres_tear_down);
}
