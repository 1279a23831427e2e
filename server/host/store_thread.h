/* The store off the main thread: whatever is asked while one batch commits becomes the next batch. */
#pragma once

#include "common/base/log.h"
#include "server/db/db.h"

typedef struct StoreThread StoreThread;

/* Called on the main thread. The request is freed afterwards. */
typedef void StoreDone(void *context, const StoreRequest *request);

/* Borrows `db` and `lease` until stopped, but leaves them alone while nothing is pending. An outage is logged
 * when it starts and when it ends. */
StoreThread *store_thread_start(Db *db, Lease *lease, bool reads_clock, Log log, int wake_descriptor);
/* What has not been delivered is dropped. */
void store_thread_stop(StoreThread *store);

void store_thread_submit(StoreThread *store, StoreRequest *request, StoreDone *done, void *context);
void store_thread_deliver(StoreThread *store);

/* Submitted and not yet delivered. */
size_t store_thread_pending(const StoreThread *store);
/* How far the store's clock was ahead of clock_now_ms when last read, which is every few seconds while
 * PostgreSQL is in use. False if it has not been. */
bool store_thread_clock_offset(StoreThread *store, int64_t *offset_ms);
/* A batch's fate is unknown, and it is being replayed. */
bool store_thread_is_stalled(StoreThread *store);
/* From a batch that failed until writes work again. */
bool store_thread_is_failing(const StoreThread *store);
uint64_t store_thread_failures(const StoreThread *store);
