/* The tables of sanctions, invites and who ignores whom. A load has its results by the next sql_wait. */
#pragma once

#include "server/db/sql.h"
#include "server/store/request.h"

/* These three are for a login: its account.name and its visit. */
void conduct_load_sanctions(Sql *sql, StoreRequest *request);
void conduct_load_ignorings(Sql *sql, StoreRequest *request);
void conduct_check_invite(Sql *sql, StoreRequest *request);
/* False if it has no use left. */
bool conduct_use_invite(Sql *sql, const StoreRequest *request);

/* All three tables, through the request's lists, for copying a world. */
void conduct_tables_load(Sql *sql, StoreRequest *request);
void conduct_tables_write(Sql *sql, const StoreRequest *request);
