/* A batch of requests as one transaction, which happens once however often it is run. */
#include "server/db/leases.h"
#include "server/db/objects.h"
#include "server/db/queries.h"

static const struct {
    Query *run; /* NULL if it has nothing to do inside the transaction. */
    bool only_reads, gives_rows, is_bulky;
} kinds[] = {
    [STORE_FIND_ACCOUNT] = {.run = query_find_account, .only_reads = true},
    [STORE_CREATE_ACCOUNT] = {.run = query_create_account},
    [STORE_SET_ROLE] = {.run = query_set_role},
    [STORE_BEGIN_SESSION] = {.run = query_begin_session},
    [STORE_RESUME_SESSION] = {.run = query_resume_session},
    [STORE_CHANGE_PASSWORD] = {.run = query_change_password},
    [STORE_RESET_PASSWORD] = {.run = query_reset_password},
    [STORE_PUT_SANCTION] = {.run = query_put_sanction},
    [STORE_LIST_SANCTIONS] = {.run = query_list_sanctions, .only_reads = true},
    [STORE_PUT_INVITE] = {.run = query_put_invite},
    [STORE_LIST_INVITES] = {.run = query_list_invites, .only_reads = true},
    [STORE_IGNORE] = {.run = query_ignore},
    [STORE_UNIGNORE] = {.run = query_unignore},
    [STORE_LIST_IGNORED] = {.run = query_list_ignored, .only_reads = true},
    [STORE_CLAIM_AVATAR] = {.run = query_claim_avatar, .gives_rows = true},
    [STORE_ADMIT_AVATAR] = {.run = query_admit_avatar, .gives_rows = true},
    [STORE_SETTLE_AVATAR] = {.run = query_settle_avatar, .gives_rows = true},
    [STORE_SAVE_POSITION] = {.run = query_save_position},
    [STORE_RELEASE_AVATAR] = {.run = query_release_avatar},
    [STORE_COMMIT_ACTION] = {.run = query_commit_action, .gives_rows = true},
    [STORE_CLAIM_CELLS] = {.run = query_claim_cells, .gives_rows = true},
    [STORE_RELEASE_CELLS] = {.run = query_release_cells},
    [STORE_LOAD_ROOM] = {.run = query_load_room, .gives_rows = true},
    [STORE_HEARTBEAT] = {.run = query_heartbeat},
    [STORE_SET_PLAN] = {.run = query_set_plan},
    [STORE_FENCE] = {0},
    [STORE_LIST_LEASES] = {.run = query_list_leases, .only_reads = true},
    [STORE_LIST_PLAYERS] = {.run = query_list_players, .only_reads = true, .gives_rows = true},
    [STORE_LOAD_ALL] = {.run = query_load_all, .only_reads = true, .gives_rows = true, .is_bulky = true},
    [STORE_EDIT] = {.run = query_edit, .is_bulky = true},
    [STORE_NOTHING] = {0},
    [STORE_TAKE_GAMES] = {.run = query_take_games, .is_bulky = true},
    [STORE_SAVE_GAMES] = {.run = query_save_games},
    [STORE_LIST_LENT] = {.run = query_list_lent, .only_reads = true, .gives_rows = true},
    [STORE_SEARCH] = {.run = query_search, .only_reads = true, .gives_rows = true},
    [STORE_PUT_SUBGAME] = {.run = query_put_subgame, .is_bulky = true},
    [STORE_LOAD_SUBGAMES] = {.run = query_load_subgames, .only_reads = true, .is_bulky = true},
    [STORE_LOAD_WILDLIFE] = {.run = query_load_wildlife, .only_reads = true, .is_bulky = true},
    [STORE_SAVE_WILDLIFE] = {.run = query_save_wildlife},
    [STORE_FIND_HISTORIES] = {.run = query_find_histories,
                              .only_reads = true,
                              .gives_rows = true,
                              .is_bulky = true},
    [STORE_LIST_OWNED] = {.run = query_list_owned, .only_reads = true, .gives_rows = true},
};

typedef struct {
    Batch batch;
    Lease *lease;
    struct {
        StoreRequest *const *items;
        size_t count;
    } requests;
    bool is_fenced;
} Run;

bool db_writes(const StoreRequest *request) {
    return !kinds[request->kind].only_reads;
}

static bool is_bulky(const Run *run) {
    ARRAY_EACH (request, &run->requests) {
        if (kinds[(*request)->kind].is_bulky) return true;
    }
    return false;
}

static void reset_results(StoreRequest *request, StoreStatus status) {
    request->status = status;
    if (kinds[request->kind].gives_rows) request->rows.count = 0;
}

static void run_request(Batch *batch, StoreRequest *request) {
    if (request->kind == STORE_FENCE || batch->sql->failed) return;
    reset_results(request, STORE_OK);
    if (kinds[request->kind].run) kinds[request->kind].run(batch, request);
}

static void read_all(Sql *sql, void *context) {
    (void)sql;
    Run *run = context;
    ARRAY_EACH (request, &run->requests) {
        if (!db_writes(*request)) run_request(&run->batch, *request);
    }
}

static BatchOutcome run_reads(Run *run, Error *error) {
    bool has_reads = false;
    ARRAY_EACH (request, &run->requests) has_reads |= !db_writes(*request);
    SqlMode mode = is_bulky(run) ? SQL_READ_BULK : SQL_READ;
    if (!has_reads || sql_transact(run->batch.sql, mode, read_all, run, error) == SQL_COMMITTED)
        return BATCH_DONE;
    ARRAY_EACH (request, &run->requests) {
        if (!db_writes(*request)) reset_results(*request, STORE_FAILED);
    }
    return BATCH_FAILED;
}

/* No request is touched until the counter has advanced: an earlier attempt's results may have to stand. */
static void write_all(Sql *sql, void *context) {
    Run *run = context;
    uint64_t advanced;
    leases_advance(sql, run->lease, &advanced);
    locks_take(&run->batch.locks, sql);
    if (!sql_wait(sql)) return;
    if (advanced) {
        ARRAY_EACH (request, &run->requests) run_request(&run->batch, *request);
    } else {
        run->is_fenced = !leases_already_advanced(sql, run->lease) && !sql->failed;
    }
}

static SqlOutcome transact(Run *run, Error *error) {
    SqlMode mode = is_bulky(run) ? SQL_WRITE_BULK : SQL_WRITE;
    ARRAY_EACH (request, &run->requests) locks_want(&run->batch.locks, *request);
    SqlOutcome outcome = sql_transact(run->batch.sql, mode, write_all, run, error);
    locks_free(&run->batch.locks);
    buffer_free(&run->batch.nonce);
    buffer_free(&run->batch.happening);
    buffer_free(&run->batch.history);
    return outcome;
}

/* First, so that a claim in the same batch finds the lease gone. */
static void run_fences(Run *run) {
    ARRAY_EACH (request, &run->requests) {
        if ((*request)->kind == STORE_FENCE)
            (*request)->status = leases_fence(run->batch.sql, run->lease->epoch, &(*request)->fence);
    }
}

static BatchOutcome end_as_fenced(Run *run, Error *error) {
    ARRAY_EACH (request, &run->requests) reset_results(*request, STORE_FENCED);
    error_format(error, "this server's lease in %s has ended", run->batch.sql->name);
    return BATCH_FENCED;
}

static BatchOutcome end_as_failed(Run *run) {
    ARRAY_EACH (request, &run->requests) {
        if ((*request)->kind != STORE_FENCE) reset_results(*request, STORE_FAILED);
    }
    Error unreported;
    run_reads(run, &unreported);
    return BATCH_FAILED;
}

static BatchOutcome run_writes(Run *run, Error *error) {
    Lease *lease = run->lease;
    if (!lease->in_doubt) run_fences(run);
    SqlOutcome outcome = transact(run, error);
    if (run->is_fenced) {
        lease->in_doubt = false;
        return end_as_fenced(run, error);
    }
    if (outcome == SQL_COMMITTED) {
        lease->batches++;
        lease->in_doubt = false;
        return BATCH_DONE;
    }
    lease->in_doubt |= outcome == SQL_UNKNOWN;
    return lease->in_doubt ? BATCH_UNKNOWN : end_as_failed(run);
}

BatchOutcome db_run(Db *db, Lease *lease, StoreRequest *const *requests, size_t count, Error *error) {
    Run run = {.batch.sql = &db->sql, .lease = lease, .requests = {requests, count}};
    bool writes = false;
    ARRAY_EACH (request, &run.requests) writes |= db_writes(*request);
    if (writes) run.batch.asker = lease->epoch;
    BatchOutcome outcome = writes ? run_writes(&run, error) : run_reads(&run, error);
    /* After the transaction, which may not stand idle for long. */
    ARRAY_EACH (request, &run.requests) {
        if (kinds[(*request)->kind].gives_rows) objects_sort(&(*request)->rows);
    }
    return outcome;
}
