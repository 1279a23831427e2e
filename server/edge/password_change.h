/* A player's change of password: the old one is checked, the new one hashed, and the hash stored. */
#pragma once

#include "server/edge/state.h"

void password_change_checked(Edge *edge, Client *client, const PasswordJob *job);
void password_change_stored(Edge *edge, Client *client, const StoreRequest *request);
