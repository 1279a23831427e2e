#include "server/edge/outbox.h"

#include "common/base/text.h"

bool outbox_gives_precedence(const Edge *edge, const Client *client, ObjectId object) {
    const EdgeHooks *hooks = &edge->hooks;
    return hooks->is_of_own_game && hooks->is_of_own_game(hooks->context, client->account.avatar, object);
}

static bool hand_over(Edge *edge, const Client *client, Postage postage, Bytes encoded) {
    const ClientPorts *clients = &edge->config.ports.clients;
    return clients->send(clients->context, client->peer, postage, encoded);
}

static bool hand_over_message(Edge *edge, const Client *client, const Message *message) {
    edge->outgoing.size = 0;
    message_encode(&edge->outgoing, message);
    return hand_over(edge, client, postage_of(message), buffer_bytes(&edge->outgoing));
}

void outbox_send(Edge *edge, Client *client, const Message *message) {
    if (client->stage != STAGE_DROPPED && !hand_over_message(edge, client, message))
        outbox_drop(edge, client, NULL);
}

void outbox_send_with(Edge *edge, Client *client, Postage postage, Bytes encoded) {
    if (client->stage != STAGE_DROPPED && !hand_over(edge, client, postage, encoded))
        outbox_drop(edge, client, NULL);
}

void outbox_notice(Edge *edge, Client *client, const char *text) {
    Message message = {MESSAGE_CHAT, .chat = {.kind = CHAT_KIND_NOTICE, .is_private = true}};
    text_copy_clean(message.chat.text, sizeof message.chat.text, text);
    outbox_send(edge, client, &message);
}

static void let_go(Edge *edge, Client *client, const char *reason, bool to_resume_elsewhere) {
    if (client->stage == STAGE_DROPPED) return;
    if (reason) {
        Message message = {MESSAGE_FAREWELL, .farewell.resume_elsewhere = to_resume_elsewhere};
        text_copy_clean(message.farewell.reason, sizeof message.farewell.reason, reason);
        hand_over_message(edge, client, &message);
    }
    const Account *account = &client->account;
    if (client->stage & (STAGE_JOINING | STAGE_PLAYING) && !to_resume_elsewhere) {
        /* To all, since the avatar may be changing masters. */
        tell_all_nodes(edge, &(Message){MESSAGE_LEAVE, .leave = {account->avatar, account->session}});
        log_write(&edge->config.ports.log, LOG_INFO, "%s left%s%s", account->name, reason ? ": " : "",
                  reason ? reason : "");
    }
    if (id_map_get(&edge->by_avatar, account->avatar.value) == client)
        id_map_remove(&edge->by_avatar, account->avatar.value);
    client->stage = STAGE_DROPPED;
    edge->has_dropped = true;
    array_push(&edge->dropped, client);
}

void outbox_drop(Edge *edge, Client *client, const char *reason) {
    let_go(edge, client, reason, false);
}

void outbox_send_away(Edge *edge, Client *client, const char *reason) {
    let_go(edge, client, reason, true);
}
