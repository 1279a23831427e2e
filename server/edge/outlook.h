/* A player in first person sees and reaches further. */
#pragma once

#include "server/edge/edge.h"

/* As they apply to that avatar's client just now. */
Rules edge_rules_for(const Edge *edge, ObjectId avatar);
