#include "client/bot/swarm.h"
#include "common/base/json.h"
#include "common/base/options.h"
#include "common/base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define PROGRAM "tusk-bot swarm"

enum { SWARM_MAX_PLAYERS = 50000, SWARM_MAX_SECONDS = 7 * 24 * 60 * 60 };

static void add_percentiles(cJSON *json, const char *key, const Histogram *histogram) {
    cJSON *times = cJSON_AddObjectToObject(json, key);
    cJSON_AddNumberToObject(times, "p50", histogram_percentile_ms(histogram, 0.5));
    cJSON_AddNumberToObject(times, "p99", histogram_percentile_ms(histogram, 0.99));
}

static void print_as_json(const SwarmReport *report) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "connected", report->connected);
    cJSON_AddNumberToObject(json, "dropped", report->dropped);
    cJSON_AddNumberToObject(json, "visits", report->visits);
    cJSON_AddNumberToObject(json, "seconds", report->seconds);
    cJSON_AddNumberToObject(json, "actions_ok", (double)report->actions_ok);
    cJSON_AddNumberToObject(json, "actions_failed", (double)report->actions_failed);
    cJSON_AddNumberToObject(json, "bytes_down", (double)report->bytes_down);
    add_percentiles(json, "action_ms", &report->action_times);
    add_percentiles(json, "move_ms", &report->move_times);
    json_print_line(json);
}

static void print_times(const char *what, const Histogram *times) {
    if (times->total)
        printf("%s: median %.1f ms, 99th percentile %.1f ms\n", what, histogram_percentile_ms(times, 0.5),
               histogram_percentile_ms(times, 0.99));
}

static void print_as_text(const SwarmReport *report) {
    printf("%d players for %.1f s, %d dropped\n%" PRIu64 " actions done, %" PRIu64 " refused\n%" PRIu64
           " bytes received\n",
           report->connected, report->seconds, report->dropped, report->actions_ok, report->actions_failed,
           report->bytes_down);
    print_times("an action's outcome", &report->action_times);
    print_times("a step, until others see it", &report->move_times);
}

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

static bool run_with_journal(SwarmConfig config, const char *journal, SwarmReport *report, Error *error) {
    if (!journal) return swarm_run(&config, report, error);
    config.journal = fopen(journal, "w");
    if (!config.journal) return error_set(error, "cannot write %s: %s", journal, strerror(errno));
    setvbuf(config.journal, NULL, _IOLBF, 0);
    bool ok = swarm_run(&config, report, error);
    int cause = fclose(config.journal) == 0 ? report->journal_errno : errno;
    return ok && (!cause || error_set(error, "cannot write the journal %s: %s", journal, strerror(cause)));
}

static bool all_played(const SwarmConfig *config, const SwarmReport *report, Error *error) {
    return !report->first_loss.text[0] ||
           error_set(error, "%d of %d joined and %d were dropped: %s", report->connected, config->players,
                     report->dropped, report->first_loss.text);
}

int swarm_main(int argc, char **argv) {
    const char *address = NULL, *players = "10", *scenario = "town", *seconds = "10", *journal = NULL,
               *json = NULL, *stay = "0", *at_once = "32";
    const char *password = getenv("TUSK_PASSWORD");
    SwarmConfig config = {
        .prefix = "bot", .password = password ? password : "", .invite = getenv("TUSK_INVITE")};
    const Option options[] = {
        {"--connect", "HOST[:PORT]", "the server to load", &address},
        {"--players", "N", "how many (default 10)", &players},
        {"--scenario", "town|crowd|loot|village",
         "walk about (the default); all in view; move items; or a bit of everything", &scenario},
        {"--seconds", "S", "how long, from when all have joined (default 10)", &seconds},
        {"--stay", "S", "each leaves after S seconds on average, and it or a newcomer joins (default: never)",
         &stay},
        {"--at-once", "N", "how many may be logging in at one time (default 32)", &at_once},
        {"--prefix", "NAME", "the players are NAME-1, NAME-2... (default bot)", &config.prefix},
        {"--journal", "FILE", "write a line for each action reported as done", &journal},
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
    if (!text_to_double(stay, &config.stay_seconds) || config.stay_seconds < 0 ||
        config.stay_seconds > SWARM_MAX_SECONDS)
        options_usage_error(&line, "--stay is a number from 0 to %d", SWARM_MAX_SECONDS);
    config.players = read_count(&line, "--players", players);
    config.at_once = read_count(&line, "--at-once", at_once);
    if (!text_to_double(seconds, &config.seconds) || config.seconds < 0 ||
        config.seconds > SWARM_MAX_SECONDS) {
        options_usage_error(&line, "--seconds is a number from 0 to %d", SWARM_MAX_SECONDS);
    }
    config.scenario = read_scenario(&line, scenario);
    Error error;
    SwarmReport report = {0};
    bool ok = address_resolve(address, &config.server, &error) &&
              run_with_journal(config, journal, &report, &error) && all_played(&config, &report, &error);
    if (json) print_as_json(&report);
    if (!json && report.connected) print_as_text(&report);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}
