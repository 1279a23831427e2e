#include "client/standalone/standalone.h"

#include "common/base/disk.h"
#include "common/transport/junction.h"
#include "server/admin/admin.h"
#include "server/host/identity.h"

#include <signal.h>

struct Standalone {
    Transport *transport;
    Host *host;
    Admin *admin;
    Transport *listening; /* A part of the transport, or NULL. */
    Hosting hosting;
};

static bool listen_at(Standalone *standalone, Address address, const HostConfig *config, Error *error) {
    standalone->listening = transport_listen(&address, config->address_limits, error);
    standalone->hosting.address = address;
    if (standalone->listening) transport_junction_add(standalone->transport, standalone->listening);
    return standalone->listening != NULL;
}

static bool identify(Standalone *standalone, const char *data, Error *error) {
    Identity identity;
    if (!identity_of_folder(data, &identity, error)) return false;
    transport_identify(standalone->listening, &identity);
    standalone->hosting.identity = identity_fingerprint(&identity);
    return true;
}

static bool open_world(Standalone *standalone, const StandaloneConfig *world, const char *data,
                       Error *error) {
    HostConfig config = host_default_config();
    config.is_embedded = true;
    config.map = world->map;
    config.subgames = world->subgames;
    config.data = data;
    config.admission.trusts_own_process = true;
    config.log = log_to_stderr(LOG_ERROR);
    if (world->listen && !listen_at(standalone, *world->listen, &config, error)) return false;
    standalone->host = host_create(&config, standalone->transport, error);
    if (!standalone->host || (world->listen && !identify(standalone, data, error))) return false;
    host_await_ready(standalone->host);
    standalone->admin = admin_create(standalone->host);
    return true;
}

Standalone *standalone_start(const StandaloneConfig *world, Error *error) {
    signal(SIGXFSZ, SIG_IGN); /* A write past a limit on file size should fail as on a full disk. */
    Standalone *standalone = memory_alloc(1, sizeof *standalone);
    standalone->transport = transport_junction();
    char *default_data = disk_data_path("offline", world->map);
    bool ok = open_world(standalone, world, world->data ? world->data : default_data, error);
    free(default_data);
    if (ok) return standalone;
    standalone_stop(standalone);
    return NULL;
}

void standalone_stop(Standalone *standalone) {
    if (!standalone) return;
    host_destroy(standalone->host);
    admin_destroy(standalone->admin);
    standalone->transport->destroy(standalone->transport);
    free(standalone);
}

Transport *standalone_admit(Standalone *standalone) {
    Transport *own_end, *client_end;
    transport_in_memory(&own_end, &client_end);
    transport_junction_add(standalone->transport, own_end);
    return client_end;
}

const Host *standalone_host(const Standalone *standalone) {
    return standalone->host;
}

const Hosting *standalone_hosting(const Standalone *standalone) {
    return standalone->listening ? &standalone->hosting : NULL;
}

void standalone_step(Standalone *standalone) {
    if (admin_wants_stop(standalone->admin))
        edge_kick_all(core_edge(host_core(standalone->host)), "The world was stopped.");
    host_step(standalone->host);
}

int standalone_descriptor(const Standalone *standalone) {
    return host_descriptor(standalone->host);
}

int standalone_wait_ms(const Standalone *standalone) {
    return host_wait_ms(standalone->host);
}
