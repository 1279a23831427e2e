/* The sky, with its sun or moon, stars, clouds and far hills. */
#pragma once

#include "client/solid/painter.h"

void sky_draw(Painter *painter, Skins *skins, const Eye *eye, const Lighting *lighting, int64_t time_ms);
