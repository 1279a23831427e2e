#include "server/host/passwords.h"

#include "server/host/worker.h"

#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

/* Small enough for a small server to hash beside its players. Each hash records its own cost. */
enum { PASSES = 2, MEMORY_BYTES = 19 << 20 };

/* Not the lowest priority, at which a busy machine would let nobody in. */
enum { THREADS_MAX = 4, NICENESS = 10 };

struct PasswordPool {
    bool fast;
    Worker *workers[THREADS_MAX];
    size_t count, next;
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
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, (id_t)getpid()) + NICENESS);
    for (size_t i = 0; i < count; i++) password_run(jobs[i], ((const PasswordPool *)context)->fast);
    return true;
}

PasswordPool *password_pool_start(bool fast, int wake_descriptor) {
    PasswordPool *pool = memory_alloc(1, sizeof *pool);
    pool->fast = fast;
    pool->count = (size_t)clamp_i32((int32_t)sysconf(_SC_NPROCESSORS_ONLN) / 2, 1, THREADS_MAX);
    for (size_t i = 0; i < pool->count; i++)
        pool->workers[i] = worker_start(hash_passwords, pool, 1, wake_descriptor);
    return pool;
}

void password_pool_stop(PasswordPool *pool) {
    for (size_t i = 0; pool && i < pool->count; i++) worker_stop(pool->workers[i], password_job_destroy);
    free(pool);
}

void password_pool_give(PasswordPool *pool, const PasswordJob *job) {
    PasswordJob *copy = memory_alloc(1, sizeof *copy);
    *copy = *job;
    worker_give(pool->workers[pool->next++ % pool->count], copy);
}

PasswordJob *password_pool_take(PasswordPool *pool) {
    PasswordJob *job = NULL;
    for (size_t i = 0; !job && i < pool->count; i++) job = worker_take(pool->workers[i]);
    return job;
}
