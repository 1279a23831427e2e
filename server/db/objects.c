#include "server/db/objects.h"

#include "common/base/text.h"
#include "server/db/format.h"

#define FORMAT_1_COLUMNS                                                                                     \
    "id, version, class, type, name, holder, in_hand, place, x_cm, y_cm, weight_g, capacity_g, own_weight, " \
    "own_capacity, origin, moved, last_request, nonce"
#define ROW_COLUMNS FORMAT_1_COLUMNS ", lent, dropped_ms, ownership"

/* The ids of the rows that match `roots`, and of everything inside them. */
#define WITH_TREES(roots)                                                                                    \
    "WITH RECURSIVE tree(member) AS (SELECT id FROM objects WHERE " roots                                    \
    " UNION SELECT id FROM tree JOIN objects ON holder = member) "
#define SELECT_TREES(roots)                                                                                  \
    WITH_TREES(roots) "SELECT " ROW_COLUMNS " FROM tree CROSS JOIN objects WHERE id = member"

static const char *next_text_or_empty(SqlRow *columns) {
    const char *text = sql_next_text(columns);
    return text ? text : "";
}

static int32_t next_coordinate(SqlRow *columns) {
    return clamp_i32((int32_t)sql_next_number(columns), -COORDINATE_LIMIT_CM, COORDINATE_LIMIT_CM);
}

static Location next_location(SqlRow *columns, Arena *arena) {
    Location location = {0};
    location.holder.value = sql_next_number(columns);
    location.in_hand = sql_next_number(columns);
    const char *place = sql_next_text(columns);
    if (place) location.place = arena_copy_text(arena, place, strlen(place));
    location.point.x = next_coordinate(columns);
    location.point.y = next_coordinate(columns);
    return location;
}

static void next_nonce(SqlRow *columns, Nonce *nonce) {
    WireReader in = {.rest = sql_next_bytes(columns)};
    if (in.rest.size) decode_nonce(&in, nonce);
    if (in.failed) sql_fail(columns->sql, "the store is damaged: an object has no valid nonce");
}

static void next_ownership(SqlRow *columns, Ownership *ownership) {
    WireReader in = {.rest = sql_next_bytes(columns)};
    if (in.rest.size) decode_ownership(&in, ownership);
    if (in.failed) sql_fail(columns->sql, "the store is damaged: a container has no valid ownership");
}

static void read_row(SqlRow *columns, void *context) {
    StoreRequest *request = context;
    Row row = {0};
    row.id.value = sql_next_number(columns);
    row.version = sql_next_number(columns);
    if (!object_class_from_name(next_text_or_empty(columns), &row.object_class) || (int64_t)row.id.value <= 0)
        sql_fail(columns->sql, "the store is damaged: an object has no valid id or class");
    text_copy_clean(row.type, sizeof row.type, next_text_or_empty(columns));
    text_copy_clean(row.name, sizeof row.name, next_text_or_empty(columns));
    row.location = next_location(columns, &request->arena);
    row.weight_g = (uint32_t)sql_next_number(columns);
    row.capacity_g = (uint32_t)sql_next_number(columns);
    row.own_weight = sql_next_number(columns);
    row.own_capacity = sql_next_number(columns);
    row.origin.value = sql_next_number(columns);
    row.moved = sql_next_number(columns);
    row.last_request = sql_next_number(columns);
    next_nonce(columns, &row.nonce);
    row.lent = sql_next_number(columns);
    row.dropped_ms = (int64_t)sql_next_number(columns);
    next_ownership(columns, &row.ownership);
    array_push(&request->rows, row);
}

void objects_load_all(Sql *sql, StoreRequest *request) {
    sql_ask(sql, read_row, request,
            format_is_at_least(sql, 4) ? "SELECT " ROW_COLUMNS " FROM objects"
            : format_has_subgames(sql) ? "SELECT " FORMAT_1_COLUMNS ", lent, 0, NULL FROM objects"
                                       : "SELECT " FORMAT_1_COLUMNS ", 0, 0, NULL FROM objects",
            SQL_NO_VALUES);
}

void objects_load_players(Sql *sql, StoreRequest *request) {
    sql_ask(sql, read_row, request,
            "SELECT " ROW_COLUMNS " FROM objects WHERE owner IN (SELECT epoch FROM leases)", SQL_NO_VALUES);
}

void objects_load_owned(Sql *sql, StoreRequest *request) {
    sql_ask(sql, read_row, request, "SELECT " ROW_COLUMNS " FROM objects WHERE keeper IS NOT NULL",
            SQL_NO_VALUES);
}

void objects_load_one(Sql *sql, ObjectId id, StoreRequest *request) {
    sql_ask(sql, read_row, request, "SELECT " ROW_COLUMNS " FROM objects WHERE id = $1",
            SQL_VALUES(SQL_INT(id.value)));
}

void objects_load_tree(Sql *sql, ObjectId root, StoreRequest *request) {
    sql_ask(sql, read_row, request, SELECT_TREES("id = $1"), SQL_VALUES(SQL_INT(root.value)));
}

void objects_load_ground(Sql *sql, const char *place, Area area, StoreRequest *request) {
    sql_ask(
        sql, read_row, request,
        SELECT_TREES("place = $1 AND ground_y >= $2 AND ground_y < $3 AND ground_x >= $4 AND ground_x < $5"),
        SQL_VALUES(SQL_STRING(place), SQL_INT(area.min.y), SQL_INT(area.max.y), SQL_INT(area.min.x),
                   SQL_INT(area.max.x)));
}

void objects_load_lent(Sql *sql, StoreRequest *request) {
    sql_ask(sql, read_row, request,
            "SELECT " ROW_COLUMNS " FROM objects WHERE id IN "
            "(SELECT id FROM objects WHERE lent = 1 UNION SELECT holder FROM objects WHERE lent = 1)",
            SQL_NO_VALUES);
}

static void read_found_row(SqlRow *columns, void *context) {
    Search *search = &((StoreRequest *)context)->search;
    read_row(columns, context);
    ObjectId sought = {sql_next_number(columns)};
    Epoch owner = sql_next_number(columns);
    if (owner && id_equal(sought, search->item)) search->item_owner = owner;
    if (owner && id_equal(sought, search->holder)) search->holder_owner = owner;
}

/* One statement, so that all of it is true at one moment even among a batch's writes. */
void objects_search(Sql *sql, StoreRequest *request) {
    Search *search = &request->search;
    search->item_owner = search->holder_owner = 0;
    sql_ask(
        sql, read_found_row, request,
        WITH_TREES(
            "id = $1") ", around(sought, member) AS (SELECT id, id FROM objects WHERE id IN ($1, $2) "
                       "UNION SELECT sought, holder FROM around JOIN objects ON id = member WHERE holder IS "
                       "NOT NULL) "
                       "SELECT " ROW_COLUMNS ", sought, (SELECT epoch FROM leases WHERE epoch = owner) "
                       "FROM (SELECT sought, member FROM around UNION SELECT $1, member FROM tree) AS found "
                       "CROSS JOIN objects WHERE id = member",
        SQL_VALUES(SQL_INT(search->item.value), SQL_INT(search->holder.value)));
}

static int compare_ids(const void *a, const void *b) {
    uint64_t left = ((const Row *)a)->id.value, right = ((const Row *)b)->id.value;
    return (left > right) - (left < right);
}

void objects_sort(Rows *rows) {
    array_sort(rows, compare_ids);
    size_t kept = 0;
    ARRAY_EACH (row, rows) {
        if (!kept || !id_equal(rows->items[kept - 1].id, row->id)) rows->items[kept++] = *row;
    }
    rows->count = kept;
}

void objects_write(Sql *sql, const Row *row) {
    Buffer nonce = {0};
    encode_nonce(&nonce, &row->nonce);
    sql_do(sql,
           "INSERT INTO objects (" ROW_COLUMNS ") "
           "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, "
           "$20, NULL) "
           "ON CONFLICT (id) DO UPDATE SET (version, name, holder, in_hand, place, x_cm, y_cm, weight_g, "
           "capacity_g, own_weight, own_capacity, type, origin) = "
           "($2, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $4, $15)",
           SQL_VALUES(SQL_INT(row->id.value), SQL_INT(row->version),
                      SQL_STRING(object_class_name(row->object_class)), SQL_STRING(row->type),
                      SQL_STRING(row->name), LOCATION_VALUES(row->location), SQL_INT(row->weight_g),
                      SQL_INT(row->capacity_g), SQL_INT(row->own_weight), SQL_INT(row->own_capacity),
                      SQL_INT_IF(row->origin.value, row->origin.value), SQL_INT(row->moved),
                      SQL_INT(row->last_request), SQL_BYTES(buffer_bytes(&nonce)), SQL_INT(row->lent),
                      SQL_INT_IF(row->dropped_ms, row->dropped_ms)));
    buffer_free(&nonce);
    if (row->ownership.owner.value) objects_write_ownership(sql, row->id, &row->ownership);
}

void objects_write_ownership(Sql *sql, ObjectId container, const Ownership *ownership) {
    Buffer encoded = {0};
    encode_ownership(&encoded, ownership);
    sql_do(sql, "UPDATE objects SET (keeper, ownership) = ($2, $3) WHERE id = $1",
           SQL_VALUES(SQL_INT(container.value), SQL_INT_IF(ownership->owner.value, ownership->owner.value),
                      SQL_BYTES(buffer_bytes(&encoded))));
    buffer_free(&encoded);
}
