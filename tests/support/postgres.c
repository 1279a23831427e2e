#include "tests/support/postgres.h"

#include "common/base/clock.h"
#include "common/base/disk.h"
#include "common/base/text.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_US = 10 * 1000 };

struct Postgres {
    char *programs;
    const char *data, *log, *admin_url;
    uid_t user;
    gid_t group;
    int port, port_holder, databases;
    pid_t pid; /* 0 while it is stopped. */
    Arena urls;
};

/* The folder of initdb and postgres, or NULL. */
static char *find_programs(void) {
    char *folder = NULL;
    glob_t found;
    if (glob("/usr/lib/postgresql/*/bin/initdb", 0, NULL, &found) == 0) {
        folder = memory_copy_text(found.gl_pathv[found.gl_pathc - 1]);
        *strrchr(folder, '/') = '\0';
        globfree(&found);
        return folder;
    }
    char *answer = memory_copy_text(process_run(ARGS("pg_config", "--bindir"), NULL).output);
    if (*answer && access(scratch_path(text_trim(answer), "initdb"), X_OK) == 0)
        folder = memory_copy_text(text_trim(answer));
    free(answer);
    return folder;
}

bool postgres_is_installed(void) {
    char *programs = find_programs();
    bool found = programs != NULL;
    free(programs);
    return found;
}

/* PostgreSQL refuses to run as root. */
static void choose_user(Postgres *postgres, const char *folder) {
    postgres->user = geteuid();
    if (postgres->user != 0) return;
    const struct passwd *user = getpwnam("postgres");
    if (!user) user = getpwnam("nobody");
    assert_non_null(user);
    postgres->user = user->pw_uid;
    postgres->group = user->pw_gid;
    assert_int_equal(chown(folder, user->pw_uid, user->pw_gid), 0);
    assert_int_equal(chmod(scratch_path(folder, ".."), 0711), 0);
}

/* A socket that is bound but not listening keeps the port from being given out while the server is stopped,
 * and with SO_REUSEADDR on both does not stop the server from binding it too. */
static void reserve_port(Postgres *postgres) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int holder = postgres->port_holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    assert_int_equal(bind(holder, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(holder, (struct sockaddr *)&address, &size), 0);
    postgres->port = ntohs(address.sin_port);
}

static pid_t launch(const Postgres *postgres, const char *const *argv) {
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid) return pid;
    int log = open(postgres->log, O_WRONLY | O_APPEND | O_CLOEXEC);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    if (geteuid() == 0 && (setgroups(0, NULL) || setgid(postgres->group) || setuid(postgres->user)))
        _exit(126);
    prctl(PR_SET_PDEATHSIG, SIGQUIT); /* After changing user, which clears it. */
    if (chdir("/") == 0) execv(argv[0], (char *const *)argv);
    _exit(127);
}

static void fail_with_log(const Postgres *postgres, const char *what) {
    Buffer log = {0};
    Error error;
    disk_read(postgres->log, 1 << 26, &log, &error);
    fail_msg("%s:\n%s", what, buffer_text(&log));
}

static void make_data_folder(const Postgres *postgres) {
    pid_t pid = launch(postgres, ARGS(scratch_path(postgres->programs, "initdb"), "--pgdata", postgres->data,
                                      "--username=tusk", "--auth=trust", "--encoding=UTF8", "--no-locale",
                                      "--no-sync"));
    int status;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    if (status) fail_with_log(postgres, "initdb failed");
}

static const char *url_of(Postgres *postgres, const char *database) {
    char url[128];
    snprintf(url, sizeof url, "postgresql://tusk@127.0.0.1:%d/%s", postgres->port, database);
    return arena_copy_text(&postgres->urls, url, strlen(url));
}

Postgres *postgres_create(void) {
    Postgres *postgres = memory_alloc(1, sizeof *postgres);
    postgres->programs = find_programs();
    assert_non_null(postgres->programs);
    const char *folder = scratch_folder();
    postgres->data = scratch_path(folder, "data");
    postgres->log = scratch_write(folder, "log", "");
    choose_user(postgres, folder);
    reserve_port(postgres);
    postgres->admin_url = url_of(postgres, "postgres");
    make_data_folder(postgres);
    postgres_start(postgres);
    return postgres;
}

void postgres_destroy(Postgres *postgres) {
    if (!postgres) return;
    postgres_stop(postgres, POSTGRES_IMMEDIATE);
    close(postgres->port_holder);
    arena_free(&postgres->urls);
    free(postgres->programs);
    free(postgres);
}

int postgres_port(const Postgres *postgres) {
    return postgres->port;
}

pid_t postgres_pid(const Postgres *postgres) {
    return postgres->pid;
}

/* Without fsync a commit still outlasts the server's crash, though not the machine's. */
void postgres_start(Postgres *postgres) {
    assert_int_equal(postgres->pid, 0);
    char port[16];
    snprintf(port, sizeof port, "%d", postgres->port);
    postgres->pid =
        launch(postgres,
               ARGS(scratch_path(postgres->programs, "postgres"), "-D", postgres->data, "-p", port,
                    "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--shared_buffers=32MB",
                    "--dynamic_shared_memory_type=mmap", getenv("TUSK_SOAK") ? "--fsync=on" : "--fsync=off"));
    int64_t deadline_ms = clock_now_ms() + PROCESS_PATIENCE_MS;
    while (PQping(postgres->admin_url) != PQPING_OK) {
        if (waitpid(postgres->pid, NULL, WNOHANG)) postgres->pid = 0;
        if (!postgres->pid || clock_now_ms() > deadline_ms)
            fail_with_log(postgres, "PostgreSQL did not start");
        usleep(POLL_US);
    }
}

void postgres_stop(Postgres *postgres, PostgresStop how) {
    if (!postgres->pid) return;
    kill(postgres->pid, how == POSTGRES_FAST ? SIGINT : SIGQUIT);
    assert_int_equal(waitpid(postgres->pid, NULL, 0), postgres->pid);
    postgres->pid = 0;
}

void postgres_restart(Postgres *postgres, PostgresStop how) {
    postgres_stop(postgres, how);
    postgres_start(postgres);
}

long long postgres_run(const char *url, const char *statements) {
    PGconn *connection = PQconnectdb(url);
    PGresult *result = PQexec(connection, statements);
    if (PQresultStatus(result) != PGRES_COMMAND_OK && PQresultStatus(result) != PGRES_TUPLES_OK)
        fail_msg("%s: %s", statements, PQerrorMessage(connection));
    long long number = PQntuples(result) ? strtoll(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    PQfinish(connection);
    return number;
}

const char *postgres_new_database(Postgres *postgres) {
    char name[32], statement[64];
    snprintf(name, sizeof name, "world%d", ++postgres->databases);
    snprintf(statement, sizeof statement, "CREATE DATABASE %s", name);
    postgres_run(postgres->admin_url, statement);
    return url_of(postgres, name);
}
