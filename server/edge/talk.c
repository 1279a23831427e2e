#include "server/edge/talk.h"

#include "common/base/text.h"
#include "server/edge/outbox.h"
#include "server/edge/route.h"

static const Rate shouts = {10, 5000};

void talk_begin(Client *client, const StoreRequest *request) {
    const Sanction *mute = sanctions_find(&request->sanctions, SANCTION_MUTE);
    client->voice.muted_until_ms = mute ? mute->until_ms : 0;
    ARRAY_EACH (ignoring, &request->ignorings) array_push(&client->voice.ignored, ignoring->speaker);
}

void talk_end(Client *client) {
    array_free(&client->voice.ignored);
    free(client->voice.last_whisperer);
}

bool talk_ignores(const Client *listener, ObjectId speaker) {
    ARRAY_EACH (ignored, &listener->voice.ignored) {
        if (id_equal(*ignored, speaker)) return true;
    }
    return false;
}

void edge_set_ignoring(Edge *edge, PeerId peer, ObjectId speaker, bool ignores) {
    Client *client = client_find(edge, peer);
    if (!client) return;
    Voice *voice = &client->voice;
    for (size_t i = voice->ignored.count; i-- > 0;) {
        if (id_equal(voice->ignored.items[i], speaker)) array_remove_unordered(&voice->ignored, i);
    }
    if (ignores) array_push(&voice->ignored, speaker);
}

bool edge_is_muted(const Edge *edge, PeerId peer, Error *why) {
    const Client *client = client_find(edge, peer);
    if (!client || client->voice.muted_until_ms <= edge->now_ms) return false;
    Sanction mute = {.kind = SANCTION_MUTE, .until_ms = client->voice.muted_until_ms};
    error_format(why, "%s", sanction_notice(&mute, edge->now_ms).text);
    return true;
}

void talk_speak(Edge *edge, Client *client, ChatKind kind, const char *text) {
    Error why;
    if (edge_is_muted(edge, client->peer, &why)) {
        outbox_notice(edge, client, why.text);
        return;
    }
    Message message = {MESSAGE_CHAT, .chat = {.actor = client->account.avatar, .kind = kind}};
    memcpy(message.chat.name, client->account.name, sizeof message.chat.name);
    text_copy_clean(message.chat.text, CHAT_MAX_BYTES + 1, text);
    route_relay(edge, client, &message);
}

void edge_shout(Edge *edge, PeerId peer, const char *text) {
    Client *client = client_find(edge, peer);
    if (!client || client->stage != STAGE_PLAYING) return;
    if (allowance_take(&client->shouts, shouts, edge->now_ms)) {
        talk_speak(edge, client, CHAT_KIND_SHOUT, text);
    } else {
        outbox_notice(edge, client, "You are shouting too often; that line was not sent.");
    }
}

static bool hear(Edge *edge, Client *listener, const Message *message) {
    if (listener->stage != STAGE_PLAYING || talk_ignores(listener, message->chat.actor)) return false;
    outbox_send(edge, listener, message);
    return true;
}

/* Whoever knows the speaker is within the widest view, and what the two have walked since its last turn. */
static void pass_to_those_near(Edge *edge, const Replica *speaker, const Message *message) {
    locator_survey(&edge->locator, speaker->object.state.place, replica_position(edge, speaker),
                   rules_for_outlook(edge->config.rules, true).view_radius_cm + 2 * VIEW_HYSTERESIS_CM);
    locator_gather(&edge->locator, &edge->near);
    uint32_t left = speaker->bulletin->readers;
    for (size_t i = 0; left && i < edge->near.count; i++) {
        const Bulletin *near = edge->near.items[i].bulletin;
        Client *listener = near->is_avatar ? client_playing(edge, bulletin_replica(near)) : NULL;
        if (!listener || !view_find(&listener->view, speaker->bulletin)) continue;
        hear(edge, listener, message);
        left--;
    }
}

void talk_pass_on(Edge *edge, const Message *message) {
    if (message->chat.kind == CHAT_KIND_SAY) {
        const Replica *speaker = replica_find(edge, message->chat.actor);
        if (speaker) pass_to_those_near(edge, speaker, message);
        return;
    }
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) hear(edge, client, message);
}

void talk_deliver_whisper(Edge *edge, Client *listener, const DirectiveMessage *whisper) {
    Message message = {MESSAGE_CHAT, .chat = {.actor = whisper->speaker, .kind = CHAT_KIND_WHISPER}};
    text_copy_clean(message.chat.name, sizeof message.chat.name, whisper->speaker_name);
    text_copy_clean(message.chat.text, CHAT_MAX_BYTES + 1, whisper->text);
    if (!hear(edge, listener, &message)) return;
    free(listener->voice.last_whisperer);
    listener->voice.last_whisperer = memory_copy_text(whisper->speaker_name);
}

const char *edge_last_whisperer(const Edge *edge, PeerId peer) {
    const Client *client = client_find(edge, peer);
    return client ? client->voice.last_whisperer : NULL;
}
