#include "common/base/id_map.h"
#include "server/db/driver.h"

#include <errno.h>
#include <pthread.h>
#include <sqlite3.h>
#include <string.h>

enum { BUSY_TIMEOUT_MS = 2000 };

/* Busy rows are written to the log again and again, and copied out of it once for each checkpoint, so a
 * longer log is less work. The cache holds the rows of ten thousand players and their things. */
static const char writer_settings[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                      "PRAGMA wal_autocheckpoint = 4000; PRAGMA cache_size = -16000";

typedef struct {
    sqlite3 *handle;
    IdMap prepared; /* By the address of the text. */
    bool is_durable;
} Connection;

static void explain(Sql *sql, sqlite3 *handle, int code) {
    int cause = sqlite3_system_errno(handle), kind = code & 0xFF;
    if (!cause) cause = errno;
    bool from_system = kind == SQLITE_IOERR || kind == SQLITE_CANTOPEN;
    if (kind == SQLITE_FULL || (from_system && (cause == ENOSPC || cause == EDQUOT))) {
        sql_fail(sql, "the disk is full");
    } else if (from_system && cause == EFBIG) {
        sql_fail(sql, "the disk is full, or a limit on file size was reached");
    } else if (from_system && cause) {
        sql_fail(sql, "%s (%s)", sqlite3_errstr(code), strerror(cause));
    } else {
        sql_fail(sql, "%s", sqlite3_errmsg(handle));
    }
}

static bool check(Sql *sql, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return true;
    if (sql->failed) return false;
    explain(sql, ((Connection *)sql->connection)->handle, code);
    /* A commit record that could not be written cannot come back. After any other failure, a crash may reveal
     * it. */
    sql->surely_unwritten = code == SQLITE_FULL || code == SQLITE_IOERR_WRITE;
    return false;
}

/* SQLite numbers its values with question marks, and its one writer needs no row locks. */
static char *translate(const char *text) {
    char *own = memory_copy_text(text), *locking = strstr(own, " FOR UPDATE");
    if (locking) *locking = '\0';
    for (char *mark = own; (mark = strchr(mark, '$'));) *mark = '?';
    return own;
}

static sqlite3_stmt *prepare(Sql *sql, const char *text) {
    Connection *connection = sql->connection;
    sqlite3_stmt *statement = id_map_get(&connection->prepared, (uintptr_t)text);
    if (statement) return statement;
    char *own = translate(text);
    if (check(sql,
              sqlite3_prepare_v3(connection->handle, own, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL)))
        id_map_put(&connection->prepared, (uintptr_t)text, statement);
    free(own);
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    if (value->is_null) return sqlite3_bind_null(statement, index);
    if (value->type == SQL_INTEGER) return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == SQL_TEXT) return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    if (!value->bytes.size) return sqlite3_bind_zeroblob(statement, index, 0);
    return sqlite3_bind_blob64(statement, index, value->bytes.data, value->bytes.size, SQLITE_STATIC);
}

static void ask(Sql *sql, SqlReader *read, void *context, const char *text, const SqlValue *values,
                size_t count) {
    sqlite3_stmt *statement = prepare(sql, text);
    if (!statement) return;
    for (size_t i = 0; i < count; i++) check(sql, bind_value(statement, (int)i + 1, &values[i]));
    int code = SQLITE_DONE;
    while (!sql->failed && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        if (read) read(&(SqlRow){.sql = sql, .result = statement}, context);
    }
    check(sql, code);
    sqlite3_reset(statement);
}

static void begin(Sql *sql, SqlMode mode) {
    Connection *connection = sql->connection;
    /* Not on opening, since it changes the file, which may prove to be someone else's. */
    if (sql_mode_writes(mode) && !connection->is_durable && !sql->failed) {
        connection->is_durable =
            check(sql, sqlite3_exec(connection->handle, writer_settings, NULL, NULL, NULL));
    }
    sql_do(sql, sql_mode_writes(mode) ? "BEGIN IMMEDIATE" : "BEGIN", SQL_NO_VALUES);
}

static bool recover(Sql *sql) {
    sqlite3 *handle = ((Connection *)sql->connection)->handle;
    if (handle && !sqlite3_get_autocommit(handle)) sqlite3_exec(handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static int64_t column_number(const SqlRow *row, int column) {
    return sqlite3_column_int64(row->result, column);
}

static const char *column_text(const SqlRow *row, int column) {
    return (const char *)sqlite3_column_text(row->result, column);
}

static Bytes column_bytes(const SqlRow *row, int column) {
    const uint8_t *data = sqlite3_column_blob(row->result, column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(row->result, column)};
}

static void close_connection(Sql *sql) {
    Connection *connection = sql->connection;
    size_t cursor = 0;
    for (sqlite3_stmt *statement; (statement = id_map_next(&connection->prepared, &cursor));)
        sqlite3_finalize(statement);
    id_map_free(&connection->prepared);
    sqlite3_close(connection->handle);
    free(connection);
}

static const SqlDriver driver = {
    .close = close_connection,
    .begin = begin,
    .ask = ask,
    .recover = recover,
    .number = column_number,
    .text = column_text,
    .bytes = column_bytes,
};

static void configure_library(void) {
    /* Counting its memory would take a lock for each of the many allocations in a statement. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    /* Or each temporary table, as for a sort, would start by allocating and touching twenty pages. */
    sqlite3_config(SQLITE_CONFIG_PAGECACHE, NULL, 0, 0);
}

void sql_open_sqlite(Sql *sql, const char *path, bool read_only) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_library);
    Connection *connection = memory_alloc(1, sizeof *connection);
    *sql = (Sql){.driver = &driver, .connection = connection, .engine = SQL_SQLITE};
    sql->name = memory_copy_text(path ? path : ":memory:");
    int flags = read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    flags |= SQLITE_OPEN_EXRESCODE | SQLITE_OPEN_NOMUTEX;
    if (check(sql, sqlite3_open_v2(sql->name, &connection->handle, flags, NULL)))
        sqlite3_busy_timeout(connection->handle, BUSY_TIMEOUT_MS);
}
