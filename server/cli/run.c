#include "common/base/disk.h"
#include "server/cli/commands.h"
#include "server/cli/joining.h"
#include "server/cli/service.h"
#include "server/cli/setup.h"
#include "server/config/agreement.h"

char *data_folder(const char *given, const char *map) {
    return given ? memory_copy_text(given) : disk_data_path("server", map);
}

static bool listen_and_host(const Settings *settings, Addresses addresses, Error *error) {
    const Joining *joining = &settings->joining;
    HostConfig config = settings->host;
    bool takes_clients = joining_has_role(joining, "edge");
    Transport *transport =
        takes_clients ? transport_listen(&addresses.listen, config.address_limits, error) : NULL;
    Clustering cluster = {0};
    bool ok = (transport || !takes_clients) &&
              (!joining->store ||
               joining_open_mesh(joining, addresses.listen, &cluster, &addresses.mesh, config.log, error));
    if (joining->store) config.cluster = &cluster;
    ServiceConfig service = {&config, transport, takes_clients ? addresses.listen : addresses.mesh,
                             settings->metrics ? &addresses.metrics : NULL, &settings->backups};
    ok = ok && service_run(&service, error);
    if (cluster.mesh) mesh_close(cluster.mesh);
    if (transport) transport->destroy(transport);
    return ok;
}

/* Whoever reads the log as JSON must get the last line in that form too. */
static int report_failure(const Settings *settings, const Error *error) {
    if (settings->log_format == LOG_AS_TEXT) return options_fail(PROGRAM, error);
    log_write(&settings->host.log, LOG_ERROR, "%s", error->text);
    return EXIT_FAILURE;
}

int command_run(int argc, char **argv) {
    Settings settings;
    Addresses addresses;
    setup_from_command_line(PROGRAM " run", "[OPTION...]\n\nHosts a world until SIGTERM or Ctrl-C.", argc,
                            argv, &settings, &addresses);
    HostConfig *host = &settings.host;
    char *folder = settings.joining.store && !host->data ? joining_folder(&settings.joining)
                                                         : data_folder(host->data, host->map);
    host->data = folder;
    host->allows_empty_passwords = address_is_loopback(addresses.listen);
    host->log = log_to_stderr_as(settings.log_format, settings.log_level);
    Error error;
    int status =
        listen_and_host(&settings, addresses, &error) ? EXIT_SUCCESS : report_failure(&settings, &error);
    free(folder);
    settings_free(&settings);
    return status;
}
