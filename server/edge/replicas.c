#include "server/edge/replicas.h"

#include "server/edge/orphans.h"
#include "server/edge/strolls.h"
#include "server/edge/view.h"

Replica *replicas_put(Edge *edge, const ObjectState *state) {
    Replica *replica = (Replica *)world_put(edge->replicas, state);
    if (!replica->bulletin) replica->bulletin = bulletin_open(&edge->bulletins, &replica->object);
    return replica;
}

void replicas_remove(Edge *edge, Replica *replica) {
    ObjectId id = replica->object.state.id;
    replica->gone = true;
    strolls_locate(edge, replica);
    bulletin_close(&edge->bulletins, replica->bulletin);
    id_map_remove(&edge->orphans, id.value);
    world_remove(edge->replicas, id);
}

void replicas_moved(Edge *edge, const MovedMessage *moved) {
    if (!gate_pass_motion(edge->gate, moved)) return;
    Replica *replica = replica_find(edge, moved->id);
    replica->object.state.motion = moved->motion;
    bulletin_note_leg(&edge->bulletins, replica->bulletin);
    strolls_locate(edge, replica);
}

static void note_changed(Edge *edge, Replica *replica) {
    if (!replica || replica->mark == edge->mark) return;
    array_push(&edge->changed, replica);
    replica->mark = edge->mark;
}

/* So that those who can see it compare their views again. */
static void stir_around(Edge *edge, const Replica *replica) {
    const Replica *root = replica_root(edge, replica);
    if (root) locator_stir(&edge->locator, root->bulletin);
}

/* A holder's hand is looked at again once the whole group is applied. */
static void note_hand(Edge *edge, const Replica *item) {
    if (item && item->object.state.in_hand) array_push(&edge->ids, item->object.state.holder);
}

/* Whether any client can have an older copy of something else in its transaction. */
static bool concerns_a_view(const Edge *edge, const Nonce *nonce) {
    for (size_t i = 0; i < nonce->participants_count; i++) {
        const Bulletin *bulletin = bulletin_of(edge, nonce->participants[i].id);
        if (bulletin && bulletin->readers) return true;
    }
    return false;
}

static void note_swap(Edge *edge, ObjectId hand_before, ObjectId hand) {
    if (id_equal(hand_before, hand)) return;
    note_changed(edge, replica_find(edge, hand_before));
    note_changed(edge, replica_find(edge, hand));
}

static void apply_update(Edge *edge, Replica *replica, const Change *change) {
    const ObjectState *state = &change->state;
    if (state->version < (replica ? replica->object.state.version : orphans_floor(edge, state->id))) return;
    bool is_newer = !replica || state->version > replica->object.state.version;
    SlotSet vouchers = is_newer || replica->gone ? 0 : replica->vouchers;
    note_hand(edge, replica);
    stir_around(edge, replica);
    bool is_old_news = !replica && !concerns_a_view(edge, &change->nonce);
    if (replica) note_swap(edge, replica->object.state.hand, state->hand);
    replica = replicas_put(edge, state);
    if (is_old_news && !replica->bulletin->readers) replica->bulletin->version = state->version;
    note_hand(edge, replica);
    replica->gone = false;
    replica->masters_hand = state->hand;
    orphans_set_vouchers(edge, replica, vouchers | change->source);
    strolls_locate(edge, replica);
    note_changed(edge, replica);
    if (replica_is_avatar(replica)) array_push(&edge->ids, state->id);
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
    note_hand(edge, replica);
    note_changed(edge, replica);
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
    note_swap(edge, avatar->object.state.hand, hand);
    avatar->object.state.hand = hand;
    note_changed(edge, avatar);
}

static void publish_changes(Edge *edge) {
    ARRAY_EACH (replica, &edge->changed) {
        const Replica *hand =
            replica_is_avatar(*replica) ? replica_find(edge, (*replica)->object.state.hand) : NULL;
        bulletin_note_change(&edge->bulletins, (*replica)->bulletin, hand ? hand->bulletin : NULL);
        stir_around(edge, *replica);
        Client *player = client_playing(edge, replica_root(edge, *replica));
        if (!player || player->mark == edge->mark) continue;
        player->mark = edge->mark;
        array_push(&edge->affected, player);
    }
}

/* If not, one of the others may have gone earlier, unknown to a client that has not had its turn since. */
static bool has_all_participants(const Edge *edge, const Change *changes, size_t count) {
    for (const Change *change = changes; change < changes + count; change++) {
        for (size_t i = 0; i < change->nonce.participants_count; i++) {
            const Replica *replica = replica_find(edge, change->nonce.participants[i].id);
            if (!replica || replica->mark != edge->mark) return false;
        }
    }
    return true;
}

/* A player hears at once of its own avatar and of what it carries. Onlookers wait for their turns. */
static void tell_players_and_remove_gone(Edge *edge, bool is_whole) {
    size_t untold = 0;
    ARRAY_EACH (player, &edge->affected) {
        if (!is_whole || !view_show_own_change(edge, *player)) edge->affected.items[untold++] = *player;
    }
    ARRAY_EACH (replica, &edge->changed) {
        if ((*replica)->gone) replicas_remove(edge, *replica);
    }
    for (size_t i = 0; i < untold; i++) view_refresh_now(edge, edge->affected.items[i]);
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
    edge->changed.count = edge->affected.count = edge->ids.count = 0;
    for (const Change *change = changes; change < changes + count; change++)
        (change->gone ? apply_gone : apply_update)(edge, replica_find(edge, change->state.id), change);
    for (const Change *change = changes; change < changes + count; change++)
        drop_outdated(edge, &change->nonce);
    ARRAY_EACH (id, &edge->ids) agree_on_hand(edge, replica_find(edge, *id));
    publish_changes(edge);
    tell_players_and_remove_gone(edge, has_all_participants(edge, changes, count));
}

void replicas_destroy(Edge *edge) {
    size_t cursor = 0;
    for (Object *object; (object = world_next(edge->replicas, &cursor));) {
        locator_remove(&edge->locator, ((Replica *)object)->bulletin);
        bulletin_close(&edge->bulletins, ((Replica *)object)->bulletin);
    }
    world_destroy(edge->replicas);
    id_map_free(&edge->bulletins.lingering);
    locator_free(&edge->locator);
    array_free(&edge->strolls);
    id_map_free(&edge->orphans);
    id_map_free(&edge->floors);
    id_map_free(&edge->old_floors);
    id_map_free(&edge->listeners);
}
