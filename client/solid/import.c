#include "client/solid/import.h"

#include "common/base/clock.h"
#include "common/base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The importer watches its own CPU time. This is for one that has stopped using any. */
enum { LONGEST_RUN_MS = 120 * 1000, POLL_US = 2000 };

char *import_program_path(void) {
    return disk_shipped_path("../../libexec/tusk/tusk-importer");
}

/* It inherits no socket and no environment, where the player's password may be. */
static int spawn(pid_t *process, const char *program, int request_file, int reply_file) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, request_file, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, reply_file, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    int failure =
        posix_spawn(process, program, &actions, NULL, (char *[]){(char *)program, NULL}, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool import_start(Import *import, const char *program, Bytes request, Error *error) {
    int request_file = memfd_create("request", MFD_CLOEXEC), reply_file = memfd_create("reply", MFD_CLOEXEC);
    pid_t process = 0;
    errno = EIO;
    bool is_written = request_file >= 0 && reply_file >= 0 && records_store(request_file, request);
    int failure = is_written ? spawn(&process, program, request_file, reply_file) : errno;
    if (request_file >= 0) close(request_file);
    if (failure && reply_file >= 0) close(reply_file);
    if (failure) return error_set(error, "cannot run %s: %s", program, strerror(failure));
    *import = (Import){process, reply_file, clock_now_ms() + LONGEST_RUN_MS};
    return true;
}

static void describe_ending(int status, Error *ending) {
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGPROF || signal == SIGKILL) {
        error_format(ending, "reading it takes more than %d s", IMPORT_MAX_SECONDS);
    } else {
        error_format(ending, "it is damaged: the importer stopped on it");
    }
}

bool import_finish(Import *import, int patience_ms, Buffer *reply, Error *ending) {
    int status = 0;
    for (int64_t until_ms = clock_now_ms() + patience_ms; waitpid(import->process, &status, WNOHANG) == 0;) {
        if (clock_now_ms() > import->deadline_ms) kill(import->process, SIGKILL);
        if (clock_now_ms() >= until_ms) return false;
        usleep(POLL_US);
    }
    describe_ending(status, ending);
    if (!records_load(import->reply_file, reply)) reply->size = 0;
    close(import->reply_file);
    *import = (Import){0};
    return true;
}

void import_cancel(Import *import) {
    if (!import->process) return;
    kill(import->process, SIGKILL);
    waitpid(import->process, NULL, 0);
    close(import->reply_file);
    *import = (Import){0};
}
