#include "client/bot/swarm.h"
#include "common/base/options.h"
#include "common/base/text.h"

#include <errno.h>
#include <string.h>

#define PROGRAM "tusk-bot swarm"

enum { SWARM_MAX_PLAYERS = 50000, SWARM_MAX_SECONDS = 7 * 24 * 60 * 60 };

static Scenario read_scenario(const CommandLine *line, const char *name) {
    static const char *const names[] = {[SCENARIO_TOWN] = "town",
                                        [SCENARIO_CROWD] = "crowd",
                                        [SCENARIO_LOOT] = "loot",
                                        [SCENARIO_VILLAGE] = "village"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i], name) == 0) return (Scenario)i;
    }
    options_usage_error(line, "--scenario is town, crowd, loot or village, not '%s'", name);
}

static int read_count(const CommandLine *line, const char *flag, const char *text) {
    int64_t count;
    if (!text_to_integer(text, 1, SWARM_MAX_PLAYERS, &count))
        options_usage_error(line, "%s is a whole number from 1 to %d", flag, SWARM_MAX_PLAYERS);
    return (int)count;
}

static double read_seconds(const CommandLine *line, const char *flag, const char *text) {
    double seconds;
    if (!text_to_double(text, &seconds) || seconds < 0 || seconds > SWARM_MAX_SECONDS)
        options_usage_error(line, "%s is a number from 0 to %d", flag, SWARM_MAX_SECONDS);
    return seconds;
}

static bool find_edges(const char *addresses, SwarmConfig *config, Error *error) {
    char *list = memory_copy_text(addresses), *rest = list;
    bool ok = true;
    for (const char *name; ok && (name = strsep(&rest, ","));) {
        ok = config->edge_count < SWARM_MAX_EDGES
                 ? address_resolve(name, &config->edges[config->edge_count++], error)
                 : error_set(error, "give at most %d addresses", SWARM_MAX_EDGES);
    }
    free(list);
    return ok;
}

/* With a NULL path there is nothing to open. */
static bool open_for_lines(const char *path, FILE **file, Error *error) {
    if (!path) return true;
    *file = fopen(path, "w");
    if (!*file) return error_set(error, "cannot write %s: %s", path, strerror(errno));
    setvbuf(*file, NULL, _IOLBF, 0);
    return true;
}

static bool run_with_files(SwarmConfig config, const char *journal, const char *marks, SwarmReport *report,
                           Error *error) {
    bool ok = open_for_lines(journal, &config.journal, error) &&
              open_for_lines(marks, &config.marks, error) && swarm_run(&config, report, error);
    if (config.marks) fclose(config.marks);
    int cause = !config.journal || fclose(config.journal) == 0 ? report->journal_errno : errno;
    return ok && (!cause || error_set(error, "cannot write the journal %s: %s", journal, strerror(cause)));
}

static bool all_played(const SwarmConfig *config, const SwarmReport *report, Error *error) {
    return !report->first_loss.text[0] ||
           error_set(error, "%d of %d joined and %d were dropped: %s", report->connected, config->players,
                     report->dropped, report->first_loss.text);
}

int swarm_main(int argc, char **argv) {
    const char *address = NULL, *players = "10", *scenario = "town", *seconds = "10", *journal = NULL,
               *json = NULL, *stay = "0", *at_once = "32", *warm_up = "0", *watchers = "32", *marks = NULL,
               *pace = NULL;
    const char *password = getenv("TUSK_PASSWORD");
    SwarmConfig config = {
        .prefix = "bot", .password = password ? password : "", .invite = getenv("TUSK_INVITE")};
    const Option options[] = {
        {"--connect", "HOST[:PORT]", "the server to load, or several edges with commas between", &address},
        {"--players", "N", "how many (default 10)", &players},
        {"--scenario", "town|crowd|loot|village",
         "walk about (the default); all in view; move items; or a bit of everything", &scenario},
        {"--seconds", "S", "how long, from when all have joined (default 10)", &seconds},
        {"--warm-up", "S", "play this long first, without measuring (default 0)", &warm_up},
        {"--watchers", "N", "how many keep all that they are told, and report on it (default 32)", &watchers},
        {"--pace", "RATE", "each looter's actions a second (default: as many as it can)", &pace},
        {"--stay", "S", "each leaves after S seconds on average, and it or a newcomer joins (default: never)",
         &stay},
        {"--at-once", "N", "how many may be logging in at one time (default 32)", &at_once},
        {"--prefix", "NAME", "the players are NAME-1, NAME-2... (default bot)", &config.prefix},
        {"--journal", "FILE", "write a line for each action reported as done", &journal},
        {"--marks", "FILE", "write a line as the measuring begins, and one as it ends", &marks},
        {"--json", NULL, "print one JSON object", &json},
    };
    CommandLine line = {
        PROGRAM,
        "--connect HOST[:PORT] [OPTION...]\n\nA load generator, with a real session for each player.",
        options,
        COUNT_OF(options),
        0,
        false};
    options_parse(&line, argc, argv);
    if (!address) options_usage_error(&line, "--connect is needed");
    config.stay_seconds = read_seconds(&line, "--stay", stay);
    config.warm_up_seconds = read_seconds(&line, "--warm-up", warm_up);
    config.seconds = read_seconds(&line, "--seconds", seconds);
    config.watchers = read_count(&line, "--watchers", watchers);
    config.players = read_count(&line, "--players", players);
    config.at_once = read_count(&line, "--at-once", at_once);
    if (pace && (!text_to_double(pace, &config.pace) || config.pace < 0.001 || config.pace > 1000))
        options_usage_error(&line, "--pace is a number from 0.001 to 1000");
    config.scenario = read_scenario(&line, scenario);
    Error error;
    SwarmReport report = {0};
    bool ok = find_edges(address, &config, &error) &&
              run_with_files(config, journal, marks, &report, &error) && all_played(&config, &report, &error);
    if (json) swarm_print_json(&report);
    if (!json && report.connected) swarm_print_text(&report);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}
