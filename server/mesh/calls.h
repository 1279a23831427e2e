/* Connections that others make, until they are links. Anyone may be calling. */
#pragma once

#include "server/mesh/state.h"

/* For a peer that is neither a link nor a dial. */
void call_on_event(Mesh *mesh, const EndpointEvent *event);

/* Ends late ones, and answers those that are welcome by now. Read the socket first. */
void calls_tend(Mesh *mesh);
