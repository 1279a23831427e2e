#include "server/db/conduct.h"

#include "common/base/text.h"
#include "server/db/accounts.h"
#include "server/db/queries.h"

#define SELECT_SANCTIONS                                                                                     \
    "SELECT kind, low, high, until_ms, reason, issuer, name FROM sanctions "                                 \
    "LEFT JOIN accounts ON kind <> 2 AND avatar = low "
#define SELECT_IGNORINGS "SELECT listener, speaker, name FROM ignorings JOIN accounts ON avatar = speaker "
#define GOOD_INVITE "code = $1 AND uses_left > 0 AND until_ms > $2"
#define INVITE_VALUES(request) SQL_VALUES(SQL_STRING((request)->visit.invite), SQL_INT((request)->now_ms))

_Static_assert(SANCTION_ADDRESS_BAN == 2, "as the statements have it");

static void next_text(SqlRow *row, char *to, size_t capacity) {
    const char *text = sql_next_text(row);
    text_copy_clean(to, capacity, text ? text : "");
}

static void read_sanction(SqlRow *row, void *context) {
    Sanction sanction = {.kind = (SanctionKind)sql_next_number(row)};
    sanction.first = sql_next_number(row);
    sanction.last = sql_next_number(row);
    sanction.until_ms = (int64_t)sql_next_number(row);
    next_text(row, sanction.reason, sizeof sanction.reason);
    next_text(row, sanction.issuer, sizeof sanction.issuer);
    next_text(row, sanction.account_name, sizeof sanction.account_name);
    array_push(&((StoreRequest *)context)->sanctions, sanction);
}

static void read_invite(SqlRow *row, void *context) {
    Invite invite = {0};
    next_text(row, invite.code, sizeof invite.code);
    invite.uses_left = (uint32_t)sql_next_number(row);
    invite.until_ms = (int64_t)sql_next_number(row);
    next_text(row, invite.issuer, sizeof invite.issuer);
    array_push(&((StoreRequest *)context)->invites, invite);
}

static void read_ignoring(SqlRow *row, void *context) {
    Ignoring ignoring = {.listener.value = sql_next_number(row)};
    ignoring.speaker.value = sql_next_number(row);
    next_text(row, ignoring.speaker_name, sizeof ignoring.speaker_name);
    array_push(&((StoreRequest *)context)->ignorings, ignoring);
}

void conduct_load_sanctions(Sql *sql, StoreRequest *request) {
    request->sanctions.count = 0;
    sql_ask(sql, read_sanction, request,
            SELECT_SANCTIONS "WHERE until_ms > $3 AND ((kind = 2 AND low <= $4 AND high >= $4) "
                             "OR (kind IN (0, 1) AND low = (SELECT avatar " NAMED_ACCOUNT ")))",
            SQL_VALUES(NAME_VALUES(request->account.name), SQL_INT(request->now_ms),
                       SQL_INT(request->visit.address)));
}

static void load_all_sanctions(Sql *sql, StoreRequest *request) {
    request->sanctions.count = 0;
    sql_ask(sql, read_sanction, request, SELECT_SANCTIONS "WHERE until_ms > $1 ORDER BY kind, low, high",
            SQL_VALUES(SQL_INT(request->now_ms)));
}

static void write_sanction(Sql *sql, const Sanction *sanction) {
    sql_do(sql,
           "INSERT INTO sanctions VALUES ($1, $2, $3, $4, $5, $6) "
           "ON CONFLICT (kind, low, high) DO UPDATE SET (until_ms, reason, issuer) = ($4, $5, $6)",
           SQL_VALUES(SQL_INT(sanction->kind), SQL_INT(sanction->first), SQL_INT(sanction->last),
                      SQL_INT(sanction->until_ms), SQL_STRING(sanction->reason),
                      SQL_STRING(sanction->issuer)));
}

void query_list_sanctions(Batch *batch, StoreRequest *request) {
    load_all_sanctions(batch->sql, request);
}

void query_put_sanction(Batch *batch, StoreRequest *request) {
    const Sanction *sanction = &request->sanction;
    sql_do(batch->sql, "DELETE FROM sanctions WHERE until_ms <= $1", SQL_VALUES(SQL_INT(request->now_ms)));
    if (sanction->until_ms) {
        write_sanction(batch->sql, sanction);
    } else if (!sql_number(
                   batch->sql, "DELETE FROM sanctions WHERE (kind, low, high) = ($1, $2, $3) RETURNING 1",
                   SQL_VALUES(SQL_INT(sanction->kind), SQL_INT(sanction->first), SQL_INT(sanction->last)))) {
        request->status = STORE_NOT_FOUND;
    }
}

static void load_all_invites(Sql *sql, StoreRequest *request) {
    request->invites.count = 0;
    sql_ask(sql, read_invite, request,
            "SELECT code, uses_left, until_ms, issuer FROM invites WHERE uses_left > 0 AND until_ms > $1 "
            "ORDER BY until_ms, code",
            SQL_VALUES(SQL_INT(request->now_ms)));
}

static void write_invite(Sql *sql, const Invite *invite) {
    sql_do(sql, "INSERT INTO invites VALUES ($1, $2, $3, $4) ON CONFLICT (code) DO NOTHING",
           SQL_VALUES(SQL_STRING(invite->code), SQL_INT(invite->uses_left), SQL_INT(invite->until_ms),
                      SQL_STRING(invite->issuer)));
}

void query_list_invites(Batch *batch, StoreRequest *request) {
    load_all_invites(batch->sql, request);
}

void query_put_invite(Batch *batch, StoreRequest *request) {
    sql_do(batch->sql, "DELETE FROM invites WHERE uses_left = 0 OR until_ms <= $1",
           SQL_VALUES(SQL_INT(request->now_ms)));
    if (request->invite.uses_left) {
        write_invite(batch->sql, &request->invite);
    } else if (!sql_number(batch->sql, "DELETE FROM invites WHERE code = $1 RETURNING 1",
                           SQL_VALUES(SQL_STRING(request->invite.code)))) {
        request->status = STORE_NOT_FOUND;
    }
}

static void note_good_invite(SqlRow *row, void *context) {
    (void)row;
    ((Visit *)context)->invite_is_good = true;
}

void conduct_check_invite(Sql *sql, StoreRequest *request) {
    request->visit.invite_is_good = false;
    if (request->visit.invite[0])
        sql_ask(sql, note_good_invite, &request->visit, "SELECT 1 FROM invites WHERE " GOOD_INVITE,
                INVITE_VALUES(request));
}

bool conduct_use_invite(Sql *sql, const StoreRequest *request) {
    return sql_number(sql, "UPDATE invites SET uses_left = uses_left - 1 WHERE " GOOD_INVITE " RETURNING 1",
                      INVITE_VALUES(request));
}

void conduct_load_ignorings(Sql *sql, StoreRequest *request) {
    request->ignorings.count = 0;
    sql_ask(sql, read_ignoring, request,
            SELECT_IGNORINGS "WHERE listener = (SELECT avatar " NAMED_ACCOUNT ")",
            SQL_VALUES(NAME_VALUES(request->account.name)));
}

#define IGNORING_VALUES(ignoring)                                                                            \
    SQL_VALUES(SQL_INT((ignoring)->listener.value), SQL_INT((ignoring)->speaker.value))

static void write_ignoring(Sql *sql, const Ignoring *ignoring) {
    sql_do(sql, "INSERT INTO ignorings VALUES ($1, $2) ON CONFLICT (listener, speaker) DO NOTHING",
           IGNORING_VALUES(ignoring));
}

void query_list_ignored(Batch *batch, StoreRequest *request) {
    request->ignorings.count = 0;
    sql_ask(batch->sql, read_ignoring, request, SELECT_IGNORINGS "WHERE listener = $1 ORDER BY likeness",
            SQL_VALUES(SQL_INT(request->ignoring.listener.value)));
}

void query_ignore(Batch *batch, StoreRequest *request) {
    uint64_t others =
        sql_number(batch->sql, "SELECT count(*) FROM ignorings WHERE listener = $1 AND speaker <> $2",
                   IGNORING_VALUES(&request->ignoring));
    if (others < IGNORED_MAX) {
        write_ignoring(batch->sql, &request->ignoring);
    } else {
        request->status = STORE_CONFLICT;
    }
}

void query_unignore(Batch *batch, StoreRequest *request) {
    if (!sql_number(batch->sql, "DELETE FROM ignorings WHERE listener = $1 AND speaker = $2 RETURNING 1",
                    IGNORING_VALUES(&request->ignoring)))
        request->status = STORE_NOT_FOUND;
}

void conduct_tables_load(Sql *sql, StoreRequest *request) {
    load_all_sanctions(sql, request);
    load_all_invites(sql, request);
    request->ignorings.count = 0;
    sql_ask(sql, read_ignoring, request, SELECT_IGNORINGS, SQL_NO_VALUES);
}

void conduct_tables_write(Sql *sql, const StoreRequest *request) {
    ARRAY_EACH (sanction, &request->sanctions) write_sanction(sql, sanction);
    ARRAY_EACH (invite, &request->invites) write_invite(sql, invite);
    ARRAY_EACH (ignoring, &request->ignorings) write_ignoring(sql, ignoring);
}
