#include "common/base/disk.h"
#include "server/admin/console.h"
#include "server/cli/commands.h"
#include "server/cli/joining.h"
#include "server/cli/setup.h"
#include "server/config/agreement.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

char *data_folder(const char *given, const char *map) {
    return given ? memory_copy_text(given) : disk_data_path("server", map);
}

static int catch_stop_signals(void) {
    signal(SIGPIPE, SIG_IGN); /* Losing whoever reads the log is no reason to stop. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

static void log_stop_signal(const Host *host, int stop_signals) {
    struct signalfd_siginfo info;
    if (read(stop_signals, &info, sizeof info) != sizeof info) return;
    log_write(host_log(host), LOG_INFO, "stopping on signal %u from process %u", info.ssi_signo,
              info.ssi_pid);
}

static bool serve(Host *host, Address address, const Admin *admin, Console *console, int stop_signals,
                  Error *error) {
    enum { STOP_SIGNALS, CONSOLE };
    struct pollfd watched[] = {
        [STOP_SIGNALS] = {.fd = stop_signals, .events = POLLIN},
        [CONSOLE] = {.fd = console_descriptor(console), .events = POLLIN},
        {.fd = host_descriptor(host), .events = POLLIN},
    };
    bool said_ready = false;
    while (!watched[STOP_SIGNALS].revents && !admin_wants_stop(admin) && !host_failure(host)) {
        poll(watched, COUNT_OF(watched), host_wait_ms(host));
        if (watched[CONSOLE].revents) console_step(console);
        host_step(host);
        if (said_ready || !host_is_ready(host)) continue;
        printf("listening on %s\n", address_text(address).text);
        fflush(stdout);
        said_ready = true;
    }
    if (watched[STOP_SIGNALS].revents) log_stop_signal(host, stop_signals);
    return !host_failure(host) || error_set(error, "%s", host_failure(host)->text);
}

/* `address` is the one to print when it is ready. */
static bool host_until_stopped(const HostConfig *config, Transport *transport, Address address,
                               Error *error) {
    int stop_signals = catch_stop_signals();
    Host *host = host_create(config, transport, error);
    Admin *admin = host ? admin_create(host) : NULL;
    Console *console = admin ? console_open(config->data, admin, error) : NULL;
    if (console)
        log_write(&config->log, LOG_INFO,
                  config->cluster ? "the console is in %s" : "the world is saved in %s", config->data);
    bool ok = console && serve(host, address, admin, console, stop_signals, error);
    console_remove_socket(console);
    host_destroy(host);
    console_close(console);
    admin_destroy(admin);
    close(stop_signals);
    if (ok) log_write(&config->log, LOG_INFO, "stopped");
    return ok;
}

static bool listen_and_host(const Settings *settings, Addresses addresses, Error *error) {
    const Joining *joining = &settings->joining;
    HostConfig config = settings->host;
    bool takes_clients = joining_has_role(joining, "edge");
    Transport *transport = takes_clients ? transport_listen(&addresses.listen, error) : NULL;
    Clustering cluster = {0};
    bool ok = (transport || !takes_clients) &&
              (!joining->store ||
               joining_open_mesh(joining, addresses.listen, &cluster, &addresses.mesh, config.log, error));
    if (joining->store) config.cluster = &cluster;
    ok = ok &&
         host_until_stopped(&config, transport, takes_clients ? addresses.listen : addresses.mesh, error);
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
