/* The replicas, and what can be read from them. */
#include "client/session/state.h"

#include "common/replication/holding.h"

enum { HELD_UPDATES_MAX = 4096 };

static World *receiving_world(const Session *session) {
    return session->arriving ? session->arriving : session->world;
}

/* Another edge knows other things, so its picture is built apart and then shown all at once. */
void known_start_afresh(Session *session) {
    gate_destroy(session->gate);
    world_destroy(session->arriving);
    session->arriving = world_create(sizeof(Replica));
    session->gate = gate_create(session->arriving, known_apply, session);
}

/* The legs that were sent to a lost edge missed their deadline: they may never have arrived. */
static void carry_self_over(Session *session, Object *self) {
    Replication *replication = &session->replication;
    const ObjectState *before = &session->self->state;
    object_state_resolve(replication, DEADLINE_MISSED, before, &self->state);
    replication->notices |= before->place != self->state.place ? NOTICE_LEAPT : NOTICE_OVERRULED;
}

bool known_finish_arriving(Session *session) {
    Object *self = world_find(session->arriving, session->joined.actor);
    if (!self) return false;
    if (session->self) carry_self_over(session, self);
    world_destroy(session->world);
    session->world = session->arriving;
    session->arriving = NULL;
    session->self = self;
    session->opened.count = 0;
    session_describe(session);
    return true;
}

static void heed_notices(Session *session) {
    unsigned notices = replication_take_notices(&session->replication);
    if (notices & NOTICE_LEAPT) {
        walker_moved(session);
        acting_moved(session);
    } else if (notices & NOTICE_PACED) {
        walker_speed_changed(session);
    } else if (notices & NOTICE_OVERRULED) {
        walker_overruled(session);
    }
}

static void put(Session *session, ObjectState state) {
    Replication *replication = &session->replication;
    const Object *before = world_find(receiving_world(session), state.id);
    if (before && state.version < before->state.version) return;
    if (before && before == session->self) {
        object_state_notify(replication, &before->state, &state);
        object_state_resolve(replication, DEADLINE_MET, &before->state, &state);
    }
    Replica *replica = (Replica *)holding_put(replication, receiving_world(session), &state);
    if (!state.holder.value) {
        replica->seen_lying = true;
        replica->last_lay = (Whereabouts){.place = state.place, .point = state.motion.to};
    }
    witness_object(session, &state);
    if (!replication_has(replication, FEATURE_SEPARATE_CONTEXTS)) heed_notices(session);
}

static bool is_self(const Session *session, ObjectId id) {
    return session->self && world_find(receiving_world(session), id) == session->self;
}

void known_apply(void *context, const Change *changes, size_t count) {
    Session *session = context;
    for (const Change *change = changes; change < changes + count; change++) {
        if (!change->gone) {
            put(session, change->state);
        } else if (!is_self(session, change->state.id)) {
            holding_remove(&session->replication, receiving_world(session), change->state.id);
            witness_gone(session, change->state.id);
        }
    }
}

void known_receive(Session *session, Message change) {
    bool is_update = change.type == MESSAGE_UPDATE;
    Nonce *nonce = is_update ? &change.update.nonce : &change.gone.nonce;
    bool takes_contents = !is_update && !nonce->participants_count && !is_self(session, change.gone.id);
    if (session->config.gate_off) nonce->participants_count = 0;
    if (is_update && !atlas_place(session->atlas, change.update.state.place)) {
        session_end(session, "The server named a place that its maps lack.");
    } else if (gate_held_count(session->gate) >= HELD_UPDATES_MAX) {
        session_end(session, "The server left too many changes unfinished.");
    } else {
        gate_offer(session->gate, &change, session->local_ms);
        if (takes_contents) holding_collect(&session->replication, session->gate, change.gone.id);
    }
}

void known_moved(Session *session, const MovedMessage *moved) {
    Replication *replication = &session->replication;
    Object *walker = world_find(receiving_world(session), moved->id);
    if (!gate_pass_motion(session->gate, moved) || !walker || walker == session->self) return;
    Motion motion = moved->motion;
    motion_resolve(replication, motion_timing(replication, &motion), &walker->state.motion, &motion);
    walker->state.motion = motion;
    witness_walk(session, &walker->state);
}

static void ask_again(void *context, ObjectId missing) {
    session_send(context, &(Message){MESSAGE_RESEND, .resend = {missing}});
}

void known_step(Session *session) {
    gate_each_overdue(session->gate, session->local_ms, ask_again, session);
    for (ObjectId holder; (holder = holding_next_missing(&session->replication, session->world)).value;)
        ask_again(session, holder);
    heed_notices(session);
}

void known_set_open(Session *session, ObjectId container, bool open) {
    for (size_t i = session->opened.count; i-- > 0;) {
        if (id_equal(session->opened.items[i], container)) array_remove_unordered(&session->opened, i);
    }
    if (open) array_push(&session->opened, container);
    witness_opened(session);
}

bool session_is_open(const Session *session, ObjectId container) {
    const Object *root = world_root(session->world, world_find(session->world, container));
    if (!root || root->state.object_class == OBJECT_CLASS_AVATAR) return root && root == session->self;
    ARRAY_EACH (opened, &session->opened) {
        if (id_equal(*opened, container)) return true;
    }
    return false;
}

void session_close(Session *session, ObjectId container) {
    known_set_open(session, container, false);
    session_send_in_play(session, &(Message){MESSAGE_CLOSE, .close = {container}});
}

const World *session_world(const Session *session) {
    return session->world;
}

const Replication *session_replication(const Session *session) {
    return &session->replication;
}

const Object *session_self(const Session *session) {
    return session->self;
}

bool session_position(const Session *session, const Object *object, Point *position) {
    const Object *root = world_root(session->world, object);
    if (!root || root->state.place != session->self->state.place) return false;
    *position = motion_predict(&session->replication, &root->state.motion);
    return true;
}

bool session_last_seen_lying(const Session *session, const Object *item, Point *position) {
    const Replica *replica = (const Replica *)item;
    if (!replica->seen_lying || replica->last_lay.place != session->self->state.place) return false;
    *position = replica->last_lay.point;
    return true;
}
