#include "client/connection/connection.h"

#include "client/connection/carrier.h"
#include "client/connection/disk_cache.h"
#include "common/base/clock.h"

#include <poll.h>

struct Connection {
    Carrier carrier;
    Standalone *standalone; /* NULL for a remote server, like the next. */
    Company *company;
    DiskCache *cache;
};

Connection *connection_open_remote(const char *address, const SessionConfig *config, Error *error) {
    Address server;
    Transport *transport =
        address_resolve(address, &server, error) ? transport_for_dialling(PEERS_PER_CARRIER, error) : NULL;
    if (!transport) return NULL;
    Connection *connection = memory_alloc(1, sizeof *connection);
    connection->cache = config->cache.read ? NULL : disk_cache_create_for_user();
    SessionConfig with_cache = *config;
    if (connection->cache) with_cache.cache = disk_cache_for_session(connection->cache);
    connection->carrier = carrier_dial(transport, server, &with_cache);
    return connection;
}

Connection *connection_open_standalone(const StandaloneConfig *world, const SessionConfig *config,
                                       Error *error) {
    Standalone *standalone = standalone_start(world, error);
    if (!standalone) return NULL;
    Connection *connection = memory_alloc(1, sizeof *connection);
    connection->carrier = carrier_in_memory(standalone_admit(standalone), config);
    connection->standalone = standalone;
    connection->company = company_create(standalone, connection->carrier.session);
    return connection;
}

void connection_close(Connection *connection) {
    if (!connection) return;
    Carrier *carrier = &connection->carrier;
    company_destroy(connection->company);
    carrier_send(carrier);
    if (connection->standalone) standalone_step(connection->standalone);
    carrier->transport->destroy(carrier->transport);
    standalone_stop(connection->standalone);
    session_destroy(carrier->session);
    disk_cache_destroy(connection->cache);
    free(connection);
}

Session *connection_session(Connection *connection) {
    return connection->carrier.session;
}

Company *connection_company(Connection *connection) {
    return connection->company;
}

static bool is_readable(int descriptor, int other_descriptor, int wait_ms) {
    struct pollfd watched[] = {{.fd = descriptor, .events = POLLIN},
                               {.fd = other_descriptor, .events = POLLIN}};
    return poll(watched, COUNT_OF(watched), wait_ms) > 0 && watched[0].revents;
}

static bool pump_remote(Carrier *carrier, int wait_ms, int descriptor) {
    carrier_send(carrier);
    carrier->transport->flush(carrier->transport);
    bool readable = is_readable(descriptor, carrier->transport->descriptor, wait_ms);
    carrier_receive(carrier);
    return readable;
}

/* Goes on for as long as the two have something to say, so that a download is not paced by frames. */
static bool converse(Connection *connection) {
    bool heard = false;
    do {
        standalone_step(connection->standalone);
        heard |= carrier_receive(&connection->carrier);
    } while (carrier_send(&connection->carrier));
    return heard;
}

static bool pump_offline(Connection *connection, int wait_ms, int descriptor) {
    carrier_send(&connection->carrier);
    company_step(connection->company);
    if (converse(connection)) wait_ms = 0;
    int until_tick_ms = standalone_wait_ms(connection->standalone);
    bool readable = is_readable(descriptor, standalone_descriptor(connection->standalone),
                                wait_ms < until_tick_ms ? wait_ms : until_tick_ms);
    converse(connection);
    return readable;
}

bool connection_pump_or_read(Connection *connection, int wait_ms, int descriptor) {
    Carrier *carrier = &connection->carrier;
    bool readable = connection->standalone ? pump_offline(connection, wait_ms, descriptor)
                                           : pump_remote(carrier, wait_ms, descriptor);
    session_step(carrier->session, clock_now_ms());
    if (carrier_send(carrier)) carrier->transport->flush(carrier->transport);
    return readable;
}

void connection_pump(Connection *connection, int wait_ms) {
    connection_pump_or_read(connection, wait_ms, -1);
}
