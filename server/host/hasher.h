/* A child process that hashes passwords at a low priority.
 *
 * A thread will not do. For each hash libsodium maps its memory afresh, holding the kernel's lock on the
 * address space meanwhile. Whenever the tick's heap had to grow, it would wait for a thread that gives way to
 * everything else: for over 100 ms on a busy machine. */
#pragma once

#include "server/edge/edge.h"

#include <sys/types.h>

/* {0} is none. */
typedef struct {
    pid_t process;
    int socket;
} Hasher;

/* None if it cannot be started. It ends when this process does. Start it early, since it keeps a copy of this
 * process's memory as it is now. */
Hasher hasher_start(void);
void hasher_stop(Hasher *hasher);

/* As password_run at the usual cost. False, with the job untouched, if there is none or it has died. */
bool hasher_run(Hasher *hasher, PasswordJob *job);
