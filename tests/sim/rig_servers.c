/* Stands in for the host of each server. */
#include "common/base/text.h"
#include "tests/sim/rig_state.h"

static void close_client(void *context, PeerId peer) {
    Player *player = players_find(((Server *)context)->rig, peer);
    if (player) player->connected = false;
}

static void check_password(void *context, const PasswordJob *job) {
    array_push(&((Server *)context)->passwords, *job);
}

/* A hash is a star and the password. */
static void step_passwords(Server *server) {
    while (server->passwords.count) {
        PasswordJob job = server->passwords.items[0];
        array_remove(&server->passwords, 0, 1);
        char hash[PASSWORD_HASH_BYTES] = "*";
        memcpy(hash + 1, job.password, sizeof hash - 2);
        job.outcome = !job.hash[0] || strcmp(job.hash, hash) == 0 ? PASSWORD_RIGHT : PASSWORD_WRONG;
        if (!job.hash[0]) memcpy(job.hash, hash, sizeof hash);
        edge_password_checked(core_edge(server->core), &job, server->rig->now_ms);
    }
}

static void ignore_command(void *context, PeerId peer, const Account *account, const char *line) {
    (void)context, (void)peer, (void)account, (void)line;
}

void server_revive(Server *server) {
    CoreConfig config = {
        .name = server->name,
        .status = {.is_world = server->duties & AS_NODE, .is_edge = server->duties & AS_EDGE},
        .alone = server->duties == AS_ONLY_SERVER,
        .atlas = server->rig->atlas,
        .rules = DEFAULT_RULES,
        .admission = {.allows_empty_passwords = true, .policy = server->rig->admission},
        .ports = {{links_send_to_client, close_client, check_password, ignore_command, server,
                   links_condition, NULL},
                  links_send_to_member,
                  store_submit,
                  server},
    };
    if (config.status.is_edge)
        text_copy_clean(config.status.client_address, sizeof config.status.client_address, server->name);
    /* No two lives may give out the same tokens. */
    int64_t life[] = {server - server->rig->servers.items, server->rig->now_ms};
    memcpy(config.admission.token_key, life, sizeof life);
    server->core = core_create(&config);
    store_join(server);
}

void rig_set_admission(Rig *rig, AdmissionPolicy policy) {
    rig->admission = policy;
}

Server *rig_start(Rig *rig, const char *name, Duties duties) {
    assert_true(rig->servers.count < RIG_SERVERS_MAX);
    Server *server = &rig->servers.items[rig->servers.count++];
    *server = (Server){.rig = rig, .name = name, .duties = duties};
    server_revive(server);
    return server;
}

void server_kill(Server *server) {
    core_destroy(server->core);
    ARRAY_EACH (player, &server->rig->players) (*player)->connected &= (*player)->edge != server;
    ARRAY_EACH (job, &server->store_jobs) store_request_destroy(job->request);
    array_free(&server->store_jobs);
    array_free(&server->passwords);
    parcels_free(&server->inbox);
    *server = (Server){.rig = server->rig, .name = server->name, .duties = server->duties};
}

void server_pause(Server *server) {
    server->paused = true;
}

void server_wake(Server *server) {
    server->paused = false;
}

void server_drain(Server *server) {
    core_set_draining(server->core, true, server->rig->now_ms);
}

static void exchange(Rig *rig) {
    for (bool busy = true; busy;) {
        busy = false;
        ARRAY_EACH (server, &rig->servers) {
            if (server_is_running(server)) core_flush(server->core, rig->now_ms);
        }
        ARRAY_EACH (server, &rig->servers) busy |= server_is_running(server) && links_deliver(server);
    }
}

/* Packets go first, so that one that has just woken acts on them before the store can stop it. */
void servers_step(Rig *rig) {
    exchange(rig);
    ARRAY_EACH (server, &rig->servers) {
        if (!server_is_running(server)) continue;
        store_step(server);
        step_passwords(server);
    }
    links_connect(rig);
    exchange(rig);
    if (rig->now_ms % TICK_MS) return;
    ARRAY_EACH (server, &rig->servers) {
        if (server_is_running(server)) core_tick(server->core, rig->now_ms);
    }
    exchange(rig);
}

Rig *server_rig(const Server *server) {
    return server->rig;
}

Core *server_core(const Server *server) {
    return server->core;
}

Epoch server_epoch(const Server *server) {
    return server->core ? core_directory(server->core)->members[THIS_MEMBER].epoch : 0;
}

static Node *running_node(const Server *server) {
    return server_is_running(server) ? core_node(server->core) : NULL;
}

const NodeCounts *server_counts(const Server *server) {
    return node_counts(core_node(server->core));
}

Server *rig_node_of(const Rig *rig, ObjectId id) {
    Server *found = NULL;
    ARRAY_EACH (server, &rig->servers) {
        if (!running_node(server) || !world_find(node_masters(running_node(server)), id)) continue;
        if (found) fail_msg("%s and %s have a master of one object", found->name, server->name);
        found = server;
    }
    return found;
}

const ObjectState *rig_master(const Rig *rig, ObjectId id) {
    const Server *server = rig_node_of(rig, id);
    return server ? &world_find(node_masters(running_node(server)), id)->state : NULL;
}

void rig_add_behaviour(Rig *rig, Behaviour behaviour) {
    ARRAY_EACH (server, &rig->servers) {
        if (running_node(server)) controller_add_behaviour(node_controller(running_node(server)), behaviour);
    }
}

void rig_add_action_type(Rig *rig, const ActionType *type) {
    ARRAY_EACH (server, &rig->servers) {
        if (running_node(server)) controller_add_type(node_controller(running_node(server)), type);
    }
}
