/* The config file: `[section]`, `key = value` and `# comment` lines. */
#pragma once

#include "server/config/settings.h"

enum { CONFIG_MAX_BYTES = 1 << 20, CONFIG_MAX_VALUE_BYTES = 4096 };

/* Changes the settings that it names. The error has the file, the line and the cause. */
bool config_read(Settings *settings, const char *path, Error *error);
/* The same without the disk. `path` names it in errors, and relative paths start from its folder. */
bool config_parse(Settings *settings, const char *path, Bytes contents, Error *error);

/* A whole file, with every setting explained. Those at their default are commented out. */
void config_write(const Settings *settings, Buffer *out);
/* What to write around a value so that it reads back unchanged. It may be "". */
const char *config_quote_for(const char *value);
