#include "server/mesh/calls.h"

#include "server/mesh/ties.h"

/* Shorter than the dialler's patience, so that this end is the one to say what is wrong. */
enum { CALL_PATIENCE_MS = MESH_SILENCE_MS - 500 };

static void refuse(Mesh *mesh, Connection *call, Complaint complaint) {
    complain(&mesh->complaints, complaint, call->address, mesh->now_ms);
    mesh->scratch.size = 0;
    hang_up(mesh, call);
}

static Complaint complaint_for(SecureResult result) {
    if (result == SECURE_WRONG_KEY) return COMPLAINT_OTHER_SECRET;
    return result == SECURE_WRONG_VERSION ? COMPLAINT_OTHER_VERSION : COMPLAINT_NOT_A_SERVER;
}

/* The lowest gives way: a free place, else a silent stranger, and a member's address last of all. */
static int standing(Mesh *mesh, const Connection *call) {
    if (!call->peer) return 0;
    ARRAY_EACH (member, &mesh->members) {
        if (address_equal(member->address, call->address)) return 3;
    }
    return call->channel.stage == SECURE_AWAITS_HELLO ? 1 : 2;
}

static Connection *least_deserving(Mesh *mesh) {
    Connection *least = mesh->calls;
    int lowest = standing(mesh, least);
    for (Connection *call = least + 1; lowest && call < mesh->calls + CALLS_MAX; call++) {
        int its = standing(mesh, call);
        if (its > lowest || (its == lowest && call->began_ms >= least->began_ms)) continue;
        least = call;
        lowest = its;
    }
    return least;
}

static void pick_up(Mesh *mesh, PeerId peer) {
    Address address = endpoint_peer_address(mesh->endpoint, peer);
    Connection *call = least_deserving(mesh);
    hang_up(mesh, call);
    *call = (Connection){peer, address, .began_ms = mesh->now_ms};
    secure_listen(&call->channel, &mesh->key, PROTOCOL_VERSION);
}

static Member *welcome_caller(Mesh *mesh, const Connection *call) {
    const SecureChannel *channel = &call->channel;
    if (channel->answerer != mesh->epoch || channel->dialler < mesh->epoch) return NULL;
    return find_member(mesh, channel->dialler);
}

static void on_packet(Mesh *mesh, Connection *call, Bytes packet) {
    SecureResult result = secure_handshake(&call->channel, packet, &mesh->scratch);
    if (result != SECURE_OK) {
        refuse(mesh, call, complaint_for(result));
    } else if (call->channel.stage == SECURE_OPEN) {
        Member *member = welcome_caller(mesh, call);
        if (member) tie_raise(mesh, member, call);
        if (!member) hang_up(mesh, call);
    }
}

void call_on_event(Mesh *mesh, const EndpointEvent *event) {
    if (event->kind == ENDPOINT_CONNECTED) {
        pick_up(mesh, event->peer);
        return;
    }
    for (Connection *call = mesh->calls; call < mesh->calls + CALLS_MAX; call++) {
        if (call->peer != event->peer) continue;
        if (event->kind == ENDPOINT_RELIABLE_PACKET) on_packet(mesh, call, event->packet);
        if (event->kind == ENDPOINT_CLOSED) hang_up(mesh, call);
    }
}

static void end_late_call(Mesh *mesh, Connection *call) {
    if (call->channel.stage == SECURE_AWAITS_HELLO) {
        refuse(mesh, call, COMPLAINT_NOT_A_SERVER);
    } else if (call->channel.stage == SECURE_HEARD_HELLO && call->channel.answerer == mesh->epoch) {
        refuse(mesh, call, COMPLAINT_NOT_LISTED);
    } else {
        hang_up(mesh, call); /* It stalled, or wants an earlier life of this process. */
    }
}

static void answer(Mesh *mesh, Connection *call) {
    SecureResult result = secure_answer(&call->channel, &mesh->scratch);
    if (result == SECURE_OK) {
        send_scratch(mesh, call);
    } else {
        refuse(mesh, call, complaint_for(result));
    }
}

void calls_tend(Mesh *mesh) {
    for (Connection *call = mesh->calls; call < mesh->calls + CALLS_MAX; call++) {
        if (!call->peer) continue;
        /* A caller that is not listed is kept waiting: it may have read the store a moment sooner. */
        if (mesh->now_ms - call->began_ms >= CALL_PATIENCE_MS) {
            end_late_call(mesh, call);
        } else if (call->channel.stage == SECURE_HEARD_HELLO && welcome_caller(mesh, call)) {
            answer(mesh, call);
        }
    }
}
