/* The debug overlay for the link: its round trip, and each end's loss, pace and queues. */
#pragma once

#include "client/ui/widgets.h"
#include "common/net/link.h"

/* At the bottom of `room`. `link` is NULL when there is none. */
void traffic_overlay_show(Ui *ui, const Link *link, SDL_Rect room);
