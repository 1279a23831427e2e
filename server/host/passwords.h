#pragma once

#include "server/edge/edge.h"

/* Argon2id. At the usual cost it takes tens of milliseconds; `fast` is the least cost there is. */
void password_run(PasswordJob *job, bool fast);

/* Wipes and frees it. */
void password_job_destroy(void *job);

typedef enum {
    HASHING_IN_CHILDREN, /* See hasher.h. A thread stands in for a child that has died. */
    HASHING_IN_THREADS,
    HASHING_FAST,
} Hashing;

/* Runs jobs on up to half of the cores, giving way to the tick. */
typedef struct PasswordPool PasswordPool;

/* `wake_descriptor` is an eventfd, written to when a job is done. */
PasswordPool *password_pool_start(Hashing hashing, int wake_descriptor);
void password_pool_stop(PasswordPool *pool);
/* None that has been given comes back. */
void password_pool_drop_jobs(PasswordPool *pool);
/* Copies it. */
void password_pool_give(PasswordPool *pool, const PasswordJob *job);
/* A finished job, which is the caller's to destroy, or NULL. */
PasswordJob *password_pool_take(PasswordPool *pool);
