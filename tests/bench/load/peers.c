/* The programs that Tusk is measured against. Their scripts lie beside the checkout, in ../shared/peers. */
#include "tests/bench/load/bench.h"

#include <poll.h>
#include <stdio.h>

static bool is_installed(const char *program) {
    return process_run(ARGS("sh", "-c", "command -v \"$0\"", program), NULL).status == 0;
}

/* NULL if it is skipped. */
static const char *find_script(const Wishes *wishes, const char *peer, const char *script,
                               const char *const *needs) {
    const char *path = shared_path(script);
    while (*needs && is_installed(*needs)) needs++;
    if (wishes->without_peers) {
        sheet_note("%s is skipped: --no-peers", peer);
    } else if (!path) {
        sheet_note("%s is skipped: there is no ../shared/%s", peer, script);
    } else if (*needs) {
        sheet_note("%s is skipped: %s is not installed", peer, *needs);
    } else {
        return path;
    }
    return NULL;
}

static const char *last_line(const char *text) {
    const char *line = text;
    for (const char *end; (end = strchr(line, '\n')) && end[1];) line = end + 1;
    return line;
}

static const cJSON *run_peer(const char *peer, const char *const *argv) {
    Process *process = process_start(argv);
    poll(&(struct pollfd){.fd = process->output, .events = POLLIN}, 1, -1); /* It may install itself first. */
    Finished finished = process_finish(process, 0);
    if (finished.status == 0) return json_of(last_line(finished.output));
    const char *why = last_line(*finished.output ? finished.output : finished.errors);
    sheet_note("%s is skipped, as its run failed: %.*s", peer, (int)strcspn(why, "\n"), why);
    return NULL;
}

/* It sends paths, as Tusk does. NO_VIEW affects only the crowd, where it is Colyseus's best case. */
const cJSON *peer_colyseus(const Wishes *wishes, const char *scenario, int players) {
    const char *script = find_script(wishes, "Colyseus", "peers/colyseus/run.sh", ARGS("node", "npm"));
    char count[16];
    snprintf(count, sizeof count, "%d", players);
    return script
               ? run_peer("Colyseus", ARGS("env", "NO_VIEW=1", "bash", script, "paths", scenario, count, "8"))
               : NULL;
}

const cJSON *peer_mesa(const Wishes *wishes) {
    const char *script = find_script(wishes, "Mesa", "peers/mesa/run.sh", ARGS("micromamba"));
    return script ? run_peer("Mesa", ARGS("bash", script, "large", "5")) : NULL;
}

double peer_figure(const cJSON *report, const char *key) {
    return report ? json_number(report, key) : NAN;
}
