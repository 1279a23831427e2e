/* Which sound goes with what happens in a game. */
#pragma once

#include "client/render/scene.h"

/* {0} to begin with. */
typedef struct {
    int64_t next_step_ms;
    size_t games;
} GameSounds;

void game_sounds_hear(const SessionEvent *event);
/* Once a frame: footsteps, and joining a game. */
void game_sounds_step(GameSounds *sounds, const Session *session, const Scene *scene, int64_t now_ms);
