/* The cells that the edge listens to, for each client's sake. */
#pragma once

#include "server/edge/state.h"

void subscription_begin(Edge *edge, Client *client);
/* Keeps it around the client's avatar. */
void subscription_follow(Edge *edge, Client *client);
void subscription_end(Edge *edge, Client *client);
