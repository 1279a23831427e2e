#pragma once

#include "common/base/memory.h"

typedef enum { LOG_DEBUG = -1, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;
typedef enum { LOG_AS_TEXT, LOG_AS_JSON } LogFormat;

/* Where lines go. The core is handed one; {0} discards everything. */
typedef struct {
    void (*write)(void *context, LogLevel level, const char *line);
    void *context;
    LogLevel lowest;
} Log;

/* Lines with the time and level, on standard error. */
Log log_to_stderr(LogLevel lowest);
/* For a service. Text that goes to systemd's journal has the journal's priorities instead. */
Log log_to_stderr_as(LogFormat format, LogLevel lowest);

/* Users' text is safe to pass: the line is cleaned first. */
void log_write(const Log *log, LogLevel level, const char *format, ...) PRINTF_LIKE(3);
