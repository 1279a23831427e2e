/* Several transports as one, for a host whose clients come by different ways. */
#pragma once

#include "common/transport/transport.h"

Transport *transport_junction(void);

/* Takes the part over. Only one part may have a descriptor, which becomes the junction's. */
void transport_junction_add(Transport *junction, Transport *part);
