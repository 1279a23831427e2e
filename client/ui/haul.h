/* An item that is dragged somewhere, or sent there from a menu. It goes by way of the hand, as clicks would
 * take it, one action after another. */
#pragma once

#include "client/ui/intent.h"

#include <SDL.h>

/* {0} is none. */
typedef struct {
    enum { HAUL_NONE, HAUL_PRESSED, HAUL_DRAGGED, HAUL_SENT } phase;
    ObjectId item;
    SDL_Point pressed_at;
    Aim to;
    bool has_fetched, has_stowed; /* Each is tried once. */
} Haul;

/* For a left press, which has begun that intent. It is none unless that was on an item. */
Haul haul_pressed(Intent begun, SDL_Point at);
/* In each frame after that. Letting go without having moved was a click, and the item stays in the hand. */
void haul_follow(Haul *haul, SDL_Point pointer, bool is_held, Aim aim);

Haul haul_to(ObjectId item, Aim to);
Haul haul_to_inventory(const Session *session, ObjectId item);
Haul haul_to_feet(const Session *session, ObjectId item);

/* Once a frame, unless the player is on the way to do something. INTENT_NONE while there is nothing to do. */
Intent haul_next(Haul *haul, const Session *session);
