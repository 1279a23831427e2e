/* A subgame's own actions. It moves an item in two, each decided by one node under the usual locks: one
 * fetches it backstage, and one places it. Both are conditional on the item's version, so that neither can
 * happen twice however often it is asked for. */
#pragma once

#include "server/node/state.h"

void errands_run(Node *node, const ErrandMessage *errand);
void errands_summon(Node *node, const SummonsMessage *summons);
Result errands_make(Node *node, const ObjectType *type, Whereabouts to);
