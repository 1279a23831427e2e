/* The lights that a map's objects give at night. docs/maps.md has the properties. */
#pragma once

#include "common/base/array.h"
#include "common/base/log.h"
#include "common/map/atlas.h"

#include <SDL.h>

enum { LAMPS_MAX = 4096, LAMP_MAX_RADIUS_M = 20 };

typedef struct {
    const MapObject *fixture;
    SDL_FRect spot; /* In shares of the fixture's picture. Only a window's has a size. */
    int32_t radius_cm;
    Point ground; /* Under it, if the picture stands on its bottom edge. */
    int32_t height_cm;
} Lamp;

typedef ARRAY(Lamp) Lamps;

/* A property that makes no sense is logged and left out. The caller frees the array. */
Lamps lamps_of_place(const Place *place, const Log *log);

static inline bool lamp_is_window(const Lamp *lamp) {
    return lamp->spot.w > 0;
}
