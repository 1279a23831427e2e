#include "server/db/backup.h"

#include "server/db/format.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool backup_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = descriptor >= 0 && fsync(descriptor) == 0;
    if (descriptor >= 0) close(descriptor);
    return ok;
}

static bool put_in_place(const char *draft, const char *path) {
    char *folder = memory_copy_text(path);
    bool ok = backup_sync(draft) && rename(draft, path) == 0 && backup_sync(dirname(folder));
    free(folder);
    return ok;
}

/* Accounts' hashes are in it. SQLite fills a file that is empty, and keeps its mode. */
static bool create_private(const char *path) {
    unlink(path);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file >= 0 && close(file) == 0;
}

/* Copying the file itself would miss what is only in its write-ahead log. */
static bool write_copy(Sql *sql, const char *path, Error *error) {
    /* SQLite reads a name that starts with "file:" as a URI. */
    char *draft = memory_format("%s%s.part", path[0] == '/' ? "" : "./", path);
    bool is_created = create_private(draft);
    if (is_created) sql_do(sql, "VACUUM INTO $1", SQL_VALUES(SQL_STRING(draft)));
    bool ok = is_created && !sql->failed && put_in_place(draft, path);
    if (!ok)
        error_format(error, "cannot write %s: %s", path, sql->failed ? sql->cause.text : strerror(errno));
    unlink(draft);
    free(draft);
    return ok;
}

bool backup_make(Sql *sql, Error *error) {
    char *path = memory_format("%s.format-%d", sql->name, sql->format);
    bool ok = write_copy(sql, path, error);
    free(path);
    return ok;
}

bool backup_snapshot(const char *folder, const char *path, Error *error) {
    Sql sql = {0};
    bool ok = format_open_to_read(&sql, folder, error) && write_copy(&sql, path, error);
    sql_close(&sql);
    return ok;
}

/* In the store's own schema, as Tusk may have no right to make another. */
void backup_make_tables(Sql *sql) {
    sql_do(sql,
           "DO $body$ DECLARE original TEXT; copied TEXT; BEGIN "
           "FOR original IN SELECT tablename FROM pg_tables WHERE schemaname = 'tusk' "
           "AND tablename !~ '^format_[0-9]+_' AND tablename <> 'leases' LOOP "
           "copied := 'format_' || (SELECT version FROM tusk.tusk_format) || '_' || original; "
           "EXECUTE format('DROP TABLE IF EXISTS tusk.%I', copied); "
           "EXECUTE format('CREATE TABLE tusk.%I AS TABLE tusk.%I', copied, original); "
           "END LOOP; END $body$",
           SQL_NO_VALUES);
}
