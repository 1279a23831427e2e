/* The life of a running server: a host, with its console, its monitor and its backups, until it is stopped.
 */
#pragma once

#include "server/backup/schedule.h"
#include "server/host/host.h"

typedef struct {
    const HostConfig *host;
    Transport *transport;   /* NULL for a member that is no edge. */
    Address announced;      /* Printed when it is ready. */
    const Address *metrics; /* May be NULL. */
    const BackupPlan *backups;
} ServiceConfig;

/* True if a signal or an admin stopped it. */
bool service_run(const ServiceConfig *config, Error *error);
