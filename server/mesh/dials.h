/* Connections that this end makes, until they are links. */
#pragma once

#include "server/mesh/state.h"

void dial_on_event(Mesh *mesh, Member *member, const EndpointEvent *event);

/* Gives up late ones and begins new ones. Read the socket first: an answer may be waiting. */
void dials_tend(Mesh *mesh);
