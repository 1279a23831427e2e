#include "server/edge/replicas.h"

#include "server/edge/orphans.h"
#include "server/edge/outbox.h"
#include "server/edge/view.h"

/* What one client is told about one changed replica. */
enum { NEWS_NONE, NEWS_UPDATE, NEWS_GONE };

void replicas_locate(Edge *edge, Replica *replica) {
    const ObjectState *state = &replica->object.state;
    replica->position = motion_position(&state->motion, edge->now_ms);
    CellKey cell = state->holder.value || replica->gone ? 0 : cell_at(state->place, replica->position);
    grid_move(&edge->grid, &replica->object, &replica->cell, cell);
}

void replicas_moved(Edge *edge, const MovedMessage *moved) {
    if (!gate_pass_motion(edge->gate, moved)) return;
    Replica *replica = replica_find(edge, moved->id);
    replica->object.state.motion = moved->motion;
    replica->snapshot.size = 0;
    replicas_locate(edge, replica);
    outbox_send_to_watchers(edge, replica, client_playing(edge, replica),
                            &(Message){MESSAGE_MOVED, .moved = {.id = moved->id, .motion = moved->motion}});
}

static void note_changed(Edge *edge, Replica *replica, bool version_rose) {
    replica->snapshot.size = 0;
    replica->version_rose = version_rose || (replica->mark == edge->mark && replica->version_rose);
    if (replica->mark != edge->mark) array_push(&edge->changed, replica);
    replica->mark = edge->mark;
}

/* A holder's hand is looked at again once the whole group is applied. */
static void note_hand(Edge *edge, const Replica *item) {
    if (item && item->object.state.in_hand) array_push(&edge->ids, item->object.state.holder);
}

static void apply_update(Edge *edge, Replica *replica, const Change *change) {
    const ObjectState *state = &change->state;
    if (state->version < (replica ? replica->object.state.version : orphans_floor(edge, state->id))) return;
    bool is_newer = !replica || state->version > replica->object.state.version;
    SlotSet vouchers = is_newer || replica->gone ? 0 : replica->vouchers;
    note_hand(edge, replica);
    replica = (Replica *)world_put(edge->replicas, state);
    note_hand(edge, replica);
    replica->gone = false;
    replica->masters_hand = state->hand;
    orphans_set_vouchers(edge, replica, vouchers | change->source);
    replicas_locate(edge, replica);
    note_changed(edge, replica, is_newer);
    if (!replica_is_avatar(replica)) return;
    id_map_put(&edge->avatars, state->id.value, replica);
    array_push(&edge->ids, state->id);
}

static void apply_gone(Edge *edge, Replica *replica, const Change *change) {
    orphans_raise_floor(edge, change->state.id, change->state.version);
    if (!replica || replica->gone) return;
    bool is_newer = change->state.version > replica->object.state.version;
    /* From a node that has no say in it, unless it is the word that an orphan has waited long enough. */
    if (!is_newer && change->source && !(replica->vouchers & change->source)) return;
    orphans_set_vouchers(edge, replica, is_newer ? 0 : replica->vouchers & ~change->source);
    if (replica->vouchers || change->expected_back || client_playing(edge, replica)) return;
    if (is_newer) replica->object.state.version = change->state.version;
    replica->gone = true;
    replicas_locate(edge, replica);
    note_hand(edge, replica);
    note_changed(edge, replica, is_newer);
}

/* A participant that is still older was given up on. It is known to be out of date, so it goes. */
static void drop_outdated(Edge *edge, const Nonce *nonce) {
    for (size_t i = 0; i < nonce->participants_count; i++) {
        const Participant *participant = &nonce->participants[i];
        Replica *replica = replica_find(edge, participant->id);
        if (replica && !replica->gone && replica->object.state.version >= participant->version) continue;
        apply_gone(
            edge, replica,
            &(Change){.gone = true, .state = {.id = participant->id, .version = participant->version}});
    }
}

/* After a failover, a snapshot of an avatar and one of an item can be transactions apart. Clients are shown a
 * hand's item only when the two agree. */
static void agree_on_hand(Edge *edge, Replica *avatar) {
    if (!avatar) return;
    const Replica *item = replica_find(edge, avatar->masters_hand);
    bool agrees = item && !item->gone && item->object.state.in_hand &&
                  id_equal(item->object.state.holder, avatar->object.state.id);
    ObjectId hand = agrees ? avatar->masters_hand : NO_OBJECT;
    if (id_equal(hand, avatar->object.state.hand)) return;
    avatar->object.state.hand = hand;
    note_changed(edge, avatar, false);
}

static void add_affected(Edge *edge, const Replica *replica) {
    if (!replica) return;
    ARRAY_EACH (watcher, &replica->watchers) {
        if ((*watcher)->mark != edge->mark) array_push(&edge->affected, *watcher);
        (*watcher)->mark = edge->mark;
    }
}

/* Outermost objects first, since whether the rest is seen depends on them. */
static void decide_news(Edge *edge, Client *client, uint8_t *news) {
    for (int held = 0; held <= 1; held++) {
        for (size_t i = 0; i < edge->changed.count; i++) {
            Replica *replica = edge->changed.items[i];
            if ((replica->object.state.holder.value != 0) != held) continue;
            bool knew = client_knows(client, replica->object.state.id),
                 knows = view_should_know(edge, client, replica);
            news[i] = knows ? NEWS_UPDATE : knew ? NEWS_GONE : NEWS_NONE;
            view_set_known(client, replica, knows);
        }
    }
}

/* The nonce leaves out what this client is not told, and what it has at that version already. If more changed
 * together than a nonce can list, each names those that follow it in a ring, which ties them all together
 * just as well. */
static Nonce nonce_from(const Edge *edge, const uint8_t *news, size_t first, uint64_t transaction) {
    Nonce nonce = {.transaction = transaction};
    size_t count = transaction && edge->changed.items[first]->version_rose ? edge->changed.count : 0;
    for (size_t step = 0; step < count && nonce.participants_count < PARTICIPANTS_MAX; step++) {
        size_t i = (first + step) % count;
        const ObjectState *state = &edge->changed.items[i]->object.state;
        if (news[i] != NEWS_NONE && edge->changed.items[i]->version_rose)
            nonce.participants[nonce.participants_count++] = (Participant){state->id, state->version};
    }
    return nonce;
}

static void encode_news(Edge *edge, const uint8_t *news, uint64_t transaction) {
    mailing_clear(&edge->told);
    for (size_t i = 0; i < edge->changed.count; i++) {
        if (news[i] == NEWS_NONE) continue;
        const ObjectState *state = &edge->changed.items[i]->object.state;
        Nonce nonce = nonce_from(edge, news, i, transaction);
        mailing_add(&edge->told, news[i] == NEWS_UPDATE
                                     ? &(Message){MESSAGE_UPDATE,
                                                  .update = {replica_as_sent(edge->changed.items[i]), nonce}}
                                     : &(Message){MESSAGE_GONE, .gone = {.id = state->id, .nonce = nonce}});
    }
}

static void tell(Edge *edge, Client *client, uint64_t transaction) {
    edge->news.size = 0;
    uint8_t *news = buffer_extend(&edge->news, edge->changed.count);
    decide_news(edge, client, news);
    /* Most onlookers are told the same, so the encoding is kept from one to the next. */
    if (!edge->news_before.size || memcmp(news, edge->news_before.data, edge->news.size) != 0) {
        encode_news(edge, news, transaction);
        edge->news_before.size = 0;
        buffer_append(&edge->news_before, news, edge->news.size);
    }
    ARRAY_EACH (replica, &edge->changed) view_reveal_contents(edge, client, *replica);
    outbox_begin_together(edge, client, &edge->told);
    ARRAY_EACH (replica, &edge->changed) view_hide_contents(edge, client, *replica);
    outbox_end_together(edge, client);
}

static void release_memory(Replica *replica) {
    array_free(&replica->watchers);
    buffer_free(&replica->snapshot);
}

void replicas_remove(Edge *edge, Replica *replica) {
    ObjectId id = replica->object.state.id;
    id_map_remove(&edge->avatars, id.value);
    id_map_remove(&edge->orphans, id.value);
    release_memory(replica);
    world_remove(edge->replicas, id);
}

static void remove_gone(Edge *edge) {
    ARRAY_EACH (replica, &edge->changed) {
        if ((*replica)->gone) replicas_remove(edge, *replica);
    }
}

/* A dropped client no longer keeps its avatar's replica alive, so it must stop looking through it. */
static void end_dropped_views(Edge *edge) {
    if (!edge->has_dropped) return;
    edge->has_dropped = false;
    ARRAY_EACH (client, &edge->dropped) view_end(edge, *client);
}

void replicas_apply(void *context, const Change *changes, size_t count) {
    Edge *edge = context;
    end_dropped_views(edge);
    edge->mark++;
    edge->changed.count = edge->affected.count = edge->ids.count = edge->news_before.size = 0;
    uint64_t transaction = 0;
    for (const Change *change = changes; change < changes + count; change++) {
        (change->gone ? apply_gone : apply_update)(edge, replica_find(edge, change->state.id), change);
        if (change->nonce.transaction) transaction = change->nonce.transaction;
    }
    for (const Change *change = changes; change < changes + count; change++)
        drop_outdated(edge, &change->nonce);
    ARRAY_EACH (id, &edge->ids) agree_on_hand(edge, replica_find(edge, *id));
    if (edge->changed.count == 1) transaction = 0; /* There is nothing to tie it to. */
    ARRAY_EACH (replica, &edge->changed) {
        Replica *holder = replica_find(edge, (*replica)->object.state.holder);
        add_affected(edge, *replica);
        add_affected(edge, holder);
    }
    ARRAY_EACH (client, &edge->affected) tell(edge, *client, transaction);
    remove_gone(edge);
}

void replicas_destroy(Edge *edge) {
    size_t cursor = 0;
    for (Object *object; (object = world_next(edge->replicas, &cursor));) release_memory((Replica *)object);
    world_destroy(edge->replicas);
    id_map_free(&edge->avatars);
    array_free(&edge->strolls);
    id_map_free(&edge->orphans);
    id_map_free(&edge->floors);
    id_map_free(&edge->old_floors);
    grid_free(&edge->grid);
}
