#include "server/host/worker.h"

#include "common/base/array.h"
#include "common/base/clock.h"

#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <time.h>

enum { RETRY_PAUSE_NS = 200 * 1000 * 1000 };

typedef ARRAY(void *) Jobs;

struct Worker {
    WorkerTask *task;
    void *context;
    size_t max_batch;
    int wake_descriptor;
    pthread_t thread;
    Jobs batch; /* The thread's own. */

    pthread_mutex_t mutex; /* Guards the rest. */
    pthread_cond_t changed;
    Jobs waiting, finished;
    int64_t start_us; /* The earliest of the waiting. */
    size_t taken;     /* Of the finished. */
    bool retrying, stopping;
};

static void wait_until_due(Worker *worker) {
    while (!worker->stopping && !worker->waiting.count) pthread_cond_wait(&worker->changed, &worker->mutex);
    while (!worker->stopping && clock_now_us() < worker->start_us) {
        struct timespec start = {worker->start_us / 1000000, worker->start_us % 1000000 * 1000};
        pthread_cond_clockwait(&worker->changed, &worker->mutex, CLOCK_MONOTONIC, &start);
    }
}

/* False when it is time to stop. */
static bool wait_for_batch(Worker *worker) {
    pthread_mutex_lock(&worker->mutex);
    if (!worker->batch.count) wait_until_due(worker);
    if (!worker->batch.count && worker->waiting.count) {
        size_t count = worker->waiting.count < worker->max_batch ? worker->waiting.count : worker->max_batch;
        for (size_t i = 0; i < count; i++) array_push(&worker->batch, worker->waiting.items[i]);
        array_remove(&worker->waiting, 0, count);
    }
    bool goes_on = !worker->stopping;
    pthread_mutex_unlock(&worker->mutex);
    return goes_on;
}

static void hand_back(Worker *worker, bool done) {
    pthread_mutex_lock(&worker->mutex);
    worker->retrying = !done;
    if (done) {
        ARRAY_EACH (job, &worker->batch) array_push(&worker->finished, *job);
        worker->batch.count = 0;
    }
    pthread_mutex_unlock(&worker->mutex);
    eventfd_write(worker->wake_descriptor, 1);
}

static void *run(void *argument) {
    Worker *worker = argument;
    while (wait_for_batch(worker)) {
        bool done = worker->task(worker->context, worker->batch.items, worker->batch.count);
        hand_back(worker, done);
        if (!done) nanosleep(&(struct timespec){.tv_nsec = RETRY_PAUSE_NS}, NULL);
    }
    return NULL;
}

Worker *worker_start(WorkerTask *task, void *context, size_t max_batch, int wake_descriptor) {
    Worker *worker = memory_alloc(1, sizeof *worker);
    *worker = (Worker){
        .task = task, .context = context, .max_batch = max_batch, .wake_descriptor = wake_descriptor};
    pthread_mutex_init(&worker->mutex, NULL);
    pthread_cond_init(&worker->changed, NULL);
    /* Signals are the main thread's. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (pthread_create(&worker->thread, NULL, run, worker) != 0) abort();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return worker;
}

void worker_give(Worker *worker, void *job) {
    worker_give_by(worker, job, 0);
}

void worker_give_by(Worker *worker, void *job, int64_t start_us) {
    pthread_mutex_lock(&worker->mutex);
    array_push(&worker->waiting, job);
    if (worker->waiting.count >= worker->max_batch) start_us = 0;
    bool is_sooner = worker->waiting.count == 1 || start_us < worker->start_us;
    if (is_sooner) worker->start_us = start_us;
    pthread_mutex_unlock(&worker->mutex);
    if (is_sooner) pthread_cond_signal(&worker->changed);
}

void *worker_take(Worker *worker) {
    pthread_mutex_lock(&worker->mutex);
    void *job = worker->taken < worker->finished.count ? worker->finished.items[worker->taken++] : NULL;
    if (worker->taken == worker->finished.count) worker->taken = worker->finished.count = 0;
    pthread_mutex_unlock(&worker->mutex);
    return job;
}

bool worker_is_retrying(Worker *worker) {
    pthread_mutex_lock(&worker->mutex);
    bool retrying = worker->retrying;
    pthread_mutex_unlock(&worker->mutex);
    return retrying;
}

void worker_stop(Worker *worker, void (*discard)(void *job)) {
    if (!worker) return;
    pthread_mutex_lock(&worker->mutex);
    worker->stopping = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->mutex);
    pthread_join(worker->thread, NULL);
    for (void *job; (job = worker_take(worker));) discard(job);
    ARRAY_EACH (job, &worker->batch) discard(*job);
    ARRAY_EACH (job, &worker->waiting) discard(*job);
    array_free(&worker->batch);
    array_free(&worker->waiting);
    array_free(&worker->finished);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->mutex);
    free(worker);
}
