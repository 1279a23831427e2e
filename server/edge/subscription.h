/* The cells that the edge listens to, for each client's sake. */
#pragma once

#include "server/edge/state.h"

void subscription_begin(Client *client);
/* Keeps it around that point, where the client's avatar is. */
void subscription_follow(Edge *edge, Client *client, uint32_t place, Point at);
void subscription_end(Edge *edge, Client *client);
/* At a node that has just been linked. */
void subscription_renew_all(Edge *edge, Slot node);
