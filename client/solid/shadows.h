/* The shadows that the scenery casts on one square of the ground. */
#pragma once

#include "client/solid/scenery.h"

enum { SHADOW_SIDE = 64 };

/* How deep they are, from 0 to 255, with a border of one sample outside the square. */
typedef struct {
    uint8_t depth[SHADOW_SIDE + 2][SHADOW_SIDE + 2];
} Shadows;

void shadows_cast(Shadows *shadows, Studio *studio, const Scenery *scenery, Vec3 corner, double side_m);
/* Darkens a picture of that square. */
void shadows_apply(const Shadows *shadows, Skin *skin);
