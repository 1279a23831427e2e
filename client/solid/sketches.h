/* Animals, and figures that strike a pose, look different in every frame. They are drawn side by side on one
 * skin, by the code that draws them in 2D. */
#pragma once

#include "client/solid/cast.h"

void sketches_draw(Cast *cast, const Staging *staging, int64_t time_ms);
