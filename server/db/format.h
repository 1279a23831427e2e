/* Opening a store: its tables, and telling which release wrote them. Whatever is refused is left as it was.
 */
#pragma once

#include "server/db/sql.h"

/* `where` is as for db_open. `sql` is to be closed even if these fail. */

/* Creates the tables if there are none. Older ones need format_upgrade before anything is written. */
bool format_open_to_write(Sql *sql, const char *where, Error *error);
/* Fails if there are none. */
bool format_open_to_read(Sql *sql, const char *where, Error *error);

/* Brings it to STORE_FORMAT in one transaction, after backing it up. Refuses a database that
 * servers are running on. */
bool format_upgrade(Sql *sql, Error *error);

static inline bool format_has_subgames(const Sql *sql) {
    return sql->format >= 2;
}

/* Audits and copies read older stores as they are. */
static inline bool format_is_at_least(const Sql *sql, int format) {
    return sql->format >= format;
}
