/* Interest management: what one client knows. It is told nothing else. */
#pragma once

#include "common/replication/holding.h"
#include "server/edge/state.h"

void view_begin(Edge *edge, Client *client, Replica *self);
void view_end(Edge *edge, Client *client);

/* Brings in what has come near, and takes away what has not stayed. */
void view_refresh(Edge *edge, Client *client);

/* False if it is out of reach by now: the answer may be a late one, or an old one repeated. */
bool view_open(Edge *edge, Client *client, ObjectId container);
void view_close(Edge *edge, Client *client, ObjectId container);
void view_resend(Edge *edge, Client *client, ObjectId id);

/* For telling a client about changes. */

/* Without what the client works out for itself. */
static inline ObjectState replica_as_sent(const Replica *replica) {
    ObjectState state = replica->object.state;
    object_state_clear_dependents(&state);
    return state;
}

/* Whether it should know the replica now. One with a holder goes by whether the outermost is known. */
bool view_should_know(const Edge *edge, const Client *client, const Replica *replica);
/* Only keeps the books: the caller tells the client. */
void view_set_known(Client *client, Replica *replica, bool known);
/* Each tells the client of what has come into sight, or gone out of it, at any depth inside the holder. */
void view_reveal_contents(Edge *edge, Client *client, const Replica *holder);
void view_hide_contents(Edge *edge, Client *client, const Replica *holder);
/* From those of them who should no longer know it. */
void view_hide_from_watchers(Edge *edge, Replica *replica);
