/* What the player has chosen, as lines of `name = value` in a file that may also be edited by hand.
 * Comments, and lines that nobody asks for, are kept. Every function takes NULL for "no settings". */
#pragma once

#include "common/base/log.h"

#include <stdbool.h>

enum { SETTINGS_MAX_BYTES = 256 * 1024 };

typedef struct Settings Settings;

/* settings.conf under XDG_CONFIG_HOME. The caller's to free. */
char *settings_default_path(void);

/* Never fails. What is wrong with the file or a value goes to the log, once, and the fallback stands in. */
Settings *settings_load(const char *path, Log log);
/* Writes what was set, if anything, into the file as it is now, which another window may have changed. */
void settings_save(Settings *settings);
void settings_destroy(Settings *settings);

/* Borrowed until the next change. */
const char *settings_text(const Settings *settings, const char *name, const char *fallback);
double settings_number(Settings *settings, const char *name, double lowest, double highest, double fallback);
bool settings_flag(Settings *settings, const char *name, bool fallback);
/* For a value that its reader cannot use. `wanted` completes "it must be ...". */
void settings_complain(Settings *settings, const char *name, const char *wanted);

/* NULL takes the line out. */
void settings_set_text(Settings *settings, const char *name, const char *value);
void settings_set_number(Settings *settings, const char *name, double value);
void settings_set_flag(Settings *settings, const char *name, bool value);
