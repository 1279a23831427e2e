/* Moving a world between stores: it is read whole from one snapshot, then written in one transaction. */
#include "common/base/disk.h"
#include "server/db/accounts.h"
#include "server/db/activity.h"
#include "server/db/conduct.h"
#include "server/db/db.h"
#include "server/db/format.h"
#include "server/db/games.h"
#include "server/db/histories.h"
#include "server/db/library.h"
#include "server/db/objects.h"
#include "server/db/wildlife.h"
#include "server/db/world.h"

#include <unistd.h>

typedef struct {
    StoreRequest *edit; /* The objects, the ledger and the pack. */
    StoreRequest *games, *library, *conduct;
    Buffer wildlife;
    Accounts accounts;
    Activity activity;
    uint64_t has_world;
} Copy;

static void ask_if_it_has_a_world(Sql *sql, uint64_t *has_world) {
    sql_ask_number(sql, has_world,
                   "SELECT next_id <> 1 OR EXISTS (SELECT 1 FROM objects) OR EXISTS (SELECT 1 FROM accounts) "
                   "OR EXISTS (SELECT 1 FROM pack) FROM ledger",
                   SQL_NO_VALUES);
}

static void read_world(Sql *sql, void *context) {
    Copy *copy = context;
    copy->edit->blob.size = 0;
    activity_read(sql, &copy->activity);
    ask_if_it_has_a_world(sql, &copy->has_world);
    world_tables_load(sql, copy->edit);
    histories_load_all(sql, copy->edit);
    world_tables_load_pack(sql, &copy->edit->pack_digest, &copy->edit->blob);
    accounts_load_all(sql, &copy->accounts);
    if (format_is_at_least(sql, 4)) conduct_tables_load(sql, copy->conduct);
    if (!format_has_subgames(sql)) return;
    game_tables_load(sql, copy->games);
    library_tables_load(sql, copy->library);
    wildlife_tables_load(sql, &copy->wildlife);
}

/* A folder has its lock to tell. */
static bool read_unless_in_use(Sql *sql, Copy *copy, Error *error) {
    Activity before = {0};
    bool watches = sql->engine == SQL_POSTGRES;
    if (watches && !activity_watch(sql, &before, error)) return false;
    if (sql_transact(sql, SQL_READ_BULK, read_world, copy, error) != SQL_COMMITTED) return false;
    if (watches && !activity_check_same(sql, &before, &copy->activity, error)) return false;
    return copy->has_world || error_set(error, "there is no saved world in %s", sql->name);
}

/* A database has no folder, and leaves *lock alone. */
static bool lock_folder(const char *where, int *lock, Error *error) {
    if (db_is_url(where)) return true;
    *lock = disk_lock_folder(where, error);
    return *lock >= 0;
}

/* It is opened first, because locking would make a folder that is missing. */
static bool read_source(const char *where, Copy *copy, Error *error) {
    Sql sql = {0};
    int lock = -1;
    bool ok = format_open_to_read(&sql, where, error) && lock_folder(where, &lock, error) &&
              read_unless_in_use(&sql, copy, error);
    sql_close(&sql);
    if (lock >= 0) close(lock);
    return ok;
}

static void refuse_if_it_has_a_world(Sql *sql, void *unused) {
    (void)unused;
    uint64_t has_world;
    ask_if_it_has_a_world(sql, &has_world);
    if (sql_wait(sql) && has_world) sql_fail(sql, "it already has a world");
}

/* A target that is to be refused is not upgraded. */
static bool upgrade_target(Sql *sql, Error *error) {
    return sql->format == STORE_FORMAT ||
           (sql_transact(sql, SQL_WRITE, refuse_if_it_has_a_world, NULL, error) == SQL_COMMITTED &&
            format_upgrade(sql, error));
}

/* No epoch may be reused, so their count goes on from the higher of the two. */
static void write_world(Sql *sql, void *context) {
    Copy *copy = context;
    sql_do(sql, "SELECT 1 FROM ledger FOR UPDATE", SQL_NO_VALUES);
    refuse_if_it_has_a_world(sql, NULL);
    world_tables_edit(sql, copy->edit);
    histories_write_all(sql, copy->edit);
    game_tables_write(sql, copy->games);
    library_tables_write(sql, copy->library);
    wildlife_tables_write(sql, buffer_bytes(&copy->wildlife));
    ARRAY_EACH (account, &copy->accounts) accounts_insert(sql, account);
    conduct_tables_write(sql, copy->conduct);
    sql_do(sql, "UPDATE epochs SET latest = $1 WHERE latest < $1",
           SQL_VALUES(SQL_INT(copy->activity.latest_epoch)));
}

static bool write_during_setup(Sql *sql, Copy *copy, Error *error) {
    if (!sql_lock_setup(sql, error)) return false;
    SqlOutcome outcome = sql_transact(sql, SQL_WRITE_BULK, write_world, copy, error);
    sql_unlock_setup(sql);
    if (outcome == SQL_UNKNOWN)
        error_format(error, "%s; the copy may or may not have been made", error->text);
    return outcome == SQL_COMMITTED;
}

static bool write_target(const char *where, Copy *copy, Error *error) {
    Sql sql = {0};
    int lock = -1;
    objects_sort(&copy->edit->rows);
    bool ok = lock_folder(where, &lock, error) && format_open_to_write(&sql, where, error) &&
              upgrade_target(&sql, error) && write_during_setup(&sql, copy, error);
    sql_close(&sql);
    if (lock >= 0) close(lock);
    return ok;
}

bool db_copy_world(const char *from, const char *to, Audit *copied, Error *error) {
    Copy copy = {.edit = store_request_create(STORE_EDIT, 0),
                 .conduct = store_request_create(STORE_LIST_SANCTIONS, 0),
                 .games = store_request_create(STORE_TAKE_GAMES, 0),
                 .library = store_request_create(STORE_LOAD_SUBGAMES, 0)};
    copy.games->counters = (GameCounters){.next_instance = 1, .next_serial = 1};
    bool ok = read_source(from, &copy, error) && write_target(to, &copy, error);
    store_request_destroy(copy.edit);
    store_request_destroy(copy.games);
    store_request_destroy(copy.conduct);
    store_request_destroy(copy.library);
    buffer_free(&copy.wildlife);
    array_free(&copy.accounts);
    if (!ok || db_audit(to, copied, error)) return ok;
    return error_set(error, "the world was copied, but not checked: %s", error->text);
}
