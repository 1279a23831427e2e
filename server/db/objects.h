/* Objects to and from their rows. A load adds to request->rows, in no order, by the next sql_wait. */
#pragma once

#include "server/db/sql.h"
#include "server/store/request.h"

/* The five values for (holder, in_hand, place, x_cm, y_cm). */
#define LOCATION_VALUES(at)                                                                                  \
    SQL_INT_IF((at).holder.value, (at).holder.value), SQL_INT((at).in_hand), SQL_STRING((at).place),         \
        SQL_INT_IF((at).place, (at).point.x), SQL_INT_IF((at).place, (at).point.y)

void objects_load_all(Sql *sql, StoreRequest *request);
/* The avatars whose owners are alive. */
void objects_load_players(Sql *sql, StoreRequest *request);
void objects_load_owned(Sql *sql, StoreRequest *request);
void objects_load_one(Sql *sql, ObjectId id, StoreRequest *request);
/* With all that is inside it. */
void objects_load_tree(Sql *sql, ObjectId root, StoreRequest *request);
/* With all contents, but without avatars. */
void objects_load_ground(Sql *sql, const char *place, Area area, StoreRequest *request);
/* With the direct holder of each. */
void objects_load_lent(Sql *sql, StoreRequest *request);
/* As STORE_SEARCH. */
void objects_search(Sql *sql, StoreRequest *request);

/* Into id order, each once. */
void objects_sort(Rows *rows);

/* A row that exists keeps its owner, its nonce and whatever else only play can change. */
void objects_write(Sql *sql, const Row *row);
void objects_write_ownership(Sql *sql, ObjectId container, const Ownership *ownership);
