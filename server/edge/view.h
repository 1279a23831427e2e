/* What one client knows, and telling it how that differs from what it should.
 *
 * The edge's replicas never show half a transaction, so neither does a view that takes all of their changes
 * at once. Whatever changed twice in between is sent once. */
#pragma once

#include "server/edge/state.h"

void view_begin(Edge *edge, Client *client, Replica *self);
void view_end(Edge *edge, Client *client);

/* On the client's turn. With `spares_the_distant`, far players' legs and arrivals wait for a later one. */
void view_refresh(Edge *edge, Client *client, bool spares_the_distant);
/* Out of turn, ahead of an answer that counts on it. */
void view_refresh_now(Edge *edge, Client *client);
/* Out of turn: edge->changed alone, which includes its avatar or something that it carries. False, and
 * nothing is sent, if that takes a whole refresh. */
bool view_show_own_change(Edge *edge, Client *client);
void view_resend(Edge *edge, Client *client, ObjectId id);
