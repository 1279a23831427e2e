#pragma once

#include "common/base/error.h"

enum { EXPORT_MAX_SIDE = 65535, EXPORT_MAX_PIXELS = 128 * 1000 * 1000 };

/* Saves a map's visible tile layers, at their own pixel size, on a transparent ground.
 * Needs no display and no SDL_Init. */
bool export_png(const char *map_path, const char *out_path, Error *error);
