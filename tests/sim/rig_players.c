/* Stands in for the carrier of each client. */
#include "tests/sim/rig_state.h"

enum { CLIENT_CLOCK_AHEAD_MS = 7654321 }; /* So that a session which mixes up the two clocks fails. */

Player *players_find(const Rig *rig, PeerId peer) {
    ARRAY_EACH (player, &rig->players) {
        if ((*player)->peer == peer && (*player)->connected) return *player;
    }
    return NULL;
}

void rig_send_bytes(Player *player, Bytes packet) {
    if (!player->connected) return;
    buffer_append(&player->sent, packet.data, packet.size);
    edge_receive(core_edge(player->edge->core), player->peer, packet, player->rig->now_ms);
}

void rig_send(Player *player, const Message *message) {
    Buffer packet = {0};
    message_encode(&packet, message);
    rig_send_bytes(player, buffer_bytes(&packet));
    buffer_free(&packet);
}

Bytes rig_received(const Player *player) {
    return buffer_bytes(&player->received);
}

Bytes rig_sent(const Player *player) {
    return buffer_bytes(&player->sent);
}

void rig_forget_traffic(Player *player) {
    player->events = player->barriers = 0;
    player->received.size = player->sent.size = 0;
}

void rig_set_lagging(Player *player, bool lagging) {
    player->lagging = lagging;
}

void players_send(Rig *rig) {
    ARRAY_EACH (player, &rig->players) {
        if (!(*player)->session || (*player)->edge->paused) continue;
        Buffer *output = session_output((*player)->session);
        if (output->size) rig_send_bytes(*player, buffer_bytes(output));
        output->size = 0;
    }
}

static void dial(Player *player, Server *edge) {
    player->edge = edge;
    player->peer = ++player->rig->last_peer;
    player->connected = true;
    player->inbox.size = 0;
    Ipv4 address = player->rig->address ? player->rig->address : IPV4_LOOPBACK;
    edge_connected(core_edge(edge->core), player->peer, address, player->rig->now_ms);
}

void rig_set_address(Rig *rig, Ipv4 address) {
    rig->address = address;
}

static void resume_elsewhere(Player *player) {
    player->inbox.size = 0;
    if (!session_lose_connection(player->session, "The connection was closed.")) return;
    const char *address = session_next_address(player->session);
    ARRAY_EACH (server, &player->rig->servers) {
        if (!server_is_running(server) || strcmp(server->name, address) != 0) continue;
        dial(player, server);
        session_connected(player->session);
    }
}

static void run_frame(Player *player) {
    if (!player->session || session_phase(player->session) == SESSION_ENDED) return;
    int64_t local_ms = player->rig->now_ms + CLIENT_CLOCK_AHEAD_MS;
    if (!player->lagging && player->inbox.size) {
        session_receive(player->session, buffer_bytes(&player->inbox), local_ms);
        player->inbox.size = 0;
    }
    if (session_wants_another_edge(player->session)) rig_cut_off(player);
    if (!player->connected) resume_elsewhere(player);
    session_step(player->session, local_ms);
    if (player->on_frame) player->on_frame(player->frame_context, player->session);
}

void players_run_frames(Rig *rig) {
    ARRAY_EACH (player, &rig->players) run_frame(*player);
}

static Server *first_edge(Rig *rig) {
    ARRAY_EACH (server, &rig->servers) {
        if (server_is_running(server) && server->duties & AS_EDGE) return server;
    }
    fail_msg("no edge is running");
    return NULL;
}

static Player *connect_at(Server *edge) {
    Player *player = memory_alloc(1, sizeof *player);
    player->rig = edge->rig;
    array_push(&edge->rig->players, player);
    dial(player, edge);
    return player;
}

Player *rig_connect(Rig *rig) {
    return connect_at(first_edge(rig));
}

Player *rig_log_in_at(Server *edge, SessionConfig config) {
    Rig *rig = edge->rig;
    if (rig->players.count) config.shares_files_with = rig->players.items[0]->session;
    Player *player = connect_at(edge);
    player->session = session_create(&config);
    session_connected(player->session);
    return player;
}

Player *rig_join_at(Server *edge, SessionConfig config) {
    Rig *rig = edge->rig;
    Player *player = rig_log_in_at(edge, config);
    for (int waited_ms = 0; session_phase(player->session) != SESSION_PLAYING; waited_ms += RIG_FRAME_MS) {
        if (waited_ms > RIG_PATIENCE_MS)
            fail_msg("%s could not join: %s", config.name, session_end_reason(player->session));
        rig_advance(rig, RIG_FRAME_MS);
    }
    return player;
}

Player *rig_join(Rig *rig, SessionConfig config) {
    return rig_join_at(first_edge(rig), config);
}

void rig_cut_off(Player *player) {
    if (player->connected) edge_disconnected(core_edge(player->edge->core), player->peer);
    player->connected = false;
}

void rig_go_silent(Player *player) {
    player->connected = false;
}

void rig_leave(Player *player) {
    rig_cut_off(player);
    if (player->session) session_end(player->session, "You have left.");
}

Server *rig_edge_of(const Player *player) {
    return player->edge;
}

bool rig_is_connected(const Player *player) {
    return player->connected;
}

Rig *rig_of(const Player *player) {
    return player->rig;
}

Session *rig_session(const Player *player) {
    return player->session;
}

void rig_on_frame(Player *player, void (*callback)(void *context, const Session *session), void *context) {
    player->on_frame = callback;
    player->frame_context = context;
}

static void destroy_player(Player *player) {
    session_destroy(player->session);
    Buffer *buffers[] = {&player->inbox, &player->received, &player->sent};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    id_map_free(&player->urgencies);
    free(player);
}

void players_destroy(Rig *rig) {
    /* Last to first, since the first lends its files to the rest. */
    for (size_t i = rig->players.count; i-- > 0;) destroy_player(rig->players.items[i]);
    array_free(&rig->players);
}
