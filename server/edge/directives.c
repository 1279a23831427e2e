/* What administrators and whisperers ask of every edge, since they do not know which has the player. */
#include "server/edge/outbox.h"
#include "server/edge/talk.h"

static bool concerns(const DirectiveMessage *directive, const Client *client) {
    if (directive->kind == DIRECTIVE_KIND_ANNOUNCE) return true;
    if (directive->kind != DIRECTIVE_KIND_EXPEL_ADDRESSES)
        return id_equal(client->account.avatar, directive->avatar);
    return client->account.role != ROLE_ADMIN && client->address >= directive->first_address &&
           client->address <= directive->last_address;
}

static void tell(Edge *edge, Client *client, const char *text) {
    if (client->stage == STAGE_PLAYING && *text) outbox_notice(edge, client, text);
}

static void apply(Edge *edge, Client *client, const DirectiveMessage *directive) {
    switch (directive->kind) {
    case DIRECTIVE_KIND_WHISPER: talk_deliver_whisper(edge, client, directive); return;
    case DIRECTIVE_KIND_EXPEL:
    case DIRECTIVE_KIND_EXPEL_ADDRESSES: outbox_drop(edge, client, directive->text); return;
    case DIRECTIVE_KIND_MUTE: client->voice.muted_until_ms = directive->until_ms; break;
    case DIRECTIVE_KIND_SET_ROLE: client->account.role = directive->role; break;
    case DIRECTIVE_KIND_ANNOUNCE: break;
    }
    tell(edge, client, directive->text);
}

void edge_obey(Edge *edge, const DirectiveMessage *directive) {
    size_t cursor = 0;
    for (Client *client; (client = id_map_next(&edge->clients, &cursor));) {
        if (concerns(directive, client)) apply(edge, client, directive);
    }
}
