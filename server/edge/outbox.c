#include "server/edge/outbox.h"

#include "common/base/text.h"

enum { GATHERED_MAX_BYTES = PACKET_MAX_FROM_SERVER / 2 }; /* Only the contents of a huge bag come to that. */

bool outbox_gives_precedence(const Edge *edge, const Client *client, ObjectId object) {
    const EdgeHooks *hooks = &edge->hooks;
    return hooks->is_of_own_game && hooks->is_of_own_game(hooks->context, client->account.avatar, object);
}

static bool hand_over(Edge *edge, const Client *client, Postage postage, Bytes encoded) {
    const ClientPorts *clients = &edge->config.ports.clients;
    if (client->is_congested && postage.urgency == URGENCY_TICK && postage.subject &&
        outbox_gives_precedence(edge, client, (ObjectId){postage.subject}))
        postage.urgency = URGENCY_GAME;
    return clients->send(clients->context, client->peer, postage, encoded);
}

static bool hand_over_message(Edge *edge, const Client *client, const Message *message) {
    edge->outgoing.size = 0;
    message_encode(&edge->outgoing, message);
    return hand_over(edge, client, postage_of(message), buffer_bytes(&edge->outgoing));
}

void outbox_send(Edge *edge, Client *client, const Message *message) {
    if (edge->gathering_for == client && edge->gathered.bytes.size >= GATHERED_MAX_BYTES)
        outbox_end_together(edge, client);
    if (edge->gathering_for == client) {
        mailing_add(&edge->gathered, message);
    } else if (client->stage != STAGE_DROPPED && !hand_over_message(edge, client, message)) {
        outbox_drop(edge, client, NULL);
    }
}

void outbox_send_with(Edge *edge, Client *client, Postage postage, Bytes encoded) {
    if (client->stage != STAGE_DROPPED && !hand_over(edge, client, postage, encoded))
        outbox_drop(edge, client, NULL);
}

static bool walks(const Edge *edge, uint64_t id) {
    const Replica *replica = replica_find(edge, (ObjectId){id});
    return replica && (replica_is_avatar(replica) || replica_is_figure(replica));
}

/* An event has one subject. An empty event on each side keeps any other walker's legs in their place. */
static void fence_walkers(Edge *edge, Client *client, Postage postage) {
    uint64_t own = postage.subject;
    ARRAY_EACH (other, &edge->gathered.postages) {
        postage.subject = other->subject;
        if (postage.subject != own && walks(edge, postage.subject))
            outbox_send_with(edge, client, postage, (Bytes){0});
    }
}

void outbox_begin_together(Edge *edge, const Client *client, const Mailing *first) {
    mailing_clear(&edge->gathered);
    mailing_add_all(&edge->gathered, first);
    edge->gathering_for = client;
}

void outbox_end_together(Edge *edge, Client *client) {
    const Mailing *gathered = &edge->gathered;
    bool has_any = edge->gathering_for && gathered->postages.count;
    edge->gathering_for = NULL;
    if (!has_any) return;
    Postage postage = gathered->postages.items[0];
    if (gathered->postages.count > 1) postage.series = 0;
    ARRAY_EACH (part, &gathered->postages) {
        if (part->subject == client->account.avatar.value) postage.urgency = URGENCY_NOW;
        if (walks(edge, part->subject)) postage.subject = part->subject;
    }
    fence_walkers(edge, client, postage);
    outbox_send_with(edge, client, postage, buffer_bytes(&gathered->bytes));
    fence_walkers(edge, client, postage);
}

void outbox_send_to_watchers(Edge *edge, const Replica *replica, const Client *except,
                             const Message *message) {
    edge->encoded.size = 0;
    message_encode(&edge->encoded, message);
    Postage postage = postage_of(message);
    ARRAY_EACH (watcher, &replica->watchers) {
        if (*watcher != except) outbox_send_with(edge, *watcher, postage, buffer_bytes(&edge->encoded));
    }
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
