#include "client/bot/swarm_state.h"
#include "common/base/clock.h"

enum { AWAY_MS = 500, ONE_NEWCOMER_IN = 4, ONE_LOOTER_IN = 10 };

/* They are spread evenly, so that they are not all served first. */
static bool is_watcher(const Swarm *swarm, int64_t index) {
    return index * swarm->config->watchers % swarm->config->players < swarm->config->watchers;
}

void visit_begin(Swarm *swarm, Socket *socket, Member *member) {
    int64_t index = member - swarm->members;
    if (!member->watcher && is_watcher(swarm, index)) member->watcher = watch_add_watcher(&swarm->watch);
    char *name = memory_format("%s-%d", swarm->config->prefix, member->number);
    member->is_sieved = !member->watcher && swarm->config->scenario != SCENARIO_VILLAGE;
    sieve_free(&member->sieve);
    member->sieve = (Sieve){.wants_loot = swarm->config->scenario == SCENARIO_LOOT};
    SessionConfig config = {name, swarm->config->password, .invite = swarm->config->invite,
                            .shares_files_with = swarm->members[0].carrier.session};
    member->carrier =
        carrier_dial(socket->transport, swarm->config->edges[index % swarm->config->edge_count], &config);
    if (member->watcher) watcher_attach(member->watcher, member->carrier.session);
    free(name);
    id_map_put(&socket->by_peer, member->carrier.peer, member);
    member->stage = MEMBER_JOINING;
    swarm->joining++;
}

/* For one visit. */
static Scenario draw_scenario(Swarm *swarm) {
    if (swarm->config->scenario != SCENARIO_VILLAGE) return swarm->config->scenario;
    return random_below(&swarm->random, ONE_LOOTER_IN) ? SCENARIO_TOWN : SCENARIO_LOOT;
}

static void arrive(Swarm *swarm, Member *member) {
    const Session *session = member->carrier.session;
    const SwarmConfig *config = swarm->config;
    member->stage = MEMBER_PLAYING;
    member->mind = mind_create(draw_scenario(swarm), config->players, session, random_next(&swarm->random));
    if (config->pace > 0 && member->mind.scenario == SCENARIO_LOOT)
        mind_set_pace(&member->mind, session, config->pace);
    member->pastimes = (Pastimes){.random = {random_next(&swarm->random)}};
    member->change_due_ms =
        clock_now_ms() + (int64_t)(2000 * config->stay_seconds * random_unit(&swarm->random));
    member->trail = (Trail){.avatar = session_self(session)->state.id};
    id_map_put(&swarm->watch.trails, member->trail.avatar.value, &member->trail);
    swarm->joining--;
    swarm->report->visits++;
    swarm->report->connected += !member->has_played;
    member->has_played = true;
}

/* The first stays, since the others use its files. */
static bool wants_to_leave(const Swarm *swarm, const Member *member, int64_t now_ms) {
    return swarm->config->stay_seconds > 0 && swarm->measuring && member != swarm->members &&
           member->stage == MEMBER_PLAYING && now_ms >= member->change_due_ms;
}

/* One who carries something always comes back, or the world would run out of items. */
void visit_end_if_due(Swarm *swarm, Member *member, int64_t now_ms) {
    if (!wants_to_leave(swarm, member, now_ms)) return;
    Session *session = member->carrier.session;
    ObjectId avatar = session_self(session)->state.id;
    bool may_carry = session_is_acting(session) || world_first_held(session_world(session), avatar);
    if (!may_carry && random_below(&swarm->random, ONE_NEWCOMER_IN) == 0)
        member->number = swarm->config->players + ++swarm->newcomers;
    id_map_remove(&swarm->watch.trails, avatar.value);
    session_end(session, "");
    member->stage = MEMBER_AWAY;
    member->change_due_ms = now_ms + AWAY_MS;
}

void visit_again_if_due(Swarm *swarm, Socket *socket, Member *member, int64_t now_ms) {
    if (now_ms < member->change_due_ms || swarm->joining >= swarm->config->at_once) return;
    id_map_remove(&socket->by_peer, member->carrier.peer);
    session_destroy(member->carrier.session);
    visit_begin(swarm, socket, member);
}

void visit_note_stage(Swarm *swarm, Member *member) {
    const Session *session = member->carrier.session;
    SwarmReport *report = swarm->report;
    if (session_phase(session) == SESSION_PLAYING && member->stage == MEMBER_JOINING) {
        arrive(swarm, member);
    } else if (session_phase(session) == SESSION_ENDED) {
        if (!report->first_loss.text[0]) error_format(&report->first_loss, "%s", session_end_reason(session));
        swarm->joining -= member->stage == MEMBER_JOINING;
        report->dropped += member->has_played;
        id_map_remove(&swarm->watch.trails, member->trail.avatar.value);
        member->stage = MEMBER_LOST;
    }
}
