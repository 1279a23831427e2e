#include "client/bot/swarm_state.h"
#include "common/base/clock.h"

#include <time.h>

enum { SURVEY_INTERVAL_MS = 1000 };

static bool anyone_is_left(const Swarm *swarm) {
    return swarm->report->connected > swarm->report->dropped;
}

/* The first player downloads the world for all. After a failure there is no point in dialling more. */
static bool join_all(Swarm *swarm, Error *error) {
    do {
        int at_once = swarm->report->connected ? swarm->config->at_once : 1;
        while (swarm->dialled < swarm->config->players && swarm->joining < at_once &&
               !swarm->report->first_loss.text[0]) {
            if (!sockets_dial_next(swarm, error)) return false;
        }
        sockets_serve(swarm);
    } while (swarm->joining ||
             (swarm->dialled < swarm->config->players && !swarm->report->first_loss.text[0]));
    return true;
}

static double seconds_since(int64_t start_ms) {
    return (double)(clock_now_ms() - start_ms) / 1000;
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* It returns how long they did. */
static double play_for(Swarm *swarm, double seconds) {
    int64_t start_ms = clock_now_ms(), survey_due_ms = start_ms;
    double played = 0;
    while (anyone_is_left(swarm) && !swarm->report->journal_errno && played < seconds) {
        sockets_serve(swarm);
        if (clock_now_ms() >= survey_due_ms) {
            watch_survey(&swarm->watch);
            survey_due_ms = clock_now_ms() + SURVEY_INTERVAL_MS;
        }
        played = seconds_since(start_ms);
    }
    return played;
}

static void mark(const Swarm *swarm, const char *line) {
    if (swarm->config->marks) fputs(line, swarm->config->marks);
}

static void measure(Swarm *swarm) {
    SwarmReport *report = swarm->report;
    play_for(swarm, swarm->config->warm_up_seconds);
    swarm->watch.seen = (Observations){0};
    swarm->measuring = true;
    mark(swarm, "begin\n");
    double cpu_before = cpu_seconds();
    report->seconds = play_for(swarm, swarm->config->seconds);
    report->cpu_seconds = cpu_seconds() - cpu_before;
    mark(swarm, "end\n");
    swarm->measuring = false;
    report->seen = swarm->watch.seen;
    report->watchers = (int)swarm->watch.watchers.count;
}

/* A server that has died shows as dropped players only once they give up on it. */
static void await_resuming(Swarm *swarm) {
    for (const Member *member = swarm->members; member < swarm->members + swarm->dialled; member++) {
        while (session_is_resuming(member->carrier.session)) sockets_serve(swarm);
    }
}

static void disband(Swarm *swarm) {
    /* All say goodbye before any socket waits for an answer. */
    for (int i = 0; i < swarm->dialled; i++) session_end(swarm->members[i].carrier.session, "");
    for (int i = 0; i < swarm->dialled; i++) carrier_send(&swarm->members[i].carrier);
    sockets_close(swarm);
    for (int i = swarm->dialled; i-- > 0;) {
        session_destroy(swarm->members[i].carrier.session);
        sieve_free(&swarm->members[i].sieve);
    }
    free(swarm->members);
    watch_free(&swarm->watch);
}

bool swarm_run(const SwarmConfig *config, SwarmReport *report, Error *error) {
    *report = (SwarmReport){0};
    Swarm swarm = {.config = config,
                   .report = report,
                   .random = {(uint64_t)clock_now_us()},
                   .members = memory_alloc((size_t)config->players, sizeof(Member))};
    int64_t start_ms = clock_now_ms();
    bool ok = join_all(&swarm, error);
    report->joining_seconds = seconds_since(start_ms);
    if (ok) measure(&swarm);
    await_resuming(&swarm);
    disband(&swarm);
    return ok;
}
