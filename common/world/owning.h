/* Owning a container: the actions claim, lock, unlock, let_in, shut_out and give_up, and whom a lock stops.
 */
#pragma once

#include "common/world/action.h"

void owning_install(ActionController *controller);

/* Whether it is one of these. Subgames neither hear of them nor override them, and may use their names. */
bool owning_has_action(const char *name);

bool ownership_has_guest(const Ownership *ownership, ObjectId player);

/* Whether the player may look and reach inside. */
static inline bool ownership_admits(const Ownership *ownership, ObjectId player) {
    return !ownership->locked || id_equal(ownership->owner, player) || ownership_has_guest(ownership, player);
}

/* Whether it has no owner, and its map lets it have one. */
bool owning_is_on_offer(const Atlas *atlas, const ObjectState *container);
