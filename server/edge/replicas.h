/* The edge's replicas, and what changes them. */
#pragma once

#include "server/edge/state.h"

/* The gate's release; the context is the edge. */
void replicas_apply(void *context, const Change *changes, size_t count);

void replicas_moved(Edge *edge, const MovedMessage *moved);

/* These two leave the rest to the caller. */
Replica *replicas_put(Edge *edge, const ObjectState *state);
void replicas_remove(Edge *edge, Replica *replica);

void replicas_destroy(Edge *edge);
