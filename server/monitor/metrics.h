/* What the server tells Prometheus. */
#pragma once

#include "server/backup/schedule.h"
#include "server/host/host.h"

/* On the main thread. */
void metrics_of_host(Host *host, Buffer *out);
void metrics_of_backups(const BackupRecord *record, Buffer *out);

/* These two ask the system, so they are left to the thread that is scraped. */
void metrics_of_process(time_t started, Buffer *out);
void metrics_of_disk(const char *data, Buffer *out);
