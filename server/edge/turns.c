#include "server/edge/turns.h"

#include "server/edge/opening.h"
#include "server/edge/outbox.h"
#include "server/edge/route.h"
#include "server/edge/survey.h"
#include "server/edge/view.h"

enum { TURNS_PER_DISTANT_UPDATE = 3, SORT_INTERVAL_MS = 3000, PEERS_AHEAD = 4 };
enum { TURNS_AT_A_TIME = 128 }; /* About 2 ms of work. */

static unsigned ticks_per_turn(const Edge *edge) {
    return edge->strain == STRAIN_NONE ? 1 : edge->strain == STRAIN_SOME ? 2 : SHIFT_COUNT;
}

void edge_set_strain(Edge *edge, Strain strain) {
    edge->strain = strain;
}

int edge_flush_interval_ms(const Edge *edge) {
    return (int)ticks_per_turn(edge) * TICK_MS;
}

void turns_add(Edge *edge, Client *client) {
    client->shift = edge->shifts;
    for (Shift *shift = edge->shifts; shift < edge->shifts + SHIFT_COUNT; shift++) {
        if (shift->turns.count < client->shift->turns.count) client->shift = shift;
    }
    array_push(&client->shift->turns, (Turn){.peer = client->peer, .client = client});
    client->shift->left += client->shift->left != 0;
}

void turns_remove(const Client *client) {
    size_t index = 0;
    while (client->shift->turns.items[index].client != client) index++;
    client->shift->left -= index >= client->shift->turns.count - client->shift->left;
    array_remove(&client->shift->turns, index, 1);
}

void turns_free(Edge *edge) {
    for (size_t i = 0; i < SHIFT_COUNT; i++) array_free(&edge->shifts[i].turns);
}

static void mind_the_login(Edge *edge, Client *client) {
    int64_t patience_ms = client->stage == STAGE_LOADING ? LOADING_TIMEOUT_MS : LOGIN_TIMEOUT_MS;
    if (edge->now_ms - client->waiting_since_ms > patience_ms)
        outbox_drop(edge, client, "Your client took too long to log in.");
}

static void tell_what_is_new(Edge *edge, Client *client) {
    const ClientPorts *ports = &edge->config.ports.clients;
    client->condition = ports->condition ? ports->condition(ports->context, client->peer) : LINK_CLEAR;
    bool tells_time = edge->news.tells_time = edge->now_ms >= client->clock_due_ms;
    /* Half a tick early, or a turn that comes a little sooner than the last would be passed over. */
    if (tells_time) client->clock_due_ms = edge->now_ms + CLOCK_INTERVAL_MS - TICK_MS / 2;
    opening_close_lapsed(edge, client);
    view_refresh(edge, client, edge->strain == STRAIN_OVERLOAD && ++client->turns % TURNS_PER_DISTANT_UPDATE);
    if (client->edges_digest != edge->edges_digest) survey_send_edges(edge, client);
    if (client->is_owed_owners || (tells_time && client->watches_owners)) survey_send_owners(edge, client);
    client->is_owed_owners = false;
}

static void take_turn(Edge *edge, Client *client) {
    client->messages_this_turn = 0;
    if (client->stage & (STAGE_GREETING | STAGE_NAMELESS | STAGE_LOADING)) mind_the_login(edge, client);
    if (client->stage & (STAGE_JOINING | STAGE_PLAYING)) route_tick(edge, client);
    if (client->stage == STAGE_PLAYING) tell_what_is_new(edge, client);
}

static int by_district(const void *left, const void *right) {
    const Turn *a = left, *b = right;
    if (a->district != b->district) return a->district < b->district ? -1 : 1;
    return a->peer < b->peer ? -1 : 1;
}

/* Neighbours read the same bulletins, which the first of them then brings into the cache for all. */
static void sort_if_due(const Edge *edge, Shift *shift) {
    if (edge->now_ms < shift->sort_due_ms) return;
    shift->sort_due_ms = edge->now_ms + SORT_INTERVAL_MS;
    ARRAY_EACH (turn, &shift->turns)
        turn->district = turn->client->self ? locator_district(turn->client->view.own) : 0;
    array_sort(&shift->turns, by_district);
}

/* With thousands of clients none is in the cache, and waiting for memory would be most of a turn. */
static void prefetch(const Edge *edge, const Turn *next, const Turn *end) {
    const ClientPorts *ports = &edge->config.ports.clients;
    if (end - next > PEERS_AHEAD && ports->expect) ports->expect(ports->context, next[PEERS_AHEAD].peer);
    if (end - next > 1) memory_prefetch(next[1].client, offsetof(Client, route.joined));
    if (next == end) return;
    const View *view = &next->client->view;
    if (view->own) memory_prefetch(view->own, sizeof *view->own);
    memory_prefetch(view->known.items, view->known.count * sizeof(Known));
}

static void take_turns(Edge *edge, size_t most) {
    for (Shift *shift = edge->shifts; shift < edge->shifts + SHIFT_COUNT; shift++) {
        for (; shift->left && most; most--) {
            const Turn *end = shift->turns.items + shift->turns.count, *turn = end - shift->left--;
            prefetch(edge, turn + 1, end);
            take_turn(edge, turn->client);
        }
    }
}

bool edge_has_turns_left(const Edge *edge) {
    size_t left = 0;
    for (size_t i = 0; i < SHIFT_COUNT; i++) left += edge->shifts[i].left;
    return left != 0;
}

void edge_take_turns(Edge *edge, int64_t now_ms) {
    edge->now_ms = now_ms;
    take_turns(edge, TURNS_AT_A_TIME);
}

void turns_tick(Edge *edge) {
    take_turns(edge, SIZE_MAX);
    unsigned stride = ticks_per_turn(edge);
    for (size_t i = edge->ticks++ % stride; i < SHIFT_COUNT; i += stride) {
        sort_if_due(edge, &edge->shifts[i]);
        edge->shifts[i].left = edge->shifts[i].turns.count;
    }
    take_turns(edge, TURNS_AT_A_TIME);
}
