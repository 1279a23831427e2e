/* Moving the pointer from target to target without a mouse. The targets are the last frame's buttons, slots
 * and fields, and its landmarks in the world. */
#pragma once

#include "client/render/scene.h"
#include "client/ui/ui.h"

/* The mouse event that goes to the nearest target that way (each -1, 0 or 1), or that first moves a slider or
 * scrolls a list to its end. */
SDL_Event hop(const Ui *ui, SDL_Point from, SDL_Point direction);
bool hop_stops_at(const Region *region);
/* Whether the point is on the screen with no window over it. */
bool hop_is_in_world(const Ui *ui, SDL_Point point);

/* Makes landmarks of what can be clicked in the scene, and finds which of them is at hand. */
void hop_survey(Ui *ui, const Scene *scene, const Session *session);
