/* What a player can do about a refusal. */
#pragma once

#include "client/ui/wording.h"

/* The refusal and then the way out of it, naming the current keys. `reason` is the server's sentence, or "".
 * A game's own words stand alone. */
Sentence advice_on(Result result, const char *reason);
