/* Timed test, lock and set, on the node that has an action's target and so decides it.
 *
 * The actor is locked by its own master. Here the item is tested and locked and the containers are reserved;
 * anything stale or held fails the action at once. One store write, conditional on the actor's version, then
 * decides it. Only when that has committed do the masters change, in commit.c. */
#pragma once

#include "server/node/state.h"

/* Changes nothing. `actor` stands where it acted from. */
Result ttls_test(Node *node, const Object *actor, const Act *act, Effect *effect);

/* For an effect that has just passed the test, and has something to write. `asked_by` is the actor's node, or
 * 0 if that is this one. Only nature can still refuse. */
Result ttls_lock_and_write(Node *node, const Object *actor, const Act *act, const Effect *effect,
                           Epoch asked_by);

/* The answer to a test that has just failed, or passed with nothing to write. */
DecidedMessage ttls_decided_without_write(const Node *node, const ObjectState *actor, Result result,
                                          const Effect *effect);

/* Tests the locks, and if they are free takes them and writes. `actor` carries the item or is to, or is NULL.
 */
Result ttls_write_errand(Node *node, const Object *actor, const ErrandMessage *errand);

/* The caller locks the avatar. */
void ttls_write_summons(Node *node, const ObjectState *avatar, Whereabouts to);

/* Makes an item in the avatar's empty hand. The caller locks the avatar. */
void ttls_write_gift(Node *node, const ObjectState *avatar, const Row *made);
/* Makes one on the ground. The ticket of both is node->last_transaction, if they have written. */
Result ttls_write_gift_on_ground(Node *node, Whereabouts to, const Row *made);

void ttls_decide_forwarded(Node *node, Slot from, const ForwardMessage *forward);

/* Asks the store to commit a write that needs no lock here, and tells each actor's node when it has answered.
 */
void ttls_write_for_others(Node *node, StoreRequest *request, const Epoch asked_by[2]);

void ttls_add_actor(const Node *node, StoreRequest *write, const ObjectState *actor, uint64_t request);
