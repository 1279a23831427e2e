/* What rises from a tile layer: blocks if it has a height, and otherwise the tiles that stand. */
#pragma once

#include "client/solid/scenery.h"

void raised_tiles_add(Scenery *scenery, Area ground);
