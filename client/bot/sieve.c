#include "client/bot/sieve.h"

enum {
    NEARBY_CM = 4 * CM_PER_TILE,
    FEW_ITEMS = 3, /* With fewer, even a distant one may be the nearest. */
};

/* False if it had not been let through. */
static bool strike_item(Sieve *sieve, ObjectId id) {
    for (size_t i = 0; i < sieve->items.count; i++) {
        if (!id_equal(sieve->items.items[i], id)) continue;
        array_remove_unordered(&sieve->items, i);
        return true;
    }
    return false;
}

static bool is_self(const Sieve *sieve, ObjectId id) {
    return !sieve->self.value || id_equal(id, sieve->self);
}

static bool is_wanted(const Sieve *sieve, const ObjectState *item) {
    if (!sieve->wants_loot || item->holder.value) return false;
    return !sieve->is_placed || sieve->items.count < FEW_ITEMS ||
           point_within(sieve->here, item->motion.to, NEARBY_CM);
}

static void send_gone(ObjectId id, Buffer *kept) {
    message_encode(kept, &(Message){MESSAGE_GONE, .gone.id = id});
}

/* Any nonce may name something that is strained out, and the gate would wait for that for ever. */
static bool passes_untagged(Message *update, Buffer *kept) {
    if (!update->update.nonce.participants_count) return true;
    update->update.nonce = (Nonce){0};
    message_encode(kept, update);
    return false;
}

static bool passes_item(Sieve *sieve, Message *message, Buffer *kept) {
    const ObjectState *item = &message->update.state;
    bool was_known = strike_item(sieve, item->id);
    if (!is_self(sieve, item->holder) && !is_wanted(sieve, item)) {
        if (was_known) send_gone(item->id, kept);
        return false;
    }
    array_push(&sieve->items, item->id);
    return passes_untagged(message, kept);
}

static bool passes_update(Sieve *sieve, Message *message, Buffer *kept) {
    const ObjectState *state = &message->update.state;
    if (state->object_class == OBJECT_CLASS_ITEM) return passes_item(sieve, message, kept);
    if (id_equal(state->id, sieve->self)) {
        sieve->here = state->motion.to;
        sieve->is_placed = true;
    }
    return is_self(sieve, state->id) && passes_untagged(message, kept);
}

static bool passes_gone(Sieve *sieve, const GoneMessage *gone, Buffer *kept) {
    if (strike_item(sieve, gone->id) || !sieve->self.value) send_gone(gone->id, kept);
    return false;
}

/* Whether it goes through as it is. If not, something may have been added to `kept` in its place. */
static bool passes(Sieve *sieve, Message *message, Buffer *kept) {
    switch (message->type) {
    case MESSAGE_MOVED: return false;
    case MESSAGE_UPDATE: return passes_update(sieve, message, kept);
    case MESSAGE_GONE: return passes_gone(sieve, &message->gone, kept);
    case MESSAGE_WELCOME: sieve->items.count = 0; return true; /* A new edge tells all afresh. */
    case MESSAGE_JOINED: sieve->self = message->joined.actor; return true;
    default: return true;
    }
}

void sieve_strain(Sieve *sieve, Bytes packet, Buffer *kept) {
    kept->size = 0;
    for (WireReader in = {.rest = packet}; in.rest.size;) {
        Bytes before = in.rest;
        Message message;
        if (!message_decode(&in, HOP_EDGE_CLIENT, &message)) {
            buffer_append(kept, before.data, before.size);
            return;
        }
        if (passes(sieve, &message, kept)) buffer_append(kept, before.data, before.size - in.rest.size);
    }
}

void sieve_free(Sieve *sieve) {
    array_free(&sieve->items);
}
