#include "server/trial/testbed.h"

#include "common/base/text.h"
#include "server/host/membership.h"

enum { START_MS = 1000 * 1000 };

typedef struct {
    Session *session;
    Buffer inbox;
    bool is_connected;
} Client;

struct Testbed {
    Db *db;
    Membership membership;
    Core *core;
    Log log;
    int64_t now_ms;
    ARRAY(Client) clients; /* A peer is an index from 1. */
    ARRAY(StoreRequest *) requests;
    ARRAY(PasswordJob) passwords;
};

static Client *client_of(void *context, PeerId peer) {
    return &((Testbed *)context)->clients.items[peer - 1];
}

static bool send_to_client(void *context, PeerId peer, Postage postage, Bytes packet) {
    (void)postage;
    buffer_append(&client_of(context, peer)->inbox, packet.data, packet.size);
    return true;
}

static void close_client(void *context, PeerId peer) {
    client_of(context, peer)->is_connected = false;
}

static void check_password(void *context, const PasswordJob *job) {
    array_push(&((Testbed *)context)->passwords, *job);
}

static void ignore_command(void *context, PeerId peer, const Account *account, const char *line) {
    (void)context, (void)peer, (void)account, (void)line;
}

static void submit(void *context, StoreRequest *request) {
    array_push(&((Testbed *)context)->requests, request);
}

static void start_core(Testbed *testbed, uint64_t seed) {
    testbed->core = core_create(&(CoreConfig){
        .name = "trial",
        .status = {.is_world = true, .is_edge = true},
        .alone = true,
        .atlas = testbed->membership.atlas,
        .rules = DEFAULT_RULES,
        .admission = {.allows_empty_passwords = true, .seed = seed},
        .ports = {.clients = {send_to_client, close_client, check_password, ignore_command,
                              .context = testbed},
                  .submit = submit,
                  .context = testbed,
                  .log = testbed->log},
    });
    core_start(testbed->core, testbed->membership.lease.epoch, testbed->now_ms);
}

Testbed *testbed_create(const char *map, uint64_t seed, Log log, Error *error) {
    Testbed *testbed = memory_alloc(1, sizeof *testbed);
    *testbed = (Testbed){.db = db_open(NULL, error), .log = log, .now_ms = START_MS};
    Atlas *atlas = testbed->db ? membership_load_map(map, error) : NULL;
    Applicant applicant = {.name = "trial", .alone = true, .rules = DEFAULT_RULES};
    if (!atlas || !membership_begin(testbed->db, &applicant, atlas, &testbed->membership, error)) {
        testbed_destroy(testbed);
        return NULL;
    }
    start_core(testbed, seed);
    return testbed;
}

void testbed_destroy(Testbed *testbed) {
    if (!testbed) return;
    if (testbed->core) core_destroy(testbed->core);
    /* Last to first, since the first lends its files to the rest. */
    for (size_t i = testbed->clients.count; i-- > 0;) {
        session_destroy(testbed->clients.items[i].session);
        buffer_free(&testbed->clients.items[i].inbox);
    }
    ARRAY_EACH (request, &testbed->requests) store_request_destroy(*request);
    array_free(&testbed->clients);
    array_free(&testbed->requests);
    array_free(&testbed->passwords);
    if (testbed->membership.atlas) atlas_destroy(testbed->membership.atlas);
    if (testbed->db) db_close(testbed->db);
    free(testbed);
}

const Atlas *testbed_atlas(const Testbed *testbed) {
    return testbed->membership.atlas;
}

Core *testbed_core(const Testbed *testbed) {
    return testbed->core;
}

Games *testbed_games(const Testbed *testbed) {
    return core_games(testbed->core);
}

int64_t testbed_now_ms(const Testbed *testbed) {
    return testbed->now_ms;
}

static void run_batch(Testbed *testbed, StoreRequest *const *requests, size_t count) {
    Error error;
    if (db_run(testbed->db, &testbed->membership.lease, requests, count, &error) != BATCH_DONE)
        log_write(&testbed->log, LOG_ERROR, "the store failed: %s", error.text);
}

/* What their completions ask for waits for the next round. */
static void step_store(Testbed *testbed) {
    size_t count = testbed->requests.count;
    if (!count) return;
    run_batch(testbed, testbed->requests.items, count);
    for (size_t i = 0; i < count; i++) {
        core_complete(testbed->core, testbed->requests.items[i], testbed->now_ms);
        store_request_destroy(testbed->requests.items[i]);
    }
    array_remove(&testbed->requests, 0, count);
    core_flush(testbed->core, testbed->now_ms);
}

static void step_server(Testbed *testbed) {
    ARRAY_EACH (job, &testbed->passwords) {
        job->hash[0] = '*';
        job->outcome = PASSWORD_RIGHT;
        edge_password_checked(core_edge(testbed->core), job, testbed->now_ms);
    }
    testbed->passwords.count = 0;
    core_flush(testbed->core, testbed->now_ms);
    step_store(testbed);
    core_tick(testbed->core, testbed->now_ms);
    core_flush(testbed->core, testbed->now_ms);
    step_store(testbed);
}

static void step_client(const Testbed *testbed, Client *client) {
    if (session_phase(client->session) == SESSION_ENDED) return;
    if (client->inbox.size) session_receive(client->session, buffer_bytes(&client->inbox), testbed->now_ms);
    client->inbox.size = 0;
    if (!client->is_connected) session_end(client->session, "The server closed the connection.");
    session_step(client->session, testbed->now_ms);
}

void testbed_step(Testbed *testbed) {
    for (size_t i = 0; i < testbed->clients.count; i++) {
        Buffer *output = session_output(testbed->clients.items[i].session);
        if (output->size && testbed->clients.items[i].is_connected)
            edge_receive(core_edge(testbed->core), (PeerId)i + 1, buffer_bytes(output), testbed->now_ms);
        output->size = 0;
    }
    testbed->now_ms += TICK_MS;
    step_server(testbed);
    ARRAY_EACH (client, &testbed->clients) step_client(testbed, client);
}

Session *testbed_connect(Testbed *testbed, const char *name) {
    const Session *first = testbed->clients.count ? testbed->clients.items[0].session : NULL;
    Session *session =
        session_create(&(SessionConfig){.name = name, .password = "", .shares_files_with = first});
    array_push(&testbed->clients, (Client){.session = session, .is_connected = true});
    edge_connected(core_edge(testbed->core), (PeerId)testbed->clients.count, 0, testbed->now_ms);
    session_connected(session);
    return session;
}

static PeerId peer_of(const Testbed *testbed, const Session *session) {
    size_t index = testbed->clients.count - 1;
    while (testbed->clients.items[index].session != session) index--;
    return index + 1;
}

bool testbed_is_connected(const Testbed *testbed, const Session *session) {
    return testbed->clients.items[peer_of(testbed, session) - 1].is_connected;
}

void testbed_disconnect(Testbed *testbed, const Session *session) {
    PeerId peer = peer_of(testbed, session);
    if (client_of(testbed, peer)->is_connected) edge_disconnected(core_edge(testbed->core), peer);
    client_of(testbed, peer)->is_connected = false;
}

void testbed_disconnect_all(Testbed *testbed) {
    ARRAY_EACH (client, &testbed->clients) testbed_disconnect(testbed, client->session);
}

void testbed_put_subgame(Testbed *testbed, const char *name, const Package *package) {
    StoreRequest *request = store_request_create(STORE_PUT_SUBGAME, 0);
    text_copy_clean(request->subgame_name, sizeof request->subgame_name, name);
    if (package) package_pack(package, &request->blob);
    submit(testbed, request);
}

size_t testbed_audit(Testbed *testbed, Audit *audit) {
    StoreRequest *all = store_request_create(STORE_LOAD_ALL, 0);
    run_batch(testbed, &all, 1);
    if (all->status != STORE_OK) audit_report(audit, "the store cannot be read");
    audit_rows(audit, &all->rows, &all->ledger);
    audit_game_things(audit, &all->rows, buffer_bytes(&all->blob));
    size_t lent = 0;
    ARRAY_EACH (row, &all->rows) lent += row->lent;
    store_request_destroy(all);
    return lent;
}
