/* Everything in one frame of a 3D view, and what a pixel of it means. It needs no OpenGL. */
#pragma once

#include "client/render/sight.h"
#include "client/solid/cast.h"

typedef struct Stage {
    Lens lens; /* First, so that it leads back here. */
    const Session *session;
    Studio studio;
    Skins skins;
    Models *models;
    Scenery scenery;
    Cast cast;
    Eye eye;
    Vec3 player;
    int64_t time_ms;
    int64_t faded_ms; /* By the clock on the wall, since the camera also moves in a paused replay. */
    uint64_t types_generation;
    unsigned ground_generation; /* Changes when what was painted on the ground no longer holds. */
} Stage;

/* It must not move afterwards. Close it on failure too. */
bool stage_open(Stage *stage, const Session *session, Log log, Error *error);
void stage_close(Stage *stage);

/* In place of scene_update. The scene looks through the stage until its lens is taken off. */
void stage_update(Stage *stage, Scene *scene, const Visibility *visibility, const Rig *rig, SDL_Point size);
