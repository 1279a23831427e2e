#include "server/edge/route.h"

#include "server/edge/accounts.h"
#include "server/edge/opening.h"
#include "server/edge/orphans.h"
#include "server/edge/outbox.h"
#include "server/edge/sight.h"
#include "server/edge/strolls.h"
#include "server/edge/survey.h"
#include "server/edge/view.h"

enum {
    ASK_AGAIN_MS = 100,
    SYNC_OTHERS_MS = 300,       /* How long a sync waits for nodes other than the master. */
    SYNC_MASTER_MS = 15 * 1000, /* And for the master, through a failover. */
    CUT_OFF_MS = 12 * 1000,     /* Longer than any failover. */
    SEQUENCE_BITS = 32,
};

static const Rate explanations = {50, 20}; /* Each may cost a comparison of the whole view. */

static void tell_master(Edge *edge, const Client *client, const Message *message) {
    if (client->route.attached) post_send(&edge->to_nodes, slot_bit(client->route.node), message);
}

/* Best the one that the avatar stands on, but any can say where it is. */
static Slot any_node(const Edge *edge, const Client *client) {
    const Directory *directory = edge->config.directory;
    Slot fallback = client && client->self
                        ? directory_cell_master(directory, replica_cell(edge, client->self))
                        : NO_MEMBER;
    if (fallback != NO_MEMBER) return fallback;
    for (SlotSet left = directory->linked_nodes; left;) {
        fallback = slot_take(&left);
        if (!directory->members[fallback].status.draining) break;
    }
    return fallback;
}

static void ask(Edge *edge, Client *client, Slot node) {
    client->route.node = node;
    client->route.attached = false;
    client->route.ask_again_ms = edge->now_ms + ASK_AGAIN_MS;
    JoinMessage join = {.actor = client->account.avatar, .session = client->account.session};
    const Replica *known = replica_find(edge, join.actor);
    if (known) {
        const ObjectState *state = &known->object.state;
        join.gait = (Gait){.version = state->version,
                           .place = state->place,
                           .motion = state->motion,
                           .course = state->course};
    }
    join.gait.appearance = client->account.appearance;
    post_send(&edge->to_nodes, slot_bit(node), &(Message){MESSAGE_JOIN, .join = join});
}

void route_begin(Edge *edge, Client *client) {
    client->route.attached_ms = edge->now_ms;
    ask(edge, client, any_node(edge, client));
}

void route_lose_node(Client *client, Slot node) {
    client->route.sync.unanswered &= ~slot_bit(node);
    if (client->route.node != node) return;
    client->route.node = NO_MEMBER;
    client->route.attached = false;
}

void route_walk(Edge *edge, Client *client, const WalkMessage *walk) {
    WalkMessage *kept = &client->route.walks[client->route.walk_count++ % WALKS_KEPT];
    *kept = *walk;
    kept->actor = client->account.avatar;
    kept->sequence = client->account.session << SEQUENCE_BITS | client->route.walk_count;
    tell_master(edge, client, &(Message){MESSAGE_WALK, .walk = *kept});
}

void route_act(Edge *edge, Client *client, const Act *act) {
    client->route.act = *act;
    client->route.act.actor = client->account.avatar;
    client->route.acted_after_walk = client->route.walk_count;
    tell_master(edge, client, &(Message){MESSAGE_REQUEST, .request = {client->route.act}});
}

void route_relay(Edge *edge, const Client *client, const Message *message) {
    post_send(&edge->to_nodes,
              slot_bit(client && client->route.attached ? client->route.node : any_node(edge, client)),
              message);
}

static void send_sync(Edge *edge, Client *client) {
    client->route.sync.number = ++edge->syncs_sent;
    client->route.sync.unanswered = edge->config.directory->linked_nodes;
    tell_all_nodes(edge,
                   &(Message){MESSAGE_SYNC, .sync = {client->account.avatar, client->route.sync.number}});
}

void route_sync(Edge *edge, Client *client) {
    if (client->route.sync.pending) return;
    client->route.sync.pending = true;
    client->route.sync.since_ms = edge->now_ms;
    send_sync(edge, client);
}

static void finish_sync_if_due(Edge *edge, Client *client) {
    Route *route = &client->route;
    int64_t waited_ms = edge->now_ms - route->sync.since_ms;
    bool master_answered = route->attached && !(route->sync.unanswered & slot_bit(route->node));
    bool is_due = master_answered ? !route->sync.unanswered || waited_ms >= SYNC_OTHERS_MS
                                  : waited_ms >= SYNC_MASTER_MS;
    if (!route->sync.pending || !is_due) return;
    route->sync.pending = false;
    strolls_locate(edge, client->self);
    view_refresh_now(edge, client);
    outbox_send(edge, client, &(Message){.type = MESSAGE_SYNC});
}

/* In their first order. The master skips the legs that its predecessor had, and knows a request by its id. */
static void say_again(Edge *edge, Client *client) {
    const Route *route = &client->route;
    bool owes_act = route->act.request != 0;
    for (uint32_t i = route->walk_count > WALKS_KEPT ? route->walk_count - WALKS_KEPT : 0;
         i <= route->walk_count; i++) {
        if (owes_act && i >= route->acted_after_walk) {
            tell_master(edge, client, &(Message){MESSAGE_REQUEST, .request = {route->act}});
            owes_act = false;
        }
        if (i < route->walk_count)
            tell_master(edge, client, &(Message){MESSAGE_WALK, .walk = route->walks[i % WALKS_KEPT]});
    }
    if (route->sync.pending) send_sync(edge, client);
}

/* The master's word may come while the avatar's update is still held in the gate. */
static void start_playing_if_ready(Edge *edge, Client *client) {
    if (client->stage != STAGE_JOINING || !client->route.attached) return;
    const JoinedMessage *joined = &client->route.joined;
    Replica *self = replica_find(edge, client->account.avatar);
    if (!self || self->object.state.version < joined->version) return;
    client->stage = STAGE_PLAYING;
    log_write(&edge->config.ports.log, LOG_INFO, "%s joined", client->account.name);
    outbox_send(edge, client, &(Message){MESSAGE_CLOCK, .clock = {edge->now_ms}});
    survey_send_edges(edge, client);
    view_begin(edge, client, self);
    if (edge->hooks.arrived) edge->hooks.arrived(edge->hooks.context, client->account.avatar);
    outbox_send(edge, client, &(Message){MESSAGE_JOINED, .joined = *joined});
}

static void attach(Edge *edge, Client *client, const JoinedMessage *joined) {
    client->route.attached = true;
    client->route.joined = *joined;
    orphans_expire_within(edge, joined->actor);
    if (client->stage == STAGE_PLAYING)
        outbox_send(edge, client, &(Message){MESSAGE_JOINED, .joined = *joined});
    start_playing_if_ready(edge, client);
    say_again(edge, client);
}

static Client *client_in_the_world(const Edge *edge, ObjectId avatar) {
    Client *client = id_map_get(&edge->by_avatar, avatar.value);
    return client && client->stage & (STAGE_JOINING | STAGE_PLAYING) ? client : NULL;
}

void route_joined(Edge *edge, Slot from, const JoinedMessage *joined) {
    Client *client = client_in_the_world(edge, joined->actor);
    if (!client || client->account.session != joined->session) return;
    if (joined->answer == JOIN_ANSWER_REPLACED) outbox_drop(edge, client, REPLACED_MESSAGE);
    if (joined->answer == JOIN_ANSWER_REPLACED || client->route.node != from) return;
    if (joined->answer == JOIN_ANSWER_HERE) {
        attach(edge, client, joined);
    } else if (joined->answer == JOIN_ANSWER_NO_STORE && client->stage == STAGE_JOINING) {
        outbox_send_away(edge, client, NO_STORE_MESSAGE);
    } else {
        Slot owner = directory_linked_node(edge->config.directory, joined->owner);
        ask(edge, client, joined->answer == JOIN_ANSWER_ELSEWHERE && owner != from ? owner : NO_MEMBER);
    }
}

void route_outcome(Edge *edge, Slot from, const OutcomeMessage *outcome) {
    Client *client = client_in_the_world(edge, outcome->actor);
    if (!client || !client->self || client->route.node != from) return;
    if (outcome->request == client->route.act.request) client->route.act.request = 0;
    Message message = {MESSAGE_OUTCOME, .outcome = *outcome};
    bool has_more_open = outcome->opened.value && !sight_has_opened(client, outcome->opened);
    if (outcome->opened.value && !opening_open(edge, client, outcome->opened)) {
        message.outcome.result = RESULT_OUT_OF_REACH;
        message.outcome.opened = NO_OBJECT;
    }
    /* The client may try a failed action again, by what it then knows. */
    bool explains =
        outcome->result != RESULT_OK && allowance_take(&client->explanations, explanations, edge->now_ms);
    if (explains || has_more_open) view_refresh_now(edge, client);
    outbox_send(edge, client, &message);
}

void route_synced(Edge *edge, Slot from, const SyncMessage *sync) {
    Client *client = client_in_the_world(edge, sync->actor);
    if (!client || client->route.sync.number != sync->number) return;
    client->route.sync.unanswered &= ~slot_bit(from);
    finish_sync_if_due(edge, client);
}

void route_tick(Edge *edge, Client *client) {
    if (client->route.attached) client->route.attached_ms = edge->now_ms;
    if (edge->config.in_cluster && edge->now_ms - client->route.attached_ms > CUT_OFF_MS) {
        outbox_send_away(edge, client,
                         "This server cannot reach the part of the world that you are in. Try again later.");
        return;
    }
    if (client->route.node == NO_MEMBER && edge->now_ms >= client->route.ask_again_ms)
        ask(edge, client, any_node(edge, client));
    start_playing_if_ready(edge, client);
    finish_sync_if_due(edge, client);
}
