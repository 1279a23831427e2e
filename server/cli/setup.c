#include "server/cli/setup.h"

#include "server/cli/commands.h"
#include "server/config/agreement.h"
#include "server/config/file.h"
#include "server/config/values.h"

#include <errno.h>
#include <unistd.h>

static bool look_up(const Settings *settings, const char *const *field, Address *address, Error *error) {
    return !*field || address_resolve(*field, address, error) || settings_blame(settings, field, error);
}

static bool look_up_all(const Settings *settings, Addresses *addresses, Error *error) {
    Address advertised;
    *addresses = (Addresses){0};
    return look_up(settings, &settings->listen, &addresses->listen, error) &&
           look_up(settings, &settings->metrics, &addresses->metrics, error) &&
           look_up(settings, &settings->joining.mesh, &addresses->mesh, error) &&
           look_up(settings, &settings->joining.advertise, &advertised, error);
}

static bool suit_their_uses(const Settings *settings, const Addresses *addresses, Error *error) {
    const Joining *joining = &settings->joining;
    if (joining->mesh && !addresses->mesh.host) {
        error_format(error, "%s must be an address that the other servers can reach, not 0.0.0.0",
                     settings_name(settings, &joining->mesh));
        return settings_blame(settings, &joining->mesh, error);
    }
    const bool *is_fast = &settings->host.fast_passwords;
    if (!*is_fast || address_is_loopback(addresses->listen)) return true;
    error_format(error, "%s is only allowed on loopback", settings_name(settings, is_fast));
    return settings_blame(settings, is_fast, error);
}

/* Whatever opens it would say the same later, but without the line. */
static bool can_be_read(const Settings *settings, const char *const *path, Error *error) {
    return !settings_line(settings, path) || access(*path, R_OK) == 0 ||
           error_set(error, "%s: cannot read %s: %s", settings_name(settings, path), *path,
                     strerror(errno)) ||
           settings_blame(settings, path, error);
}

bool setup_check(const Settings *settings, Addresses *addresses, Error *error) {
    return settings_agree(settings, error) && look_up_all(settings, addresses, error) &&
           suit_their_uses(settings, addresses, error) && can_be_read(settings, &settings->host.map, error) &&
           can_be_read(settings, &settings->host.subgames, error) &&
           can_be_read(settings, &settings->joining.secret_file, error);
}

static void take_flags(const CommandLine *line, const char *const *given, Settings *settings) {
    for (size_t row = 0; row < setting_count; row++) {
        const Setting *setting = &setting_table[row];
        if (!given[row]) continue;
        Error error;
        if (!value_read(settings, setting, setting->flag.argument ? given[row] : "yes", "", &error))
            options_usage_error(line, "%s: %s", setting->flag.name, error.text);
        settings->lines[row] = 0;
    }
}

void setup_from_command_line(const char *program, const char *usage, int argc, char **argv,
                             Settings *settings, Addresses *addresses) {
    const char *file = NULL, *given[SETTINGS_MAX] = {0};
    Option options[SETTINGS_MAX + 1] = {
        {"--config", "FILE", "read settings from this file; '" PROGRAM " config' prints one", &file}};
    CommandLine line = {.program = program, .usage = usage, .options = options, .option_count = 1};
    for (size_t row = 0; row < setting_count; row++) {
        const Setting *setting = &setting_table[row];
        if (setting->flag.name)
            options[line.option_count++] =
                (Option){setting->flag.name, setting->flag.argument, setting->flag.help, &given[row]};
    }
    options_parse(&line, argc, argv);
    *settings = settings_default();
    Error error;
    if (file && !config_read(settings, file, &error)) exit(options_fail(PROGRAM, &error));
    take_flags(&line, given, settings);
    if (setup_check(settings, addresses, &error)) return;
    if (file) exit(options_fail(PROGRAM, &error));
    options_usage_error(&line, "%s", error.text);
}
