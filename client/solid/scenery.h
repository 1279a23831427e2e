/* The fixtures around the player, in three dimensions. docs/views.md says what each becomes. */
#pragma once

#include "client/solid/card.h"
#include "client/solid/models.h"

/* How far any view sees from the player. */
enum { SCENERY_SIGHT_M = 48 };

/* A wall, a roof, or one object of a model. */
typedef struct {
    Shape *shape;
    Siting siting;
    Bounds box;
    const MapObject *fixture; /* NULL for raised tiles. */
    float opacity;
    bool is_lifted; /* A roof that the visibility manager leaves out. */
} Body;

typedef enum { STANCE_UPRIGHT, STANCE_FACADE, STANCE_FLAT } Stance;

/* A fixture that is only its picture. */
typedef struct {
    const MapObject *fixture; /* NULL for a layer's tile. */
    TiledTile tile;
    Stance stance;
    Vec3 foot;
    double width, height;
    Card card; /* As it stands in this frame. */
    float opacity;
    bool is_in_view;
} Prop;

/* Set the first two and leave the rest zero. */
typedef struct {
    Skins *skins;
    Models *models;
    const Place *place;
    Vec3 centre;
    bool lacks_models;
    ARRAY(Body) bodies;
    ARRAY(Prop) props;
    ARRAY(Shape *) own_shapes;
} Scenery;

/* Whether it holds all that can be seen from there. */
bool scenery_covers(const Scenery *scenery, const Place *place, Vec3 player);
void scenery_build(Scenery *scenery, const Place *place, Vec3 player);
void scenery_clear(Scenery *scenery);

/* For builders. An empty shape that the scenery owns, and then a body for it unless it is still empty. */
Shape *scenery_new_shape(Scenery *scenery);
void scenery_add_body(Scenery *scenery, Shape *shape, Siting siting, const MapObject *fixture);
void scenery_add_prop(Scenery *scenery, Prop prop);

/* Tiled's properties, with a fallback for one that is absent or makes no sense. */
double scenery_metres(const TiledProperty *property, double fallback);
SDL_Color scenery_colour(const TiledProperty *property, SDL_Color fallback);

/* The part of the map's picture that shows that ground. */
TiledBox scenery_picture_of(const TiledMap *map, Area ground);
Card prop_card(const Prop *prop, Skins *skins, int64_t time_ms);

static inline bool body_is_roof(const Body *body) {
    return body->fixture && body->fixture->type->kind == KIND_ROOF;
}
