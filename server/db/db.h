/* Carries out store requests in SQLite or PostgreSQL. Calls block, and one thread at a time may make them. */
#pragma once

#include "server/store/audit.h"

enum { STORE_FORMAT = 4 };

typedef struct Db Db;

/* Whether it names a PostgreSQL database, not a folder. */
bool db_is_url(const char *where);

/* `where` is a postgresql:// URL, or a folder for SQLite, which the caller has locked, or NULL for a store in
 * memory. Creates the tables if need be, upgrades an older format and refuses a newer one. NULL on failure.
 * No message shows a URL's password. */
Db *db_open(const char *where, Error *error);
/* The format that opening it found. */
int db_format_found(const Db *db);
void db_close(Db *db);

/* The right to write. */
typedef struct {
    Epoch epoch;
    uint64_t batches;
    bool in_doubt; /* The batch in hand has ended in BATCH_UNKNOWN. */
} Lease;

/* Joining and replacing the world's files take several steps. One process at a time takes them, between these
 * two calls, and the first waits its turn. A lost connection fails every call until db_end_setup. */
bool db_begin_setup(Db *db, Error *error);
void db_end_setup(Db *db);

typedef enum { JOIN_DONE, JOIN_NAME_TAKEN, JOIN_FAILED } JoinOutcome;

/* Starts a new epoch under that name. A lease that has the name is ended if `replaces`, or if a join through
 * this Db left it behind; or else it stands. */
JoinOutcome db_join(Db *db, const char *name, bool replaces, Lease *lease, Error *error);
/* Ends it, if the store can be reached. */
void db_leave(Db *db, const Lease *lease);
/* Ends all the others, waiting for the transactions that they have open. */
bool db_fence_others(Db *db, const Lease *lease, Error *error);

/* *digest is 0 if the store has no pack yet. `bytes` may be NULL. */
bool db_read_pack(Db *db, uint64_t *digest, Buffer *bytes, Error *error);

/* The database's clock, in milliseconds since 1970, for a cluster's members and later starts to agree on. */
bool db_clock_ms(Db *db, int64_t *now_ms, Error *error);

typedef enum {
    BATCH_DONE,
    BATCH_FAILED,  /* No write happened, and each says STORE_FAILED. Reads were still tried. */
    BATCH_UNKNOWN, /* It may or may not last. Run the same batch again, before anything else. */
    BATCH_FENCED,  /* The lease has ended, and each request says STORE_FENCED. */
} BatchOutcome;

/* One synchronous transaction, but for each STORE_FENCE, which gets its own. Fills in each request's results,
 * and `error` unless BATCH_DONE. Connects again if it has to. */
BatchOutcome db_run(Db *db, Lease *lease, StoreRequest *const *requests, size_t count, Error *error);

/* Whether it is one that changes the store. */
bool db_writes(const StoreRequest *request);

/* How often it has waited for the database server so far; 0 for SQLite. Any thread may ask. */
uint64_t db_round_trips(const Db *db);

/* Reads only, so it is safe beside running servers. False if the store cannot be read at all. */
bool db_audit(const char *where, Audit *audit, Error *error);

/* Copies a world that no server is running into a store that has none, wholly or not at all. Each is a folder
 * or a URL. *copied is the audit of the copy. */
bool db_copy_world(const char *from, const char *to, Audit *copied, Error *error);
