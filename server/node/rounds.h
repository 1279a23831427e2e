/* The tick's visits to players. Only those are visited for whom something may be due, so one who stands, or
 * walks within a cell, costs a visit a second. */
#pragma once

#include "server/node/state.h"

void rounds_add(Node *node, Player *player);
void rounds_remove(Node *node, const Player *player);
/* For when cells have changed hands. */
void rounds_wake_all(Node *node);
void rounds_tick(Node *node);
