#include "server/db/tables.h"

#include "server/db/accounts.h"
#include "server/db/db.h"

#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

/* ground_x and ground_y are the position again, but NULL for an avatar. Indexing them, and not x_cm and y_cm,
 * lets PostgreSQL save an avatar's position without touching any index. */
/* clang-format off */
#define FORMAT_1(INT, BLOB, OPTIONS)                                                                         \
    "CREATE TABLE ledger ("                                                                                  \
    " next_id " INT " NOT NULL, items_made " INT " NOT NULL, items_removed " INT " NOT NULL,"                \
    " generation " INT " NOT NULL, pack_digest " INT " NOT NULL, plan " BLOB ")" OPTIONS,                    \
    "INSERT INTO ledger VALUES (1, 0, 0, 0, 0, NULL)",                                                       \
                                                                                                             \
    "CREATE TABLE epochs (latest " INT " NOT NULL)" OPTIONS,                                                 \
    "INSERT INTO epochs VALUES (0)",                                                                         \
                                                                                                             \
    "CREATE TABLE leases ("                                                                                  \
    " epoch " INT " PRIMARY KEY, name TEXT NOT NULL UNIQUE, batches " INT " NOT NULL,"                       \
    " status " BLOB ")" OPTIONS,                                                                             \
                                                                                                             \
    "CREATE TABLE cells ("                                                                                   \
    " cell " INT " PRIMARY KEY, owner " INT " NOT NULL, generation " INT " NOT NULL)" OPTIONS,               \
    "CREATE INDEX cells_by_generation ON cells (generation, cell)",                                          \
                                                                                                             \
    "CREATE TABLE pack (part " INT " PRIMARY KEY, bytes " BLOB " NOT NULL)" OPTIONS,                         \
                                                                                                             \
    "CREATE TABLE accounts ("                                                                                \
    " folded_name TEXT PRIMARY KEY, name TEXT NOT NULL, password_hash TEXT NOT NULL, role TEXT NOT NULL,"    \
    " avatar " INT " NOT NULL UNIQUE, session " INT " NOT NULL, token_hash " BLOB " NOT NULL)" OPTIONS,      \
                                                                                                             \
    "CREATE TABLE objects ("                                                                                 \
    " id " INT " PRIMARY KEY, version " INT " NOT NULL, class TEXT NOT NULL, type TEXT NOT NULL,"            \
    " name TEXT NOT NULL, holder " INT ", in_hand " INT " NOT NULL, place TEXT, x_cm " INT ", y_cm " INT "," \
    " weight_g " INT " NOT NULL, capacity_g " INT " NOT NULL, own_weight " INT " NOT NULL,"                  \
    " own_capacity " INT " NOT NULL, origin " INT ", moved " INT " NOT NULL,"                                \
    " last_request " INT " NOT NULL, nonce " BLOB ", owner " INT " NOT NULL DEFAULT 0,"                      \
    " ground_x " INT " GENERATED ALWAYS AS (CASE WHEN class <> 'avatar' THEN x_cm END) STORED,"              \
    " ground_y " INT " GENERATED ALWAYS AS (CASE WHEN class <> 'avatar' THEN y_cm END) STORED)" OPTIONS,     \
    "CREATE INDEX objects_by_holder ON objects (holder) WHERE holder IS NOT NULL",                           \
    "CREATE INDEX objects_by_ground ON objects (place, ground_y, ground_x) WHERE ground_y IS NOT NULL"

/* A lease names its format, so that an older server that was paused during the upgrade cannot join again. */
#define FORMAT_2(INT, BLOB, OPTIONS)                                                                         \
    "ALTER TABLE ledger ADD COLUMN game_revision " INT " NOT NULL DEFAULT 0",                                \
    "ALTER TABLE ledger ADD COLUMN next_instance " INT " NOT NULL DEFAULT 1",                                \
    "ALTER TABLE ledger ADD COLUMN next_game_serial " INT " NOT NULL DEFAULT 1",                             \
    "ALTER TABLE ledger ADD COLUMN library_generation " INT " NOT NULL DEFAULT 0",                           \
                                                                                                             \
    "DROP TABLE leases",                                                                                     \
    "CREATE TABLE leases ("                                                                                  \
    " epoch " INT " PRIMARY KEY, name TEXT NOT NULL UNIQUE, batches " INT " NOT NULL, status " BLOB ","      \
    " format " INT " NOT NULL CONSTRAINT release_writes_this_format CHECK (format = 2))" OPTIONS,            \
                                                                                                             \
    "ALTER TABLE objects ADD COLUMN lent " INT " NOT NULL DEFAULT 0",                                        \
    "CREATE INDEX objects_lent ON objects (id) WHERE lent = 1",                                              \
                                                                                                             \
    "CREATE TABLE game_records ("                                                                            \
    " kind " INT " NOT NULL, owner " INT " NOT NULL, subject " INT " NOT NULL, body " BLOB " NOT NULL,"      \
    " PRIMARY KEY (kind, owner, subject))" OPTIONS,                                                          \
                                                                                                             \
    "CREATE TABLE wildlife (part " INT " PRIMARY KEY, contents " BLOB " NOT NULL)" OPTIONS,                  \
                                                                                                             \
    "CREATE TABLE subgames ("                                                                                \
    " name TEXT PRIMARY KEY, generation " INT " NOT NULL, packed " BLOB " NOT NULL)" OPTIONS

/* Only the leases change shape. What an older server cannot read is in the rows: rooms as places, and the
 * subgames' figures, charts, rooms and passages. */
#define FORMAT_3(INT, BLOB, OPTIONS)                                                                         \
    "DROP TABLE leases",                                                                                     \
    "CREATE TABLE leases ("                                                                                  \
    " epoch " INT " PRIMARY KEY, name TEXT NOT NULL UNIQUE, batches " INT " NOT NULL, status " BLOB ","      \
    " format " INT " NOT NULL CONSTRAINT release_writes_this_format CHECK (format = 3))" OPTIONS

#define FORMAT_4(INT, BLOB, OPTIONS)                                                                         \
    "DROP TABLE leases",                                                                                     \
    "CREATE TABLE leases ("                                                                                  \
    " epoch " INT " PRIMARY KEY, name TEXT NOT NULL UNIQUE, batches " INT " NOT NULL, status " BLOB ","      \
    " format " INT " NOT NULL CONSTRAINT release_writes_this_format CHECK (format = 4))" OPTIONS

/* Likenesses are not unique, since older formats let such names be registered. */
#define FORMAT_4_ACCOUNTS(INT, OPTIONS)                                                                      \
    "ALTER TABLE accounts ADD COLUMN likeness TEXT NOT NULL DEFAULT ''",                                     \
    "ALTER TABLE accounts ADD COLUMN appearance " INT " NOT NULL DEFAULT 0",                                 \
    "ALTER TABLE accounts ADD COLUMN address " INT " NOT NULL DEFAULT 0",                                    \
    "CREATE INDEX accounts_by_likeness ON accounts (likeness)",                                              \
                                                                                                             \
    "CREATE TABLE sanctions ("                                                                               \
    " kind " INT " NOT NULL, low " INT " NOT NULL, high " INT " NOT NULL, until_ms " INT " NOT NULL,"        \
    " reason TEXT NOT NULL, issuer TEXT NOT NULL, PRIMARY KEY (kind, low, high))" OPTIONS,                   \
                                                                                                             \
    "CREATE TABLE invites ("                                                                                 \
    " code TEXT PRIMARY KEY, uses_left " INT " NOT NULL, until_ms " INT " NOT NULL,"                         \
    " issuer TEXT NOT NULL)" OPTIONS,                                                                        \
                                                                                                             \
    "CREATE TABLE ignorings ("                                                                               \
    " listener " INT " NOT NULL, speaker " INT " NOT NULL, PRIMARY KEY (listener, speaker))" OPTIONS

/* `keeper` is the owner in `ownership` again, to be counted by. */
#define FORMAT_4_VILLAGE(INT, BLOB, OPTIONS)                                                                 \
    "ALTER TABLE objects ADD COLUMN dropped_ms " INT,                                                        \
    "ALTER TABLE objects ADD COLUMN keeper " INT,                                                            \
    "ALTER TABLE objects ADD COLUMN ownership " BLOB,                                                        \
    "ALTER TABLE objects ADD COLUMN history " BLOB,                                                          \
    "CREATE INDEX objects_by_keeper ON objects (keeper) WHERE keeper IS NOT NULL",                           \
    "CREATE INDEX objects_by_origin ON objects (origin) WHERE origin IS NOT NULL",                           \
                                                                                                             \
    "CREATE TABLE departed ("                                                                                \
    " serial " INT " PRIMARY KEY, id " INT " NOT NULL, type TEXT NOT NULL, name TEXT NOT NULL,"              \
    " history " BLOB ")" OPTIONS
/* clang-format on */

static const char *const sqlite_1[] = {
    FORMAT_1("INTEGER", "BLOB", " STRICT"),
    ("PRAGMA application_id = " TEXT_OF(APPLICATION_ID)),
    "PRAGMA user_version = 1",
    NULL,
};

static const char *const sqlite_2[] = {
    FORMAT_2("INTEGER", "BLOB", " STRICT"),
    "PRAGMA user_version = 2",
    NULL,
};

static const char *const sqlite_3[] = {
    FORMAT_3("INTEGER", "BLOB", " STRICT"),
    "PRAGMA user_version = 3",
    NULL,
};

static const char *const sqlite_4[] = {
    FORMAT_4("INTEGER", "BLOB", " STRICT"),
    FORMAT_4_ACCOUNTS("INTEGER", " STRICT"),
    FORMAT_4_VILLAGE("INTEGER", "BLOB", " STRICT"),
    "PRAGMA user_version = 4",
    NULL,
};

/* In a schema of their own, so that the database may hold other things. */
static const char *const postgres_1[] = {
    FORMAT_1("BIGINT", "BYTEA", ""),
    "ALTER TABLE pack ALTER bytes SET STORAGE EXTERNAL", /* It is compressed already. */
    "CREATE TABLE tusk_format (version BIGINT NOT NULL)",
    "INSERT INTO tusk_format VALUES (1)",
    NULL,
};

static const char *const postgres_2[] = {
    FORMAT_2("BIGINT", "BYTEA", ""),
    "ALTER TABLE subgames ALTER packed SET STORAGE EXTERNAL",
    "UPDATE tusk_format SET version = 2",
    NULL,
};

static const char *const postgres_3[] = {
    FORMAT_3("BIGINT", "BYTEA", ""),
    "UPDATE tusk_format SET version = 3",
    NULL,
};

static const char *const postgres_4[] = {
    FORMAT_4("BIGINT", "BYTEA", ""),
    FORMAT_4_ACCOUNTS("BIGINT", ""),
    FORMAT_4_VILLAGE("BIGINT", "BYTEA", ""),
    "UPDATE tusk_format SET version = 4",
    NULL,
};

static const char *const *const steps[][2] = {
    {[SQL_SQLITE] = sqlite_1, [SQL_POSTGRES] = postgres_1},
    {[SQL_SQLITE] = sqlite_2, [SQL_POSTGRES] = postgres_2},
    {[SQL_SQLITE] = sqlite_3, [SQL_POSTGRES] = postgres_3},
    {[SQL_SQLITE] = sqlite_4, [SQL_POSTGRES] = postgres_4},
};
_Static_assert(COUNT_OF(steps) == STORE_FORMAT, "a step for each format");

/* IF NOT EXISTS would need the right to create schemas, even where one has been made for us. */
static void create_schema(Sql *sql) {
    if (!sql_number(sql, "SELECT count(*) FROM pg_namespace WHERE nspname = 'tusk'", SQL_NO_VALUES))
        sql_do(sql, "CREATE SCHEMA tusk", SQL_NO_VALUES);
}

void tables_advance(Sql *sql, int from, int to) {
    if (!from && sql->engine == SQL_POSTGRES) create_schema(sql);
    for (int format = from; format < to; format++) {
        for (const char *const *text = steps[format][sql->engine]; *text; text++)
            sql_do(sql, *text, SQL_NO_VALUES);
        if (format + 1 == 4) accounts_fill_in_likenesses(sql);
    }
}
