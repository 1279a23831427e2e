/* The debug overlay: which node runs each cell. The session must be watching owners. */
#pragma once

#include "client/render/sight.h"
#include "client/session/session.h"
#include "client/ui/widgets.h"

/* The same on every client. Names that differ only in their last character are far apart in hue. */
SDL_Color node_color(const char *name);

void node_overlay_show(Ui *ui, const Session *session, const Scene *scene);
/* In the bottom right corner of `room`. Returns its width. */
int node_overlay_show_legend(Ui *ui, const Session *session, SDL_Rect room);
