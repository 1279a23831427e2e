/* What the world does for itself: map items grow back, and litter goes. Each is a write without an actor, by
 * the node that has the ground.
 *
 * The agenda is not stored. It is worked out from the rows as cells are claimed, so litter keeps its time
 * through a crash or a handover, and regrowth starts its wait again. */
#pragma once

#include "server/node/transaction.h"

void grounds_begin(Node *node);
void grounds_free(Node *node);
void grounds_tick(Node *node);

/* What to store as dropped_ms for an item that a player moves there. */
int64_t grounds_dropped_ms(const Node *node, const ObjectState *item, Whereabouts to);
void grounds_set_dropped(Node *node, Master *item, int64_t dropped_ms);
/* Before a committed move is applied to it. */
void grounds_note_move(Node *node, Master *item);
void grounds_note_claim(Node *node, const StoreRequest *claim);
void grounds_note_vanished(Node *node, ObjectId origin);

void grounds_written(Node *node, const Transaction *transaction, StoreStatus status);
