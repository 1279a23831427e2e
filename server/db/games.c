/* They change only under the ledger's lock. */
#include "server/db/games.h"

#include "server/db/histories.h"
#include "server/db/objects.h"
#include "server/db/queries.h"

#define SELECT_RECORDS(which) "SELECT kind, owner, subject, body FROM game_records" which " ORDER BY 1, 2, 3"

static void read_counters(SqlRow *row, void *context) {
    GameCounters *counters = context;
    counters->revision = sql_next_number(row);
    counters->next_instance = sql_next_number(row);
    counters->next_serial = sql_next_number(row);
}

static void read_record(SqlRow *row, void *records) {
    GameRecord record = {.kind = (RecordKind)sql_next_number(row)};
    record.owner = sql_next_number(row);
    record.key = sql_next_number(row);
    record.body = sql_next_bytes(row);
    encode_game_record(records, &record);
}

void game_tables_load(Sql *sql, StoreRequest *request) {
    request->blob.size = 0;
    sql_ask(sql, read_counters, &request->counters,
            "SELECT game_revision, next_instance, next_game_serial FROM ledger", SQL_NO_VALUES);
    sql_ask(sql, read_record, &request->blob, SELECT_RECORDS(""), SQL_NO_VALUES);
}

void game_tables_load_item_records(Sql *sql, Buffer *records) {
    records->size = 0;
    sql_ask(sql, read_record, records, SELECT_RECORDS(" WHERE kind IN ($1, $2)"),
            SQL_VALUES(SQL_INT(RECORD_KIND_LOAN), SQL_INT(RECORD_KIND_ORDER)));
}

#define RECORD_KEY_VALUES(record) SQL_INT((record)->kind), SQL_INT((record)->owner), SQL_INT((record)->key)

static void write_record(Sql *sql, const GameRecord *record) {
    if (record->body.size) {
        sql_do(sql,
               "INSERT INTO game_records VALUES ($1, $2, $3, $4) "
               "ON CONFLICT (kind, owner, subject) DO UPDATE SET body = excluded.body",
               SQL_VALUES(RECORD_KEY_VALUES(record), SQL_BYTES(record->body)));
    } else {
        sql_do(sql, "DELETE FROM game_records WHERE kind = $1 AND owner = $2 AND subject = $3",
               SQL_VALUES(RECORD_KEY_VALUES(record)));
    }
}

void game_tables_write(Sql *sql, const StoreRequest *request) {
    const GameCounters *counters = &request->counters;
    sql_do(sql, "UPDATE ledger SET game_revision = $1, next_instance = $2, next_game_serial = $3",
           SQL_VALUES(SQL_INT(counters->revision), SQL_INT(counters->next_instance),
                      SQL_INT(counters->next_serial)));
    for (WireReader in = {.rest = buffer_bytes(&request->blob)}; in.rest.size && !sql->failed;) {
        GameRecord record;
        decode_game_record(&in, &record);
        if (in.failed) sql_fail(sql, "a subgame's record is malformed");
        write_record(sql, &record);
    }
}

void query_take_games(Batch *batch, StoreRequest *request) {
    batch->locks.game_revision++;
    sql_do(batch->sql, "UPDATE ledger SET game_revision = $1",
           SQL_VALUES(SQL_INT(batch->locks.game_revision)));
    game_tables_load(batch->sql, request);
}

/* Returns how many items that made. */
static uint64_t insert_rows(Batch *batch, const Rows *rows) {
    uint64_t items = 0;
    ARRAY_EACH (row, rows) {
        if (locks_find(&batch->locks, row->id)) continue;
        objects_write(batch->sql, row);
        locks_note_insert(&batch->locks, row);
        items += row->object_class == OBJECT_CLASS_ITEM;
    }
    return items;
}

typedef struct {
    Locks *locks;
    uint64_t items;
} Deletions;

static void note_deletion(SqlRow *row, void *context) {
    Deletions *deletions = context;
    locks_note_delete(deletions->locks, (ObjectId){sql_next_number(row)});
    deletions->items += sql_next_number(row);
}

/* Returns how many items that removed. */
static uint64_t delete_rows(Batch *batch, const StoreRequest *request) {
    Deletions deletions = {.locks = &batch->locks};
    ARRAY_EACH (id, &request->removed) {
        histories_keep_departed(batch->sql, *id, NULL);
        sql_ask(batch->sql, note_deletion, &deletions,
                "DELETE FROM objects WHERE id = $1 AND place = '" BACKSTAGE "' "
                "AND NOT EXISTS (SELECT 1 FROM objects WHERE holder = $1) RETURNING id, class = 'item'",
                SQL_VALUES(SQL_INT(id->value)));
    }
    if (request->removed.count) sql_wait(batch->sql);
    return deletions.items;
}

void query_save_games(Batch *batch, StoreRequest *request) {
    if (batch->locks.game_revision + 1 != request->counters.revision) {
        request->status = STORE_CONFLICT;
        return;
    }
    batch->locks.game_revision++;
    game_tables_write(batch->sql, request);
    uint64_t made = insert_rows(batch, &request->rows), removed = delete_rows(batch, request);
    if (made || removed) {
        sql_do(batch->sql,
               "UPDATE ledger SET items_made = items_made + $1, items_removed = items_removed + $2",
               SQL_VALUES(SQL_INT(made), SQL_INT(removed)));
    }
}

void query_list_lent(Batch *batch, StoreRequest *request) {
    objects_load_lent(batch->sql, request);
}

void query_search(Batch *batch, StoreRequest *request) {
    objects_search(batch->sql, request);
}
