/* The subcommands of tusk-server. Each takes its own name as argv[0] and returns the exit status. */
#pragma once

#include "common/base/options.h"

#include <stdint.h>

#define PROGRAM "tusk-server"
#define DATA_OPTION(value)                                                                                   \
    { "--data", "DIR", "the saved world (default: tusk/server under XDG_DATA_HOME)", value }
#define JSON_OPTION(value)                                                                                   \
    { "--json", NULL, "print one JSON object", value }

int command_run(int argc, char **argv);
int command_config(int argc, char **argv);
int command_check(int argc, char **argv);
int command_new_subgame(int argc, char **argv);
int command_audit(int argc, char **argv);
int command_backup(int argc, char **argv);
int command_restore(int argc, char **argv);
int command_move(int argc, char **argv);
int command_admin(int argc, char **argv);
int command_relay(int argc, char **argv);
int command_eco(int argc, char **argv);
int command_chart(int argc, char **argv);

/* What `check` does for a subgame's folder. A NULL `map` is the shipped world. */
int check_subgame(const char *folder, const char *map, uint64_t seed, bool as_json);
int check_chart(const char *path, bool as_json);
int check_config(const char *path, bool as_json);

/* `given` if it is not NULL, or else the default for that map. The caller's to free. */
char *data_folder(const char *given, const char *map);
