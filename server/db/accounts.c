#include "server/db/accounts.h"

#include "common/base/text.h"
#include "server/db/conduct.h"
#include "server/db/format.h"
#include "server/db/objects.h"
#include "server/db/queries.h"

#define FORMAT_1_COLUMNS "name, password_hash, role, avatar, session, token_hash"
#define ACCOUNT_COLUMNS FORMAT_1_COLUMNS ", appearance, address"
#define NEXT_SESSION                                                                                         \
    "UPDATE accounts SET session = session + 1, token_hash = $2, address = $3, "                             \
    "appearance = coalesce($4, appearance) WHERE folded_name = $1 "
#define TOKEN_VALUE(account) SQL_BYTES((Bytes){(account)->token_hash, TOKEN_HASH_BYTES})

static Account next_account(SqlRow *row) {
    Account account = {0};
    const char *name = sql_next_text(row), *password_hash = sql_next_text(row), *role = sql_next_text(row);
    text_copy_clean(account.name, sizeof account.name, name ? name : "");
    text_copy_clean(account.password_hash, sizeof account.password_hash, password_hash ? password_hash : "");
    if (!role || !role_from_name(role, &account.role)) account.role = ROLE_PLAYER;
    account.avatar.value = sql_next_number(row);
    account.session = sql_next_number(row);
    Bytes token_hash = sql_next_bytes(row);
    if (token_hash.size == TOKEN_HASH_BYTES) memcpy(account.token_hash, token_hash.data, TOKEN_HASH_BYTES);
    account.appearance = (uint8_t)sql_next_number(row);
    account.address = (Ipv4)sql_next_number(row);
    return account;
}

static void read_into_list(SqlRow *row, void *context) {
    Accounts *accounts = context;
    array_push(accounts, next_account(row));
}

void accounts_load_all(Sql *sql, Accounts *accounts) {
    accounts->count = 0;
    sql_ask(sql, read_into_list, accounts,
            format_is_at_least(sql, 4) ? "SELECT " ACCOUNT_COLUMNS " FROM accounts"
                                       : "SELECT " FORMAT_1_COLUMNS ", 0, 0 FROM accounts",
            SQL_NO_VALUES);
}

void accounts_fill_in_likenesses(Sql *sql) {
    Accounts accounts = {0};
    accounts_load_all(sql, &accounts);
    sql_wait(sql);
    ARRAY_EACH (account, &accounts) {
        Likeness likeness = likeness_of(account->name);
        sql_do(sql, "UPDATE accounts SET likeness = $2 WHERE avatar = $1",
               SQL_VALUES(SQL_INT(account->avatar.value), SQL_STRING(likeness.text)));
    }
    array_free(&accounts);
}

void accounts_insert(Sql *sql, const Account *account) {
    FoldedName folded = fold_name(account->name);
    Likeness likeness = likeness_of(account->name);
    sql_do(sql,
           "INSERT INTO accounts (folded_name, likeness, " ACCOUNT_COLUMNS ") "
           "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
           SQL_VALUES(SQL_STRING(folded.text), SQL_STRING(likeness.text), SQL_STRING(account->name),
                      SQL_STRING(account->password_hash), SQL_STRING(role_name(account->role)),
                      SQL_INT(account->avatar.value), SQL_INT(account->session), TOKEN_VALUE(account),
                      SQL_INT(account->appearance), SQL_INT(account->address)));
}

/* What the request gave comes back the same, but for the name, which still finds the same account. */
static void read_into_request(SqlRow *row, void *context) {
    StoreRequest *request = context;
    request->account = next_account(row);
    request->status = STORE_OK;
}

static void read_found(SqlRow *row, void *context) {
    read_into_request(row, context);
    ((StoreRequest *)context)->visit.is_online = sql_next_number(row);
}

void query_find_account(Batch *batch, StoreRequest *request) {
    conduct_load_sanctions(batch->sql, request);
    conduct_check_invite(batch->sql, request);
    request->status = STORE_NOT_FOUND;
    sql_ask(batch->sql, read_found, request,
            "SELECT " ACCOUNT_COLUMNS ", "
            "(SELECT count(*) FROM objects JOIN leases ON owner = epoch WHERE id = avatar) " NAMED_ACCOUNT,
            SQL_VALUES(NAME_VALUES(request->account.name)));
}

void query_set_role(Batch *batch, StoreRequest *request) {
    FoldedName folded = fold_name(request->account.name);
    request->status = STORE_NOT_FOUND;
    sql_ask(batch->sql, read_into_request, request,
            "UPDATE accounts SET role = $2 WHERE folded_name = $1 RETURNING " ACCOUNT_COLUMNS,
            SQL_VALUES(SQL_STRING(folded.text), SQL_STRING(role_name(request->account.role))));
}

static void start_session(Batch *batch, StoreRequest *request, const char *text) {
    FoldedName folded = fold_name(request->account.name);
    const Visit *visit = &request->visit;
    request->status = STORE_NOT_FOUND;
    sql_ask(batch->sql, read_into_request, request, text,
            SQL_VALUES(SQL_STRING(folded.text), TOKEN_VALUE(&request->account), SQL_INT(visit->address),
                       SQL_INT_IF(visit->appearance, visit->appearance)));
    conduct_load_sanctions(batch->sql, request);
    conduct_load_ignorings(batch->sql, request);
}

void query_begin_session(Batch *batch, StoreRequest *request) {
    start_session(batch, request, NEXT_SESSION "RETURNING " ACCOUNT_COLUMNS);
}

void query_resume_session(Batch *batch, StoreRequest *request) {
    start_session(batch, request, NEXT_SESSION "AND token_hash = $2 RETURNING " ACCOUNT_COLUMNS);
}

static void write_password(Batch *batch, StoreRequest *request, const char *text, SqlValue third) {
    FoldedName folded = fold_name(request->account.name);
    if (!sql_number(batch->sql, text,
                    SQL_VALUES(SQL_STRING(folded.text), SQL_STRING(request->account.password_hash), third)))
        request->status = STORE_NOT_FOUND;
}

void query_change_password(Batch *batch, StoreRequest *request) {
    write_password(
        batch, request,
        "UPDATE accounts SET password_hash = $2 WHERE folded_name = $1 AND session = $3 RETURNING 1",
        SQL_INT(request->account.session));
}

void query_reset_password(Batch *batch, StoreRequest *request) {
    static const uint8_t no_token[TOKEN_HASH_BYTES];
    write_password(batch, request,
                   "UPDATE accounts SET password_hash = $2, token_hash = $3, session = session + 1 "
                   "WHERE folded_name = $1 RETURNING 1",
                   SQL_BYTES((Bytes){no_token, sizeof no_token}));
}

static StoreStatus claim_name(Sql *sql, const StoreRequest *request) {
    if (sql_number(sql, "SELECT 1 " NAMED_ACCOUNT, SQL_VALUES(NAME_VALUES(request->account.name))))
        return STORE_CONFLICT;
    return request->visit.invite[0] && !conduct_use_invite(sql, request) ? STORE_NOT_FOUND : STORE_OK;
}

/* The ledger's lock keeps anyone else from taking the name between the look and the insert. */
void query_create_account(Batch *batch, StoreRequest *request) {
    Account *account = &request->account;
    account->avatar = NO_OBJECT;
    account->session = 0;
    request->status = claim_name(batch->sql, request);
    if (request->status != STORE_OK) return;
    account->avatar.value = sql_number(
        batch->sql, "UPDATE ledger SET next_id = next_id + 1 RETURNING next_id - 1", SQL_NO_VALUES);
    account->session = 1;
    accounts_insert(batch->sql, account);
    request->rows.items[0].id = account->avatar;
    objects_write(batch->sql, &request->rows.items[0]);
}
