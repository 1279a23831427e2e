#include "client/connection/race.h"

#include "common/base/clock.h"
#include "common/base/text.h"

#include <string.h>

enum {
    TRIPS_TO_MEASURE = 3,
    GRACE_MS = 300, /* For the others, once one is measured: a nearer one may only have lost a datagram. */
};

bool race_enter(Race *race, const char *addresses, Error *error) {
    *race = (Race){0};
    char *list = memory_copy_text(addresses), *rest = list;
    size_t given = 0;
    for (const char *name; (name = strsep(&rest, ",")) && ++given <= RACE_MAX_EDGES;) {
        Runner *runner = &race->runners[race->count];
        text_copy_clean(runner->name, sizeof runner->name, name);
        race->count += address_resolve(name, &runner->address, error);
    }
    free(list);
    if (given > RACE_MAX_EDGES) return error_set(error, "give at most %d addresses", RACE_MAX_EDGES);
    return race->count != 0;
}

void race_start(Race *race, Transport *transport, int64_t patience_ms) {
    race->transport = transport;
    race->ends_ms = clock_now_ms() + patience_ms;
    for (size_t i = 0; i < race->count; i++)
        race->runners[i].peer = transport_dial(transport, race->runners[i].address);
}

static void note(Race *race, const TransportEvent *event) {
    if (event->reason) error_format(&race->refusal, "%s", event->reason);
    for (Runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        if (runner->peer != event->peer) continue;
        if (event->kind == TRANSPORT_CONNECTED) runner->connected = *event;
        if (event->kind == TRANSPORT_CLOSED) runner->peer = 0;
    }
}

static LinkStatus status_of(const Race *race, const Runner *runner) {
    const Link *link = race->transport->link(race->transport, runner->peer);
    return link ? link_status(link) : (LinkStatus){0};
}

static const Runner *nearest(const Race *race) {
    const Runner *best = NULL;
    int64_t best_us = INT64_MAX;
    for (const Runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        LinkStatus status = status_of(race, runner);
        int64_t trip_us = status.trips ? status.least_trip_us : INT64_MAX - 1;
        if (!runner->peer || !runner->connected.peer || trip_us >= best_us) continue;
        best = runner;
        best_us = trip_us;
    }
    return best;
}

static bool is_over(Race *race) {
    size_t running = 0, measured = 0;
    for (const Runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        running += runner->peer != 0;
        measured += status_of(race, runner).trips >= TRIPS_TO_MEASURE;
    }
    int64_t now_ms = clock_now_ms();
    if (measured && race->ends_ms > now_ms + GRACE_MS) race->ends_ms = now_ms + GRACE_MS;
    return measured == running || (running == 1 && nearest(race)) || now_ms >= race->ends_ms;
}

bool race_step(Race *race, const Runner **winner) {
    Transport *transport = race->transport;
    for (TransportEvent event; transport->receive(transport, &event);) note(race, &event);
    if (!is_over(race)) return false;
    *winner = nearest(race);
    for (const Runner *runner = race->runners; runner < race->runners + race->count; runner++) {
        if (runner != *winner) transport->close(transport, runner->peer);
    }
    return true;
}
