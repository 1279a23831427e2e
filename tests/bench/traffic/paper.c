/* Griwodz's experiment on delay separation. Clients make events at random; each one's edge passes them over
 * the backbone, once to each other edge, and those pass them on to their own clients. */
#include "common/base/clock.h"
#include "common/base/disk.h"
#include "server/ecosystem/chart.h"
#include "server/mesh/mesh.h"
#include "tests/bench/traffic/traffic.h"

#include <stdio.h>

enum {
    EDGES = 3,
    BACKBONE_DELAY_MS = 300,
    EVENT_BYTES = 200,
    EVENTS_DOWN_PER_S = 215, /* With all headers, just under what an access link carries. */
    LOSS_STEPS = 5,
    LOSS_STEP_PERCENT = 5,
    DRAIN_S = 6,
};

typedef struct {
    const char *name;
    Postage others, urgent;
} Mode;

/* "Bulk" has no delay of its own, and a high relevance is resent as often as it takes here, but gets no
 * spares. */
#define UNCLASSED                                                                                            \
    { URGENCY_BULK, .lane = LANE_NONE }
static const Mode modes[] = {
    {"classes on", UNCLASSED, {URGENCY_NOW, .lane = LANE_NONE}},
    {"classes off", UNCLASSED, UNCLASSED},
    {"packing", {URGENCY_TICK, .lane = LANE_NONE}, {URGENCY_NOW, .lane = LANE_NONE}},
    {"no spare copies", UNCLASSED, {URGENCY_NOW, RELEVANCE_HIGH, LANE_NONE}},
};
enum { MODES = COUNT_OF(modes) };

/* An edge, with its one client. */
typedef struct {
    Mesh *mesh;
    Transport *edge, *client;
    PeerId at_edge, at_client;
    Relay *access, *backbone;
    Address backbone_address;
    int links_up;
    int64_t next_event_us;
} Site;

typedef struct {
    const Mode *mode;
    Site sites[EDGES];
    Random random;
    size_t made;
    Delays delays[2]; /* By whether they are urgent. */
} Overlay;

static void open_site(Site *site, Epoch epoch) {
    Address edge, mesh = any_port(), front;
    Error error;
    site->edge = open_edge(&edge);
    site->access = open_relay(&front, edge, access_link);
    must((site->client = transport_for_dialling(1, &error)), &error);
    transport_dial(site->client, front);
    must((site->mesh = mesh_open(&mesh, &(MeshKey){0}, log_to_stderr(LOG_WARNING), &error)), &error);
    mesh_set_epoch(site->mesh, epoch);
    site->backbone = open_relay(&site->backbone_address, mesh, (Impairment){.delay_ms = BACKBONE_DELAY_MS});
}

static void open_overlay(Overlay *overlay, const Mode *mode) {
    *overlay = (Overlay){mode, .random = {1}};
    MeshMember members[EDGES];
    for (size_t i = 0; i < EDGES; i++) {
        open_site(&overlay->sites[i], i + 1);
        members[i] = (MeshMember){i + 1, overlay->sites[i].backbone_address};
    }
    for (size_t i = 0; i < EDGES; i++) mesh_set_members(overlay->sites[i].mesh, members, EDGES);
}

static void close_overlay(Overlay *overlay) {
    for (Site *site = overlay->sites; site < overlay->sites + EDGES; site++) {
        mesh_set_members(site->mesh, NULL, 0);
        mesh_close(site->mesh);
        site->client->destroy(site->client);
        site->edge->destroy(site->edge);
        relay_close(site->access);
        relay_close(site->backbone);
    }
    array_free(&overlay->delays[false]);
    array_free(&overlay->delays[true]);
}

static Postage postage_for(const Overlay *overlay, Bytes event) {
    return stamp_of(event).is_urgent ? overlay->mode->urgent : overlay->mode->others;
}

static void serve_edge(Overlay *overlay, Site *site) {
    for (TransportEvent event; site->edge->receive(site->edge, &event);) {
        site->at_edge = event.peer;
        for (Epoch other = 1; event.kind == TRANSPORT_PACKET && other <= EDGES; other++)
            mesh_send(site->mesh, other, postage_for(overlay, event.packet), event.packet);
    }
    for (MeshEvent event; mesh_receive(site->mesh, &event);) {
        site->links_up += (event.kind == MESH_UP) - (event.kind == MESH_DOWN);
        if (event.kind == MESH_PACKET)
            site->edge->send(site->edge, site->at_edge, postage_for(overlay, event.packet), event.packet);
    }
    site->edge->flush(site->edge);
    mesh_flush(site->mesh);
}

static void serve_client(Overlay *overlay, Site *site, bool makes_events, bool is_measured) {
    for (TransportEvent event; site->client->receive(site->client, &event);) {
        site->at_client = event.peer;
        if (event.kind != TRANSPORT_PACKET) continue;
        Stamp stamp = stamp_of(event.packet);
        note_delay(&overlay->delays[stamp.is_urgent], stamp);
    }
    int64_t now_us = clock_now_us();
    if (!makes_events) site->next_event_us = now_us + 1;
    while (site->next_event_us <= now_us) {
        Bytes event =
            stamped((Stamp){now_us, (uint8_t)random_below(&overlay->random, 2), is_measured}, EVENT_BYTES);
        site->client->send(site->client, site->at_client, postage_for(overlay, event), event);
        site->next_event_us += random_gap_us(&overlay->random, (double)EVENTS_DOWN_PER_S / (EDGES - 1));
        overlay->made += is_measured;
    }
    site->client->flush(site->client);
}

/* True if every link is up. */
static bool step(Overlay *overlays, bool makes_events, bool is_measured) {
    bool is_up = true;
    for (Overlay *overlay = overlays; overlay < overlays + MODES; overlay++) {
        for (Site *site = overlay->sites; site < overlay->sites + EDGES; site++) {
            serve_client(overlay, site, makes_events, is_measured);
            relay_step(site->access);
            relay_step(site->backbone);
            serve_edge(overlay, site);
            relay_step(site->access);
            is_up &= site->links_up == EDGES - 1 && site->at_client && site->at_edge;
        }
    }
    nap();
    return is_up;
}

static void run_for(Overlay *overlays, int seconds, bool makes_events, bool is_measured) {
    for (int64_t end_us = clock_now_us() + seconds * 1000000LL; clock_now_us() < end_us;)
        must(step(overlays, makes_events, is_measured), &(Error){"a link went down"});
}

static uint64_t bytes_down(const Overlay *overlay) {
    const Site *site = overlay->sites;
    return link_status(site->edge->link(site->edge, site->at_edge)).bytes_sent;
}

/* `means` is by mode, and then by whether they are urgent. All modes run side by side, on the same events. */
static void measure(int loss_percent, int seconds, double means[MODES][2]) {
    Overlay overlays[MODES];
    for (size_t i = 0; i < MODES; i++) open_overlay(&overlays[i], &modes[i]);
    while (!step(overlays, false, false)) continue;
    for (size_t i = 0; i < (size_t)MODES * EDGES; i++) {
        relay_impair(overlays[i / EDGES].sites[i % EDGES].backbone,
                     (Impairment){.delay_ms = BACKBONE_DELAY_MS, .loss = loss_percent / 100.0});
    }
    run_for(overlays, WARM_UP_S, true, false);
    uint64_t before = bytes_down(overlays);
    run_for(overlays, seconds, true, true);
    printf("%5d%% %5.0f%%", loss_percent,
           (double)(bytes_down(overlays) - before) / seconds / ACCESS_BYTES_PER_S * 100);
    run_for(overlays, DRAIN_S, false, false);
    for (size_t i = 0; i < MODES; i++) {
        const Delays *delays = overlays[i].delays;
        must(delays[false].count + delays[true].count == overlays[i].made * (EDGES - 1),
             &(Error){"events were lost"});
        for (int urgent = 1; urgent >= 0; urgent--)
            printf(" %8.0f", means[i][urgent] = mean_of(&delays[urgent]));
        close_overlay(&overlays[i]);
    }
    printf("\n");
    fflush(stdout);
}

static void write_plot(double means[LOSS_STEPS][MODES][2], const char *path) {
    double losses[LOSS_STEPS], lines[5][LOSS_STEPS];
    for (size_t i = 0; i < LOSS_STEPS; i++) {
        losses[i] = (double)i * LOSS_STEP_PERCENT;
        const double values[] = {means[i][0][true], means[i][0][false],
                                 (means[i][1][true] + means[i][1][false]) / 2, means[i][2][true],
                                 means[i][2][false]};
        for (size_t line = 0; line < COUNT_OF(lines); line++) lines[line][i] = values[line];
    }
    const ChartSeries series[] = {{"urgent", lines[0]},
                                  {"other", lines[1]},
                                  {"classes off", lines[2]},
                                  {"packed urgent", lines[3]},
                                  {"packed other", lines[4]}};
    Buffer svg = {0};
    Error error;
    chart_begin(&svg, 3, 1);
    chart_lines((ChartPanel){&svg, 0, 0, "Mean delay in ms", "by the backbone's loss"}, 3, "%", losses,
                LOSS_STEPS, series, COUNT_OF(series));
    chart_end(&svg);
    must(disk_replace(path, buffer_bytes(&svg), &error) || error_set(&error, "%s: %s", path, error.text),
         &error);
    printf("\nThe plot is in %s\n", path);
    buffer_free(&svg);
}

void run_paper(int seconds, const char *plot) {
    printf("Mean delay in ms, from client to client over a %d ms backbone, for %d s at each loss\n\n%13s",
           BACKBONE_DELAY_MS, seconds, "");
    for (size_t i = 0; i < MODES; i++) printf(" %17s", modes[i].name);
    printf("\n%6s %6s", "loss", "load");
    for (size_t i = 0; i < MODES; i++) printf(" %8s %8s", "urgent", "other");
    printf("\n");
    double means[LOSS_STEPS][MODES][2];
    for (int i = 0; i < LOSS_STEPS; i++) measure(i * LOSS_STEP_PERCENT, seconds, means[i]);
    write_plot(means, plot);
}
