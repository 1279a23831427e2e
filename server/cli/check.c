#include "common/map/check.h"
#include "common/base/json.h"
#include "common/base/text.h"
#include "server/cli/commands.h"
#include "server/trial/repertoire.h"
#include "server/wildlife/habitat.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static void print_as_json(const MapSummary *map, const Error *failure) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "ok", !failure);
    if (failure) {
        cJSON_AddStringToObject(json, "message", failure->text);
    } else {
        cJSON_AddStringToObject(json, "orientation", map->orientation);
        cJSON_AddNumberToObject(json, "width", map->width);
        cJSON_AddNumberToObject(json, "height", map->height);
        cJSON_AddNumberToObject(json, "tile_layers", (double)map->tile_layers);
        cJSON_AddNumberToObject(json, "tiles", (double)map->tiles);
        cJSON_AddNumberToObject(json, "objects", (double)map->objects);
        cJSON_AddBoolToObject(json, "playable", map->playable);
        if (!map->playable) cJSON_AddStringToObject(json, "message", map->why_not.text);
    }
    json_print_line(json);
}

static void print_as_text(const MapSummary *map) {
    printf("ok: %s, %d x %d, %zu tile layers, %zu tiles, %zu objects\n", map->orientation, map->width,
           map->height, map->tile_layers, map->tiles, map->objects);
    if (!map->playable) printf("%s\n", map->why_not.text);
}

static int check_map(const char *path, bool as_json) {
    MapSummary map;
    Error error;
    bool ok = map_check_with(path, habitat_check, &map, &error);
    if (as_json) print_as_json(&map, ok ? NULL : &error);
    if (!as_json && ok) print_as_text(&map);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool is_config(const char *path) {
    return has_ending(path, ".conf") || has_ending(path, ".ini") || has_ending(path, ".cfg");
}

int command_check(int argc, char **argv) {
    const char *json = NULL, *world = NULL, *seed_text = NULL;
    const Option options[] = {
        JSON_OPTION(&json),
        {"--map", "FILE", "the world that a subgame is played in (default: the shipped one)", &world},
        {"--seed", "N", "the dice that a subgame is played with (default: 1)", &seed_text},
    };
    CommandLine line = {.program = PROGRAM " check",
                        .usage =
                            "PATH [OPTION...]\n\n"
                            "Validates a map, with its tilesets, types and the maps that its doors lead to;\n"
                            "a statechart (.scxml); or a config file (.conf, .ini or .cfg).\n"
                            "Or loads the subgame in a folder, and has its computer.lua play it to the end.",
                        .options = options,
                        .option_count = COUNT_OF(options),
                        .max_operands = 1};
    if (!options_parse(&line, argc, argv))
        options_usage_error(&line, "a map is needed, or a subgame's folder");
    int64_t seed = 1;
    if (seed_text && !text_to_integer(seed_text, 0, INT64_MAX, &seed))
        options_usage_error(&line, "--seed needs a whole number, 0 or more");
    int (*check_file)(const char *path, bool as_json) = has_ending(argv[0], ".scxml") ? check_chart
                                                        : is_config(argv[0])          ? check_config
                                                                                      : check_map;
    if (check_file == check_map && repertoire_could_read(argv[0]))
        return check_subgame(argv[0], world, (uint64_t)seed, json != NULL);
    if ((world || seed_text) && access(argv[0], F_OK) == 0)
        options_usage_error(&line, "--map and --seed are for a subgame's folder");
    return check_file(argv[0], json != NULL);
}
