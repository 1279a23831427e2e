#include "client/standalone/standalone.h"

#include "common/base/disk.h"
#include "common/transport/junction.h"
#include "server/admin/admin.h"

#include <signal.h>

struct Standalone {
    Transport *transport;
    Host *host;
    Admin *admin;
};

Standalone *standalone_start(const StandaloneConfig *world, Error *error) {
    signal(SIGXFSZ, SIG_IGN); /* A write past a limit on file size should fail as on a full disk. */
    Standalone *standalone = memory_alloc(1, sizeof *standalone);
    standalone->transport = transport_junction();
    char *default_data = disk_data_path("offline", world->map);
    HostConfig config = host_default_config();
    config.map = world->map;
    config.subgames = world->subgames;
    config.data = world->data ? world->data : default_data;
    config.allows_empty_passwords = true;
    config.new_account_role = ROLE_ADMIN;
    config.log = log_to_stderr(LOG_ERROR);
    standalone->host = host_create(&config, standalone->transport, error);
    free(default_data);
    if (standalone->host) {
        host_await_ready(standalone->host);
        standalone->admin = admin_create(standalone->host);
        return standalone;
    }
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
