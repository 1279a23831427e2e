/* A thread for work that would block the tick. Jobs come back in the order in which they were given. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Worker Worker;

/* Runs on the worker's thread. False to be called again with the same jobs after a pause. */
typedef bool WorkerTask(void *context, void *const *jobs, size_t count);

/* `wake_descriptor` is an eventfd, written to when jobs come back or the worker starts or stops retrying.
 * An owner that looks for itself gives -1. */
Worker *worker_start(WorkerTask *task, void *context, size_t max_batch, int wake_descriptor);

void worker_give(Worker *worker, void *job);
/* It waits for company until clock_now_us reaches `start_us`, another job is due, or the batch is full. */
void worker_give_by(Worker *worker, void *job, int64_t start_us);
/* A finished job, or NULL. */
void *worker_take(Worker *worker);
bool worker_is_retrying(Worker *worker);

/* Finishes the batch in hand, unless it is being retried, and hands every job not yet taken to `discard`. */
void worker_stop(Worker *worker, void (*discard)(void *job));
