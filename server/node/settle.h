/* Learning how something ended that another node may have written to an actor's row.
 *
 * A timer cannot simply abort it: the write may have committed, or be about to. So on any reply, or on the
 * timer, the actor's version is raised if it is still unchanged, after which the write cannot succeed, and
 * the actor is loaded again. Its row tells the outcome. Only word that a migration succeeded needs none of
 * that. */
#pragma once

#include "server/node/state.h"

/* Locks the player until then. `cell` is where an item that it gives away would go, or 0. */
void settle_await_reply(Node *node, Player *player, CellKey cell);

/* May free the player. */
void settle_on_reply(Node *node, const DecidedMessage *reply);
void settle_on_tick(Node *node, Player *player);
void settle_now(Node *node, Player *player);

/* May free the player. */
void settle_completed(Node *node, const StoreRequest *request);
