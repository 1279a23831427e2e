/* Clients' connections: dialling, losing an edge, resuming, quitting, and logging in over themselves. */
#include "tests/sim/chaos/state.h"

enum {
    DIAL_TIMEOUT_MS = 1000,
    DIAL_PAUSE_MS = 250,
    LOGIN_PATIENCE_MS = 15 * 1000,
    CLIENT_CLOCK_AHEAD_MS = 7654321
};

static const char *const names[MAX_NAMES] = {"ada", "ben", "cat", "dan", "eve", "fay"};

bool wire_send(void *server, PeerId peer, Bytes packet) {
    Sim *sim = ((Server *)server)->sim;
    Wire *wire = sim->wires.items[peer - 1];
    if (!wire->client_has_left) pipe_put(sim, &wire->down, packet);
    return true;
}

void wire_close(void *server, PeerId peer) {
    wire_send(server, peer, (Bytes){0});
    ((Server *)server)->sim->wires.items[peer - 1]->server = NULL;
}

void wires_serve(Server *server) {
    Sim *sim = server->sim;
    Edge *edge = core_edge(server->core);
    ARRAY_EACH (each, &sim->wires) {
        Wire *wire = *each;
        if (wire->server != server) continue;
        if (!wire->accepted) edge_connected(edge, wire->peer, IPV4_LOOPBACK, server_now_ms(server));
        wire->accepted = true;
        for (Buffer packet; pipe_take(sim, &wire->up, &packet); buffer_free(&packet)) {
            if (packet.size) {
                edge_receive(edge, wire->peer, buffer_bytes(&packet), server_now_ms(server));
            } else {
                edge_disconnected(edge, wire->peer);
            }
        }
    }
}

static void dial(Sim *sim, Client *client, Server *server) {
    Wire *wire = memory_alloc(1, sizeof *wire);
    *wire = (Wire){.peer = sim->wires.count + 1, .server = server->core ? server : NULL};
    array_push(&sim->wires, wire);
    client->wire = wire;
    client->dialled_ms = sim->now_ms;
    trace(sim, "%s dials %s", names[client->name], server->name);
}

static void hang_up(Sim *sim, Client *client) {
    if (client->wire) {
        client->wire->client_has_left = true;
        pipe_put(sim, &client->wire->up, (Bytes){0});
    }
    client->wire = NULL;
    client->connected = false;
}

void client_log_in(Sim *sim, int name) {
    Server *server;
    do server = &sim->servers[roll(sim, (uint32_t)sim->server_count)];
    while (!server->status.is_edge);
    Client *client = memory_alloc(1, sizeof *client);
    *client = (Client){.name = name, .session = session_create(&(SessionConfig){.name = names[name]})};
    array_push(&sim->clients, client);
    dial(sim, client, server);
}

void client_quit(Sim *sim, Client *client) {
    trace(sim, "%s ends: %s", names[client->name], session_end_reason(client->session));
    hang_up(sim, client);
    session_destroy(client->session);
    client->session = NULL;
}

static void lose(Sim *sim, Client *client) {
    hang_up(sim, client);
    session_lose_connection(client->session, "The connection was lost.");
}

static void check_packet(Sim *sim, const Client *client, Bytes packet) {
    network_trace(sim, "edge", names[client->name], HOP_EDGE_CLIENT, packet);
    Message message;
    for (WireReader in = {.rest = packet}; in.rest.size && message_decode(&in, HOP_EDGE_CLIENT, &message);)
        check_received(sim, &message);
}

static bool receive(Sim *sim, Client *client) {
    Buffer packet;
    if (!client->wire || sim->now_ms < client->cut_until_ms || !pipe_take(sim, &client->wire->down, &packet))
        return false;
    check_packet(sim, client, buffer_bytes(&packet));
    session_receive(client->session, buffer_bytes(&packet), sim->now_ms + CLIENT_CLOCK_AHEAD_MS);
    if (!packet.size) lose(sim, client);
    buffer_free(&packet);
    return true;
}

static void mind_the_connection(Sim *sim, Client *client) {
    Session *session = client->session;
    int64_t waited_ms = sim->now_ms - client->dialled_ms;
    if (!client->wire) {
        if (session_is_resuming(session) && waited_ms >= DIAL_PAUSE_MS)
            dial(sim, client, &sim->servers[session_next_address(session)[0] - 'A']);
    } else if (!client->connected && client->wire->accepted) {
        client->connected = true;
        session_connected(session);
    } else if (!client->connected
                   ? waited_ms > DIAL_TIMEOUT_MS
                   : session_wants_another_edge(session) ||
                         (session_phase(session) != SESSION_PLAYING && waited_ms > LOGIN_PATIENCE_MS)) {
        lose(sim, client);
    }
    sim->result.seen[SEEN_RESUME] +=
        client->was_resuming && !session_is_resuming(session) && session_phase(session) == SESSION_PLAYING;
    client->was_resuming = session_is_resuming(session);
}

static void step_client(Sim *sim, Client *client) {
    Session *session = client->session;
    while (receive(sim, client)) {
        if (session_phase(session) == SESSION_PLAYING) check_frame(sim, client);
    }
    session_step(session, sim->now_ms + CLIENT_CLOCK_AHEAD_MS);
    mind_the_connection(sim, client);
    if (session_phase(session) == SESSION_PLAYING) play_step(sim, client);
    Buffer *output = session_output(session);
    if (output->size && client->wire) {
        network_trace(sim, names[client->name], "edge", HOP_CLIENT_EDGE, buffer_bytes(output));
        pipe_put(sim, &client->wire->up, buffer_bytes(output));
    }
    output->size = 0;
    if (strstr(session_end_reason(session), "did not expect"))
        violate(sim, "%s: %s", names[client->name], session_end_reason(session));
    if (session_phase(session) == SESSION_ENDED) client_quit(sim, client);
}

static void upset_a_client(Sim *sim, Client *client) {
    uint32_t kind = roll(sim, 3);
    if (kind == 0) client_quit(sim, client);
    if (kind == 1) client->cut_until_ms = sim->now_ms + roll(sim, 5000);
    if (kind != 2) return;
    sim->result.seen[SEEN_SECOND_LOGIN]++;
    client_log_in(sim, client->name);
}

void clients_step(Sim *sim) {
    bool is_on[MAX_NAMES] = {0};
    for (size_t i = sim->clients.count; i-- > 0;) {
        Client *client = sim->clients.items[i];
        step_client(sim, client);
        if (client->session && !sim->is_calm && one_in(sim, 20 * 1000 / FRAME_MS))
            upset_a_client(sim, client);
        is_on[client->name] |= client->session != NULL;
        if (client->session) continue;
        free(client);
        array_remove(&sim->clients, i, 1);
    }
    for (int name = 0; name < sim->name_count; name++) {
        if (!is_on[name] && one_in(sim, 400 / FRAME_MS)) client_log_in(sim, name);
    }
}
