#include "server/cli/service.h"

#include "common/transport/breather.h"
#include "common/transport/udp.h"
#include "server/admin/console.h"
#include "server/host/identity.h"
#include "server/monitor/monitor.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { CLIENTS_FOR_STOCK_BUFFERS = 1000 };

typedef struct {
    const ServiceConfig *config;
    int stop_signals;
    Monitor *monitor;
    Host *host;
    Admin *admin;
    Console *console;
    BackupSchedule *backups;
    Breather breather;
    bool has_been_ready, has_checked_buffers;
} Service;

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

static bool identify(const ServiceConfig *service, Error *error) {
    const HostConfig *config = service->host;
    Identity identity = config->cluster ? config->cluster->identity : (Identity){0};
    if (!service->transport) return true;
    if (!config->cluster && !identity_of_folder(config->data, &identity, error)) return false;
    transport_identify(service->transport, &identity);
    log_write(&config->log, LOG_INFO, "players know this server by the identity %s",
              identity_fingerprint(&identity).text);
    return true;
}

static bool start(Service *service, Error *error) {
    const HostConfig *config = service->config->host;
    service->monitor = monitor_open(service->config->metrics, config->data, config->log, error);
    service->host = service->monitor ? host_create(config, service->config->transport, error) : NULL;
    service->admin = service->host && identify(service->config, error) ? admin_create(service->host) : NULL;
    service->console = service->admin ? console_open(config->data, service->admin, error) : NULL;
    if (!service->console) return false;
    log_write(&config->log, LOG_INFO, config->cluster ? "the console is in %s" : "the world is saved in %s",
              config->data);
    service->backups = backup_schedule_start(service->config->backups, config->data, config->log);
    return true;
}

static void step(Service *service) {
    host_step(service->host);
    if (!service->has_been_ready && !host_is_ready(service->host)) return;
    if (service->backups) backup_schedule_step(service->backups);
    monitor_step(service->monitor, service->host, service->backups);
    if (service->has_been_ready) return;
    service->has_been_ready = true;
    printf("listening on %s\n", address_text(service->config->announced).text);
    fflush(stdout);
}

static size_t client_count(const Service *service) {
    return service->config->transport ? transport_link_count(service->config->transport) : 0;
}

static void check_buffers_once_crowded(Service *service) {
    if (service->has_checked_buffers || client_count(service) <= CLIENTS_FOR_STOCK_BUFFERS) return;
    service->has_checked_buffers = true;
    if (!udp_buffers_are_small(service->config->transport->descriptor)) return;
    log_write(
        host_log(service->host), LOG_WARNING,
        "with over %d clients, datagrams may be lost in this system's small socket buffers; set the sysctls "
        "net.core.rmem_max and net.core.wmem_max to %d and restart",
        CLIENTS_FOR_STOCK_BUFFERS, UDP_BUFFER_WANTED_BYTES);
}

static void step_and_breathe(Service *service) {
    int64_t next_ms =
        breather_note_step(&service->breather, client_count(service), host_now_ms(service->host));
    step(service);
    check_buffers_once_crowded(service);
    int64_t rest_ms = next_ms - host_now_ms(service->host);
    if (rest_ms > 0 && host_wait_ms(service->host) > 0) poll(NULL, 0, (int)rest_ms);
}

static bool serve(Service *service, Error *error) {
    Host *host = service->host;
    enum { STOP_SIGNALS, CONSOLE };
    struct pollfd watched[] = {
        [STOP_SIGNALS] = {.fd = service->stop_signals, .events = POLLIN},
        [CONSOLE] = {.fd = console_descriptor(service->console), .events = POLLIN},
        {.fd = host_descriptor(host), .events = POLLIN},
    };
    while (!watched[STOP_SIGNALS].revents && !admin_wants_stop(service->admin) && !host_failure(host)) {
        poll(watched, COUNT_OF(watched), host_wait_ms(host));
        if (watched[CONSOLE].revents) console_step(service->console);
        step_and_breathe(service);
    }
    if (watched[STOP_SIGNALS].revents) log_stop_signal(host, service->stop_signals);
    monitor_say_stopping(service->monitor);
    return !host_failure(host) || error_set(error, "%s", host_failure(host)->text);
}

static void stop(Service *service) {
    console_remove_socket(service->console);
    backup_schedule_stop(service->backups); /* While the folder is still locked. */
    host_destroy(service->host);
    console_close(service->console);
    admin_destroy(service->admin);
    monitor_close(service->monitor);
    close(service->stop_signals);
}

bool service_run(const ServiceConfig *config, Error *error) {
    Service service = {config, .stop_signals = catch_stop_signals()};
    bool ok = start(&service, error) && serve(&service, error);
    stop(&service);
    if (ok) log_write(&config->host->log, LOG_INFO, "stopped");
    return ok;
}
