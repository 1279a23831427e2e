/* The world from above. */
#pragma once

#include "client/render/meadow.h"
#include "client/render/night.h"
#include "client/render/scene.h"
#include "client/render/shapes.h"

typedef struct {
    Shapes *shapes;
    const Session *session;
    Textures *textures, *silhouettes;
    Stamps stamps;
    Meadow meadow;
    Night night;
    uint64_t types_generation; /* That the textures are of. */
    Scene scene;               /* The caller updates it before each frame. */
} View;

/* Borrows both. The session must have reached SESSION_PLAYING. */
void view_init(View *view, Shapes *shapes, const Session *session);
void view_free(View *view);

/* Once a frame, if view_draw is not called: the icons need it too. */
void view_keep_up(View *view);
/* `highlighted` may be NO_OBJECT. */
void view_draw(View *view, ObjectId highlighted);

/* What of a place never moves, roofs and all, by daylight: for a map of it. */
void view_draw_still(View *view, const Place *place, Camera camera);

/* An item's or a container's picture, made to fit the box. */
void view_draw_icon(View *view, const Object *object, SDL_Rect box);
void view_draw_type(View *view, const ObjectType *type, SDL_Rect box);
void view_draw_game_icon(View *view, const Package *package, SDL_Rect box);
