#include "client/bot/swarm_state.h"
#include "common/base/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>

enum {
    PLAYERS_PER_SOCKET = 50, /* Few enough that one tick's datagrams fit a default socket buffer. */
    PASS_WAIT_MS = 2,
};

static bool dial_next(Swarm *swarm, Error *error) {
    if (swarm->dialled % PLAYERS_PER_SOCKET == 0) {
        Transport *transport = transport_for_dialling((size_t)PLAYERS_PER_SOCKET * PEERS_PER_CARRIER, error);
        if (!transport) return false;
        array_push(&swarm->sockets, (Socket){.transport = transport});
        array_push(&swarm->watched, (struct pollfd){.fd = transport->descriptor, .events = POLLIN});
    }
    Socket *socket = &swarm->sockets.items[swarm->sockets.count - 1];
    Member *member = &swarm->members[swarm->dialled++];
    member->number = swarm->dialled;
    visit_begin(swarm, socket, member);
    socket->member_count++;
    return true;
}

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

static void play(Member *member) {
    Session *session = member->carrier.session;
    bool was_acting = session_is_acting(session);
    mind_step(&member->mind, session);
    if (!was_acting && session_is_acting(session)) member->acted_us = clock_now_us();
    const Motion *motion = &session_self(session)->state.motion;
    if (motion->start_ms == member->legs[member->legs_so_far % LEGS_REMEMBERED].start_ms) return;
    size_t slot = ++member->legs_so_far % LEGS_REMEMBERED;
    member->legs[slot].start_ms = motion->start_ms;
    member->legs[slot].sent_us = clock_now_us();
}

static void step_member(Swarm *swarm, Member *member, int64_t now_ms) {
    if (member->stage == MEMBER_LOST || member->stage == MEMBER_AWAY) return;
    session_step(member->carrier.session, now_ms);
    for (SessionEvent event; session_next_event(member->carrier.session, &event);)
        hear(swarm, member, &event);
    visit_note_stage(swarm, member);
    if (member->stage == MEMBER_PLAYING && !session_is_resuming(member->carrier.session)) {
        play(member);
        if (swarm->config->scenario == SCENARIO_VILLAGE)
            pastimes_step(&member->pastimes, member->carrier.session);
    }
    visit_end_if_due(swarm, member, now_ms);
    carrier_send(&member->carrier);
}

static void serve_socket(Swarm *swarm, size_t index) {
    Socket *socket = &swarm->sockets.items[index];
    for (TransportEvent event; socket->transport->receive(socket->transport, &event);) {
        Member *member = id_map_get(&socket->members, event.peer);
        if (member && member->carrier.peer == event.peer) carrier_handle(&member->carrier, &event);
        if (event.kind == TRANSPORT_CLOSED) id_map_remove(&socket->members, event.peer);
        if (swarm->measuring) swarm->report->bytes_down += event.packet.size;
    }
    int64_t now_ms = clock_now_ms();
    for (size_t i = 0; i < socket->member_count; i++) {
        Member *member = &swarm->members[index * PLAYERS_PER_SOCKET + i];
        if (member->stage == MEMBER_AWAY) visit_again_if_due(swarm, socket, member, now_ms);
        PeerId before = member->carrier.peer;
        step_member(swarm, member, now_ms);
        if (member->carrier.peer == before) continue; /* It changes when the session resumes. */
        id_map_remove(&socket->members, before);
        if (member->carrier.peer) id_map_put(&socket->members, member->carrier.peer, member);
    }
    socket->transport->flush(socket->transport);
}

static void pass(Swarm *swarm) {
    poll(swarm->watched.items, swarm->watched.count, PASS_WAIT_MS);
    for (size_t i = 0; i < swarm->sockets.count; i++) serve_socket(swarm, i);
}

static bool anyone_is_left(const Swarm *swarm) {
    return swarm->report->connected > swarm->report->dropped;
}

/* The first player downloads the world for all. After a failure there is no point in dialling more. */
static bool join_all(Swarm *swarm, Error *error) {
    do {
        int at_once = swarm->report->connected ? swarm->config->at_once : 1;
        while (swarm->dialled < swarm->config->players && swarm->joining < at_once &&
               !swarm->report->first_loss.text[0]) {
            if (!dial_next(swarm, error)) return false;
        }
        pass(swarm);
    } while (swarm->joining ||
             (swarm->dialled < swarm->config->players && !swarm->report->first_loss.text[0]));
    return true;
}

static void measure(Swarm *swarm) {
    swarm->measuring = true;
    int64_t start_ms = clock_now_ms();
    while (anyone_is_left(swarm) && !swarm->report->journal_errno &&
           swarm->report->seconds < swarm->config->seconds) {
        pass(swarm);
        swarm->report->seconds = (double)(clock_now_ms() - start_ms) / 1000;
    }
}

/* A server that has died shows as dropped players only once they give up on it. */
static void await_resuming(Swarm *swarm) {
    swarm->measuring = false;
    for (const Member *member = swarm->members; member < swarm->members + swarm->dialled; member++) {
        while (session_is_resuming(member->carrier.session)) pass(swarm);
    }
}

static void disband(Swarm *swarm) {
    /* All say goodbye before any socket waits for an answer. */
    for (int i = 0; i < swarm->dialled; i++) session_end(swarm->members[i].carrier.session, "");
    for (int i = 0; i < swarm->dialled; i++) carrier_send(&swarm->members[i].carrier);
    ARRAY_EACH (socket, &swarm->sockets) socket->transport->flush(socket->transport);
    ARRAY_EACH (socket, &swarm->sockets) {
        socket->transport->destroy(socket->transport);
        id_map_free(&socket->members);
    }
    for (int i = swarm->dialled; i-- > 0;) session_destroy(swarm->members[i].carrier.session);
    free(swarm->members);
    array_free(&swarm->sockets);
    array_free(&swarm->watched);
    id_map_free(&swarm->by_avatar);
}

bool swarm_run(const SwarmConfig *config, SwarmReport *report, Error *error) {
    *report = (SwarmReport){0};
    Swarm swarm = {.config = config,
                   .report = report,
                   .random = {(uint64_t)clock_now_us()},
                   .members = memory_alloc((size_t)config->players, sizeof(Member))};
    bool ok = join_all(&swarm, error);
    if (ok) measure(&swarm);
    await_resuming(&swarm);
    disband(&swarm);
    return ok;
}
