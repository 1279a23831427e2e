/* The screen on which a replay is watched: the game screen's picture, with a control bar in place of all that
 * a player does. */
#pragma once

#include "client/replay/replay.h"
#include "client/ui/game_screen.h"

typedef struct ReplayScreen ReplayScreen;

/* Borrows the ui, and takes the replay over. */
ReplayScreen *replay_screen_create(Ui *ui, Replay *replay, const Visibility *visibility, bool is_paused);
void replay_screen_destroy(ReplayScreen *screen);
/* To choose its view and its hour. */
GameScreen *replay_screen_game(const ReplayScreen *screen);

void replay_screen_handle(ReplayScreen *screen, const SDL_Event *event);
/* False once the viewer has closed it. */
bool replay_screen_show(ReplayScreen *screen);
