/* Clients' connections: dialling, losing an edge, resuming, quitting, and logging in over themselves. */
#include "tests/sim/chaos/state.h"

enum {
    DIAL_TIMEOUT_MS = 1000,
    DIAL_PAUSE_MS = 250,
    LOGIN_PATIENCE_MS = 15 * 1000,
    CLIENT_CLOCK_AHEAD_MS = 7654321
};

static const char *const names[MAX_NAMES] = {"ada", "ben", "cat", "dan", "eve", "fay"};

static void dial(Sim *sim, Client *client, Server *server) {
    client->wire = wire_create(sim, server);
    client->dialled_ms = sim->now_ms;
    trace(sim, "%s dials %s", names[client->name], server->name);
}

static void hang_up(Sim *sim, Client *client) {
    if (client->wire) wire_hang_up(sim, &client->wire->client, &client->wire->edge);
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
    if (!client->wire || sim->now_ms < client->cut_until_ms) return false;
    Bytes event;
    WireNews news = wire_receive(sim, &client->wire->client, &event);
    if (news == WIRE_HUNG_UP) lose(sim, client);
    if (news != WIRE_EVENT) return false;
    check_packet(sim, client, event);
    session_receive(client->session, event, sim->now_ms + CLIENT_CLOCK_AHEAD_MS);
    return true;
}

static void send_output(Sim *sim, Client *client, Bytes messages) {
    Wire *wire = client->wire;
    network_trace(sim, names[client->name], "edge", HOP_CLIENT_EDGE, messages);
    Postage postage;
    for (Bytes message; postage_take_next(&messages, HOP_CLIENT_EDGE, &message, &postage);)
        link_send(wire->client.link, postage, message, sim->now_ms * 1000);
    wire_transmit(sim, &wire->client, &wire->edge);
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
    if (client->wire) send_output(sim, client, buffer_bytes(output));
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
