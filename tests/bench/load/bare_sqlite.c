/* The floor for durable actions: SQLite with nothing around it, moving things between rows. */
#include "common/base/clock.h"
#include "common/base/random.h"
#include "tests/bench/load/bench.h"

#include <sqlite3.h>

enum { ROWS = 100 * 1000, TRANSFERS_PER_COMMIT = 500, DURATION_US = 4 * 1000 * 1000 };

typedef struct {
    sqlite3 *db;
    sqlite3_stmt *update;
    int64_t versions[ROWS];
    Random random;
} Ledger;

static void execute(const Ledger *ledger, const char *statements) {
    if (sqlite3_exec(ledger->db, statements, NULL, NULL, NULL) != SQLITE_OK)
        fail_msg("%s: %s", statements, sqlite3_errmsg(ledger->db));
}

static void open_ledger(Ledger *ledger, const char *path) {
    assert_int_equal(sqlite3_open(path, &ledger->db), SQLITE_OK);
    char *set_up = memory_format(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE things (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, holder INTEGER NOT NULL);"
        "WITH RECURSIVE ids(id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM ids LIMIT %d)"
        "INSERT INTO things SELECT id, 0, 0 FROM ids",
        ROWS);
    execute(ledger, set_up);
    free(set_up);
    const char *update = "UPDATE things SET version = version + 1, holder = ? WHERE id = ? AND version = ?";
    assert_int_equal(sqlite3_prepare_v2(ledger->db, update, -1, &ledger->update, NULL), SQLITE_OK);
}

static void update_if_unchanged(Ledger *ledger, uint32_t id, uint32_t holder) {
    sqlite3_bind_int64(ledger->update, 1, holder);
    sqlite3_bind_int64(ledger->update, 2, id);
    sqlite3_bind_int64(ledger->update, 3, ledger->versions[id]++);
    assert_true(sqlite3_step(ledger->update) == SQLITE_DONE && sqlite3_changes(ledger->db) == 1);
    sqlite3_reset(ledger->update);
}

static void commit_transfers(Ledger *ledger) {
    execute(ledger, "BEGIN IMMEDIATE");
    for (int i = 0; i < TRANSFERS_PER_COMMIT; i++) {
        uint32_t one = random_below(&ledger->random, ROWS), other = random_below(&ledger->random, ROWS);
        update_if_unchanged(ledger, one, other);
        update_if_unchanged(ledger, other, one);
    }
    execute(ledger, "COMMIT");
}

double bare_sqlite_rate(const char *folder) {
    Ledger *ledger = memory_alloc(1, sizeof *ledger);
    open_ledger(ledger, scratch_path(folder, "bare.sqlite"));
    int64_t start_us = clock_now_us(), transfers = 0;
    for (; clock_now_us() - start_us < DURATION_US; transfers += TRANSFERS_PER_COMMIT)
        commit_transfers(ledger);
    double rate = 1e6 * (double)transfers / (double)(clock_now_us() - start_us);
    sqlite3_finalize(ledger->update);
    sqlite3_close(ledger->db);
    free(ledger);
    return rate;
}
