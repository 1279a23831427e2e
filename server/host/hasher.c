#include "server/host/hasher.h"

#include "server/host/passwords.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not the lowest priority, at which a busy machine would let nobody in. */
enum { NICENESS = 10 };

static bool send_job(int socket, const PasswordJob *job) {
    return TEMP_FAILURE_RETRY(send(socket, job, sizeof *job, MSG_NOSIGNAL)) == sizeof *job;
}

/* Each is one packet, so it comes whole or not at all. */
static bool receive_job(int socket, PasswordJob *job) {
    return TEMP_FAILURE_RETRY(recv(socket, job, sizeof *job, 0)) == sizeof *job;
}

/* It holds no port or lock of the server's, and signals meant for the server do not end it. */
static void step_aside(int socket) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    dup2(socket, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    prctl(PR_SET_NAME, "tusk-passwords");
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}

static _Noreturn void serve(int socket) {
    step_aside(socket);
    for (PasswordJob job; receive_job(STDIN_FILENO, &job);) {
        password_run(&job, false);
        if (!send_job(STDIN_FILENO, &job)) break;
        sodium_memzero(&job, sizeof job);
    }
    _exit(0);
}

Hasher hasher_start(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return (Hasher){0};
    pid_t process = fork();
    if (!process) serve(ends[1]);
    close(ends[1]);
    if (process > 0) return (Hasher){process, ends[0]};
    close(ends[0]);
    return (Hasher){0};
}

void hasher_stop(Hasher *hasher) {
    if (!hasher->process) return;
    close(hasher->socket);
    kill(hasher->process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(hasher->process, NULL, 0));
    *hasher = (Hasher){0};
}

bool hasher_run(Hasher *hasher, PasswordJob *job) {
    if (hasher->process && send_job(hasher->socket, job) && receive_job(hasher->socket, job)) return true;
    hasher_stop(hasher);
    return false;
}
