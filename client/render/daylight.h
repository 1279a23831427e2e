/* The time of day, which follows from the world's clock, and the light that it gives. */
#pragma once

#include "common/map/tiled.h"

#include <SDL.h>

enum { DAY_HOURS = 24, NOON = 12 };

typedef struct {
    bool has_days;     /* Otherwise it is always noon. */
    double hour;       /* From 0 up to 24. */
    float darkness;    /* 0 by day and 1 at night. Lamps shine by as much. */
    SDL_Color ambient; /* Multiplies whatever no lamp lights. */
} Daylight;

/* A map has days if its property `day_length` gives their minutes. */
Daylight daylight_on_map(const TiledMap *map, int64_t time_ms);
Daylight daylight_at_hour(double hour);
