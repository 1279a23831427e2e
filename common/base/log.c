#include "common/base/log.h"

#include "common/base/text.h"

#include <cjson/cJSON.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    const char *name;
    int syslog_priority;
} Level;

static Level describe(LogLevel level) {
    static const Level levels[] = {{"debug", 7}, {"info", 6}, {"warning", 4}, {"error", 3}};
    return levels[level - LOG_DEBUG];
}

typedef struct {
    char text[32];
} Stamp;

static Stamp stamp_now(void) {
    time_t now = time(NULL);
    struct tm utc;
    Stamp stamp;
    strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    return stamp;
}

static void write_text(void *context, LogLevel level, const char *line) {
    (void)context;
    fprintf(stderr, "%s %s: %s\n", stamp_now().text, describe(level).name, line);
}

static void write_for_journal(void *context, LogLevel level, const char *line) {
    (void)context;
    fprintf(stderr, "<%d>%s\n", describe(level).syslog_priority, line);
}

static void write_json(void *context, LogLevel level, const char *line) {
    (void)context;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "time", stamp_now().text);
    cJSON_AddStringToObject(json, "level", describe(level).name);
    cJSON_AddStringToObject(json, "message", line);
    char *text = cJSON_PrintUnformatted(json);
    if (text) fprintf(stderr, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(json);
}

/* The variable is inherited even where standard error has been sent elsewhere. */
static bool stderr_is_journal(void) {
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!stream || fstat(STDERR_FILENO, &status) != 0) return false;
    char own[48];
    snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(stream, own) == 0;
}

Log log_to_stderr(LogLevel lowest) {
    return (Log){.write = write_text, .lowest = lowest};
}

Log log_to_stderr_as(LogFormat format, LogLevel lowest) {
    if (format == LOG_AS_JSON) return (Log){.write = write_json, .lowest = lowest};
    return (Log){.write = stderr_is_journal() ? write_for_journal : write_text, .lowest = lowest};
}

void log_write(const Log *log, LogLevel level, const char *format, ...) {
    if (!log->write || level < log->lowest) return;
    char raw[1024], line[sizeof raw];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    text_copy_clean(line, sizeof line, raw);
    log->write(log->context, level, line);
}
