/* A receipt is kept while its player might send the call again, and not for every account that ever played.
 */
#pragma once

#include "server/subgame/steward.h"

enum { RECEIPT_LIFE_MS = 6 * 60 * 1000 }; /* Of absence. Longer than any client tries to resume. */

/* On the steward. */
void receipts_sweep(Games *games);
/* The player has been heard from, however briefly. */
void receipts_renew(Games *games, ObjectId player);
