/* A server's settings, from its command line and its config file. */
#pragma once

#include "common/base/options.h"
#include "server/config/settings.h"

/* The addresses of the settings, looked up. Those that are not set are zero. */
typedef struct {
    Address listen, metrics, mesh;
} Addresses;

/* Also checks that the settings agree with each other and with those addresses, and that the
 * files which the config file names are there. */
bool setup_check(const Settings *settings, Addresses *addresses, Error *error);

/* Flags win over the file. Exits by itself on --help, and on a mistake that setup_check would find. */
void setup_from_command_line(const char *program, const char *usage, int argc, char **argv,
                             Settings *settings, Addresses *addresses);
