/* Every message from a client passes one gate: its form, its sender's stage, and its rate. */
#include "common/base/text.h"
#include "common/world/rules.h"
#include "server/edge/accounts.h"
#include "server/edge/outbox.h"
#include "server/edge/route.h"
#include "server/edge/shelf.h"
#include "server/edge/view.h"

enum {
    MESSAGES_MAX_PER_TICK = 4000,
    WALK_BURST = 1000,
    WALK_INTERVAL_MS = 5,
    CHAT_BURST = 20,
    CHAT_INTERVAL_MS = 500,
    OFFER_BURST = 100,
    OFFER_INTERVAL_MS = 10,
    GAME_CALL_BURST = 5000,
    GAME_CALL_INTERVAL_MS = 10,
    EXAMINE_BURST = 1000,
    EXAMINE_INTERVAL_MS = 20,
    CHARTS_BURST = 20,
    CHARTS_INTERVAL_MS = 500,
    INSPECT_BURST = 20,
    INSPECT_INTERVAL_MS = 200,
};

#define UNEXPECTED_MESSAGE "Your client sent something that the server did not expect."

typedef struct {
    unsigned stages;
    void (*handle)(Edge *edge, Client *client, Message *message);
} Handler;

static bool allow(Allowance *allowance, int64_t now_ms, int64_t burst, int64_t interval_ms) {
    int64_t empty_until_ms =
        (allowance->empty_until_ms > now_ms ? allowance->empty_until_ms : now_ms) + interval_ms;
    if (empty_until_ms - now_ms > burst * interval_ms) return false;
    allowance->empty_until_ms = empty_until_ms;
    return true;
}

static void on_hello(Edge *edge, Client *client, Message *message) {
    if (message->hello.protocol == PROTOCOL_VERSION) {
        client->stage = STAGE_NAMELESS;
    } else if (message->hello.protocol < PROTOCOL_VERSION) {
        outbox_drop(edge, client, "Your Tusk is older than this server's. Upgrade it to play here.");
    } else {
        outbox_drop(edge, client, "This server's Tusk is older than yours. Ask its host to upgrade.");
    }
}

static void on_login(Edge *edge, Client *client, Message *message) {
    accounts_log_in(edge, client, &message->login);
}

static void on_fetch(Edge *edge, Client *client, Message *message) {
    client->messages_this_tick--; /* The shelf limits these, and a world may have thousands of small files. */
    shelf_serve(edge, client, &message->fetch);
}

static void on_join(Edge *edge, Client *client, Message *message) {
    (void)message;
    client->stage = STAGE_JOINING;
    route_begin(edge, client);
}

static void on_walk(Edge *edge, Client *client, Message *message) {
    if (allow(&client->walks, edge->now_ms, WALK_BURST, WALK_INTERVAL_MS)) {
        route_walk(edge, client, &message->walk);
    } else {
        outbox_drop(edge, client, "Your client sent too many steps.");
    }
}

/* Guessing an id gets a client nothing: to it, what it does not know does not exist. */
static ObjectId if_known(const Client *client, ObjectId id) {
    return client_knows(client, id) || id.value & MAP_ID_BIT ? id : NO_OBJECT;
}

static CellKey cell_of_beast(const Edge *edge, const Client *client, ObjectId id) {
    if (!edge->nature.cell_of_beast || !id_is_wild(id) || client->self->object.state.place != 0) return 0;
    return edge->nature.cell_of_beast(edge->nature.context, client->self->position, id);
}

static void on_examine(Edge *edge, Client *client, Message *message) {
    ObjectId animal = message->examine.animal;
    if (!allow(&client->examinations, edge->now_ms, EXAMINE_BURST, EXAMINE_INTERVAL_MS)) return;
    if (edge->nature.examine) {
        edge->nature.examine(edge->nature.context, client->account.avatar,
                             cell_of_beast(edge, client, animal), animal);
    } else {
        outbox_send(edge, client,
                    &(Message){MESSAGE_EXAMINED, .examined.beast = {.id = animal, .dead = true}});
    }
}

static void on_ask_charts(Edge *edge, Client *client, Message *message) {
    (void)message;
    if (!allow(&client->charts, edge->now_ms, CHARTS_BURST, CHARTS_INTERVAL_MS)) return;
    if (edge->nature.send_charts) {
        edge->nature.send_charts(edge->nature.context, client->account.avatar);
    } else {
        outbox_send(edge, client, &(Message){.type = MESSAGE_CHARTS});
    }
}

static bool may_inspect(const Edge *edge, const Client *client, ObjectId id) {
    if (client_knows(client, id) || (id.value & ~(INSTANCE_ID_BIT - 1)) == INSTANCE_ID_BIT) return true;
    const MapObject *fixture = atlas_object(edge->config.atlas, id);
    return fixture && atlas_object_is_in(edge->config.atlas, fixture, client->self->object.state.place);
}

static void on_inspect(Edge *edge, Client *client, Message *message) {
    ObjectId id = message->inspect.object;
    if (!allow(&client->inspections, edge->now_ms, INSPECT_BURST, INSPECT_INTERVAL_MS)) return;
    if (edge->hooks.inspect && may_inspect(edge, client, id)) {
        edge->hooks.inspect(edge->hooks.context, client->account.avatar, client->account.role, id);
    } else {
        outbox_send(edge, client,
                    &(Message){MESSAGE_INSPECTED, .inspected = {.object = id, .refused = true}});
    }
}

/* No node has a figure. */
static ObjectId if_a_node_has_it(const Edge *edge, const Client *client, ObjectId id) {
    const Replica *replica = replica_find(edge, id);
    return replica && replica_is_figure(replica) ? NO_OBJECT : if_known(client, id);
}

/* Only a player in view can be let in. Any can be shut out. */
static ObjectId guest_of(const Edge *edge, const Client *client, const Act *act) {
    if (strcmp(act->type, "let_in") != 0) return act->guest;
    const Replica *guest = replica_find(edge, if_known(client, act->guest));
    return guest && replica_is_avatar(guest) ? act->guest : NO_OBJECT;
}

static void on_request(Edge *edge, Client *client, Message *message) {
    Act *act = &message->request.act;
    CellKey beasts_cell = cell_of_beast(edge, client, act->target);
    act->item = if_a_node_has_it(edge, client, act->item);
    if (!beasts_cell) act->target = if_a_node_has_it(edge, client, act->target);
    const Replica *root = replica_root(edge, replica_find(edge, act->target.value ? act->target : act->item));
    act->cell = root && !replica_is_avatar(root) ? root->cell : beasts_cell;
    act->guest = guest_of(edge, client, act);
    act->in_first_person = client->in_first_person;
    route_act(edge, client, act);
}

static void on_game_request(Edge *edge, Client *client, Message *message) {
    GameCall *call = &message->game_request.call;
    call->target = if_known(client, call->target);
    if (!allow(&client->game_calls, edge->now_ms, GAME_CALL_BURST, GAME_CALL_INTERVAL_MS)) {
        outbox_send(edge, client,
                    &(Message){MESSAGE_GAME_ANSWER,
                               .game_answer = {.request = call->request, .result = RESULT_BUSY}});
    } else if (edge->hooks.called) {
        edge->hooks.called(edge->hooks.context, client->account.avatar, call);
    }
}

static void on_offer(Edge *edge, Client *client, Message *message) {
    OfferMessage *offer = &message->offer;
    if (!allow(&client->offers, edge->now_ms, OFFER_BURST, OFFER_INTERVAL_MS)) return;
    offer->actor = client->account.avatar;
    size_t count = 0;
    for (size_t i = 0; i < offer->items_count; i++) {
        const Replica *item = replica_find(edge, if_known(client, offer->items[i].id));
        if (item && id_equal(item->object.state.holder, offer->actor))
            offer->items[count++] = item->object.state;
    }
    offer->items_count = count;
    route_relay(edge, client, message);
}

static void on_lacking(Edge *edge, Client *client, Message *message) {
    for (size_t i = 0; edge->nature.lacks_herd && i < message->lacking.cells_count; i++)
        edge->nature.lacks_herd(edge->nature.context, client->peer, message->lacking.cells[i]);
}

static void on_watch_owners(Edge *edge, Client *client, Message *message) {
    (void)edge;
    client->watches_owners = client->is_owed_owners = message->watch_owners.wanted;
}

static void on_outlook(Edge *edge, Client *client, Message *message) {
    (void)edge;
    client->in_first_person = message->outlook.in_first_person;
}

static void on_close(Edge *edge, Client *client, Message *message) {
    view_close(edge, client, message->close.container);
}

static void on_resend(Edge *edge, Client *client, Message *message) {
    view_resend(edge, client, message->resend.id);
}

static void on_sync(Edge *edge, Client *client, Message *message) {
    (void)message;
    route_sync(edge, client);
}

static void speak(Edge *edge, const Client *client, ChatKind kind, const char *text) {
    Message message = {MESSAGE_CHAT, .chat = {.actor = client->account.avatar, .kind = kind}};
    memcpy(message.chat.name, client->account.name, sizeof message.chat.name);
    text_copy_clean(message.chat.text, CHAT_MAX_BYTES + 1, text);
    route_relay(edge, client, &message);
}

static void on_chat(Edge *edge, Client *client, Message *message) {
    const char *text = message->chat.text;
    if (!allow(&client->chat, edge->now_ms, CHAT_BURST, CHAT_INTERVAL_MS)) {
        outbox_notice(edge, client, "You are talking too fast; that line was not sent.");
    } else if (text[0] == '/') {
        edge->config.ports.clients.command(edge->config.ports.clients.context, client->peer, &client->account,
                                           text + 1);
    } else if (text[0]) {
        speak(edge, client, CHAT_KIND_SAY, text);
    }
}

void edge_shout(Edge *edge, PeerId peer, const char *text) {
    const Client *client = client_find(edge, peer);
    if (client && client->stage == STAGE_PLAYING) speak(edge, client, CHAT_KIND_SHOUT, text);
}

static const Handler handlers[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_HELLO] = {STAGE_GREETING, on_hello},
    [MESSAGE_LOGIN] = {STAGE_NAMELESS, on_login},
    [MESSAGE_FETCH] = {STAGE_LOADING | STAGE_JOINING | STAGE_PLAYING, on_fetch},
    [MESSAGE_JOIN] = {STAGE_LOADING, on_join},
    [MESSAGE_WALK] = {STAGE_PLAYING, on_walk},
    [MESSAGE_REQUEST] = {STAGE_PLAYING, on_request},
    [MESSAGE_OFFER] = {STAGE_PLAYING, on_offer},
    [MESSAGE_WATCH_OWNERS] = {STAGE_PLAYING, on_watch_owners},
    [MESSAGE_CLOSE] = {STAGE_PLAYING, on_close},
    [MESSAGE_RESEND] = {STAGE_PLAYING, on_resend},
    [MESSAGE_SYNC] = {STAGE_PLAYING, on_sync},
    [MESSAGE_CHAT] = {STAGE_PLAYING, on_chat},
    [MESSAGE_GAME_REQUEST] = {STAGE_PLAYING, on_game_request},
    [MESSAGE_LACKING] = {STAGE_PLAYING, on_lacking},
    [MESSAGE_EXAMINE] = {STAGE_PLAYING, on_examine},
    [MESSAGE_ASK_CHARTS] = {STAGE_PLAYING, on_ask_charts},
    [MESSAGE_INSPECT] = {STAGE_PLAYING, on_inspect},
    [MESSAGE_OUTLOOK] = {STAGE_PLAYING, on_outlook},
};

void edge_receive(Edge *edge, PeerId peer, Bytes packet, int64_t now_ms) {
    edge->now_ms = now_ms;
    Client *client = client_find(edge, peer);
    if (!client) return;
    if (packet.size > PACKET_MAX_FROM_CLIENT)
        outbox_drop(edge, client, "Your client sent too large a packet.");
    for (WireReader in = {.rest = packet}; in.rest.size && client->stage != STAGE_DROPPED;) {
        Message message;
        if (!message_decode(&in, HOP_CLIENT_EDGE, &message) ||
            !(handlers[message.type].stages & client->stage)) {
            outbox_drop(edge, client, UNEXPECTED_MESSAGE);
        } else if (++client->messages_this_tick > MESSAGES_MAX_PER_TICK) {
            outbox_drop(edge, client, "Your client sent too many messages.");
        } else {
            handlers[message.type].handle(edge, client, &message);
        }
    }
}
