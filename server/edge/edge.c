#include "server/edge/edge.h"

#include "common/base/text.h"
#include "server/edge/accounts.h"
#include "server/edge/orphans.h"
#include "server/edge/outbox.h"
#include "server/edge/replicas.h"
#include "server/edge/route.h"
#include "server/edge/shelf.h"
#include "server/edge/strolls.h"
#include "server/edge/subscription.h"
#include "server/edge/survey.h"
#include "server/edge/talk.h"
#include "server/edge/turns.h"
#include "server/edge/view.h"

Edge *edge_create(const EdgeConfig *config) {
    Edge *edge = memory_alloc(1, sizeof *edge);
    edge->config = *config;
    edge->doorman.policy = config->admission.policy;
    edge->random = (Random){config->admission.seed};
    edge->shelf = shelf_create(atlas_files(config->atlas));
    edge->replicas = world_create(sizeof(Replica));
    edge->gate = gate_create_for_full_nonces(edge->replicas, replicas_apply, edge);
    edge->to_nodes.hop = HOP_EDGE_NODE;
    return edge;
}

static void destroy_client(Edge *edge, Client *client) {
    view_end(edge, client);
    accounts_forget_credentials(client);
    talk_end(client);
    free(client);
}

void edge_destroy(Edge *edge) {
    if (!edge) return;
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) destroy_client(edge, client);
    id_map_free(&edge->clients);
    id_map_free(&edge->by_avatar);
    doorman_free(&edge->doorman);
    gate_destroy(edge->gate);
    replicas_destroy(edge);
    array_free(&edge->dropped);
    turns_free(edge);
    news_free(&edge->news);
    array_free(&edge->near);
    array_free(&edge->kept);
    array_free(&edge->changed);
    array_free(&edge->leaving);
    array_free(&edge->affected);
    array_free(&edge->ids);
    post_free(&edge->to_nodes);
    shelf_destroy(edge->shelf);
    buffer_free(&edge->outgoing);
    buffer_free(&edge->encoded);
    free(edge);
}

void edge_connected(Edge *edge, PeerId peer, Ipv4 address, int64_t now_ms) {
    Client *client = memory_alloc(1, sizeof *client);
    *client = (Client){.peer = peer, .address = address, .stage = STAGE_GREETING, .waiting_since_ms = now_ms};
    id_map_put(&edge->clients, peer, client);
    turns_add(edge, client);
}

void edge_disconnected(Edge *edge, PeerId peer) {
    edge_kick(edge, peer, NULL);
}

void edge_link_up(Edge *edge, Slot node, int64_t now_ms) {
    edge->now_ms = now_ms;
    subscription_renew_all(edge, node);
}

void edge_link_down(Edge *edge, Slot node, int64_t now_ms) {
    edge->now_ms = now_ms;
    post_cancel(&edge->to_nodes, node);
    orphans_lose_node(edge, node);
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) route_lose_node(client, node);
}

void edge_tick(Edge *edge, int64_t now_ms) {
    edge->now_ms = now_ms;
    doorman_tick(&edge->doorman, now_ms);
    orphans_tick(edge);
    survey_tick(edge);
    strolls_tick(edge);
    turns_tick(edge);
}

bool edge_flush(Edge *edge) {
    const EdgePorts *ports = &edge->config.ports;
    ARRAY_EACH (dropped, &edge->dropped) {
        Client *client = *dropped;
        turns_remove(client);
        ports->clients.close(ports->clients.context, client->peer);
        destroy_client(edge, id_map_remove(&edge->clients, client->peer));
    }
    edge->dropped.count = 0;
    return post_flush(&edge->to_nodes, ports->send, ports->context);
}

void edge_set_hooks(Edge *edge, EdgeHooks hooks) {
    edge->hooks = hooks;
}

void edge_set_nature(Edge *edge, EdgeNature nature) {
    edge->nature = nature;
}

const World *edge_replicas(const Edge *edge) {
    return edge->replicas;
}

bool edge_is_playing(const Edge *edge, ObjectId avatar) {
    return client_playing(edge, replica_find(edge, avatar)) != NULL;
}

void edge_tell(Edge *edge, ObjectId avatar, const Message *message) {
    Client *client = client_playing(edge, replica_find(edge, avatar));
    if (!client) return;
    if (message->type == MESSAGE_GAME_ANSWER)
        view_refresh_now(edge, client); /* It comes behind what it did. */
    outbox_send(edge, client, message);
}

bool edge_next_player(const Edge *edge, size_t *cursor, PlayerInfo *player) {
    for (const Client *client; (client = id_map_next(&edge->clients, cursor));) {
        if (client->stage != STAGE_PLAYING) continue;
        const ObjectState *avatar = &client->self->object.state;
        const char *place = atlas_place(edge->config.atlas, avatar->place)->title;
        *player = (PlayerInfo){client->peer, &client->account, place, replica_position(edge, client->self)};
        return true;
    }
    return false;
}

size_t edge_player_count(const Edge *edge) {
    size_t count = edge->views;
    ARRAY_EACH (dropped, &edge->dropped) count -= (*dropped)->self != NULL;
    return count;
}

size_t edge_client_count(const Edge *edge) {
    return edge->clients.count;
}

void edge_kick(Edge *edge, PeerId peer, const char *reason) {
    Client *client = client_find(edge, peer);
    if (client) outbox_drop(edge, client, reason);
}

void edge_kick_all(Edge *edge, const char *reason) {
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) outbox_drop(edge, client, reason);
}

void edge_send_all_away(Edge *edge, const char *reason) {
    bool has_others = survey_other_edges(edge) != 0;
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) {
        if (has_others && client->stage == STAGE_PLAYING) survey_send_edges(edge, client);
        (client->address ? outbox_send_away : outbox_drop)(edge, client, reason);
    }
}

void edge_announce(Edge *edge, const char *text) {
    Message message = {MESSAGE_CHAT, .chat.kind = CHAT_KIND_NOTICE};
    text_copy_clean(message.chat.text, sizeof message.chat.text, text);
    route_relay(edge, NULL, &message);
}

void edge_notify(Edge *edge, PeerId peer, const char *text) {
    Client *client = client_find(edge, peer);
    if (client && client->stage == STAGE_PLAYING) outbox_notice(edge, client, text);
}

void edge_set_role(Edge *edge, ObjectId avatar, Role role) {
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) {
        if (id_equal(client->account.avatar, avatar)) client->account.role = role;
    }
}
