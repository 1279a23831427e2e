/* One store in memory, and each server's connection to it. */
#include "common/base/text.h"
#include "server/host/membership.h"
#include "tests/sim/rig_state.h"
#include "tests/unit/sketch.h"

void store_open(Rig *rig, const char *map_path) {
    Error error;
    Membership first = {0};
    Applicant applicant = {.name = "setup", .alone = true, .rules = DEFAULT_RULES};
    rig->db = db_open(NULL, &error);
    if (!rig->db || !membership_begin(rig->db, &applicant, sketch_load(map_path), &first, &error))
        fail_msg("%s", error.text);
    rig->atlas = first.atlas;
    rig->reader = first.lease;
    db_leave(rig->db, &first.lease);
}

static void forget_rows(Rig *rig) {
    store_request_destroy(rig->everything);
    rig->everything = NULL;
}

void store_close(Rig *rig) {
    forget_rows(rig);
    db_close(rig->db);
    atlas_destroy(rig->atlas);
}

void rig_replace_map(Rig *rig, const char *map_path) {
    atlas_destroy(rig->atlas);
    rig->atlas = sketch_load(map_path);
}

void store_join(Server *server) {
    Error error;
    Db *db = server->rig->db;
    server->lease = (Lease){0};
    memset(server->linked, 0, sizeof server->linked);
    if (!db_begin_setup(db, &error) || db_join(db, server->name, true, &server->lease, &error) != JOIN_DONE)
        fail_msg("%s", error.text);
    db_end_setup(db);
    core_start(server->core, server->lease.epoch, server->rig->now_ms);
}

void store_submit(void *context, StoreRequest *request) {
    array_push(&((Server *)context)->store_jobs, (StoreJob){.request = request});
}

void server_ask_store(Server *server, StoreRequest *request) {
    store_submit(server, request);
    rig_advance(server->rig, RIG_FRAME_MS);
}

static void run_request(Rig *rig, Lease *lease, StoreRequest *request) {
    Error error;
    BatchOutcome outcome = db_run(rig->db, lease, &request, 1, &error);
    if (outcome != BATCH_DONE && outcome != BATCH_FENCED) fail_msg("%s", error.text);
}

static void carry_out(Server *server, StoreJob *job) {
    if (job->carried_out) return;
    job->carried_out = true;
    if (server->store_mode == RIG_STORE_FAILING && db_writes(job->request)) {
        job->request->status = STORE_FAILED;
        return;
    }
    run_request(server->rig, &server->lease, job->request);
    if (job->request->kind != STORE_HEARTBEAT) forget_rows(server->rig);
}

static void complete(Server *server, StoreRequest *request) {
    if (request->status == STORE_FENCED && server_epoch(server)) core_stop(server->core, server->rig->now_ms);
    core_complete(server->core, request, server->rig->now_ms);
    store_request_destroy(request);
}

void store_step(Server *server) {
    RigStore mode = server->store_mode;
    if (mode == RIG_STORE_HELD || mode == RIG_STORE_STALLED) return;
    ARRAY_EACH (job, &server->store_jobs) carry_out(server, job);
    size_t count = mode == RIG_STORE_UNHEARD ? 0 : server->store_jobs.count;
    for (size_t i = 0; i < count; i++) complete(server, server->store_jobs.items[i].request);
    if (count) array_remove(&server->store_jobs, 0, count);
    if (!server_epoch(server) && !server->store_jobs.count) store_join(server);
}

void server_set_store(Server *server, RigStore mode) {
    server->store_mode = mode;
    if (server_epoch(server))
        cluster_set_store_stalled(core_cluster(server->core), mode == RIG_STORE_STALLED);
}

void rig_set_store(Rig *rig, RigStore mode) {
    ARRAY_EACH (server, &rig->servers) server_set_store(server, mode);
}

const Rows *rig_rows(Rig *rig) {
    if (!rig->everything) {
        rig->everything = store_request_create(STORE_LOAD_ALL, 0);
        run_request(rig, &rig->reader, rig->everything);
        assert_int_equal(rig->everything->status, STORE_OK);
    }
    return &rig->everything->rows;
}

size_t rig_audit(Rig *rig) {
    const Rows *rows = rig_rows(rig);
    Audit audit = {0};
    audit_rows(&audit, rows, &rig->everything->ledger);
    if (audit.problems.count) fail_msg("%s", audit.problems.items[0]);
    return audit.items;
}

static void change_library(Rig *rig, const char *name, const Package *package) {
    StoreRequest *request = store_request_create(STORE_PUT_SUBGAME, 0);
    text_copy_clean(request->subgame_name, sizeof request->subgame_name, name);
    if (package) package_pack(package, &request->blob);
    Server *server = rig->servers.items;
    while (!server_is_running(server)) server++;
    store_submit(server, request);
    rig_advance(rig, (int64_t)2 * HEARTBEAT_MS);
}

void rig_put_subgame(Rig *rig, const char *folder) {
    Error error;
    Package *package = package_read(folder, rig->atlas, &error);
    if (!package || !games_check_scripts(package, &error)) fail_msg("%s", error.text);
    change_library(rig, package->name, package);
    package_destroy(package);
}

void rig_remove_subgame(Rig *rig, const char *name) {
    change_library(rig, name, NULL);
}
