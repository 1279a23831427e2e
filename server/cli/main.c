#include "server/cli/commands.h"

#include "common/base/buffer.h"

#include <signal.h>
#include <string.h>

static const struct {
    const char *name, *help;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"run", "host a world", command_run},
    {"config", "print a config file, with every setting explained", command_config},
    {"check", "validate a map, a config file or a statechart, or test a subgame", command_check},
    {"new-subgame", "start a subgame from a template", command_new_subgame},
    {"audit", "check a saved world against the item guarantees", command_audit},
    {"backup", "copy a world, while its server runs or not", command_backup},
    {"restore", "put a backup in place of a stopped world", command_restore},
    {"move", "copy a stopped world between SQLite and PostgreSQL", command_move},
    {"admin", "give commands to a running server", command_admin},
    {"relay", "put a bad link in front of a server, to try a game on it", command_relay},
    {"eco", "run the ecosystem alone", command_eco},
    {"chart", "run or draw a statechart", command_chart},
};

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* A write past a limit on file size should fail as on a full disk. */
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    }
    static Buffer usage;
    buffer_format(&usage, "COMMAND [OPTION...]\n\nCommands, each with its own --help:");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_format(&usage, "\n  %-24s %s", commands[i].name, commands[i].help);
    CommandLine line = {
        .program = PROGRAM, .usage = buffer_text(&usage), .max_operands = argc, .operands_end_options = true};
    if (options_parse(&line, argc, argv)) options_usage_error(&line, "unknown command '%s'", argv[0]);
    options_usage_error(&line, "a command is needed, such as 'run'");
}
