/* Other programs, run for real. Every wait has a generous deadline, and fails the test when it passes. */
#pragma once

#include "common/base/buffer.h"

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <sys/types.h>

enum { PROCESS_PATIENCE_MS = 120 * 1000 };

#define TUSK_SERVER (TUSK_BIN_DIR "/tusk-server")
#define TUSK_BOT (TUSK_BIN_DIR "/tusk-bot")
#define TUSK_CLIENT (TUSK_BIN_DIR "/tusk")
#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t pid;
    int input, output;      /* Pipes. */
    const char *error_path; /* Its standard error, as a file. */
    Buffer unread, line;
} Process;

/* argv[0] is looked for in PATH. It is killed if the test program dies. The XDG folders
 * are set to scratch ones unless they are already, so that nothing touches the user's own files. */
Process *process_start(const char *const *argv);

void process_write(Process *process, const char *text);
/* Without its newline; borrowed until the next. NULL at the end of its output. */
const char *process_read_line(Process *process);
/* All that it has written to standard error so far. Lasts until the test program exits. */
const char *process_errors(const Process *process);

typedef struct {
    int status; /* Its exit status, or 128 + the signal. */
    const char *output, *errors;
    double peak_mb; /* Resident. */
} Finished;

/* Closes its input, sends the signal unless 0, waits and frees it. A sanitizer's report fails the test. */
Finished process_finish(Process *process, int signal);

/* Runs it to its end. `input` may be NULL. */
Finished process_run(const char *const *argv, const char *input);

/* Parses text that must be one JSON object. It lasts until the test program exits. */
const cJSON *json_of(const char *text);
const cJSON *json_at(const cJSON *object, const char *key);  /* Fails if the key is absent. */
const char *json_text(const cJSON *object, const char *key); /* NULL for null. */
double json_number(const cJSON *object, const char *key);

/* Exit status 1, and one line on standard error, which has that part. */
void assert_fails_with_one_message(Finished finished, const char *part);
