/* What the codec cannot check in another server's message, as it depends on the world. */
#pragma once

#include "common/map/atlas.h"
#include "common/schema/protocol.h"

/* False if it names a place that the atlas lacks. */
bool scrutiny_passes(const Atlas *atlas, const Message *message);
