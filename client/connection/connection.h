/* A session with something to carry it: ENet to a server, or memory to a host in this process. */
#pragma once

#include "client/connection/company.h"
#include "client/connection/known_servers.h"
#include "common/net/link.h"

typedef struct Connection Connection;

/* `address` is HOST or HOST:PORT, or several edges with commas between, of which it takes the nearest.
 * Returns before the server answers; the session's phase tells the rest. Unless the config has a cache of its
 * own, downloads are kept under XDG_CACHE_HOME. The server must have the `identity`, or with NULL the one
 * that it had the last time. */
Connection *connection_open_trusting(const char *address, const Fingerprint *identity,
                                     const SessionConfig *config, Error *error);

static inline Connection *connection_open_remote(const char *address, const SessionConfig *config,
                                                 Error *error) {
    return connection_open_trusting(address, NULL, config, error);
}

/* Opens no socket, unless the world is to listen. */
Connection *connection_open_standalone(const StandaloneConfig *world, const SessionConfig *config,
                                       Error *error);

/* Says goodbye, and saves an offline world. */
void connection_close(Connection *connection);

Session *connection_session(Connection *connection);
/* NULL for a remote server. */
Company *connection_company(Connection *connection);
/* NULL unless friends can join the world in this process. */
const Hosting *connection_hosting(const Connection *connection);
const IdentityCheck *connection_identity(const Connection *connection);
/* NULL offline, and between two connections. */
const Link *connection_link(const Connection *connection);

/* Sends, waits up to `wait_ms` for something to arrive, takes it in, and steps the session. */
void connection_pump(Connection *connection, int wait_ms);

/* As connection_pump, but the wait also ends when `descriptor` is readable. True if it is. */
bool connection_pump_or_read(Connection *connection, int wait_ms, int descriptor);
