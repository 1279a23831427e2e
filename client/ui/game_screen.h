/* The screen on which the world is played. */
#pragma once

#include "client/connection/connection.h"
#include "client/ui/ui.h"
#include "client/visibility/visibility.h"

typedef struct GameScreen GameScreen;

typedef enum { GAME_GOES_ON, GAME_LEFT, GAME_QUIT } GameOutcome;

/* Borrows the ui, and the session, which must have reached SESSION_PLAYING. */
GameScreen *game_screen_create(Ui *ui, Session *session, const Visibility *visibility);
void game_screen_destroy(GameScreen *game);
/* Lets the player call computer players. Borrowed; NULL for none. */
void game_screen_offer_company(GameScreen *game, Company *company);
/* By its name for --view, or with NULL the one that the player last used. False, and the player is told why,
 * if it stays 2D. */
bool game_screen_choose_view(GameScreen *game, const char *name);
/* For the overlay that shows its link. Borrowed. */
void game_screen_set_connection(GameScreen *game, const Connection *connection);
/* Shows that time of day, whatever the world's clock says. */
void game_screen_pin_hour(GameScreen *game, double hour);

void game_screen_handle(GameScreen *game, const SDL_Event *event);
GameOutcome game_screen_show(GameScreen *game);

/* In the chat, as the game's own notices are. */
void game_screen_announce(GameScreen *game, const char *text);

/* True once everything that was around the player on joining has arrived, and can be drawn. */
bool game_screen_has_world(const GameScreen *game);
