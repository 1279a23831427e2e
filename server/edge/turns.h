/* Clients take turns: each in every tick, or under load in every second or fourth. On its turn a client is
 * told what has changed around it, in one datagram. Its own actions are answered out of turn. */
#pragma once

#include "server/edge/state.h"

void turns_add(Edge *edge, Client *client);
void turns_remove(const Client *client);
void turns_tick(Edge *edge);
void turns_free(Edge *edge);
