/* One setting's value, from and to the way that people write it. */
#pragma once

#include "server/config/settings.h"

/* The error says what it takes, to follow the setting's name. A relative path starts from `folder`, which
 * ends in a slash or is empty. */
bool value_read(Settings *settings, const Setting *setting, const char *text, const char *folder,
                Error *error);

/* As value_read takes it. A text that is not set gives its example. */
void value_write(const Settings *settings, const Setting *setting, Buffer *out);

/* Appends what it takes, such as "1 m to 10 m". False for a text, which has no range. */
bool value_write_range(const Setting *setting, Buffer *out);
