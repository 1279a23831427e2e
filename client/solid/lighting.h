/* The light and the air in one frame. Colours are Vec3s of red, green and blue, from 0 to 1. */
#pragma once

#include "client/render/scene.h"
#include "client/solid/eye.h"

enum { LIGHTING_MAX_LAMPS = 12 };

/* It does not move, so that shadows can be painted on the ground once. */
#define TOWARDS_SUN ((Vec3){-0.42, 0.82, 0.39})

typedef struct {
    Vec3 at, colour;
    double reach;
} Lamplight;

typedef struct {
    bool has_sky;
    double day; /* 1 at noon, and 0 at night. */
    Vec3 ambient, haze, zenith;
    Vec3 focus;            /* The fog lies around it, so that it hides the edge of what the server tells. */
    double clear_m, fog_m; /* Where it begins, and where nothing more is seen. */
    Lamplight lamps[LIGHTING_MAX_LAMPS];
    int lamp_count;
} Lighting;

struct Stage;

Lighting lighting_of(const struct Stage *stage, const Scene *scene);

static inline Vec3 colour_as_vec(SDL_Color colour) {
    return vec_times((Vec3){colour.r, colour.g, colour.b}, 1 / 255.0);
}

static inline SDL_Color colour_of_vec(Vec3 colour) {
    colour = vec_times(colour, 255);
    return (SDL_Color){(Uint8)clamp_double(colour.x, 0, 255), (Uint8)clamp_double(colour.y, 0, 255),
                       (Uint8)clamp_double(colour.z, 0, 255), 255};
}
