/* The scene's cutouts in three dimensions: players, things, animals and figures. */
#pragma once

#include "client/render/scene.h"
#include "client/solid/scenery.h"

typedef struct {
    Cutout cutout;
    bool is_in_view;
    double bearing; /* The way that it faces. */
    double depth;
    size_t order; /* In the 2D scene, which decides what lies on what. */

    Card body;          /* Without a skin, it only says what a click hits. */
    Card sketch, held;  /* An animal as it is in this frame, and the item in a player's hand. */
    const Model *model; /* In place of the cards. */
    Siting siting;
    uint32_t team_colour;
} Actor;

/* {0} is empty. */
typedef struct {
    ARRAY(Actor) actors; /* From back to front, and what is flat first. */
    IdMap places;        /* In `actors`, from 1. */
    Skin sketches;
} Cast;

typedef struct {
    const Session *session;
    const Scenery *scenery;
    const Eye *eye;
    Vec3 player;
} Staging;

/* Also puts the scene's cutouts in that order, each with its rectangle on the screen. */
void cast_update(Cast *cast, Scene *scene, const Staging *staging);
void cast_free(Cast *cast);

const Actor *cast_find(const Cast *cast, ObjectId id);

/* How far the ray goes before it meets the actor, or INFINITY. */
double actor_hit(const Actor *actor, Ray ray);
Bounds actor_bounds(const Actor *actor);
