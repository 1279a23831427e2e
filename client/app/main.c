#include "client/app/app.h"
#include "client/render/export.h"
#include "common/base/options.h"

#include <string.h>

typedef struct {
    AppOptions app;
    const char *offline, *visibility, *view, *export_path;
} Arguments;

static void check_combination(const CommandLine *line, const Arguments *given) {
    const AppOptions *app = &given->app;
    if (app->address && (given->offline || app->map || app->data))
        options_usage_error(line, "--connect does not go with --offline, --map or --data");
    if (app->address && !app->name) options_usage_error(line, "--connect needs --name NAME");
    if (given->export_path && !app->map) options_usage_error(line, "--export-png needs --map FILE");
    if (given->export_path && (given->offline || app->screenshot))
        options_usage_error(line, "--export-png does not go with --offline or --screenshot");
    if (!visibility_find(given->visibility))
        options_usage_error(line, "--visibility is roof, noroofs, all or narrow, not '%s'",
                            given->visibility);
    if (strcmp(given->view, "2d") != 0 && strcmp(given->view, "2.5d") != 0 &&
        strcmp(given->view, "first-person") != 0)
        options_usage_error(line, "--view is 2d, 2.5d or first-person, not '%s'", given->view);
}

static Arguments read_arguments(int argc, char **argv) {
    Arguments given = {.visibility = visibility_default()->name, .view = "2d"};
    const Option options[] = {
        {"--offline", NULL, "play alone, in a world kept on this machine", &given.offline},
        {"--map", "FILE", "the Tiled map to play offline or to export (default: the village)",
         &given.app.map},
        {"--data", "DIR", "where the offline world is kept (default: under XDG_DATA_HOME)", &given.app.data},
        {"--connect", "HOST[:PORT]", "join a server; the password comes from TUSK_PASSWORD",
         &given.app.address},
        {"--name", "NAME", "who to play as (offline default: Player)", &given.app.name},
        {"--visibility", "MODE", "what is drawn: roof (default), noroofs, all or narrow", &given.visibility},
        {"--view", "VIEW", "how it is drawn; only 2d is available", &given.view},
        {"--screenshot", "FILE.png", "save a frame once the world has appeared, and exit",
         &given.app.screenshot},
        {"--export-png", "OUT.png", "save the tile layers of --map as one picture, and exit",
         &given.export_path},
    };
    const CommandLine line = {
        .program = "tusk",
        .usage = "[OPTION...]\n\nPlays Tusk in a window. With no option, opens the start screen.",
        .options = options,
        .option_count = COUNT_OF(options)};
    options_parse(&line, argc, argv);
    check_combination(&line, &given);
    return given;
}

static bool run(Arguments *given, Error *error) {
    if (given->export_path) return export_png(given->app.map, given->export_path, error);
    if (strcmp(given->view, "2d") != 0)
        return error_set(error, "only the 2d view is available, not %s", given->view);
    const char *password = getenv("TUSK_PASSWORD");
    given->app.password = password ? password : "";
    given->app.offline = given->offline || (given->app.screenshot && given->app.map);
    given->app.visibility = visibility_find(given->visibility);
    return app_run(&given->app, error);
}

int main(int argc, char **argv) {
    Arguments given = read_arguments(argc, argv);
    Error error;
    return run(&given, &error) ? EXIT_SUCCESS : options_fail("tusk", &error);
}
