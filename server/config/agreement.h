#pragma once

#include "server/config/settings.h"

/* Whether the settings agree with each other. Nothing is opened or looked up. */
bool settings_agree(const Settings *settings, Error *error);

/* `role` is "world" or "edge". A server that hosts alone has both. */
bool joining_has_role(const Joining *joining, const char *role);
