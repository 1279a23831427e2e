/* The first screen: play offline, or join a server. */
#pragma once

#include "client/session/session.h"
#include "client/ui/widgets.h"

typedef enum { START_NOTHING, START_OFFLINE, START_JOIN, START_CANCEL } StartChoice;

/* In the order that Tab visits them. */
typedef enum { FOCUS_OFFLINE, FOCUS_ADDRESS, FOCUS_NAME, FOCUS_PASSWORD, FOCUS_COUNT } StartFocus;

typedef struct {
    SDL_Texture *backdrop; /* NULL if it is missing. */
    Field address, name, password;
    StartFocus focus;
    Error problem; /* Why the last game ended or never began; empty if there is nothing to tell. */
} StartScreen;

void start_screen_init(StartScreen *start, SDL_Renderer *renderer);
void start_screen_free(StartScreen *start);

/* `joining` is the session that is on its way into a world, or NULL. */
StartChoice start_screen_handle(StartScreen *start, const Session *joining, const SDL_Event *event);
StartChoice start_screen_show(StartScreen *start, Ui *ui, const Session *joining);
