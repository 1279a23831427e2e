/* The guarantees. G1: every item is in one place. G2: an answer is true. G3: nothing is overfull or inside
 * itself. G4: no lock stays. G5: no frame shows half a transaction, and replicas end equal to their masters.
 */
#include "tests/sim/chaos/state.h"

#include <inttypes.h>

enum { STORE_ANSWER_MS = 1500 }; /* More than the slowest answers that an untroubled line gives. */

static uint64_t key_of(ObjectId id, uint64_t number) {
    return hash_mix(id.value) ^ number;
}

static Row *true_row(const Sim *sim, ObjectId id) {
    return (Row *)rows_find(&sim->truth->rows, id);
}

static void audit_truth(Sim *sim) {
    Audit audit = {0};
    audit_rows(&audit, &sim->truth->rows, &sim->truth->ledger);
    if (audit.problems.count) violate(sim, "G1 or G3: %s", audit.problems.items[0]);
    audit_free(&audit);
}

void truth_reload(Sim *sim) {
    Error error;
    store_request_destroy(sim->truth);
    sim->truth = store_request_create(STORE_LOAD_ALL, 0);
    if (db_run(sim->db, &(Lease){0}, &sim->truth, 1, &error) != BATCH_DONE) violate(sim, "%s", error.text);
    audit_truth(sim);
}

static void note_actor(Sim *sim, const Server *asker, ObjectId actor, uint64_t request) {
    uint64_t key = key_of(actor, request);
    trace(sim, "%s COMMITS #%" PRIu64 " r%" PRIu64, asker->name, actor.value, request);
    if (id_map_get(&sim->happened, key))
        violate(sim, "G2: request %" PRIu64 " of #%" PRIu64 " happened twice", request, actor.value);
    if (id_map_get(&sim->said_failed, key))
        violate(sim, "G2: request %" PRIu64 " of #%" PRIu64 " happened after it was reported as failed",
                request, actor.value);
    id_map_put_number(&sim->happened, key, 1);
}

static void note_action(Sim *sim, const Server *asker, const StoreRequest *request) {
    const ActionWrite *write = &request->action;
    bool is_errand = write->items[0].must_match || write->items[0].order;
    bool is_summons =
        write->actor_count && !write->item_count && !write->actors[0].request && !request->removed.count;
    for (size_t i = 0; i < write->actor_count; i++) {
        Row *actor = true_row(sim, write->actors[i].id);
        if (write->actors[i].capacity_g > actor->capacity_g) actor->capacity_g = write->actors[i].capacity_g;
        if (is_errand || is_summons) continue;
        note_actor(sim, asker, write->actors[i].id,
                   request->removed.count ? request->removed.items[i].value : write->actors[i].request);
    }
    for (const ItemWrite *item = write->items; item < write->items + write->item_count; item++) {
        Row *row = true_row(sim, item->id);
        if (row->version != item->version)
            violate(sim, "G1: %s moved #%" PRIu64 " from where it no longer was", asker->name,
                    item->id.value);
        if (is_errand) games_note_errand(sim, item, row);
        if (!is_errand) village_check_move(sim, write->actors[0].id, item);
        row->location = item->to;
        row->moved = true;
        row->dropped_ms = item->dropped_ms;
        if (item->to.place)
            row->location.place = arena_copy_text(&sim->arena, item->to.place, strlen(item->to.place));
    }
    Nonce *nonce = arena_alloc(&sim->arena, 1, sizeof *nonce);
    *nonce = write->nonce;
    for (const Participant *each = nonce->participants;
         each < nonce->participants + nonce->participants_count; each++) {
        Row *row = true_row(sim, each->id);
        if (row) row->version = each->version;
        id_map_put(&sim->nonces, key_of(each->id, each->version), nonce);
    }
    sim->result.seen[is_summons                ? SEEN_SUMMONS
                     : write->actor_count == 2 ? SEEN_TRADE
                                               : SEEN_ACTION] += !is_errand;
    village_note(sim, request);
    audit_truth(sim);
}

void truth_note(Sim *sim, const Server *asker, const StoreRequest *request) {
    if (request->status != STORE_OK) return;
    if (request->kind == STORE_COMMIT_ACTION) note_action(sim, asker, request);
    if (request->kind == STORE_SAVE_GAMES) games_note_save(sim, request);
    if (request->kind == STORE_TAKE_GAMES) sim->result.seen[SEEN_NEW_STEWARD] += request->blob.size != 0;
    if (request->kind == STORE_LOAD_ROOM) sim->result.seen[SEEN_ROOM_LOAD] += request->rows.count != 0;
    if (request->kind == STORE_CREATE_ACCOUNT) {
        Row avatar = request->rows.items[0];
        avatar.id = request->account.avatar;
        array_push(&sim->truth->rows, avatar);
        sim->truth->ledger.next_id++;
    }
    if (request->kind == STORE_CLAIM_AVATAR || request->kind == STORE_ADMIT_AVATAR ||
        request->kind == STORE_SETTLE_AVATAR) {
        true_row(sim, request->claim.id)->version = rows_find(&request->rows, request->claim.id)->version;
        trace(sim, "%s HAS #%" PRIu64 " v%" PRIu64, asker->name, request->claim.id.value,
              true_row(sim, request->claim.id)->version);
    }
}

void check_received(Sim *sim, const Message *message) {
    const OutcomeMessage *outcome = &message->outcome;
    if (message->type == MESSAGE_UPDATE && games_is_secret(&message->update.state))
        violate(sim, "G5: a client was told of a hidden thing");
    if (message->type != MESSAGE_OUTCOME || outcome->opened.value) return;
    uint64_t key = key_of(outcome->actor, outcome->request);
    bool happened = id_map_get(&sim->happened, key) != NULL;
    if (happened != (outcome->result == RESULT_OK)) {
        violate(sim, "G2: request %" PRIu64 " of #%" PRIu64 " was answered '%s', but it %s", outcome->request,
                outcome->actor.value, result_name(outcome->result), happened ? "happened" : "did not happen");
    }
    if (!happened) id_map_put_number(&sim->said_failed, key, 1);
}

static void check_whole(Sim *sim, const World *world, const ObjectState *state, ObjectId viewer) {
    const Object *held = world_find(world, state->hand), *holder = world_find(world, state->holder);
    bool hand_is_true =
        !state->hand.value || (held && held->state.in_hand && id_equal(held->state.holder, state->id));
    if (!hand_is_true || (state->in_hand && holder && !id_equal(holder->state.hand, state->id))) {
        violate(sim, "G5: #%" PRIu64 " is shown a hand and an item that disagree, about #%" PRIu64,
                viewer.value, state->id.value);
    }
    const Nonce *nonce = id_map_get(&sim->nonces, key_of(state->id, state->version));
    for (size_t i = 0; nonce && i < nonce->participants_count; i++) {
        const Object *other = world_find(world, nonce->participants[i].id);
        if (!other || other->state.version >= nonce->participants[i].version) continue;
        violate(sim,
                "G5: #%" PRIu64 " is shown #%" PRIu64 " v%" PRIu64 " after a transaction and #%" PRIu64
                " v%" PRIu64 " before it",
                viewer.value, state->id.value, state->version, other->state.id.value, other->state.version);
    }
}

void check_frame(Sim *sim, const Client *client) {
    const World *world = session_world(client->session);
    size_t cursor = 0;
    for (const Object *object; (object = world_next(world, &cursor));)
        check_whole(sim, world, &object->state, session_self(client->session)->state.id);
}

static Node *living_node(const Server *server) {
    return server->core && !server->lease_has_ended ? core_node(server->core) : NULL;
}

static bool matches_row(const Sim *sim, const ObjectState *state) {
    const Row *row = true_row(sim, state->id);
    return row && state->version == row->version && state->ownership.locked == row->ownership.locked &&
           (state->object_class == OBJECT_CLASS_AVATAR || location_matches(row->location, sim->atlas, state));
}

static void check_lock(Server *server, const ObjectState *state, bool locked) {
    Sim *sim = server->sim;
    uint64_t key = state->id.value;
    if (!locked || id_map_get_number(&server->locked_version, key) != state->version) {
        id_map_put_number(&server->locked_since, key, (uint64_t)sim->now_ms);
        id_map_put_number(&server->locked_version, key, locked ? state->version : 0);
    }
    int64_t since_ms = (int64_t)id_map_get_number(&server->locked_since, key);
    if (server->store.troubled_ms > since_ms) since_ms = server->store.troubled_ms;
    if (sim->now_ms - since_ms > REPLY_TIMEOUT_MS + STORE_ANSWER_MS)
        violate(sim, "G4: #%" PRIu64 " has stayed locked on %s", key, server->name);
}

void check_masters(Sim *sim) {
    IdMap mastered = {0};
    for (Server *server = sim->servers; server < sim->servers + sim->server_count; server++) {
        const Node *node = living_node(server);
        /* What it has yet to hear may be that it has given a cell up. */
        bool is_behind = server->store.stage == BATCH_ANSWERED || server->store.stage == BATCH_IN_DOUBT;
        size_t cursor = 0;
        for (const Object *object; node && (object = world_next(node_masters(node), &cursor));) {
            ObjectId id = object->state.id;
            bool locked = node_is_locked(node, id);
            if (!object->state.holder.value) check_lock(server, &object->state, locked);
            if (locked || is_behind) continue;
            if (!matches_row(sim, &object->state))
                violate(sim, "G1: %s has #%" PRIu64 " v%" PRIu64 " unlocked, but the store has it otherwise",
                        server->name, id.value, object->state.version);
            if (id_map_get(&mastered, id.value)) violate(sim, "G1: #%" PRIu64 " has two masters", id.value);
            id_map_put(&mastered, id.value, server);
        }
    }
    id_map_free(&mastered);
}

/* NULL unless exactly one node has it, unlocked and as stored. */
static const ObjectState *resting_master(const Sim *sim, ObjectId id) {
    const ObjectState *found = NULL;
    for (const Server *server = sim->servers; server < sim->servers + sim->server_count; server++) {
        const Object *master = living_node(server) ? world_find(node_masters(living_node(server)), id) : NULL;
        if (master && (found || node_is_locked(living_node(server), id) || !matches_row(sim, &master->state)))
            return NULL;
        if (master) found = &master->state;
    }
    return found;
}

static bool lies_in_an_empty_room(const Sim *sim, const Row *row) {
    while (row->location.holder.value) row = true_row(sim, row->location.holder);
    uint32_t place;
    if (row->object_class == OBJECT_CLASS_AVATAR ||
        !atlas_find_place(sim->atlas, row->location.place, &place))
        return false;
    ARRAY_EACH (client, &sim->clients) {
        const Object *self = session_self((*client)->session);
        if (self && self->state.place == place) return false;
    }
    return place_room_number(place) != 0;
}

static bool has_a_master(const Sim *sim, ObjectId id) {
    for (const Server *server = sim->servers; server < sim->servers + sim->server_count; server++) {
        if (living_node(server) && world_find(node_masters(living_node(server)), id)) return true;
    }
    return false;
}

static bool same_state(const ObjectState *a, const ObjectState *b) {
    return a->version == b->version && id_equal(a->holder, b->holder) && a->in_hand == b->in_hand &&
           id_equal(a->hand, b->hand) && a->load_g == b->load_g && a->place == b->place &&
           point_equal(a->motion.to, b->motion.to) && a->course == b->course &&
           a->ownership.locked == b->ownership.locked;
}

static bool should_know(const Sim *sim, const Session *session, const ObjectState *state) {
    const ObjectState *self = &session_self(session)->state;
    const Object *holder = world_find(session_world(session), state->holder);
    if (state->holder.value) return holder && (state->in_hand || session_is_open(session, state->holder));
    return !games_is_secret(state) && state->place == self->place &&
           point_within(state->motion.to, self->motion.to, sim->rules.view_radius_cm);
}

static bool client_is_at_rest(const Sim *sim, const Client *client, Error *unsettled) {
    const Session *session = client->session;
    if (session_phase(session) != SESSION_PLAYING || session_is_resuming(session))
        return error_set(unsettled, "player %d cannot get in", client->name);
    uint64_t self = session_self(session)->state.id.value;
    if (session_is_acting(session))
        return error_set(unsettled, "G4: the action of #%" PRIu64 " has no answer", self);
    ARRAY_EACH (row, &sim->truth->rows) {
        const ObjectState *master = resting_master(sim, row->id);
        const Object *replica = world_find(session_world(session), row->id);
        if (!master && !replica) continue;
        if (master && (replica ? same_state(&replica->state, master) : !should_know(sim, session, master)))
            continue;
        return error_set(unsettled, "G5: #%" PRIu64 " has %s replica of #%" PRIu64, self,
                         replica ? "a wrong" : "no", row->id.value);
    }
    return true;
}

static void compare_truth_with_store(Sim *sim) {
    StoreRequest *kept = sim->truth;
    sim->truth = NULL;
    truth_reload(sim);
    ARRAY_EACH (row, &kept->rows) {
        const Row *stored = true_row(sim, row->id);
        bool same =
            stored && stored->version == row->version &&
            (row->object_class == OBJECT_CLASS_AVATAR || location_equal(stored->location, row->location));
        if (!same)
            violate(sim, "G2: the store does not have #%" PRIu64 " as its commits left it", row->id.value);
    }
    store_request_destroy(kept);
}

bool check_at_rest(Sim *sim, Error *unsettled) {
    for (const Server *server = sim->servers; server < sim->servers + sim->server_count; server++) {
        if (!server_runs(server) || server->lease_has_ended || !cluster_is_ready(core_cluster(server->core)))
            return error_set(unsettled, "%s is not back", server->name);
    }
    if (sim->clients.count != (size_t)sim->name_count)
        return error_set(unsettled, "there are %zu sessions for %d players", sim->clients.count,
                         sim->name_count);
    ARRAY_EACH (row, &sim->truth->rows) {
        bool is_unloaded = lies_in_an_empty_room(sim, row);
        if (is_unloaded && has_a_master(sim, row->id))
            return error_set(unsettled, "#%" PRIu64 " stays loaded in an empty room", row->id.value);
        if (!is_unloaded && !resting_master(sim, row->id))
            return error_set(unsettled, "G1: #%" PRIu64 " does not have one free master", row->id.value);
    }
    ARRAY_EACH (client, &sim->clients) {
        if (!client_is_at_rest(sim, *client, unsettled)) return false;
    }
    if (!games_are_at_rest(sim, unsettled)) return false;
    compare_truth_with_store(sim);
    return true;
}
