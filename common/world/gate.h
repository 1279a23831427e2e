/* The nonce gate: holds the updates of a transaction until all have come, so that replicas never show half
 * of one. Clients have one, and so do edges, which hear of one transaction from two nodes. */
#pragma once

#include "common/base/array.h"
#include "common/world/world.h"

enum { GATE_PATIENCE_MS = 2000 };

typedef struct {
    bool gone; /* Then only the id and the version mean anything. */
    ObjectState state;
    Nonce nonce;
    /* An edge's own notes. */
    uint64_t source;
    bool expected_back;
    bool expires; /* A Gone that also ends every wait for its object, which may be what holds it up. */
} Change;

/* Must apply all of the changes to the replicas, in order, and not call the gate. */
typedef void GateRelease(void *context, const Change *changes, size_t count);

/* NULL if it took no part. */
const Participant *nonce_find(const Nonce *nonce, ObjectId id);

typedef struct Gate Gate;

/* It waits for every participant, so the sender must list only those that it will tell of. */
Gate *gate_create(const World *replicas, GateRelease *release, void *context);
/* It waits only for participants that it knows an older version of, so nonces may list them all. */
Gate *gate_create_for_full_nonces(const World *replicas, GateRelease *release, void *context);
void gate_destroy(Gate *gate);

/* An Update or a Gone. It, and whatever waited for it, is released before this returns, or else held. */
void gate_offer(Gate *gate, const Message *message, int64_t now_ms);
void gate_offer_change(Gate *gate, const Change *change, int64_t now_ms);

/* Clears those bits from the source of everything held. */
void gate_forget_source(Gate *gate, uint64_t source);

/* Walking never waits, and held updates must not undo it later. False if the leg is in a place that the
 * replica has not reached yet, or from a former master, so that the replica should not take it. */
bool gate_pass_motion(Gate *gate, const MovedMessage *moved);

typedef ARRAY(ObjectId) HeldIds;

/* Adds what is directly in the holder by the latest news of each thing, released or not. */
void gate_list_contents(const Gate *gate, ObjectId holder, HeldIds *contents);

/* Names each object that has been awaited for GATE_PATIENCE_MS since it was last named. */
void gate_each_overdue(Gate *gate, int64_t now_ms, void (*ask)(void *context, ObjectId missing),
                       void *context);

size_t gate_held_count(const Gate *gate);
