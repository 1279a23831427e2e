#include "server/mesh/dials.h"

#include "server/mesh/ties.h"

enum {
    REDIAL_MS = 250,
    ANSWER_PATIENCE_MS = 1000, /* The longest round trip over which a link can be made. */
    /* A member that is only stopping or restarting causes fewer. */
    REFUSALS_WORTH_A_LINE = 4,
    UNANSWERED_WORTH_A_LINE = 10,
};

static void on_refusal(Mesh *mesh, Member *member) {
    hang_up(mesh, &member->dial);
    if (++member->refusals < REFUSALS_WORTH_A_LINE) return;
    member->refusals = 0;
    complain(&mesh->complaints, COMPLAINT_REFUSES_US, member->address, mesh->now_ms);
}

void dial_on_event(Mesh *mesh, Member *member, const EndpointEvent *event) {
    Connection *dial = &member->dial;
    if (event->kind == ENDPOINT_CONNECTED) {
        member->unanswered_dials = 0;
        secure_dial(&dial->channel, &mesh->key, PROTOCOL_VERSION, mesh->epoch, member->epoch, &mesh->scratch);
        send_scratch(mesh, dial);
    } else if (event->kind == ENDPOINT_RELIABLE_PACKET &&
               secure_handshake(&dial->channel, event->packet, &mesh->scratch) == SECURE_OK) {
        send_scratch(mesh, dial);
        tie_raise(mesh, member, dial);
    } else if (event->kind != ENDPOINT_DATAGRAM) {
        on_refusal(mesh, member);
    }
}

static void give_up_if_late(Mesh *mesh, Member *member) {
    bool connected = member->dial.channel.stage != SECURE_UNUSED;
    if (mesh->now_ms - member->dial.began_ms < (connected ? MESH_SILENCE_MS : ANSWER_PATIENCE_MS)) return;
    hang_up(mesh, &member->dial);
    if (connected || ++member->unanswered_dials < UNANSWERED_WORTH_A_LINE) return;
    member->unanswered_dials = 0;
    complain(&mesh->complaints, COMPLAINT_UNREACHABLE, member->address, mesh->now_ms);
}

static bool is_due(const Mesh *mesh, const Member *member) {
    return member->epoch < mesh->epoch && !member->tie.peer && !member->dial.peer &&
           mesh->now_ms >= member->next_dial_ms;
}

void dials_tend(Mesh *mesh) {
    ARRAY_EACH (member, &mesh->members) {
        if (member->dial.peer) give_up_if_late(mesh, member);
        if (!is_due(mesh, member)) continue;
        PeerId peer = endpoint_dial(mesh->endpoint, member->address);
        member->dial = (Connection){peer, member->address, .began_ms = mesh->now_ms};
        member->next_dial_ms = mesh->now_ms + REDIAL_MS;
    }
}
