#include "client/standalone/standalone.h"

#include "common/base/disk.h"
#include "server/admin/admin.h"

#include <signal.h>

struct Standalone {
    Transport *transport;
    Host *host;
    Admin *admin;
};

Standalone *standalone_start(const char *map, const char *data, Transport **client_end, Error *error) {
    signal(SIGXFSZ, SIG_IGN); /* A write past a limit on file size should fail as on a full disk. */
    Standalone *standalone = memory_alloc(1, sizeof *standalone);
    transport_in_memory(&standalone->transport, client_end);
    char *default_data = disk_data_path("offline", map);
    HostConfig config = host_default_config();
    config.map = map;
    config.data = data ? data : default_data;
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
    (*client_end)->destroy(*client_end);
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
