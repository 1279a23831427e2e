/* One run of tusk-importer, beside the game. */
#pragma once

#include "client/importer/records.h"
#include "common/base/error.h"

#include <sys/types.h>

/* {0} is not running. */
typedef struct {
    pid_t process;
    int reply_file;
    int64_t deadline_ms;
} Import;

/* Where it is built or installed. The caller's to free. */
char *import_program_path(void);

bool import_start(Import *import, const char *program, Bytes request, Error *error);
/* False while it runs. Otherwise `reply` has what it wrote, and `ending` says why that may not be all. */
bool import_finish(Import *import, int patience_ms, Buffer *reply, Error *ending);
void import_cancel(Import *import);
