/* A private PostgreSQL server, in a scratch folder and on a free loopback port. It dies with the test
 * program. Anything that goes wrong fails the test. Use it from the main thread. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct Postgres Postgres;

/* If not, a test program should return EXIT_SKIPPED. */
bool postgres_is_installed(void);

/* Makes one, and starts it. */
Postgres *postgres_create(void);
void postgres_destroy(Postgres *postgres);

int postgres_port(const Postgres *postgres);
/* Of the process that starts the others. */
pid_t postgres_pid(const Postgres *postgres);

/* The URL of a new empty database. It lasts as long as `postgres`. */
const char *postgres_new_database(Postgres *postgres);

/* Runs statements in one of its databases. Returns the first value of the last result as a number, or 0. */
long long postgres_run(const char *url, const char *statements);

typedef enum {
    POSTGRES_FAST,      /* Ends its sessions and shuts down cleanly. */
    POSTGRES_IMMEDIATE, /* As a crash: the next start has to recover. */
} PostgresStop;

void postgres_stop(Postgres *postgres, PostgresStop how);
/* On the same port as before. Returns once it takes connections. */
void postgres_start(Postgres *postgres);
void postgres_restart(Postgres *postgres, PostgresStop how);
