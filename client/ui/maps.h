/* The minimap in the corner, with the time of day, and the map of the whole place. */
#pragma once

#include "client/render/overview.h"
#include "client/ui/intent.h"
#include "client/ui/widgets.h"

/* {0} to begin with. */
typedef struct {
    Overview overview;
    bool is_open; /* The world map. */
} Maps;

void maps_free(Maps *maps);

/* Under the windows. A click on it opens the world map. Returns the width that it took: none where the
 * player has turned it off, or the place or the screen is too small for it. */
int maps_show_minimap(Maps *maps, Ui *ui, View *view);
/* Dims the game and keeps the pointer from it. Returns a walk to where it was clicked, or INTENT_NONE. */
Intent maps_show_world(Maps *maps, Ui *ui, View *view);
