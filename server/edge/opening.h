/* The containers that a client has open. Its next view shows what they hold. */
#pragma once

#include "server/edge/state.h"

/* False if it is out of reach by now: the answer may be a late one, or an old one repeated. */
bool opening_open(Edge *edge, Client *client, ObjectId container);
void opening_close(Edge *edge, Client *client, ObjectId container);
/* Those that it has walked away from, or that have been taken or locked. */
void opening_close_lapsed(Edge *edge, Client *client);
