#include "client/connection/connection.h"

#include "client/connection/carrier.h"
#include "client/connection/disk_cache.h"
#include "client/connection/race.h"
#include "common/base/clock.h"

#include <poll.h>

struct Connection {
    Carrier carrier;
    Standalone *standalone; /* NULL for a remote server, like the next. */
    Company *company;
    DiskCache *cache;
    Race *race;             /* Until an edge has been chosen. */
    IdentityCheck identity; /* Until then, `expected` is the one asked for, if any. */
};

Connection *connection_open_trusting(const char *address, const Fingerprint *identity,
                                     const SessionConfig *config, Error *error) {
    Race *race = memory_alloc(1, sizeof *race);
    Transport *transport = race_enter(race, address, error)
                               ? transport_for_dialling(PEERS_PER_CARRIER + race->count, error)
                               : NULL;
    if (!transport) {
        free(race);
        return NULL;
    }
    Connection *connection = memory_alloc(1, sizeof *connection);
    connection->cache = config->cache.read ? NULL : disk_cache_create_for_user();
    SessionConfig with_cache = *config;
    if (connection->cache) with_cache.cache = disk_cache_for_session(connection->cache);
    connection->carrier = carrier_create(transport, &with_cache);
    connection->race = race;
    if (identity) connection->identity.expected = *identity;
    race_start(race, transport, CONNECT_TIMEOUT_MS);
    return connection;
}

Connection *connection_open_standalone(const StandaloneConfig *world, const SessionConfig *config,
                                       Error *error) {
    Standalone *standalone = standalone_start(world, error);
    if (!standalone) return NULL;
    Connection *connection = memory_alloc(1, sizeof *connection);
    connection->carrier = carrier_create(standalone_admit(standalone), config);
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
    free(connection->race);
    free(connection);
}

Session *connection_session(Connection *connection) {
    return connection->carrier.session;
}

Company *connection_company(Connection *connection) {
    return connection->company;
}

const Hosting *connection_hosting(const Connection *connection) {
    return connection->standalone ? standalone_hosting(connection->standalone) : NULL;
}

const IdentityCheck *connection_identity(const Connection *connection) {
    return &connection->identity;
}

const Link *connection_link(const Connection *connection) {
    return carrier_link(&connection->carrier);
}

static bool is_readable(int descriptor, int other_descriptor, int wait_ms) {
    struct pollfd watched[] = {{.fd = descriptor, .events = POLLIN},
                               {.fd = other_descriptor, .events = POLLIN}};
    return poll(watched, COUNT_OF(watched), wait_ms) > 0 && watched[0].revents;
}

static void start_at(Connection *connection, const Runner *edge) {
    IdentityCheck *check = &connection->identity;
    Fingerprint wanted = check->expected;
    const Race *race = connection->race;
    ServerName names[RACE_MAX_EDGES];
    for (size_t i = 0; i < race->count; i++)
        names[i] = (ServerName){race->runners[i].name, race->runners[i].address};
    *check = known_servers_check(names, race->count, (size_t)(edge - race->runners),
                                 &edge->connected.fingerprint, wanted.text[0] ? &wanted : NULL);
    Error explanation;
    identity_check_explain(check, &explanation);
    if (check->verdict == IDENTITY_REFUSED) session_end(connection->carrier.session, explanation.text);
    connection->carrier.server = edge->address;
    carrier_handle(&connection->carrier, &edge->connected);
}

static void step_race(Connection *connection) {
    Race *race = connection->race;
    const Runner *winner;
    if (!race_step(race, &winner)) return;
    connection->carrier.server = race->runners[0].address;
    if (winner) {
        start_at(connection, winner);
    } else {
        const char *reason = race->refusal.text[0] ? race->refusal.text : NULL;
        carrier_handle(&connection->carrier, &(TransportEvent){TRANSPORT_CLOSED, .reason = reason});
    }
    free(race);
    connection->race = NULL;
}

static bool pump_remote(Connection *connection, int wait_ms, int descriptor) {
    Carrier *carrier = &connection->carrier;
    if (!connection->race) carrier_send(carrier);
    int due_ms = carrier->transport->flush(carrier->transport);
    bool readable =
        is_readable(descriptor, carrier->transport->descriptor, wait_ms < due_ms ? wait_ms : due_ms);
    if (connection->race) step_race(connection);
    if (!connection->race) carrier_receive(carrier);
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
                                           : pump_remote(connection, wait_ms, descriptor);
    session_step(carrier->session, clock_now_ms());
    if (!connection->race) carrier_send(carrier);
    carrier->transport->flush(carrier->transport);
    return readable;
}

void connection_pump(Connection *connection, int wait_ms) {
    connection_pump_or_read(connection, wait_ms, -1);
}
