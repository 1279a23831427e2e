#include "server/monitor/monitor.h"

#include "common/base/clock.h"
#include "server/monitor/exposition.h"
#include "server/monitor/http.h"
#include "server/monitor/metrics.h"
#include "server/monitor/supervisor.h"

#include <pthread.h>
#include <stdio.h>

enum { PUBLISH_INTERVAL_MS = 500, STALLED_AFTER_MS = 5000, SLOW_TICKS_INTERVAL_MS = 60 * 1000 };

typedef enum {
    HEALTH_STARTING,
    HEALTH_OK,
    HEALTH_NO_STORE,
    HEALTH_REJOINING,
    HEALTH_STALLED,
    HEALTH_STOPPING
} Health;

static const char *const health_texts[] = {
    [HEALTH_STARTING] = "starting",
    [HEALTH_OK] = "ok",
    [HEALTH_NO_STORE] = "the store is failing",
    [HEALTH_REJOINING] = "joining the cluster again",
    [HEALTH_STALLED] = "the main loop has stalled",
    [HEALTH_STOPPING] = "stopping",
};

struct Monitor {
    const char *data;
    Log log;
    time_t started;
    Address address;
    Http *http;
    int64_t publish_due_ms, slow_ticks_due_ms;
    uint64_t slow_ticks_reported;

    pthread_mutex_t mutex; /* Guards the rest, which only the main thread writes. */
    Health health;
    Buffer metrics;
    int64_t published_ms;
};

static Health read_published(Monitor *monitor, Buffer *metrics) {
    pthread_mutex_lock(&monitor->mutex);
    Health health = monitor->health;
    bool should_step = health != HEALTH_STARTING && health != HEALTH_STOPPING;
    if (should_step && clock_now_ms() - monitor->published_ms > STALLED_AFTER_MS) health = HEALTH_STALLED;
    if (metrics) buffer_append(metrics, monitor->metrics.data, monitor->metrics.size);
    pthread_mutex_unlock(&monitor->mutex);
    return health;
}

static unsigned write_page(void *context, const char *path, Buffer *body) {
    Monitor *monitor = context;
    if (strcmp(path, "/health") == 0) {
        Health health = read_published(monitor, NULL);
        buffer_format(body, "%s\n", health_texts[health]);
        return health == HEALTH_OK ? HTTP_OK : HTTP_UNAVAILABLE;
    }
    if (strcmp(path, "/metrics") != 0) {
        buffer_format(body, "There are /metrics and /health.\n");
        return HTTP_NOT_FOUND;
    }
    Health health = read_published(monitor, body);
    expose_gauge(body, "tusk_healthy", "1 while /health says ok.", health == HEALTH_OK);
    metrics_of_disk(monitor->data, body);
    metrics_of_process(monitor->started, body);
    return HTTP_OK;
}

Monitor *monitor_open(const Address *address, const char *data, Log log, Error *error) {
    Monitor *monitor = memory_alloc(1, sizeof *monitor);
    *monitor = (Monitor){.data = data, .log = log, .started = time(NULL)};
    pthread_mutex_init(&monitor->mutex, NULL);
    if (!address) return monitor;
    monitor->address = *address;
    monitor->http = http_open(&monitor->address, write_page, monitor, error);
    if (monitor->http) return monitor;
    monitor_close(monitor);
    return NULL;
}

void monitor_close(Monitor *monitor) {
    if (!monitor) return;
    http_close(monitor->http);
    pthread_mutex_destroy(&monitor->mutex);
    buffer_free(&monitor->metrics);
    free(monitor);
}

/* Takes `metrics` over. */
static void publish(Monitor *monitor, Health health, Buffer metrics) {
    pthread_mutex_lock(&monitor->mutex);
    Buffer older = monitor->metrics;
    monitor->metrics = metrics;
    monitor->health = health;
    monitor->published_ms = clock_now_ms();
    pthread_mutex_unlock(&monitor->mutex);
    buffer_free(&older);
}

static void ignore_outcome(void *context, const StoreRequest *request) {
    (void)context, (void)request;
}

/* Only a write shows that the store works again, and a lone server that nobody plays on makes none. */
static void probe_failing_store(Host *host) {
    StoreThread *store = host_store(host);
    if (store_thread_is_failing(store) && !store_thread_pending(store) && !host_is_in_cluster(host))
        store_thread_submit(store, store_request_create(STORE_NOTHING, 0), ignore_outcome, NULL);
}

static Health judge(Host *host) {
    if (core_directory(host_core(host))->store_is_down || store_thread_is_failing(host_store(host)))
        return HEALTH_NO_STORE;
    return host_is_ready(host) ? HEALTH_OK : HEALTH_REJOINING;
}

static void tell_supervisor(Host *host, Health health) {
    const Edge *edge = core_edge(host_core(host));
    char lines[128];
    snprintf(lines, sizeof lines, "WATCHDOG=1\nSTATUS=%s; %zu playing", health_texts[health],
             edge ? edge_player_count(edge) : 0);
    supervisor_tell(lines);
}

/* For a host who has no Prometheus. */
static void report_slow_ticks(Monitor *monitor, const Pulse *pulse) {
    uint64_t slow = timings_over(&pulse->work, (int64_t)TICK_MS * 1000) - monitor->slow_ticks_reported;
    if (slow && monitor->slow_ticks_due_ms)
        log_write(&monitor->log, slow > SLOW_TICKS_INTERVAL_MS / TICK_MS / 100 ? LOG_WARNING : LOG_DEBUG,
                  "%llu ticks in the last minute took over %d ms", (unsigned long long)slow, TICK_MS);
    monitor->slow_ticks_reported += slow;
    monitor->slow_ticks_due_ms = clock_now_ms() + SLOW_TICKS_INTERVAL_MS;
}

static void say_ready(const Monitor *monitor) {
    if (monitor->http)
        log_write(&monitor->log, LOG_INFO, "metrics are at http://%s/metrics",
                  address_text(monitor->address).text);
    supervisor_tell("READY=1");
}

void monitor_step(Monitor *monitor, Host *host, const BackupSchedule *backups) {
    if (clock_now_ms() < monitor->publish_due_ms) return;
    monitor->publish_due_ms = clock_now_ms() + PUBLISH_INTERVAL_MS;
    probe_failing_store(host);
    bool was_starting = monitor->health == HEALTH_STARTING;
    Buffer metrics = {0};
    if (monitor->http) metrics_of_host(host, &metrics);
    if (monitor->http && backups) metrics_of_backups(backup_schedule_record(backups), &metrics);
    publish(monitor, judge(host), metrics);
    if (was_starting) say_ready(monitor);
    tell_supervisor(host, monitor->health);
    if (clock_now_ms() >= monitor->slow_ticks_due_ms) report_slow_ticks(monitor, host_pulse(host));
}

void monitor_say_stopping(Monitor *monitor) {
    publish(monitor, HEALTH_STOPPING, (Buffer){0});
    supervisor_tell("STOPPING=1\nSTATUS=saving the world");
}
