/* One step in the life of a swarm's member. */
#include "client/bot/swarm_state.h"
#include "common/base/clock.h"

#include <errno.h>
#include <inttypes.h>

/* Between steps, for the timeouts of its session and its carrier. In play, each Clock brings one sooner. */
enum { PLAYING_PAUSE_MS = CLOCK_INTERVAL_MS * 3 / 2, WAITING_PAUSE_MS = 50 };

static bool write_journal(FILE *journal, const Session *session, const SessionEvent *event) {
    const Action *action = &event->action;
    const ObjectState *self = &session_self(session)->state;
    const Object *item = world_find(session_world(session), action->item);
    return fprintf(journal, "%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %d %" PRIu64 "\n",
                   action->type->name, self->id.value, self->version, action->item.value,
                   item ? item->state.version : 0, item ? item->state.holder.value : 0,
                   item && item->state.in_hand, event->request) > 0;
}

static void hear(Swarm *swarm, Member *member, const SessionEvent *event) {
    const Session *session = member->carrier.session;
    mind_hear(&member->mind, session, event);
    if (event->kind != EVENT_ACTION_ENDED || event->result == RESULT_UNKNOWN) return;
    if (event->result == RESULT_OK && swarm->config->journal &&
        !write_journal(swarm->config->journal, session, event))
        swarm->report->journal_errno = errno;
    if (!swarm->measuring) return;
    ++*(event->result == RESULT_OK ? &swarm->report->actions_ok : &swarm->report->actions_failed);
    histogram_add(&swarm->report->action_times, clock_now_us() - member->acted_us);
}

static void play(Swarm *swarm, Member *member) {
    Session *session = member->carrier.session;
    int64_t now_us = clock_now_us();
    bool was_acting = session_is_acting(session);
    mind_step(&member->mind, session);
    if (!was_acting && session_is_acting(session)) member->acted_us = now_us;
    if (swarm->config->scenario == SCENARIO_VILLAGE) pastimes_step(&member->pastimes, session);
    if (trail_follow(&member->trail, &session_self(session)->state, now_us))
        swarm->report->legs += swarm->measuring;
    member->sieve.here = member->trail.motion.to;
}

static void send_and_count(Swarm *swarm, Carrier *carrier) {
    CarriedTraffic before = carrier->traffic, *after = &carrier->traffic, *total = &swarm->report->traffic;
    carrier_send(carrier);
    bool is_same_link = after->datagrams_down >= before.datagrams_down &&
                        after->datagrams_up >= before.datagrams_up && after->bytes_down >= before.bytes_down;
    if (!swarm->measuring || !is_same_link) return;
    total->bytes_down += after->bytes_down - before.bytes_down;
    total->datagrams_down += after->datagrams_down - before.datagrams_down;
    total->datagrams_up += after->datagrams_up - before.datagrams_up;
}

static bool is_playing(const Member *member) {
    return member->stage == MEMBER_PLAYING && !session_is_resuming(member->carrier.session);
}

static int64_t pause_ms(const Member *member) {
    if (!is_playing(member)) return WAITING_PAUSE_MS;
    const Session *session = member->carrier.session;
    int64_t wanted_ms = mind_due_ms(&member->mind, session) - session_time_ms(session);
    return wanted_ms < 0 ? 0 : wanted_ms < PLAYING_PAUSE_MS ? wanted_ms : PLAYING_PAUSE_MS;
}

int64_t member_step(Swarm *swarm, Member *member, int64_t now_ms) {
    if (member->stage == MEMBER_LOST) return INT64_MAX;
    if (member->stage == MEMBER_AWAY) return now_ms + WAITING_PAUSE_MS;
    session_step(member->carrier.session, now_ms);
    for (SessionEvent event; session_next_event(member->carrier.session, &event);)
        hear(swarm, member, &event);
    visit_note_stage(swarm, member);
    if (is_playing(member)) play(swarm, member);
    visit_end_if_due(swarm, member, now_ms);
    send_and_count(swarm, &member->carrier);
    int64_t due_ms = now_ms + pause_ms(member);
    return member->change_due_ms > now_ms && member->change_due_ms < due_ms ? member->change_due_ms : due_ms;
}
