#include "server/db/format.h"

#include "server/db/activity.h"
#include "server/db/backup.h"
#include "server/db/db.h"
#include "server/db/tables.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    bool is_empty;
    int64_t version; /* 0 if it is not Tusk's. */
} Format;

static void read_sqlite_format(Sql *sql, void *context) {
    uint64_t application = sql_number(sql, "PRAGMA application_id", SQL_NO_VALUES);
    uint64_t version = sql_number(sql, "PRAGMA user_version", SQL_NO_VALUES);
    uint64_t tables = sql_number(sql, "SELECT count(*) FROM sqlite_schema", SQL_NO_VALUES);
    *(Format *)context =
        (Format){!application && !version && !tables, application == APPLICATION_ID ? (int64_t)version : 0};
}

#define COUNT_POSTGRES_TABLES                                                                                \
    "SELECT count(*) FROM pg_class JOIN pg_namespace ON relnamespace = pg_namespace.oid WHERE nspname = "    \
    "'tusk'"

static void read_postgres_format(Sql *sql, void *context) {
    Format *format = context;
    *format = (Format){.is_empty = !sql_number(sql, COUNT_POSTGRES_TABLES, SQL_NO_VALUES)};
    if (sql_number(sql, COUNT_POSTGRES_TABLES " AND relname = 'tusk_format'", SQL_NO_VALUES))
        format->version = (int64_t)sql_number(sql, "SELECT version FROM tusk_format", SQL_NO_VALUES);
}

/* Sets sql->format, to 0 if it is empty. */
static bool check_format(Sql *sql, Error *error) {
    Format format = {0};
    SqlWork *read = sql->engine == SQL_SQLITE ? read_sqlite_format : read_postgres_format;
    if (sql_transact(sql, SQL_READ, read, &format, error) != SQL_COMMITTED) return false;
    if (!format.is_empty && format.version < 1) return error_set(error, "%s is not a Tusk world", sql->name);
    if (format.version > STORE_FORMAT) {
        return error_set(error,
                         "%s has store format %lld, and this release reads up to %d; upgrade Tusk to open it",
                         sql->name, (long long)format.version, STORE_FORMAT);
    }
    sql->format = (int)format.version;
    return true;
}

static void advance_tables(Sql *sql, void *unused) {
    (void)unused;
    if (sql->format && sql->engine == SQL_POSTGRES) backup_make_tables(sql);
    tables_advance(sql, sql->format, STORE_FORMAT);
}

static bool advance(Sql *sql, Error *error) {
    if (sql_transact(sql, SQL_WRITE_BULK, advance_tables, NULL, error) != SQL_COMMITTED) return false;
    sql->format = STORE_FORMAT;
    return true;
}

static bool create_if_empty(Sql *sql, Error *error) {
    return sql->format || advance(sql, error);
}

/* A folder's lock has told that no server is running in it. */
static bool upgrade_if_older(Sql *sql, Error *error) {
    if (sql->format == STORE_FORMAT) return true;
    bool may = sql->engine == SQL_SQLITE ? backup_make(sql, error) : activity_check_none(sql, error);
    return (may && advance(sql, error)) || error_set(error, "cannot upgrade from store format %d to %d: %s",
                                                     sql->format, STORE_FORMAT, error->text);
}

/* Another process may have had its turn first, so the format is read again. */
static bool in_turn(Sql *sql, bool (*change)(Sql *sql, Error *error), Error *error) {
    if (!sql_lock_setup(sql, error)) return false;
    bool ok = check_format(sql, error) && change(sql, error);
    sql_unlock_setup(sql);
    return ok;
}

/* False if it is only to be read, and there is no such file. */
static bool open_store(Sql *sql, const char *where, bool read_only) {
    if (!where) {
        sql_open_sqlite(sql, NULL, false);
        return true;
    }
    if (db_is_url(where)) {
        sql_open_postgres(sql, where);
        return true;
    }
    /* SQLite reads a name that starts with "file:" as a URI. */
    char *path = memory_format("%s%s/world.sqlite", strncmp(where, "file:", 5) == 0 ? "./" : "", where);
    bool is_missing = read_only && access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
    if (!is_missing) sql_open_sqlite(sql, path, read_only);
    free(path);
    return !is_missing;
}

bool format_open_to_write(Sql *sql, const char *where, Error *error) {
    open_store(sql, where, false);
    return check_format(sql, error) && (sql->format || in_turn(sql, create_if_empty, error));
}

bool format_open_to_read(Sql *sql, const char *where, Error *error) {
    if (open_store(sql, where, true) && !check_format(sql, error)) return false;
    return sql->format ||
           error_set(error, "there is no saved world in %s", db_is_url(where) ? sql->name : where);
}

bool format_upgrade(Sql *sql, Error *error) {
    return sql->format == STORE_FORMAT || in_turn(sql, upgrade_if_older, error);
}
