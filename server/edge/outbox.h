/* What the edge has to say to each client, and letting clients go. */
#pragma once

#include "server/edge/state.h"

/* A client that is too far behind to take it is dropped. */
void outbox_send(Edge *edge, Client *client, const Message *message);
void outbox_send_with(Edge *edge, Client *client, Postage postage, Bytes encoded);
/* On a congested link, a player's own game outranks the rest of the world. */
bool outbox_gives_precedence(const Edge *edge, const Client *client, ObjectId object);
void outbox_notice(Edge *edge, Client *client, const char *text);

/* The client is told why, unless `reason` is NULL. It stays in memory until the next flush, so this is safe
 * to call anywhere. */
void outbox_drop(Edge *edge, Client *client, const char *reason);

/* The same, but the client is told to resume, and its avatar waits for that. */
void outbox_send_away(Edge *edge, Client *client, const char *reason);
