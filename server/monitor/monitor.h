/* Tells the outside how the server is: systemd, and over HTTP whoever asks for /metrics or /health. Requests
 * are answered from a copy that the main thread publishes, so none can hold up a tick. */
#pragma once

#include "server/backup/schedule.h"
#include "server/host/host.h"

typedef struct Monitor Monitor;

/* With a NULL address there is no HTTP. Borrows `data`. NULL on failure. */
Monitor *monitor_open(const Address *address, const char *data, Log log, Error *error);
void monitor_close(Monitor *monitor);

/* After each step of the host, from when it is first ready. `backups` may be NULL. */
void monitor_step(Monitor *monitor, Host *host, const BackupSchedule *backups);
/* The host is about to wind down. */
void monitor_say_stopping(Monitor *monitor);
