/* The first screen, and its pages: play offline, host, or join a server. */
#pragma once

#include "client/app/front_page.h"
#include "client/app/host_page.h"
#include "client/connection/known_servers.h"
#include "client/session/session.h"

typedef struct {
    enum { START_FRONT_PAGE, START_HOST_PAGE, START_IDENTITY_PAGE } page;
    Title title;
    FrontPage front;
    HostPage host;
    IdentityCheck identity; /* For its page. */
    Error problem;          /* Why the last game ended or never began; empty if there is nothing to tell. */
} StartScreen;

void start_screen_init(StartScreen *start, Ui *ui);
void start_screen_free(StartScreen *start);

/* A reason of one sentence says nothing of what to do next, so it is followed by the advice. */
void start_screen_explain(StartScreen *start, const char *reason, const char *advice);

/* `joining` is the session that is on its way into a world, or NULL. */
StartChoice start_screen_handle(StartScreen *start, const Session *joining, const SDL_Event *event);
StartChoice start_screen_show(StartScreen *start, Ui *ui, const Session *joining);
