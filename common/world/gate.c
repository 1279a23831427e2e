#include "common/world/gate.h"

#include "common/base/id_map.h"

typedef struct {
    Change change;
    int64_t waiting_since_ms;
    bool blocked;
} Held;

/* A participant that went out of sight while its transaction waited. */
typedef struct {
    uint64_t transaction;
    ObjectId id;
} Excuse;

struct Gate {
    const World *replicas;
    GateRelease *release;
    void *context;
    bool full_nonces;
    ARRAY(Held) held; /* In order of arrival. */
    ARRAY(Excuse) excuses;
    IdMap latest_free; /* By object: its last held change that is not blocked. */
    IdMap first_blocked;
    ARRAY(Change) released;
};

Gate *gate_create(const World *replicas, GateRelease *release, void *context) {
    Gate *gate = memory_alloc(1, sizeof *gate);
    *gate = (Gate){.replicas = replicas, .release = release, .context = context};
    return gate;
}

Gate *gate_create_for_full_nonces(const World *replicas, GateRelease *release, void *context) {
    Gate *gate = gate_create(replicas, release, context);
    gate->full_nonces = true;
    return gate;
}

void gate_destroy(Gate *gate) {
    if (!gate) return;
    array_free(&gate->held);
    array_free(&gate->excuses);
    array_free(&gate->released);
    id_map_free(&gate->latest_free);
    id_map_free(&gate->first_blocked);
    free(gate);
}

const Participant *nonce_find(const Nonce *nonce, ObjectId id) {
    for (size_t i = 0; i < nonce->participants_count; i++) {
        if (id_equal(nonce->participants[i].id, id)) return &nonce->participants[i];
    }
    return NULL;
}

static bool is_excused(const Gate *gate, uint64_t transaction, ObjectId id) {
    ARRAY_EACH (excuse, &gate->excuses) {
        if (excuse->transaction == transaction && id_equal(excuse->id, id)) return true;
    }
    return false;
}

static void excuse(Gate *gate, ObjectId id) {
    ARRAY_EACH (held, &gate->held) {
        const Nonce *nonce = &held->change.nonce;
        if (!nonce_find(nonce, id) || is_excused(gate, nonce->transaction, id)) continue;
        array_push(&gate->excuses, (Excuse){nonce->transaction, id});
    }
}

static uint64_t brings_to(const Held *held) {
    return held->change.expires ? UINT64_MAX : held->change.state.version;
}

/* `arrivals` gives the latest change that may be counted on for each object. */
static bool is_present(const Gate *gate, const IdMap *arrivals, const Nonce *nonce,
                       const Participant *participant) {
    const Object *replica = world_find(gate->replicas, participant->id);
    const Held *held = id_map_get(arrivals, participant->id.value);
    if (gate->full_nonces && !replica && !held && !id_map_get(&gate->first_blocked, participant->id.value))
        return true;
    return (replica && replica->state.version >= participant->version) ||
           (held && brings_to(held) >= participant->version) ||
           is_excused(gate, nonce->transaction, participant->id);
}

static void note_arrival(IdMap *arrivals, Held *held) {
    const Held *before = id_map_get(arrivals, held->change.state.id.value);
    if (!before || brings_to(held) >= brings_to(before))
        id_map_put(arrivals, held->change.state.id.value, held);
}

static void block_behind_blocked(Gate *gate) {
    id_map_clear(&gate->latest_free);
    id_map_clear(&gate->first_blocked);
    ARRAY_EACH (held, &gate->held) {
        uint64_t key = held->change.state.id.value;
        held->blocked |= id_map_get(&gate->first_blocked, key) != NULL;
        if (held->blocked) {
            id_map_put(&gate->first_blocked, key, held);
        } else {
            note_arrival(&gate->latest_free, held);
        }
    }
}

static bool block_incomplete(Gate *gate) {
    bool blocked_more = false;
    ARRAY_EACH (held, &gate->held) {
        const Nonce *nonce = &held->change.nonce;
        for (size_t i = 0; i < nonce->participants_count && !held->blocked; i++) {
            held->blocked = !is_present(gate, &gate->latest_free, nonce, &nonce->participants[i]);
            blocked_more |= held->blocked;
        }
    }
    return blocked_more;
}

/* Starts by assuming that everything can go, so that overlapping transactions are released together. */
static bool release_complete(Gate *gate) {
    ARRAY_EACH (held, &gate->held) held->blocked = false;
    do block_behind_blocked(gate);
    while (block_incomplete(gate));

    size_t kept = 0;
    gate->released.count = 0;
    ARRAY_EACH (held, &gate->held) {
        if (held->blocked) {
            gate->held.items[kept++] = *held;
        } else {
            array_push(&gate->released, held->change);
        }
    }
    gate->held.count = kept;
    if (!kept) gate->excuses.count = 0;
    if (gate->released.count) gate->release(gate->context, gate->released.items, gate->released.count);
    return gate->released.count != 0;
}

void gate_offer_change(Gate *gate, const Change *change, int64_t now_ms) {
    if (!gate->held.count && !change->nonce.participants_count) {
        gate->release(gate->context, change, 1);
        return;
    }
    array_push(&gate->held, (Held){.change = *change, .waiting_since_ms = now_ms});
    /* A replica that has just gone is no longer waited for. */
    while (release_complete(gate) && gate->full_nonces && gate->held.count) continue;
}

void gate_offer(Gate *gate, const Message *message, int64_t now_ms) {
    if (message->type == MESSAGE_UPDATE) {
        gate_offer_change(gate, &(Change){.state = message->update.state, .nonce = message->update.nonce},
                          now_ms);
        return;
    }
    const GoneMessage *gone = &message->gone;
    const Participant *itself = nonce_find(&gone->nonce, gone->id);
    if (!itself) excuse(gate, gone->id);
    gate_offer_change(gate,
                      &(Change){.gone = true,
                                .state = {.id = gone->id, .version = itself ? itself->version : 0},
                                .nonce = gone->nonce},
                      now_ms);
}

void gate_forget_source(Gate *gate, uint64_t source) {
    ARRAY_EACH (held, &gate->held) held->change.source &= ~source;
}

static ObjectState *newest_held_state(Gate *gate, ObjectId id) {
    ObjectState *newest = NULL;
    ARRAY_EACH (held, &gate->held) {
        ObjectState *state = &held->change.state;
        if (!held->change.gone && id_equal(state->id, id) && (!newest || state->version >= newest->version))
            newest = state;
    }
    return newest;
}

bool gate_pass_motion(Gate *gate, const MovedMessage *moved) {
    const Object *replica = world_find(gate->replicas, moved->id);
    const ObjectState *newest = newest_held_state(gate, moved->id);
    if (replica && (!newest || replica->state.version > newest->version)) newest = &replica->state;
    if (!newest || (moved->version && moved->version < newest->version)) return false;
    ARRAY_EACH (held, &gate->held) {
        ObjectState *state = &held->change.state;
        if (id_equal(state->id, moved->id) && state->course == newest->course) state->motion = moved->motion;
    }
    return replica && replica->state.course == newest->course;
}

/* NULL if none is held. */
static const Change *latest_held(const Gate *gate, ObjectId id) {
    for (size_t i = gate->held.count; i-- > 0;) {
        if (id_equal(gate->held.items[i].change.state.id, id)) return &gate->held.items[i].change;
    }
    return NULL;
}

void gate_list_contents(const Gate *gate, ObjectId holder, HeldIds *contents) {
    WORLD_EACH_HELD (item, gate->replicas, holder) {
        if (!latest_held(gate, item->state.id)) array_push(contents, item->state.id);
    }
    ARRAY_EACH (held, &gate->held) {
        const ObjectState *state = &held->change.state;
        if (id_equal(state->holder, holder) && latest_held(gate, state->id) == &held->change)
            array_push(contents, state->id);
    }
}

void gate_each_overdue(Gate *gate, int64_t now_ms, void (*ask)(void *context, ObjectId missing),
                       void *context) {
    if (!gate->held.count) return;
    IdMap arrivals = {0}, asked = {0};
    ARRAY_EACH (held, &gate->held) note_arrival(&arrivals, held);
    ARRAY_EACH (held, &gate->held) {
        if (now_ms - held->waiting_since_ms < GATE_PATIENCE_MS) continue;
        held->waiting_since_ms = now_ms;
        const Nonce *nonce = &held->change.nonce;
        for (size_t i = 0; i < nonce->participants_count; i++) {
            const Participant *participant = &nonce->participants[i];
            if (is_present(gate, &arrivals, nonce, participant) || id_map_get(&asked, participant->id.value))
                continue;
            id_map_put(&asked, participant->id.value, held);
            ask(context, participant->id);
        }
    }
    id_map_free(&arrivals);
    id_map_free(&asked);
}

size_t gate_held_count(const Gate *gate) {
    return gate->held.count;
}
