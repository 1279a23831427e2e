/* The close relation between an object and its holder, over a World. The transport context's. */
#pragma once

#include "common/replication/replicas_transport.h"
#include "common/world/gate.h"

/* As world_put and world_remove, and they compute the dependent updates. */
Object *holding_put(Replication *replication, World *world, const ObjectState *state);
void holding_remove(Replication *replication, World *world, ObjectId id);

/* After a holder's untagged Gone has been offered to the gate: what was directly in it goes too. */
void holding_collect(const Replication *replication, Gate *gate, ObjectId holder);

/* A holder that has been missing for GATE_PATIENCE_MS since it was last named, or NO_OBJECT. The sender
 * answers with the holder if it may be known, and otherwise with a Gone, which collects its contents. */
ObjectId holding_next_missing(Replication *replication, const World *world);

/* Whether holding `inner` takes `outer` as well. */
bool holding_needs(const World *world, ObjectId inner, ObjectId outer);
