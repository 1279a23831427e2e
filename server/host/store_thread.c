#include "server/host/store_thread.h"

#include "common/base/clock.h"
#include "server/host/worker.h"

#include <stdatomic.h>

enum {
    BATCH_MAX_REQUESTS = 2000,
    /* A commit costs by the pages that it writes, which the requests of a large batch share. So the larger a
     * batch, the longer the next one gathers. */
    GATHER_US_PER_REQUEST = 200,
    GATHER_MAX_US = 10 * 1000,
    POSITION_PATIENCE_US = 500 * 1000, /* Nobody waits for these, so they go with whatever comes next. */
    /* On a nearly full disk small batches fit while large ones fail. That is one outage, not many. */
    RECOVERY_MS = 1000,
    CLOCK_READ_INTERVAL_MS = 2000,
    CLOCK_READ_SLOWEST_MS = 20, /* A slower answer says too little about when the clock was read. */
};

typedef struct {
    StoreRequest *request;
    StoreDone *done;
    void *context;
} Job;

struct StoreThread {
    Worker *worker;
    size_t pending;
    _Atomic int64_t clock_offset_ms; /* 0 until it has been read. */
    _Atomic int64_t next_batch_us;
    _Atomic bool failing;
    _Atomic uint64_t failures;
    /* The worker's own. */
    Db *db;
    Lease *lease;
    Log log;
    bool reads_clock;
    int64_t failed_at_ms, clock_due_ms;
};

static void note_health(StoreThread *store, BatchOutcome outcome, bool wrote, const Error *error) {
    if (outcome == BATCH_FENCED) return;
    if (outcome != BATCH_DONE) {
        if (!store->failing)
            log_write(&store->log, LOG_ERROR, "%s; item actions are refused until that is fixed",
                      error->text);
        store->failing = true;
        store->failures++;
        store->failed_at_ms = clock_now_ms();
    } else if (store->failing && wrote && clock_now_ms() - store->failed_at_ms >= RECOVERY_MS) {
        log_write(&store->log, LOG_INFO, "the store works again");
        store->failing = false;
    }
}

static void read_clock_if_due(StoreThread *store) {
    int64_t before_ms = clock_now_ms(), store_ms;
    if (!store->reads_clock || before_ms < store->clock_due_ms) return;
    store->clock_due_ms = before_ms + CLOCK_READ_INTERVAL_MS;
    Error unreported; /* The next batch will meet the same trouble. */
    if (!db_clock_ms(store->db, &store_ms, &unreported)) return;
    int64_t took_ms = clock_now_ms() - before_ms;
    if (took_ms <= CLOCK_READ_SLOWEST_MS) store->clock_offset_ms = store_ms - before_ms - took_ms / 2;
}

static bool run_batch(void *context, void *const *jobs, size_t count) {
    StoreThread *store = context;
    int64_t gather_us = (int64_t)count * GATHER_US_PER_REQUEST;
    store->next_batch_us = clock_now_us() + (gather_us < GATHER_MAX_US ? gather_us : GATHER_MAX_US);
    StoreRequest *requests[BATCH_MAX_REQUESTS] = {0};
    bool writes = false;
    for (size_t i = 0; i < count; i++) {
        requests[i] = ((Job *)jobs[i])->request;
        writes |= db_writes(requests[i]);
    }
    Error error;
    BatchOutcome outcome = db_run(store->db, store->lease, requests, count, &error);
    note_health(store, outcome, writes, &error);
    if (outcome == BATCH_DONE) read_clock_if_due(store);
    return outcome != BATCH_UNKNOWN;
}

StoreThread *store_thread_start(Db *db, Lease *lease, bool reads_clock, Log log, int wake_descriptor) {
    StoreThread *store = memory_alloc(1, sizeof *store);
    *store = (StoreThread){.db = db, .lease = lease, .reads_clock = reads_clock, .log = log};
    store->worker = worker_start(run_batch, store, BATCH_MAX_REQUESTS, wake_descriptor);
    return store;
}

static void destroy_job(void *job) {
    store_request_destroy(((Job *)job)->request);
    free(job);
}

void store_thread_stop(StoreThread *store) {
    if (store) worker_stop(store->worker, destroy_job);
    free(store);
}

void store_thread_submit(StoreThread *store, StoreRequest *request, StoreDone *done, void *context) {
    Job *job = memory_alloc(1, sizeof *job);
    *job = (Job){request, done, context};
    store->pending++;
    bool can_wait = request->kind == STORE_SAVE_POSITION;
    worker_give_by(store->worker, job,
                   can_wait ? clock_now_us() + POSITION_PATIENCE_US : store->next_batch_us);
}

void store_thread_deliver(StoreThread *store) {
    for (Job *job; (job = worker_take(store->worker));) {
        store->pending--;
        job->done(job->context, job->request);
        destroy_job(job);
    }
}

size_t store_thread_pending(const StoreThread *store) {
    return store->pending;
}

bool store_thread_clock_offset(StoreThread *store, int64_t *offset_ms) {
    *offset_ms = store->clock_offset_ms;
    return *offset_ms != 0;
}

bool store_thread_is_stalled(StoreThread *store) {
    return worker_is_retrying(store->worker);
}

bool store_thread_is_failing(const StoreThread *store) {
    return store->failing;
}

uint64_t store_thread_failures(const StoreThread *store) {
    return store->failures;
}
