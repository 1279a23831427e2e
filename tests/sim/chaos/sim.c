#include "server/host/membership.h"
#include "tests/sim/chaos/state.h"

#include "common/world/pack.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { START_MS = 1000 * 1000, STORM_MS = 25 * 1000, CALM_PATIENCE_MS = 60 * 1000, CHECK_EVERY_MS = 50 };

const char *const fault_names[FAULT_COUNT] = {"none",          "abort-on-timeout",       "no-epoch-check",
                                              "no-request-id", "no-version-on-takeover", "trust-reply",
                                              "no-gate",       "unconditional-errand"};

const char *const seen_names[SEEN_COUNT] = {"actions committed",
                                            "actions forwarded",
                                            "trades",
                                            "player migrations",
                                            "cells handed over",
                                            "takeovers",
                                            "replies timed out",
                                            "unknown commits of actions",
                                            "living servers fenced",
                                            "clients resumed",
                                            "second logins",
                                            "calls to a subgame",
                                            "prizes",
                                            "errands",
                                            "new stewards",
                                            "summonses",
                                            "rooms loaded with things",
                                            "changes of ownership",
                                            "regrowths",
                                            "litter cleared"};

void trace(const Sim *sim, const char *format, ...) {
    if (!sim->traces) return;
    printf("%6" PRId64 " ", sim->now_ms - START_MS);
    va_list args;
    va_start(args, format);
    vprintf(format, args);
    va_end(args);
    putchar('\n');
}

void violate(Sim *sim, const char *format, ...) {
    if (sim->result.violation.text[0]) return;
    Error what;
    va_list args;
    va_start(args, format);
    vsnprintf(what.text, sizeof what.text, format, args);
    va_end(args);
    error_format(&sim->result.violation, "at %" PRId64 " ms, %s", sim->now_ms - START_MS, what.text);
}

/* Without its pictures, which every edge would otherwise pack again. */
Atlas *sim_load_world(Error *error) {
    Atlas *whole = membership_load_map(SIM_MAP, error);
    if (!whole) return NULL;
    Pack pack = pack_files(atlas_files(whole));
    Files *files = unpack_files((Bytes){pack.bytes.data, pack.size_without_images}, error);
    buffer_free(&pack.bytes);
    atlas_destroy(whole);
    return files ? atlas_load(files, error) : NULL;
}

static void create_store(Sim *sim) {
    Error error;
    Membership founder;
    sim->db = db_open(NULL, &error);
    if (!sim->db || !membership_begin(sim->db, &(Applicant){"founder", true, sim->rules, {0}}, sim->atlas,
                                      &founder, &error))
        abort();
    if (sim->has_a_game) games_install(sim, SIM_GAMES "/mischief", &founder.lease);
    if (sim->has_an_inn) {
        games_install(sim, SIM_GAMES "/inn", &founder.lease);
        games_install(sim, SIM_GAMES "/brawl", &founder.lease);
    }
    db_leave(sim->db, &founder.lease);
    truth_reload(sim);
}

static void choose_setting(Sim *sim) {
    sim->rules = DEFAULT_RULES;
    sim->rules.inventory_g = 6000;
    sim->rules.regrows = sim->rules.clears_litter = sim->is_a_village;
    sim->rules.litter_s = 2;
    sim->rules.owned_max = 1;
    if (one_in(sim, 2))
        sim->rules.view_radius_cm = 600; /* So that things go out of view, and cells out of interest. */
    sim->most_delay_ms = (uint32_t[]){1, 10, 30, 80}[roll(sim, 4)];
    sim->hiccups_per_1000 = (uint32_t[]){2, 10, 30}[roll(sim, 3)];
    sim->loss_percent = (uint32_t[]){0, 5, 20}[roll(sim, 3)];
    sim->mishap_every_ms = (uint32_t[]){1500, 3000, 6000}[roll(sim, 3)];
    sim->name_count = 4 + (int)roll(sim, MAX_NAMES - 3);
    sim->server_count = 2 + (int)roll(sim, MAX_SERVERS - 1);
    for (int i = 0; i < sim->server_count; i++) {
        Server *server = &sim->servers[i];
        /* The first two are nodes, and the first is an edge. */
        bool is_world = i < 2 || !one_in(sim, 3), is_edge = i == 0 || !is_world || !one_in(sim, 4);
        *server = (Server){sim,
                           {(char)('A' + i)},
                           {.is_world = is_world, .is_edge = is_edge},
                           .restart_ms = sim->now_ms + roll(sim, 1500)};
        server->status.mesh_address[0] = server->name[0];
        if (is_edge) server->status.client_address[0] = server->name[0];
    }
}

static int64_t a_while_from_now(Sim *sim) {
    /* As often shorter than the timers as longer. */
    return sim->now_ms + (one_in(sim, 2) ? 100 + roll(sim, 2500) : 2500 + roll(sim, 7000));
}

static Cable *link_between(Sim *sim, int a, int b) {
    return &sim->links[a < b ? a : b][a < b ? b : a];
}

static void cut_off(Sim *sim, int index, bool from_store_too) {
    int64_t until_ms = a_while_from_now(sim);
    for (int other = 0; other < sim->server_count; other++)
        link_between(sim, index, other)->cut_until_ms = until_ms;
    if (from_store_too) sim->servers[index].store.cut_until_ms = until_ms;
}

static void drain(Sim *sim, Server *server) {
    server->stops_when_drained = one_in(sim, 2);
    server->undrain_ms = a_while_from_now(sim);
    core_set_draining(server->core, true, server_now_ms(server));
}

static void cause_mishap(Sim *sim) {
    static const char *const names[] = {"crash",     "pause", "partition",  "isolation", "cut link",
                                        "cut store", "drain", "store down", "ambush",    "store frozen"};
    int index = (int)roll(sim, (uint32_t)sim->server_count);
    Server *server = &sim->servers[index];
    uint32_t kind = roll(sim, COUNT_OF(names) + 2) % COUNT_OF(names); /* The first two come twice as often. */
    if (!server_runs(server)) return;
    trace(sim, "MISHAP %s: %s", server->name, names[kind]);
    switch (kind) {
    case 0:
        server_crash(server);
        server->restart_ms = a_while_from_now(sim);
        break;
    case 1: server->paused_until_ms = a_while_from_now(sim); break;
    case 2: cut_off(sim, index, false); break;
    case 3: cut_off(sim, index, true); break;
    case 4:
        link_between(sim, index, (int)roll(sim, (uint32_t)sim->server_count))->cut_until_ms =
            a_while_from_now(sim);
        break;
    case 5: server->store.cut_until_ms = a_while_from_now(sim); break;
    case 6: drain(sim, server); break;
    case 7: sim->store_down_until_ms = sim->now_ms + roll(sim, 4000); break;
    case 8: sim->lies_in_ambush = true; break;
    default: sim->store_frozen_until_ms = sim->now_ms + roll(sim, 3000);
    }
}

static bool is_sound(const Sim *sim) {
    return !sim->result.violation.text[0];
}

static void step(Sim *sim) {
    sim->now_ms += FRAME_MS;
    if (!sim->is_calm && one_in(sim, sim->mishap_every_ms / FRAME_MS)) cause_mishap(sim);
    network_step(sim);
    for (int i = 0; i < sim->server_count; i++) server_step(&sim->servers[i]);
    clients_step(sim);
    if (sim->now_ms % CHECK_EVERY_MS == 0) check_masters(sim);
}

static void calm_down(Sim *sim) {
    trace(sim, "CALM");
    sim->is_calm = true;
    Error unsettled = {""};
    for (int64_t end_ms = sim->now_ms + CALM_PATIENCE_MS; sim->now_ms < end_ms && is_sound(sim);) {
        for (int frame = 0; frame < 1000 / FRAME_MS; frame++) step(sim);
        if (check_at_rest(sim, &unsettled)) return;
    }
    violate(sim, "long after the last mishap, %s", unsettled.text);
}

static void tear_down(Sim *sim) {
    ARRAY_EACH (client, &sim->clients) {
        session_destroy((*client)->session);
        free(*client);
    }
    for (int i = 0; i < sim->server_count; i++) {
        if (sim->servers[i].core) server_crash(&sim->servers[i]);
        for (int j = 0; j < sim->server_count; j++) cable_clear(&sim->links[i][j]);
    }
    ARRAY_EACH (wire, &sim->wires) wire_destroy(*wire);
    array_free(&sim->clients);
    array_free(&sim->wires);
    IdMap *maps[] = {&sim->happened, &sim->said_failed, &sim->nonces, &sim->refused};
    for (size_t i = 0; i < COUNT_OF(maps); i++) id_map_free(maps[i]);
    arena_free(&sim->arena);
    store_request_destroy(sim->truth);
    db_close(sim->db);
}

SimResult sim_run(Atlas *world, uint64_t seed, Fault fault, bool traces) {
    Sim sim = {
        .atlas = world, .random = {hash_mix(seed)}, .fault = fault, .traces = traces, .now_ms = START_MS};
    sim.has_a_game = seed % 2 == 0;
    sim.has_an_inn = seed % 4 == 3;
    sim.is_a_village = seed % 8 == 2 || seed % 16 == 5;
    choose_setting(&sim);
    create_store(&sim);
    while (sim.now_ms < START_MS + STORM_MS && is_sound(&sim)) step(&sim);
    if (is_sound(&sim)) calm_down(&sim);
    tear_down(&sim);
    return sim.result;
}
