/* Every message from a client passes one gate: its form, its sender's stage, and its rate. */
#include "common/world/rules.h"
#include "server/edge/accounts.h"
#include "server/edge/opening.h"
#include "server/edge/outbox.h"
#include "server/edge/route.h"
#include "server/edge/shelf.h"
#include "server/edge/talk.h"
#include "server/edge/view.h"

enum { MESSAGES_MAX_PER_TURN = 4000 };

static const Rate walks = {1000, 5}, chat = {20, 500}, offers = {100, 10}, game_calls = {5000, 10},
                  examinations = {1000, 20}, charts = {20, 500}, inspections = {20, 200},
                  resends = {VIEW_MAX_AVATARS + VIEW_MAX_OBJECTS, 1}, trifles = {1000, 5};
/* Of messages past their own rate, and of those that come before the last was answered. */
static const Rate excess = {1000, 50};

#define TOO_MANY_MESSAGES "Your client sent too many messages."
#define UNEXPECTED_MESSAGE "Your client sent something that the server did not expect."

typedef struct {
    unsigned stages;
    void (*handle)(Edge *edge, Client *client, Message *message);
} Handler;

static void expel(Edge *edge, Client *client, const char *reason) {
    if (client->stage == STAGE_DROPPED) return;
    doorman_note_abuse(&edge->doorman, client->address, edge->now_ms);
    log_write(&edge->config.ports.log, client->account.session ? LOG_WARNING : LOG_DEBUG,
              "a client from %s broke the rules: %s", ipv4_text(client->address).text, reason);
    outbox_drop(edge, client, reason);
}

static void note_excess(Edge *edge, Client *client) {
    if (!allowance_take(&client->excess, excess, edge->now_ms)) expel(edge, client, TOO_MANY_MESSAGES);
}

static bool allow(Edge *edge, Client *client, Allowance *allowance, Rate rate) {
    bool allowed = allowance_take(allowance, rate, edge->now_ms);
    if (!allowed) note_excess(edge, client);
    return allowed;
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
    client->messages_this_turn--; /* The shelf limits these, and a world may have thousands of small files. */
    shelf_serve(edge, client, &message->fetch);
}

static void on_join(Edge *edge, Client *client, Message *message) {
    (void)message;
    client->stage = STAGE_JOINING;
    route_begin(edge, client);
}

static void on_walk(Edge *edge, Client *client, Message *message) {
    if (allow(edge, client, &client->walks, walks)) {
        route_walk(edge, client, &message->walk);
    } else {
        expel(edge, client, "Your client sent too many steps.");
    }
}

/* Guessing an id gets a client nothing: to it, what it does not know does not exist. */
static ObjectId if_known(const Edge *edge, const Client *client, ObjectId id) {
    return client_knows(edge, client, id) || id.value & MAP_ID_BIT ? id : NO_OBJECT;
}

static CellKey cell_of_beast(const Edge *edge, const Client *client, ObjectId id) {
    if (!edge->nature.cell_of_beast || !id_is_wild(id) || client->self->object.state.place != 0) return 0;
    return edge->nature.cell_of_beast(edge->nature.context, replica_position(edge, client->self), id);
}

static void on_examine(Edge *edge, Client *client, Message *message) {
    ObjectId animal = message->examine.animal;
    if (!allow(edge, client, &client->examinations, examinations)) return;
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
    if (!allow(edge, client, &client->charts, charts)) return;
    if (edge->nature.send_charts) {
        edge->nature.send_charts(edge->nature.context, client->account.avatar);
    } else {
        outbox_send(edge, client, &(Message){.type = MESSAGE_CHARTS});
    }
}

static bool may_inspect(const Edge *edge, const Client *client, ObjectId id) {
    if (client_knows(edge, client, id) || (id.value & ~(INSTANCE_ID_BIT - 1)) == INSTANCE_ID_BIT) return true;
    const MapObject *fixture = atlas_object(edge->config.atlas, id);
    return fixture && atlas_object_is_in(edge->config.atlas, fixture, client->self->object.state.place);
}

static void on_inspect(Edge *edge, Client *client, Message *message) {
    ObjectId id = message->inspect.object;
    if (!allow(edge, client, &client->inspections, inspections)) return;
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
    return replica && replica_is_figure(replica) ? NO_OBJECT : if_known(edge, client, id);
}

/* Only a player in view can be let in. Any can be shut out. */
static ObjectId guest_of(const Edge *edge, const Client *client, const Act *act) {
    if (strcmp(act->type, "let_in") != 0) return act->guest;
    const Replica *guest = replica_find(edge, if_known(edge, client, act->guest));
    return guest && replica_is_avatar(guest) ? act->guest : NO_OBJECT;
}

static void on_request(Edge *edge, Client *client, Message *message) {
    Act *act = &message->request.act;
    if (client->route.act.request) note_excess(edge, client);
    if (client->stage == STAGE_DROPPED) return;
    CellKey beasts_cell = cell_of_beast(edge, client, act->target);
    act->item = if_a_node_has_it(edge, client, act->item);
    if (!beasts_cell) act->target = if_a_node_has_it(edge, client, act->target);
    const Replica *root = replica_root(edge, replica_find(edge, act->target.value ? act->target : act->item));
    act->cell = root && !replica_is_avatar(root) ? replica_cell(edge, root) : beasts_cell;
    act->guest = guest_of(edge, client, act);
    act->in_first_person = client->in_first_person;
    route_act(edge, client, act);
}

static void on_game_request(Edge *edge, Client *client, Message *message) {
    GameCall *call = &message->game_request.call;
    call->target = if_known(edge, client, call->target);
    if (!allow(edge, client, &client->game_calls, game_calls)) {
        outbox_send(edge, client,
                    &(Message){MESSAGE_GAME_ANSWER,
                               .game_answer = {.request = call->request, .result = RESULT_BUSY}});
    } else if (edge->hooks.called) {
        edge->hooks.called(edge->hooks.context, client->account.avatar, call);
    }
}

static void on_offer(Edge *edge, Client *client, Message *message) {
    OfferMessage *offer = &message->offer;
    if (!allow(edge, client, &client->offers, offers)) return;
    offer->actor = client->account.avatar;
    size_t count = 0;
    for (size_t i = 0; i < offer->items_count; i++) {
        const Replica *item = replica_find(edge, if_known(edge, client, offer->items[i].id));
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
    if (allow(edge, client, &client->trifles, trifles))
        client->watches_owners = client->is_owed_owners = message->watch_owners.wanted;
}

static void on_outlook(Edge *edge, Client *client, Message *message) {
    if (allow(edge, client, &client->trifles, trifles))
        client->in_first_person = message->outlook.in_first_person;
}

static void on_close(Edge *edge, Client *client, Message *message) {
    if (allow(edge, client, &client->trifles, trifles)) opening_close(edge, client, message->close.container);
}

static void on_resend(Edge *edge, Client *client, Message *message) {
    if (allow(edge, client, &client->resends, resends)) view_resend(edge, client, message->resend.id);
}

static void on_sync(Edge *edge, Client *client, Message *message) {
    (void)message;
    if (client->route.sync.pending) {
        note_excess(edge, client);
    } else {
        route_sync(edge, client);
    }
}

static void on_chat(Edge *edge, Client *client, Message *message) {
    const char *text = message->chat.text;
    if (!allow(edge, client, &client->chat, chat)) {
        outbox_notice(edge, client, "You are talking too fast; that line was not sent.");
    } else if (text[0] == '/') {
        edge->config.ports.clients.command(edge->config.ports.clients.context, client->peer, &client->account,
                                           text + 1);
    } else if (text[0]) {
        talk_speak(edge, client, CHAT_KIND_SAY, text);
    }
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
    if (packet.size > PACKET_MAX_FROM_CLIENT) expel(edge, client, "Your client sent too large a packet.");
    for (WireReader in = {.rest = packet}; in.rest.size && client->stage != STAGE_DROPPED;) {
        Message message;
        if (!message_decode(&in, HOP_CLIENT_EDGE, &message) ||
            !(handlers[message.type].stages & client->stage)) {
            expel(edge, client, UNEXPECTED_MESSAGE);
        } else if (++client->messages_this_turn > MESSAGES_MAX_PER_TURN) {
            expel(edge, client, TOO_MANY_MESSAGES);
        } else {
            handlers[message.type].handle(edge, client, &message);
        }
    }
}
