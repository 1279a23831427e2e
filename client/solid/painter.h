/* Draws shapes and cards with OpenGL. */
#pragma once

#include "client/solid/card.h"
#include "client/solid/lighting.h"
#include "client/solid/shaders.h"
#include "client/solid/shape.h"

/* How things meet what is there already, in the order that a frame uses them. */
typedef enum {
    COAT_SKY, /* Behind all that follows, with no light or fog. */
    COAT_SOLID,
    COAT_GROUND, /* It hides nothing that follows, so that feet and shadows do not sink into it. */
    COAT_DECAL,
    COAT_CARD, /* From back to front. */
    COAT_MASK, /* Only depth, so that of a translucent shape only the nearest side shows. */
    COAT_GLOW, /* Adds light. */
} Coat;

typedef struct {
    Vec3 colour;
    double opacity;
} Tint;

#define TINT_NONE ((Tint){{1, 1, 1}, 1})

typedef struct {
    Shader shaders[SHADER_COUNT];
    const Shader *shader;
    bool is_fine, has_anisotropy; /* The caller's to set. */
    Coat coat;
    Vec3 eye;
} Painter;

bool painter_init(Painter *painter, Error *error);

/* Clears the film to the haze. */
void painter_begin(Painter *painter, const Eye *eye, const Lighting *lighting);
void painter_use(Painter *painter, Coat coat);

void painter_draw_shape(Painter *painter, Shape *shape, Siting siting, Tint tint);
/* All of it in another skin. */
void painter_draw_shape_in(Painter *painter, Shape *shape, Siting siting, Skin *skin);
void painter_draw_card(Painter *painter, const Card *card, Tint tint);
