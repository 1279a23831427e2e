#include "server/host/passwords.h"

#include "server/host/hasher.h"
#include "server/host/worker.h"

#include <sodium.h>
#include <unistd.h>

/* Small enough for a small server to hash beside its players. Each hash records its own cost. */
enum { PASSES = 2, MEMORY_BYTES = 19 << 20 };

enum { STATIONS_MAX = 4 };

typedef struct {
    Worker *worker;
    Hasher hasher;
    bool fast;
} Station;

struct PasswordPool {
    Station stations[STATIONS_MAX];
    size_t count, next;
    int wake_descriptor;
};

_Static_assert(PASSWORD_HASH_BYTES == crypto_pwhash_argon2id_STRBYTES, "a hash must fit an account");

void password_run(PasswordJob *job, bool fast) {
    const char *password = (const char *)job->password;
    if (sodium_init() < 0) {
        job->outcome = PASSWORD_NOT_CHECKED;
    } else if (job->hash[0]) {
        bool right = crypto_pwhash_argon2id_str_verify(job->hash, password, job->password_size) == 0;
        job->outcome = right ? PASSWORD_RIGHT : PASSWORD_WRONG;
    } else {
        int failed = crypto_pwhash_argon2id_str(job->hash, password, job->password_size,
                                                fast ? crypto_pwhash_argon2id_OPSLIMIT_MIN : PASSES,
                                                fast ? crypto_pwhash_argon2id_MEMLIMIT_MIN : MEMORY_BYTES);
        job->outcome = failed ? PASSWORD_NOT_CHECKED : PASSWORD_RIGHT;
    }
}

void password_job_destroy(void *job) {
    sodium_memzero(job, sizeof(PasswordJob));
    free(job);
}

static bool hash_passwords(void *context, void *const *jobs, size_t count) {
    Station *station = context;
    for (size_t i = 0; i < count; i++) {
        if (!hasher_run(&station->hasher, jobs[i])) password_run(jobs[i], station->fast);
    }
    return true;
}

static void start_worker(const PasswordPool *pool, Station *station) {
    station->worker = worker_start(hash_passwords, station, 1, pool->wake_descriptor);
}

PasswordPool *password_pool_start(Hashing hashing, int wake_descriptor) {
    PasswordPool *pool = memory_alloc(1, sizeof *pool);
    pool->wake_descriptor = wake_descriptor;
    pool->count = (size_t)clamp_i32((int32_t)sysconf(_SC_NPROCESSORS_ONLN) / 2, 1, STATIONS_MAX);
    /* Before the threads, whose locks a child would inherit. */
    for (size_t i = 0; hashing == HASHING_IN_CHILDREN && i < pool->count; i++)
        pool->stations[i].hasher = hasher_start();
    for (Station *station = pool->stations; station < pool->stations + pool->count; station++) {
        station->fast = hashing == HASHING_FAST;
        start_worker(pool, station);
    }
    return pool;
}

void password_pool_stop(PasswordPool *pool) {
    for (size_t i = 0; pool && i < pool->count; i++) {
        worker_stop(pool->stations[i].worker, password_job_destroy);
        hasher_stop(&pool->stations[i].hasher);
    }
    free(pool);
}

void password_pool_drop_jobs(PasswordPool *pool) {
    for (Station *station = pool->stations; station < pool->stations + pool->count; station++) {
        worker_stop(station->worker, password_job_destroy);
        start_worker(pool, station);
    }
}

void password_pool_give(PasswordPool *pool, const PasswordJob *job) {
    PasswordJob *copy = memory_alloc(1, sizeof *copy);
    *copy = *job;
    worker_give(pool->stations[pool->next++ % pool->count].worker, copy);
}

PasswordJob *password_pool_take(PasswordPool *pool) {
    PasswordJob *job = NULL;
    for (size_t i = 0; !job && i < pool->count; i++) job = worker_take(pool->stations[i].worker);
    return job;
}
