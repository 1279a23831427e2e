#include "server/db/histories.h"

#include "server/db/format.h"
#include "server/db/objects.h"
#include "server/db/queries.h"

#define SELECT_HISTORIES(which)                                                                              \
    "SELECT id, type, name, 0, history FROM objects WHERE class = 'item' AND " which " UNION ALL "           \
    "SELECT id, type, name, 1, history FROM departed WHERE " which

#define NEXT_SERIAL "(SELECT coalesce(max(serial), 0) + 1 FROM departed)"

void histories_keep_departed(Sql *sql, ObjectId item, const Bytes *moves) {
    sql_do(sql,
           "INSERT INTO departed SELECT " NEXT_SERIAL
           ", id, type, name, CASE WHEN $2 = 1 THEN $3 ELSE history END "
           "FROM objects WHERE id = $1 AND lent = 0 AND ($2 = 1 OR place = '" BACKSTAGE "')",
           SQL_VALUES(SQL_INT(item.value), SQL_INT(moves != NULL), SQL_BYTES(moves ? *moves : (Bytes){0})));
    sql_do(sql, "DELETE FROM departed WHERE serial < " NEXT_SERIAL " - $1",
           SQL_VALUES(SQL_INT(HISTORY_MAX_DEPARTED)));
}

/* What it points to is the row's. */
static ItemHistory next_history(SqlRow *row) {
    ItemHistory history = {.id = {sql_next_number(row)}};
    history.type = sql_next_text(row);
    history.name = sql_next_text(row);
    history.has_departed = sql_next_number(row);
    history.moves = sql_next_bytes(row);
    return history;
}

static ItemHistory kept_in(Arena *arena, ItemHistory history) {
    history.type = arena_copy_text(arena, history.type, strlen(history.type));
    history.name = arena_copy_text(arena, history.name, strlen(history.name));
    if (history.moves.size)
        history.moves.data =
            memcpy(arena_alloc(arena, history.moves.size, 1), history.moves.data, history.moves.size);
    return history;
}

static void read_any(SqlRow *row, void *context) {
    StoreRequest *request = context;
    array_push(&request->histories, kept_in(&request->arena, next_history(row)));
}

void histories_load_all(Sql *sql, StoreRequest *request) {
    request->histories.count = 0;
    if (!format_is_at_least(sql, 4)) return;
    sql_ask(sql, read_any, request,
            "SELECT id, type, name, 0, history FROM objects WHERE history IS NOT NULL", SQL_NO_VALUES);
    sql_ask(sql, read_any, request, "SELECT id, type, name, 1, history FROM departed ORDER BY serial",
            SQL_NO_VALUES);
}

void histories_write_all(Sql *sql, const StoreRequest *request) {
    ARRAY_EACH (item, &request->histories) {
        if (item->has_departed) {
            sql_do(sql, "INSERT INTO departed VALUES (" NEXT_SERIAL ", $1, $2, $3, $4)",
                   SQL_VALUES(SQL_INT(item->id.value), SQL_STRING(item->type), SQL_STRING(item->name),
                              SQL_BYTES(item->moves)));
        } else {
            sql_do(sql, "UPDATE objects SET history = $2 WHERE id = $1",
                   SQL_VALUES(SQL_INT(item->id.value), SQL_BYTES(item->moves)));
        }
    }
}

static int latest_first(const void *left, const void *right) {
    const ItemHistory *a = left, *b = right;
    int64_t a_ms = history_latest_ms(a->moves), b_ms = history_latest_ms(b->moves);
    if (a_ms != b_ms) return a_ms > b_ms ? -1 : 1;
    return (a->id.value > b->id.value) - (a->id.value < b->id.value);
}

static void read_if_recent(SqlRow *row, void *context) {
    StoreRequest *request = context;
    ItemHistory history = next_history(row);
    if (request->histories.count == HISTORY_MAX_FOUND) {
        if (latest_first(&history, &request->histories.items[HISTORY_MAX_FOUND - 1]) > 0) return;
        request->histories.count--;
    }
    array_push(&request->histories, kept_in(&request->arena, history));
    array_sort(&request->histories, latest_first);
}

static void load_those_named(Sql *sql, Bytes moves, StoreRequest *request) {
    ObjectId actor;
    for (Happening happening; history_next(&moves, &actor, &happening);) {
        if (actor.value) objects_load_one(sql, actor, request);
        if (happening.holder.value) objects_load_one(sql, happening.holder, request);
    }
}

void query_find_histories(Batch *batch, StoreRequest *request) {
    request->histories.count = 0;
    if (request->sought.id.value) {
        sql_ask(batch->sql, read_if_recent, request, SELECT_HISTORIES("id = $1"),
                SQL_VALUES(SQL_INT(request->sought.id.value)));
    } else {
        sql_ask(batch->sql, read_if_recent, request,
                SELECT_HISTORIES("lower($1) IN (lower(name), lower(type))"),
                SQL_VALUES(SQL_STRING(request->sought.name)));
    }
    if (!sql_wait(batch->sql)) return;
    ARRAY_EACH (history, &request->histories) load_those_named(batch->sql, history->moves, request);
}
