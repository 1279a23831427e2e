/* What the files of the simulator share. */
#pragma once

#include "client/session/session.h"
#include "server/core/core.h"
#include "server/db/db.h"
#include "tests/sim/chaos/sim.h"

enum { FRAME_MS = 5, MAX_SERVERS = 4, MAX_NAMES = 6 };

typedef struct Sim Sim;

typedef struct {
    int64_t due_ms;
    Buffer bytes; /* Empty for a hang-up. */
} Packet;

/* In order of arrival. */
typedef ARRAY(Packet) Pipe;

typedef ARRAY(StoreRequest *) Requests;

typedef struct {
    Requests waiting, batch;
    enum { BATCH_IDLE, BATCH_SENT, BATCH_IN_DOUBT, BATCH_ANSWERED } stage;
    bool has_committed; /* While in doubt. */
    int64_t due_ms;
    int64_t cut_until_ms, slow_until_ms, troubled_ms;
} StoreLine;

typedef struct {
    Sim *sim;
    char name[8];
    MemberStatus status;
    Core *core; /* NULL while it is down. */
    Lease lease;
    bool knows_it_is_fenced, lease_has_ended;
    int64_t restart_ms, paused_until_ms, undrain_ms, clock_skew_ms;
    bool stops_when_drained;
    StoreLine store;
    ARRAY(PasswordJob) passwords;
    uint64_t timeouts_seen;
    IdMap locked_since, locked_version; /* By avatar. */
} Server;

/* Between two servers. End 0 is the one with the lower index. */
typedef struct {
    Epoch epochs[2];
    bool up[2];
    Pipe to[2], loose[2]; /* The loose ones are between nodes. */
    int64_t flowed_ms, cut_until_ms;
} Cable;

typedef struct {
    Link *link;
    Pipe incoming;
    bool has_left;
} WireEnd;

typedef struct {
    PeerId peer;
    Server *server; /* NULL once its server has gone. */
    bool accepted, is_closed;
    WireEnd edge, client;
} Wire;

typedef struct {
    int name;
    Session *session; /* NULL once it has ended. */
    Wire *wire;       /* NULL between two tries. */
    bool connected, was_resuming;
    int64_t dialled_ms, cut_until_ms, next_move_ms;
    GameCall call; /* Its latest. */
} Client;

struct Sim {
    Atlas *atlas;
    Rules rules;
    Random random;
    Fault fault;
    bool traces, is_calm, has_a_game, has_an_inn, is_a_village;
    bool lies_in_ambush; /* For the next write on behalf of another node's player. */
    uint64_t prizes_asked;
    int64_t now_ms;
    SimResult result;

    /* This run's weather. */
    uint32_t most_delay_ms, hiccups_per_1000, loss_percent, mishap_every_ms;

    Db *db;
    int64_t store_down_until_ms, store_frozen_until_ms;
    Server servers[MAX_SERVERS];
    int server_count, name_count;
    Cable links[MAX_SERVERS][MAX_SERVERS];
    ARRAY(Wire *) wires; /* By peer, less one. */
    ARRAY(Client *) clients;

    /* What has really happened. */
    StoreRequest *truth;         /* Every row, kept up with each commit. */
    IdMap happened, said_failed; /* By actor and request. */
    IdMap nonces;                /* By object and version. */
    IdMap refused;               /* The actors whose latest reply from another node was a refusal. */
    Arena arena;
};

static inline uint32_t roll(Sim *sim, uint32_t bound) {
    return random_below(&sim->random, bound);
}

static inline bool one_in(Sim *sim, uint32_t count) {
    return roll(sim, count) == 0;
}

/* Something small goes wrong. */
static inline bool hiccup(Sim *sim) {
    return !sim->is_calm && roll(sim, 1000) < sim->hiccups_per_1000;
}

static inline bool server_runs(const Server *server) {
    return server->core && server->sim->now_ms >= server->paused_until_ms;
}

static inline int64_t server_now_ms(const Server *server) {
    return server->sim->now_ms + server->clock_skew_ms;
}

/* sim.c */
void violate(Sim *sim, const char *format, ...) PRINTF_LIKE(2);
void trace(const Sim *sim, const char *format, ...) PRINTF_LIKE(2);

/* servers.c */
void server_start(Server *server);
void server_crash(Server *server);
void server_hear_of_fence(Server *server);
void server_step(Server *server);

/* network.c */
void pipe_put(Sim *sim, Pipe *pipe, Bytes bytes);
void pipe_put_loosely(Sim *sim, Pipe *pipe, Bytes bytes);
bool pipe_take(Sim *sim, Pipe *pipe, Buffer *bytes);
void pipe_free(Pipe *pipe);
void network_send(void *context, Epoch to, Postage postage, Bytes packet);
void network_step(Sim *sim);
void cable_clear(Cable *link);
void network_trace(const Sim *sim, const char *from, const char *to, Hop hop, Bytes messages);

/* store.c */
void store_submit(void *context, StoreRequest *request);
void store_step(Server *server);
void store_drop(Server *server);

/* faults.c. Each does nothing unless its fault is in. */
void fault_on_submit(Server *server, StoreRequest *request);
/* True if it has answered the request in the store's place. */
bool fault_answers(Server *server, StoreRequest *request);
void fault_after_commit(Sim *sim, StoreRequest *request);
void fault_on_message(Sim *sim, Message *message);

/* clients.c */
void client_log_in(Sim *sim, int name);
void client_quit(Sim *sim, Client *client);
void clients_step(Sim *sim);

/* wires.c */
typedef enum { WIRE_QUIET, WIRE_EVENT, WIRE_HUNG_UP } WireNews;
Wire *wire_create(Sim *sim, Server *server);
void wire_destroy(Wire *wire);
void wire_transmit(Sim *sim, WireEnd *from, WireEnd *to);
void wire_hang_up(Sim *sim, WireEnd *from, WireEnd *to);
WireNews wire_receive(Sim *sim, WireEnd *end, Bytes *event);
void wires_serve(Server *server);
bool wire_send(void *server, PeerId peer, Postage postage, Bytes event);
LinkCondition wire_condition(void *server, PeerId peer);
void wire_close(void *server, PeerId peer);

/* play.c */
void play_step(Sim *sim, Client *client);

/* games.c */
void games_install(Sim *sim, const char *folder, Lease *lease);
void games_play(Sim *sim, Client *client);
void games_check_answer(Sim *sim, const Client *client, Result result);
void games_note_save(Sim *sim, const StoreRequest *save);
void games_note_errand(Sim *sim, const ItemWrite *write, Row *row);
bool games_is_secret(const ObjectState *state);
/* Once all else is at rest. It ends the instances, and is true when they have left nothing behind. */
bool games_are_at_rest(Sim *sim, Error *unsettled);

/* checks.c */
void truth_reload(Sim *sim);
void truth_note(Sim *sim, const Server *asker, const StoreRequest *request);

void check_received(Sim *sim, const Message *message);
void check_frame(Sim *sim, const Client *client);
void check_masters(Sim *sim);
/* Says what is not yet as it must be once traffic has settled. */
bool check_at_rest(Sim *sim, Error *unsettled);

/* inn.c */
void inn_play(Sim *sim, Client *client);
bool inn_is_at_rest(const Sim *sim, Error *unsettled);

/* village.c */
void village_play(Sim *sim, Session *session);
void village_check_move(Sim *sim, ObjectId actor, const ItemWrite *item);
void village_note(Sim *sim, const StoreRequest *request);
