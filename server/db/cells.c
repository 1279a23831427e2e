/* Who owns each cell, and how the members learn of it. Cells change only under the ledger's lock, so their
 * generations are committed in order. */
#include "server/db/objects.h"
#include "server/db/queries.h"

static void start_generation(Sql *sql) {
    sql_do(sql, "UPDATE ledger SET generation = generation + 1", SQL_NO_VALUES);
}

/* The ledger was locked by an earlier statement, so this one sees the lease of any owner that it finds. */
static void take_if_free(Batch *batch, CellRow *cell) {
    sql_ask_number(batch->sql, &cell->owner,
                   "INSERT INTO cells VALUES ($1, $2, (SELECT generation FROM ledger)) "
                   "ON CONFLICT (cell) DO UPDATE SET owner = $2, generation = excluded.generation "
                   "WHERE NOT EXISTS (SELECT 1 FROM leases WHERE epoch = cells.owner AND epoch <> $2) "
                   "RETURNING owner",
                   SQL_VALUES(SQL_INT(cell->key), SQL_INT(batch->asker)));
}

/* At either end. */
static bool lengthen(CellRow *strip, const CellRow *cell) {
    Area *all = &strip->area, more = cell->area;
    if (more.min.y != all->min.y || more.max.y != all->max.y || strcmp(cell->place, strip->place) != 0)
        return false;
    if (more.min.x == all->max.x) {
        all->max.x = more.max.x;
    } else if (more.max.x == all->min.x) {
        all->min.x = more.min.x;
    } else {
        return false;
    }
    return true;
}

/* Cells that lie side by side are loaded as one strip, since each load looks through its whole latitude. */
static void load_taken(Batch *batch, StoreRequest *request) {
    CellRow strip = {0};
    ARRAY_EACH (cell, &request->cells) {
        if (cell->owner != batch->asker || !cell->place) continue;
        if (strip.place && lengthen(&strip, cell)) continue;
        if (strip.place) objects_load_ground(batch->sql, strip.place, strip.area, request);
        strip = *cell;
    }
    if (strip.place) objects_load_ground(batch->sql, strip.place, strip.area, request);
}

static void ask_owner(Sql *sql, CellRow *cell) {
    sql_ask_number(sql, &cell->owner, "SELECT owner FROM cells WHERE cell = $1",
                   SQL_VALUES(SQL_INT(cell->key)));
}

void query_claim_cells(Batch *batch, StoreRequest *request) {
    start_generation(batch->sql);
    ARRAY_EACH (cell, &request->cells) take_if_free(batch, cell);
    if (!sql_wait(batch->sql)) return;
    load_taken(batch, request);
    ARRAY_EACH (cell, &request->cells) {
        if (!cell->owner) ask_owner(batch->sql, cell);
    }
}

void query_release_cells(Batch *batch, StoreRequest *request) {
    start_generation(batch->sql);
    ARRAY_EACH (cell, &request->cells) {
        sql_do(batch->sql,
               "UPDATE cells SET owner = 0, generation = (SELECT generation FROM ledger) "
               "WHERE cell = $1 AND owner = $2",
               SQL_VALUES(SQL_INT(cell->key), SQL_INT(batch->asker)));
        ask_owner(batch->sql, cell);
    }
}

void query_load_room(Batch *batch, StoreRequest *request) {
    objects_load_ground(batch->sql, request->cells.items[0].place,
                        area_around((Point){0, 0}, COORDINATE_LIMIT_CM + 1), request);
}

static void read_plan(SqlRow *row, void *context) {
    StoreRequest *request = context;
    request->next_generation = sql_next_number(row);
    request->library_generation = sql_next_number(row);
    request->plan = sql_next_kept_bytes(row, &request->arena);
}

static void read_cell(SqlRow *row, void *context) {
    StoreRequest *request = context;
    CellRow cell = {.key = sql_next_number(row)};
    cell.owner = sql_next_number(row);
    array_push(&request->cells, cell);
}

static void read_lease(SqlRow *row, void *context) {
    StoreRequest *request = context;
    LeaseRow lease = {.epoch = sql_next_number(row)};
    lease.batches = sql_next_number(row);
    lease.name = sql_next_kept_text(row, &request->arena);
    lease.status = sql_next_kept_bytes(row, &request->arena);
    array_push(&request->leases, lease);
}

void query_list_leases(Batch *batch, StoreRequest *request) {
    request->leases.count = 0;
    sql_ask(batch->sql, read_lease, request, "SELECT epoch, batches, name, status FROM leases ORDER BY epoch",
            SQL_NO_VALUES);
}

/* The generation is read before the cells, so a change between the two is given twice and never missed. */
void query_heartbeat(Batch *batch, StoreRequest *request) {
    Sql *sql = batch->sql;
    request->cells.count = 0;
    sql_do(sql, "UPDATE leases SET status = $2 WHERE epoch = $1",
           SQL_VALUES(SQL_INT(batch->asker), SQL_BYTES(buffer_bytes(&request->blob))));
    sql_ask(sql, read_plan, request, "SELECT generation, library_generation, plan FROM ledger",
            SQL_NO_VALUES);
    sql_ask(sql, read_cell, request,
            "SELECT cell, owner FROM cells WHERE generation > $1 ORDER BY generation, cell",
            SQL_VALUES(SQL_INT(request->generation)));
    query_list_leases(batch, request);
}

void query_set_plan(Batch *batch, StoreRequest *request) {
    sql_do(batch->sql, "UPDATE ledger SET plan = $1", SQL_VALUES(SQL_BYTES(buffer_bytes(&request->blob))));
}
