/* One input as several files: the main one, then for each other a form feed, its name, a newline and its
 * contents. Nothing is read from the disk. */
#pragma once

#include "common/map/atlas.h"

Files *bundle_unpack(const char *main_name, Bytes input);
/* Adds a few types in place of the shipped ones, which would take most of each run to read. */
void bundle_add_base_types(Files *files);

/* An empty map with those types and the template "home". It lasts until the program ends. */
const Atlas *bundle_world(void);
