/* A node's side of what administrators ask to be done to an avatar. */
#pragma once

#include "server/node/node.h"

/* RESULT_ACTION_PENDING if it has asked the store for a write. RESULT_GONE and RESULT_BUSY invite another
 * try. */
Result favours_begin(Node *node, const Atlas *atlas, const FavourMessage *favour, int64_t now_ms);
bool favours_is_write_of(const FavourMessage *favour, const StoreRequest *request);
FavourDoneMessage favours_describe(const Node *node, const FavourMessage *favour, Result result,
                                   int64_t now_ms);
