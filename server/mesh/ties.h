/* A member's link, from the end of its handshake until it is down. */
#pragma once

#include "server/mesh/state.h"

/* Takes the connection over, in place of any link that the member has. */
void tie_raise(Mesh *mesh, Member *member, Connection *connection);
/* Does nothing if it has none. */
void tie_drop(Mesh *mesh, Member *member);

void tie_on_event(Mesh *mesh, Member *member, const EndpointEvent *event);
void tie_send(Mesh *mesh, Member *member, Postage postage, Bytes packet);

void ties_drop_silent(Mesh *mesh);
/* Hands the endpoint what each has due. It returns the ms until more is. */
int ties_flush(Mesh *mesh);
