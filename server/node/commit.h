/* The end of TTLS: the store has answered, so the masters change, unlock and publish. */
#pragma once

#include "server/node/state.h"

void commit_completed(Node *node, const StoreRequest *request);
