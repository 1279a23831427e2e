#include "client/bot/bot.h"
#include "client/bot/swarm.h"
#include "client/bot/words.h"
#include "client/replay/recorder.h"
#include "common/base/clock.h"
#include "common/base/options.h"
#include "common/base/text.h"

#include <stdio.h>
#include <unistd.h>

#define PROGRAM "tusk-bot"

enum { LINE_MAX_BYTES = 4096, JOIN_PUMP_MS = 20, PARTING_PATIENCE_MS = 2000 };
enum { PATIENCE_MAX_S = 5 * 60 }; /* A server remembers an absent player's last call for a minute more. */

static void run_line(Bot *bot, Buffer *line, bool too_long) {
    char *text = (char *)buffer_text(line);
    if (too_long) {
        json_print_line(bot_failure("bad_arguments", "A line may have at most 4,096 bytes."));
    } else if (strlen(text) != line->size) {
        json_print_line(
            bot_failure("bad_arguments", "The line has a NUL byte. Commands are UTF-8, not UTF-16."));
    } else {
        text = text_after_byte_order_mark(text);
        if (text[strspn(text, " \t\r")]) json_print_line(bot_run(bot, text));
    }
    line->size = 0;
}

/* Not through stdio, which would hide buffered lines from poll. */
static void run_input(Bot *bot) {
    Buffer line = {0};
    char chunk[4096];
    for (ssize_t got = 1; got > 0;) {
        bot_idle_until_readable(bot, STDIN_FILENO);
        got = read(STDIN_FILENO, chunk, sizeof chunk);
        for (ssize_t i = 0; i < got; i++) {
            if (chunk[i] == '\n') {
                run_line(bot, &line, line.size > LINE_MAX_BYTES);
            } else if (line.size <= LINE_MAX_BYTES) {
                buffer_append(&line, &chunk[i], 1);
            }
        }
    }
    run_line(bot, &line, line.size > LINE_MAX_BYTES);
    buffer_free(&line);
}

static void warn_if_replaced(const IdentityCheck *check) {
    Error explanation;
    identity_check_explain(check, &explanation);
    if (check->verdict == IDENTITY_REPLACED) fprintf(stderr, PROGRAM ": warning: %s\n", explanation.text);
}

/* With nothing left to do, it does not wait long for a server that is away. */
static bool is_still_in(Bot *bot) {
    int64_t until_ms = clock_now_ms() + PARTING_PATIENCE_MS;
    while (session_is_resuming(bot->session) && clock_now_ms() < until_ms) bot_idle(bot);
    return bot_is_playing(bot) && !session_is_resuming(bot->session);
}

static bool play(Connection *connection, Error *error) {
    Bot bot = {.connection = connection, .session = connection_session(connection)};
    while (session_phase(bot.session) < SESSION_PLAYING) connection_pump(connection, JOIN_PUMP_MS);
    warn_if_replaced(connection_identity(connection));
    if (session_phase(bot.session) == SESSION_PLAYING) run_input(&bot);
    bool ok = is_still_in(&bot) || error_set(error, "%s", session_end_reason(bot.session));
    array_free(&bot.heard);
    array_free(&bot.endings);
    return ok;
}

/* `replay_path` may be NULL. */
static bool play_and_close(Connection *connection, const char *replay_path, Error *error) {
    Recorder *recorder =
        replay_path ? recorder_start(connection_session(connection), replay_path, error) : NULL;
    bool ok = (recorder || !replay_path) && play(connection, error);
    ok &= recorder_finish(recorder, error);
    connection_close(connection);
    return ok;
}

static uint8_t read_appearance(const CommandLine *line, const char *text) {
    int64_t appearance = 0;
    if (text && !text_to_integer(text, 1, UINT8_MAX, &appearance))
        options_usage_error(line, "--appearance is a whole number from 1 to %d", UINT8_MAX);
    return (uint8_t)appearance;
}

static int64_t read_patience_ms(const CommandLine *line, const char *text) {
    int64_t seconds;
    if (!text) return 0;
    if (!text_to_integer(text, 0, PATIENCE_MAX_S, &seconds))
        options_usage_error(line, "--patience is a whole number from 0 to %d", PATIENCE_MAX_S);
    return seconds ? seconds * 1000 : -1;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "swarm") == 0) return swarm_main(argc - 1, argv + 1);
    const char *address = NULL, *name = NULL, *offline = NULL, *record = NULL,
               *invite = getenv("TUSK_INVITE"), *patience = NULL, *appearance = NULL, *identity = NULL;
    StandaloneConfig world = {0};
    const Option options[] = {
        {"--connect", "HOST[:PORT]", "the server to join; of several with commas between, the nearest",
         &address},
        {"--server-identity", "FINGERPRINT", "accept only this identity, and remember it", &identity},
        {"--name", "NAME", "the account; a new name registers it", &name},
        {"--invite", "CODE", "to register on an invite-only server (default: TUSK_INVITE)", &invite},
        {"--appearance", "N", "which of the avatar's looks, from 1 (default: as last time)", &appearance},
        {"--patience", "SECONDS",
         "how long to try to come back to a lost server (default 15; 30 in a cluster)", &patience},
        {"--record", "FILE", "record the session, for tusk --replay", &record},
        {"--offline", NULL, "play a world of its own, with no server", &offline},
        {"--map", "FILE", "with --offline: the Tiled map (default: the shipped village)", &world.map},
        {"--data", "DIR", "with --offline: the saved world (default: under XDG_DATA_HOME)", &world.data},
        {"--subgames", "DIR", "with --offline: the folder of subgames (default: the shipped one)",
         &world.subgames},
    };
    CommandLine line = {
        PROGRAM,
        "--connect HOST[:PORT] --name NAME\n       " PROGRAM " --offline [--map FILE]\n       " PROGRAM
        " swarm --help\n\n"
        "A client without a window. The password comes from TUSK_PASSWORD. It reads one command a line\n"
        "and answers each with a line of JSON: look, go X Y, take ID, drop X Y, put ID, get ID, open ID,\n"
        "say TEXT, chat, wait SECONDS, trade open ID, trade offer [ID...], trade show, trade confirm,\n"
        "trade wait [SECONDS], trade cancel, trade decline, game list, game create NAME, game join ID,\n"
        "game leave ID, game view, game play DIR [ID], examine ID, wildlife,\n"
        "act NAME [ID | X Y | ARGUMENT].",
        options,
        COUNT_OF(options),
        0,
        false};
    options_parse(&line, argc, argv);
    if (!address == !offline) options_usage_error(&line, "give either --connect or --offline");
    if (address && !name) options_usage_error(&line, "--connect needs --name");
    if (address && (world.map || world.data || world.subgames))
        options_usage_error(&line, "--map, --data and --subgames go with --offline");
    Fingerprint fingerprint;
    if (identity && !fingerprint_from_text(identity, &fingerprint))
        options_usage_error(&line, "--server-identity takes the 32 hexadecimal digits that the server logs");
    SessionConfig config = {.name = name ? name : "Player",
                            .wants_images = record != NULL,
                            .password = address ? getenv("TUSK_PASSWORD") : NULL,
                            .invite = invite,
                            .appearance = read_appearance(&line, appearance),
                            .patience_ms = read_patience_ms(&line, patience)};
    Error error;
    Connection *connection =
        address ? connection_open_trusting(address, identity ? &fingerprint : NULL, &config, &error)
                : connection_open_standalone(&world, &config, &error);
    return connection && play_and_close(connection, record, &error) ? EXIT_SUCCESS
                                                                    : options_fail(PROGRAM, &error);
}
