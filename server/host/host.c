#include "common/base/clock.h"
#include "common/base/disk.h"
#include "common/subgame/conflicts.h"
#include "server/host/librarian.h"
#include "server/host/passwords.h"
#include "server/host/state.h"
#include "server/host/subgame_folder.h"
#include "server/host/vetting.h"

#include <errno.h>
#include <poll.h>
#include <sodium.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    START_PATIENCE_MS = 30 * 1000,
    DRAIN_PATIENCE_MS = 15 * 1000,
    STORE_PATIENCE_MS = 5000,
    REJOIN_PAUSE_MS = 500,
    SLEW_INTERVAL_MS = 500,
    CLIENTS_FOR_HUGE_PAGES = 1000, /* With fewer, clearing the pages costs more than they save. */
};

HostConfig host_default_config(void) {
    return (HostConfig){
        .rules = DEFAULT_RULES,
        .address_limits = DEFAULT_ADDRESS_LIMITS,
        .admission = DEFAULT_ADMISSION_POLICY,
        .least_flush_ms = TICK_MS,
    };
}

int64_t host_now_ms(const Host *host) {
    return clock_now_ms() + host->clock_offset_ms;
}

int64_t host_uptime_ms(const Host *host) {
    return clock_now_ms() - host->started_ms;
}

static bool watch(const Host *host, int descriptor) {
    return descriptor < 0 || epoll_ctl(host->descriptors, EPOLL_CTL_ADD, descriptor,
                                       &(struct epoll_event){.events = EPOLLIN}) == 0;
}

static bool open_descriptors(Host *host, Error *error) {
    host->wake_descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    host->descriptors = epoll_create1(EPOLL_CLOEXEC);
    bool ok = host->wake_descriptor >= 0 && host->descriptors >= 0 && watch(host, host->wake_descriptor) &&
              watch(host, host->transport ? host->transport->descriptor : -1) &&
              watch(host, host->mesh ? mesh_descriptor(host->mesh) : -1);
    return ok || error_set(error, "cannot create an event descriptor: %s", strerror(errno));
}

static void open_store(Host *host, Error *error) {
    const HostConfig *config = &host->config;
    host->db = db_open(config->cluster ? config->cluster->store : config->data, error);
    if (!host->db || db_format_found(host->db) == STORE_FORMAT) return;
    log_write(&config->log, LOG_INFO, "the store was upgraded from format %d to %d%s",
              db_format_found(host->db), STORE_FORMAT,
              config->cluster ? "" : "; a copy of it as it was is in the same folder");
}

/* A broken map is found before anything is created. */
static bool enter_store(Host *host, Error *error) {
    const HostConfig *config = &host->config;
    Atlas *own = config->map ? membership_load_map(config->map, error) : NULL;
    if (config->map && !own) return false;
    host->folder_lock = disk_lock_folder(config->data, error);
    if (host->folder_lock >= 0) open_store(host, error);
    const Clustering *cluster = config->cluster;
    if (host->db && (!cluster || vetting_check(host->db, cluster->name, cluster->status.secret_mark, error)))
        return membership_begin(host->db, &host->applicant, own, &host->membership, error);
    if (own) atlas_destroy(own);
    return false;
}

static void take_part(Host *host) {
    host->is_fenced = false;
    if (host->mesh) mesh_set_epoch(host->mesh, host->membership.lease.epoch);
    core_start(host->core, host->membership.lease.epoch, host_now_ms(host));
}

static void start_password_pool(Host *host) {
    Hashing hashing = host->config.is_embedded ? HASHING_IN_THREADS : HASHING_IN_CHILDREN;
    host->passwords =
        password_pool_start(host->config.fast_passwords ? HASHING_FAST : hashing, host->wake_descriptor);
}

static bool start(Host *host, Error *error) {
    if (sodium_init() < 0) return error_set(error, "libsodium does not start");
    if (!subgame_folder_check(host->subgames, error) || !open_descriptors(host, error)) return false;
    start_password_pool(host);
    if (!enter_store(host, error)) return false;
    host->clock_offset_ms = host->membership.store_clock_ms - clock_now_ms();
    host->store = store_thread_start(host->db, &host->membership.lease, host_is_in_cluster(host),
                                     host->config.log, host->wake_descriptor);
    host->core = wiring_create_core(host);
    host->librarian = librarian_create(host, host->subgames);
    take_part(host);
    return true;
}

Host *host_create(const HostConfig *config, Transport *transport, Error *error) {
    Host *host = memory_alloc(1, sizeof *host);
    *host = (Host){
        .config = *config,
        .transport = transport,
        .mesh = config->cluster ? config->cluster->mesh : NULL,
        .subgames =
            config->subgames ? memory_copy_text(config->subgames) : disk_shipped_path("assets/subgames"),
        .folder_lock = -1,
        .wake_descriptor = -1,
        .descriptors = -1,
        .started_ms = clock_now_ms(),
        .strain = strain_gauge(config->least_flush_ms),
        .applicant = {config->cluster ? config->cluster->name : "local", !config->cluster, config->rules,
                      config->log},
    };
    if (start(host, error)) return host;
    host_destroy(host);
    return NULL;
}

static void change_world(Host *host, Atlas *atlas) {
    log_write(&host->config.log, LOG_INFO, "the world's maps have been updated");
    if (core_edge(host->core))
        edge_kick_all(core_edge(host->core), "The world's maps have been updated. Join again to play on.");
    wiring_flush(host);
    password_pool_drop_jobs(host->passwords); /* They are the old edge's. */
    librarian_destroy(host->librarian);
    core_destroy(host->core);
    atlas_destroy(host->membership.atlas);
    host->membership.atlas = atlas;
    host->core = wiring_create_core(host);
    host->librarian = librarian_create(host, host->subgames);
}

/* On this thread: with no lease there is nothing to tick for. The store's thread is idle, so the store is
 * free. */
static void rejoin_if_due(Host *host) {
    if (store_thread_pending(host->store) || host_now_ms(host) < host->rejoin_due_ms) return;
    Membership renewed;
    Error error;
    JoinOutcome outcome =
        membership_renew(host->db, &host->applicant, host->membership.digest, &renewed, &error);
    host->rejoin_due_ms = host_now_ms(host) + REJOIN_PAUSE_MS;
    if (outcome == JOIN_NAME_TAKEN)
        error_format(&host->failure, "another server has joined the cluster as %s; give each its own --node",
                     host->applicant.name);
    if (outcome != JOIN_DONE) return;
    if (renewed.atlas) change_world(host, renewed.atlas);
    host->membership.lease = renewed.lease;
    host->membership.digest = renewed.digest;
    take_part(host);
}

/* Timers and walks need a time that never goes back by much, so a clock that is ahead only slows down. */
static void follow_store_clock(Host *host) {
    int64_t wanted_ms;
    if (!store_thread_clock_offset(host->store, &wanted_ms)) return;
    if (wanted_ms > host->clock_offset_ms) host->clock_offset_ms = wanted_ms;
    if (wanted_ms == host->clock_offset_ms || host_now_ms(host) < host->slew_due_ms) return;
    host->clock_offset_ms--;
    host->slew_due_ms = host_now_ms(host) + SLEW_INTERVAL_MS;
}

static void mind_the_crowd(Host *host, Edge *edge) {
    size_t clients = edge_client_count(edge);
    edge_set_strain(edge, strain_measure(&host->strain, host->pulse.work.total_us, clients, clock_now_us()));
    if (clients >= CLIENTS_FOR_HUGE_PAGES) heap_prefer_huge_pages(&host->heap);
}

static bool has_turns_left(const Host *host) {
    return core_edge(host->core) && edge_has_turns_left(core_edge(host->core));
}

/* How late the tick was, or -1 if none was due. */
static int64_t tick_if_due(Host *host) {
    int64_t now_ms = host_now_ms(host), late_ms = host->tick_due_ms ? now_ms - host->tick_due_ms : 0;
    if (late_ms < 0 || has_turns_left(host)) return -1;
    host->tick_due_ms = now_ms - now_ms % TICK_MS + TICK_MS;
    if (core_edge(host->core)) mind_the_crowd(host, core_edge(host->core));
    core_flush(host->core, now_ms);
    core_tick(host->core, now_ms);
    return late_ms;
}

void host_step(Host *host) {
    int64_t began_us = clock_now_us();
    follow_store_clock(host);
    wiring_take_input(host);
    if (host->is_fenced && !host->is_stopping) rejoin_if_due(host);
    if (!host->is_stopping) librarian_step(host->librarian);
    int64_t late_ms = tick_if_due(host);
    if (late_ms < 0 && has_turns_left(host)) {
        core_flush(host->core, host_now_ms(host));
        edge_take_turns(core_edge(host->core), host_now_ms(host));
    }
    wiring_flush(host);
    pulse_add_work(&host->pulse, clock_now_us() - began_us);
    if (late_ms >= 0) pulse_end_tick(&host->pulse, late_ms * 1000);
}

const Pulse *host_pulse(const Host *host) {
    return &host->pulse;
}

int host_wait_ms(const Host *host) {
    int64_t due_ms = host->flush_due_ms < host->tick_due_ms ? host->flush_due_ms : host->tick_due_ms;
    int64_t wait_ms = due_ms - host_now_ms(host);
    return wait_ms > 0 && !has_turns_left(host) ? (int)wait_ms : 0;
}

static bool is_drained(const Host *host) {
    return core_is_drained(host->core);
}

static bool store_is_idle(const Host *host) {
    return !store_thread_pending(host->store);
}

static void step_until(Host *host, bool (*is_done)(const Host *host), int64_t patience_ms) {
    int64_t deadline_ms = host_now_ms(host) + patience_ms;
    wiring_flush(host);
    while (!is_done(host) && host_now_ms(host) < deadline_ms) {
        poll(&(struct pollfd){.fd = host->descriptors, .events = POLLIN}, 1, host_wait_ms(host));
        host_step(host);
    }
}

void host_await_ready(Host *host) {
    host->is_starting = true;
    step_until(host, host_is_ready, START_PATIENCE_MS);
    host->is_starting = false;
}

static void wind_down(Host *host) {
    host->is_stopping = true;
    core_set_draining(host->core, true, host_now_ms(host));
    step_until(host, is_drained, DRAIN_PATIENCE_MS);
    host->is_deaf = true;
    step_until(host, store_is_idle,
               STORE_PATIENCE_MS); /* First, so that players hear how their last action ended. */
    if (core_node(host->core)) node_save_positions(core_node(host->core), host_now_ms(host));
    wildlife_save(core_wildlife(host->core));
    if (core_edge(host->core)) edge_send_all_away(core_edge(host->core), "The server is shutting down.");
    step_until(host, store_is_idle, STORE_PATIENCE_MS);
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) close(descriptor);
}

void host_destroy(Host *host) {
    if (!host) return;
    if (host->core) wind_down(host);
    password_pool_stop(host->passwords);
    store_thread_stop(host->store);
    librarian_destroy(host->librarian);
    if (host->core) db_leave(host->db, &host->membership.lease);
    core_destroy(host->core);
    db_close(host->db);
    if (host->membership.atlas) atlas_destroy(host->membership.atlas);
    close_if_open(host->descriptors);
    close_if_open(host->wake_descriptor);
    close_if_open(host->folder_lock);
    free(host->subgames);
    free(host);
}

int host_descriptor(const Host *host) {
    return host->descriptors;
}

bool host_is_in_cluster(const Host *host) {
    return host->config.cluster != NULL;
}

bool host_has_own_subgames(const Host *host) {
    return host->config.subgames != NULL;
}

bool host_is_ready(const Host *host) {
    return !host->is_fenced && cluster_is_ready(core_cluster(host->core)) &&
           librarian_has_started(host->librarian) && games_are_ready(core_games(host->core));
}

const Error *host_failure(const Host *host) {
    return host->failure.text[0] ? &host->failure : NULL;
}

void host_handle_commands(Host *host, HostCommandHandler *handler, void *context) {
    host->command_handler = handler;
    host->command_context = context;
}

const Atlas *host_atlas(const Host *host) {
    return host->membership.atlas;
}

Core *host_core(Host *host) {
    return host->core;
}

Librarian *host_librarian(Host *host) {
    return host->librarian;
}

const Package *host_subgame(const Host *host, const char *name) {
    const Package *package;
    for (size_t i = 0; (package = games_package_at(core_games(host->core), i)); i++) {
        if (strcmp(package->name, name) == 0) break;
    }
    return package;
}

bool host_subgame_fits(const Host *host, const Package *package, Error *why) {
    ARRAY(const Package *) loaded = {0};
    for (const Package *next; (next = games_package_at(core_games(host->core), loaded.count));)
        array_push(&loaded, next);
    bool fits = conflicts_check_load(package, (Packages){loaded.items, loaded.count}, why);
    array_free(&loaded);
    return fits;
}

StoreThread *host_store(Host *host) {
    return host->store;
}

uint64_t host_store_round_trips(const Host *host) {
    return db_round_trips(host->db);
}

const Log *host_log(const Host *host) {
    return &host->config.log;
}
