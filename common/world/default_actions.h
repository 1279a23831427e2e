#pragma once

#include "common/world/action.h"

/* The rules of the world when nothing overrides them. */
void default_actions_install(ActionController *controller);

/* Whether what the action names is there, not locked away, and near enough for the default to consider it. */
bool default_actions_can_reach(const Situation *situation, const Action *action);
