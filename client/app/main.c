#include "client/app/app.h"
#include "client/render/daylight.h"
#include "client/render/export.h"
#include "client/ui/viewer.h"
#include "common/base/options.h"
#include "common/base/text.h"

#include <string.h>

typedef struct {
    AppOptions app;
    const char *offline, *visibility, *view, *export_path, *scale, *size, *full_screen, *listen, *identity,
        *hour, *at;
} Arguments;

static void check_combination(const CommandLine *line, const Arguments *given) {
    const AppOptions *app = &given->app;
    if (app->address && (given->offline || app->world.map || app->world.data || app->world.subgames))
        options_usage_error(line, "--connect does not go with --offline, --map, --data or --subgames");
    if (app->address && !app->name) options_usage_error(line, "--connect needs --name NAME");
    if (given->export_path && !app->world.map) options_usage_error(line, "--export-png needs --map FILE");
    if (given->export_path && (given->offline || app->screenshot))
        options_usage_error(line, "--export-png does not go with --offline or --screenshot");
    if (!visibility_find(given->visibility))
        options_usage_error(line, "--visibility is roof, noroofs, all or narrow, not '%s'",
                            given->visibility);
    if (given->view && !view_kind_find(given->view, &(ViewKind){0}))
        options_usage_error(line, "--view is 2d, 2.5d or first-person, not '%s'", given->view);
}

static void read_addresses(const CommandLine *line, Arguments *given) {
    AppOptions *app = &given->app;
    Error error;
    app->hosts = given->listen != NULL;
    if (given->listen && !given->offline) options_usage_error(line, "--listen needs --offline");
    if (given->listen && !address_resolve(given->listen, &app->listen, &error))
        options_usage_error(line, "%s", error.text);
    if (given->identity && !app->address) options_usage_error(line, "--server-identity needs --connect");
    if (given->identity && !fingerprint_from_text(given->identity, &app->identity))
        options_usage_error(line, "--server-identity is what the server prints as it starts, not '%s'",
                            given->identity);
}

static bool read_size(const char *text, SDL_Point *size) {
    const char *cross = strpbrk(text, "xX");
    char *before = memory_format("%.*s", cross ? (int)(cross - text) : 0, text);
    int64_t width = 0, height = 0;
    bool ok = cross && text_to_integer(before, LEAST_WIDTH, LARGEST_WINDOW, &width) &&
              text_to_integer(cross + 1, LEAST_HEIGHT, LARGEST_WINDOW, &height);
    free(before);
    *size = (SDL_Point){(int)width, (int)height};
    return ok;
}

static DisplayOptions read_display(const CommandLine *line, const Arguments *given) {
    DisplayOptions display = {.is_hidden = given->app.screenshot != NULL,
                              .needs_opengl = given->view && strcmp(given->view, "2d") != 0,
                              .is_full_screen = given->full_screen != NULL};
    double scale = 0;
    if (given->scale && (!text_to_double(given->scale, &scale) || scale < LEAST_SCALE || scale > MOST_SCALE))
        options_usage_error(line, "--scale is a number from %d to %d, not '%s'", LEAST_SCALE, MOST_SCALE,
                            given->scale);
    display.scale = (float)scale;
    if (given->size && !read_size(given->size, &display.size))
        options_usage_error(line, "--size is like 1280x720, from %dx%d to %dx%d, not '%s'", LEAST_WIDTH,
                            LEAST_HEIGHT, LARGEST_WINDOW, LARGEST_WINDOW, given->size);
    return display;
}

static void read_hour(const CommandLine *line, const char *text, AppOptions *app) {
    app->pins_hour = text || app->screenshot;
    app->hour = NOON;
    if (text && (!text_to_double(text, &app->hour) || app->hour < 0 || app->hour > DAY_HOURS))
        options_usage_error(line, "--hour is a number from 0 to 24, not '%s'", text);
}

static void read_replay(const CommandLine *line, Arguments *given) {
    AppOptions *app = &given->app;
    if (app->replay && (given->offline || app->address || app->world.map || app->record))
        options_usage_error(line, "--replay does not go with --offline, --connect, --map or --record");
    if (given->at && !app->replay) options_usage_error(line, "--at needs --replay FILE");
    double seconds = 0;
    if (given->at && (!text_to_double(given->at, &seconds) || seconds < 0))
        options_usage_error(line, "--at is a number of seconds, not '%s'", given->at);
    app->replay_from_ms = llround(fmin(seconds, INT32_MAX) * 1000);
    if (app->replay && !given->hour) app->pins_hour = false;
}

static Arguments read_arguments(int argc, char **argv) {
    Arguments given = {.visibility = visibility_default()->name};
    const Option options[] = {
        {"--offline", NULL, "play alone, in a world kept on this machine", &given.offline},
        {"--map", "FILE", "the Tiled map to play offline or to export (default: the village)",
         &given.app.world.map},
        {"--data", "DIR", "where the offline world is kept (default: under XDG_DATA_HOME)",
         &given.app.world.data},
        {"--subgames", "DIR", "offline: the folder of subgames (default: the shipped one)",
         &given.app.world.subgames},
        {"--listen", "HOST:PORT", "with --offline: let friends join; 0.0.0.0 lets other machines in",
         &given.listen},
        {"--connect", "HOST[:PORT]", "join a server; the password comes from TUSK_PASSWORD",
         &given.app.address},
        {"--name", "NAME", "who to play as (offline default: Player)", &given.app.name},
        {"--invite", "CODE", "with --connect: for a server that only lets the invited register",
         &given.app.invite},
        {"--server-identity", "FINGERPRINT", "with --connect: the identity that the server must have",
         &given.identity},
        {"--visibility", "MODE", "what is drawn: roof (default), noroofs, all or narrow", &given.visibility},
        {"--view", "VIEW", "2d, 2.5d or first-person; F5 changes it (default: as it was left)", &given.view},
        {"--hour", "H",
         "show the world at that time of day, from 0 to 24 (default: by its clock; 12 with --screenshot)",
         &given.hour},
        {"--scale", "N", "how large the interface is, from 1 to 4 (default: to suit the screen)",
         &given.scale},
        {"--size", "WxH",
         "the window's size in pixels (default: as it was left, or 1280x720 times the scale)", &given.size},
        {"--full-screen", NULL, "fill the screen; F11 does too", &given.full_screen},
        {"--record", "FILE", "record the first world that is played as a replay; F9 does too",
         &given.app.record},
        {"--replay", "FILE", "watch a replay", &given.app.replay},
        {"--at", "SECONDS", "with --replay: where to start", &given.at},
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
    read_addresses(&line, &given);
    given.app.display = read_display(&line, &given);
    read_hour(&line, given.hour, &given.app);
    read_replay(&line, &given);
    return given;
}

static bool run(Arguments *given, Error *error) {
    if (given->export_path) return export_png(given->app.world.map, given->export_path, error);
    const char *password = getenv("TUSK_PASSWORD");
    given->app.password = password ? password : "";
    given->app.offline = given->offline || (given->app.screenshot && given->app.world.map);
    given->app.visibility = visibility_find(given->visibility);
    given->app.view = !given->view && given->app.screenshot ? "2d" : given->view;
    return app_run(&given->app, error);
}

int main(int argc, char **argv) {
    Arguments given = read_arguments(argc, argv);
    Error error;
    return run(&given, &error) ? EXIT_SUCCESS : options_fail("tusk", &error);
}
