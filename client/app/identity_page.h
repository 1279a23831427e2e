/* The warning that a server is not who it was, with the choice of trusting it all the same. */
#pragma once

#include "client/app/start_choice.h"
#include "client/app/title.h"
#include "client/connection/known_servers.h"

/* No key chooses to trust, so that a second press of Enter cannot. */
StartChoice identity_page_handle(const SDL_Event *event);
StartChoice identity_page_show(Ui *ui, Title *title, const IdentityCheck *check, const char *address);
