/* The world in three dimensions, from an orbit or through the player's eyes. */
#pragma once

#include "client/render/scene.h"
#include "client/render/shapes.h"
#include "client/solid/eye.h"
#include "common/base/log.h"

/* Fine smooths edges and distant ground. By default it is for graphics cards, and quick for software. */
typedef enum { QUALITY_DEFAULT, QUALITY_QUICK, QUALITY_FINE } Quality;

typedef struct Solid Solid;

/* Borrows the shapes and the session, which must be playing. NULL if there is no OpenGL. */
Solid *solid_create(Shapes *shapes, const Session *session, Quality quality, Log log, Error *error);
/* Take the lens off the scene too. */
void solid_destroy(Solid *solid);

/* In place of scene_update. */
void solid_update(Solid *solid, Scene *scene, const Visibility *visibility, const Rig *rig, SDL_Point size);
/* Over the whole screen. `highlighted` may be NO_OBJECT. False if OpenGL has no room for the picture. */
bool solid_draw(Solid *solid, const Scene *scene, ObjectId highlighted);

/* Whether some models are still shown as pictures only because they are being imported. */
bool solid_is_loading(const Solid *solid);
