/* Items' histories: in their rows, and for a while after those are deleted. */
#pragma once

#include "server/db/sql.h"
#include "server/store/request.h"

/* Before its row is deleted, under the ledger's lock. With no `moves`, it keeps those of its row, if that is
 * backstage. A lent item's are not kept. */
void histories_keep_departed(Sql *sql, ObjectId item, const Bytes *moves);

/* For copying a world: every history there is, in request->histories. Its objects are written first. */
void histories_load_all(Sql *sql, StoreRequest *request);
void histories_write_all(Sql *sql, const StoreRequest *request);
