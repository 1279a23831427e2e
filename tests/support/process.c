#include "tests/support/process.h"

#include "common/base/disk.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static Arena kept_text;
static cJSON *kept_json;

static const char *keep(Buffer *text) {
    const char *kept = arena_copy_text(&kept_text, buffer_text(text), text->size);
    buffer_free(text);
    return kept;
}

static _Noreturn void become(const char *const *argv, int input, int output, const char *error_path) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(open(error_path, O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
    execvp(argv[0], (char *const *)argv);
    _exit(127);
}

static void point_at_scratch(const char *variable) {
    const char *folder = getenv(variable);
    if (!folder || !strstr(folder, "/tusk-test-")) setenv(variable, scratch_folder(), 1);
}

Process *process_start(const char *const *argv) {
    point_at_scratch("XDG_DATA_HOME");
    point_at_scratch("XDG_CACHE_HOME");
    point_at_scratch("XDG_CONFIG_HOME");
    signal(SIGPIPE, SIG_IGN);
    int input[2], output[2];
    assert_true(pipe2(input, O_CLOEXEC) == 0);
    assert_true(pipe2(output, O_CLOEXEC) == 0);
    const char *error_path = scratch_write(scratch_folder(), "stderr", "");
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (!pid) become(argv, input[0], output[1], error_path);
    close(input[0]);
    close(output[1]);
    Process *process = memory_alloc(1, sizeof *process);
    *process = (Process){.pid = pid, .input = input[1], .output = output[0], .error_path = error_path};
    return process;
}

void process_write(Process *process, const char *text) {
    assert_int_equal(write(process->input, text, strlen(text)), strlen(text));
}

/* False at the end of its output. */
static bool read_more(Process *process) {
    if (poll(&(struct pollfd){.fd = process->output, .events = POLLIN}, 1, PROCESS_PATIENCE_MS) != 1) {
        fail_msg("the program went silent; its standard error:\n%s", process_errors(process));
    }
    char chunk[65536];
    ssize_t got = read(process->output, chunk, sizeof chunk);
    if (got > 0) buffer_append(&process->unread, chunk, (size_t)got);
    return got > 0;
}

const char *process_read_line(Process *process) {
    const char *end;
    while (!(end = strchr(buffer_text(&process->unread), '\n'))) {
        if (!read_more(process)) return NULL;
    }
    size_t length = (size_t)(end - (const char *)process->unread.data);
    process->line.size = 0;
    buffer_append(&process->line, process->unread.data, length);
    buffer_drop_front(&process->unread, length + 1);
    return buffer_text(&process->line);
}

const char *process_errors(const Process *process) {
    Buffer text = {0};
    Error error;
    assert_true(disk_read(process->error_path, 1 << 26, &text, &error));
    return keep(&text);
}

Finished process_finish(Process *process, int signal) {
    if (signal) kill(process->pid, signal);
    close(process->input);
    while (read_more(process)) continue;
    close(process->output);
    int status;
    struct rusage used;
    assert_int_equal(wait4(process->pid, &status, 0, &used), process->pid);
    Finished finished = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         keep(&process->unread), process_errors(process),
                         (double)used.ru_maxrss * 1024 / 1e6};
    buffer_free(&process->line);
    free(process);
    if (strstr(finished.errors, "Sanitizer") || strstr(finished.errors, "runtime error:"))
        fail_msg("%s", finished.errors);
    return finished;
}

Finished process_run(const char *const *argv, const char *input) {
    Process *process = process_start(argv);
    if (input) process_write(process, input);
    return process_finish(process, 0);
}

const cJSON *json_of(const char *text) {
    cJSON *json = text ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    if (!cJSON_IsObject(json)) fail_msg("not one JSON object: %s", text ? text : "(the output ended)");
    if (!kept_json) kept_json = cJSON_CreateArray();
    cJSON_AddItemToArray(kept_json, json);
    return json;
}

const cJSON *json_at(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!value) fail_msg("no \"%s\" in %s", key, object ? cJSON_PrintUnformatted(object) : "nothing");
    return value;
}

const char *json_text(const cJSON *object, const char *key) {
    const cJSON *value = json_at(object, key);
    assert_true(cJSON_IsString(value) || cJSON_IsNull(value));
    return cJSON_GetStringValue(value);
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *value = json_at(object, key);
    assert_true(cJSON_IsNumber(value));
    return cJSON_GetNumberValue(value);
}

void assert_fails_with_one_message(Finished finished, const char *part) {
    assert_contains(finished.errors, part);
    assert_int_equal(finished.status, 1);
    if (strchr(finished.errors, '\n') != strrchr(finished.errors, '\n'))
        fail_msg("more than one line:\n%s", finished.errors);
}
