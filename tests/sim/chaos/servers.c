/* A server's life, as the host would lead it. */
#include "tests/sim/chaos/state.h"

#include <inttypes.h>

static void check_password(void *context, const PasswordJob *job) {
    Server *server = context;
    array_push(&server->passwords, *job);
}

static void ignore_command(void *context, PeerId peer, const Account *account, const char *line) {
    (void)context, (void)peer, (void)account, (void)line;
}

static void write_log(void *context, LogLevel level, const char *line) {
    Server *server = context;
    trace(server->sim, "%s logs: %s", server->name, line);
    if (level == LOG_ERROR) violate(server->sim, "%s logged an error: %s", server->name, line);
}

static bool reaches_store(const Server *server) {
    const Sim *sim = server->sim;
    return sim->now_ms >= sim->store_down_until_ms && sim->now_ms >= sim->store_frozen_until_ms &&
           sim->now_ms >= server->store.cut_until_ms;
}

static void take_lease(Server *server) {
    Error error;
    if (db_join(server->sim->db, server->name, true, &server->lease, &error) != JOIN_DONE)
        violate(server->sim, "%s", error.text);
    server->knows_it_is_fenced = server->lease_has_ended = false;
    server->timeouts_seen = 0;
    trace(server->sim, "%s has epoch %" PRIu64, server->name, server->lease.epoch);
    core_start(server->core, server->lease.epoch, server_now_ms(server));
}

void server_start(Server *server) {
    Sim *sim = server->sim;
    CoreConfig config = {
        .name = server->name,
        .status = server->status,
        .atlas = sim->atlas,
        .rules = sim->rules,
        .admission = {.allows_empty_passwords = true, .seed = random_next(&sim->random)},
        .ports = {{wire_send, wire_close, check_password, ignore_command, server, wire_condition, NULL},
                  network_send,
                  store_submit,
                  server,
                  {write_log, server}},
    };
    for (size_t i = 0; i < TOKEN_BYTES; i++) config.admission.token_key[i] = (uint8_t)roll(sim, 256);
    server->clock_skew_ms = (int64_t)roll(sim, 4) * FRAME_MS;
    server->core = core_create(&config);
    take_lease(server);
}

static void count_what_it_did(Server *server) {
    uint64_t *seen = server->sim->result.seen;
    if (core_node(server->core)) {
        const NodeCounts *node = node_counts(core_node(server->core));
        seen[SEEN_REMOTE_ACTION] += node->forwarded_actions;
        seen[SEEN_MIGRATION] += node->migrations_in;
        seen[SEEN_TIMEOUT] += node->timeouts;
    }
    if (core_cluster(server->core))
        seen[SEEN_HANDOVER] += cluster_counts(core_cluster(server->core))->cells_released;
    id_map_free(&server->locked_since);
    id_map_free(&server->locked_version);
}

void server_crash(Server *server) {
    count_what_it_did(server);
    core_destroy(server->core);
    server->core = NULL;
    server->undrain_ms = 0;
    store_drop(server);
    array_free(&server->passwords);
    ARRAY_EACH (wire, &server->sim->wires) {
        if ((*wire)->server == server) (*wire)->server = NULL;
    }
}

void server_hear_of_fence(Server *server) {
    if (server->knows_it_is_fenced) return;
    trace(server->sim, "%s learns that it is fenced", server->name);
    server->knows_it_is_fenced = true;
    server->sim->result.seen[SEEN_FENCED_ALIVE]++;
    count_what_it_did(server);
    core_stop(server->core, server_now_ms(server));
}

static void stop_cleanly(Server *server) {
    trace(server->sim, "%s stops", server->name);
    if (core_edge(server->core)) edge_send_all_away(core_edge(server->core), "Stopping.");
    core_flush(server->core, server_now_ms(server));
    if (reaches_store(server)) db_leave(server->sim->db, &server->lease);
    server->restart_ms = server->sim->now_ms + roll(server->sim, 2000);
    server_crash(server);
}

static void finish_draining(Server *server) {
    if (server->stops_when_drained && core_is_drained(server->core)) {
        stop_cleanly(server);
    } else if (server->sim->now_ms >= server->undrain_ms) {
        server->undrain_ms = 0;
        core_set_draining(server->core, false, server_now_ms(server));
    }
}

/* Every password is right. */
static void check_passwords(Server *server) {
    ARRAY_EACH (job, &server->passwords) {
        job->hash[0] = '*';
        job->outcome = PASSWORD_RIGHT;
        edge_password_checked(core_edge(server->core), job, server_now_ms(server));
    }
    server->passwords.count = 0;
}

void server_step(Server *server) {
    if (!server->core && server->sim->now_ms >= server->restart_ms && reaches_store(server))
        server_start(server);
    store_step(server);
    if (!server_runs(server)) return;
    bool store_is_idle = server->store.stage == BATCH_IDLE && !server->store.waiting.count;
    if (server->knows_it_is_fenced && store_is_idle && reaches_store(server)) take_lease(server);
    wires_serve(server);
    check_passwords(server);
    if (server_now_ms(server) % TICK_MS == 0) {
        if (core_edge(server->core) && one_in(server->sim, 100))
            edge_set_strain(core_edge(server->core), (Strain)roll(server->sim, STRAIN_OVERLOAD + 1));
        core_flush(server->core, server_now_ms(server));
        core_tick(server->core, server_now_ms(server));
    }
    core_flush(server->core, server_now_ms(server));
    if (server->undrain_ms) finish_draining(server);
}
