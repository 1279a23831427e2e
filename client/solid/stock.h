/* The few pictures that the 3D views need whatever art a world has. */
#pragma once

#include "client/solid/skins.h"

Skin stock_paint(Stock stock);
