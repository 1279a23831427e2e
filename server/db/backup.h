#pragma once

#include "server/db/sql.h"

/* Copies an SQLite file to its own name with ".format-N" added, wholly or not at all. Outside a transaction.
 */
bool backup_make(Sql *sql, Error *error);

/* Copies each of a PostgreSQL store's tables to its own name with "format_N_" in front. Inside the
 * transaction that upgrades it. */
void backup_make_tables(Sql *sql);

/* Writes one moment of the world in `folder` to a new file, wholly or not at all. Safe beside its server. */
bool backup_snapshot(const char *folder, const char *path, Error *error);

/* Waits until a file, or a folder's list of names, is on the disk. Sets errno. */
bool backup_sync(const char *path);
