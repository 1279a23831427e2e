/* Links are reliable and ordered while they are up, as the mesh's are, so loss shows as delay and then as a
 * broken link. Outside the state lane the protocol relies on none of that, and there messages are also lost,
 * repeated and overtaken. */
#include "server/mesh/mesh.h"
#include "tests/sim/chaos/state.h"

#include <inttypes.h>

static int64_t arrival_ms(Sim *sim) {
    return sim->now_ms + roll(sim, sim->most_delay_ms) + (hiccup(sim) ? roll(sim, 400) : 0);
}

static void insert(Pipe *pipe, int64_t due_ms, Bytes bytes) {
    Packet packet = {.due_ms = due_ms};
    buffer_append(&packet.bytes, bytes.data, bytes.size);
    array_push(pipe, packet);
    size_t at = pipe->count - 1;
    for (; at && pipe->items[at - 1].due_ms > due_ms; at--) pipe->items[at] = pipe->items[at - 1];
    pipe->items[at] = packet;
}

void pipe_put(Sim *sim, Pipe *pipe, Bytes bytes) {
    int64_t due_ms = arrival_ms(sim), last_ms = pipe->count ? pipe->items[pipe->count - 1].due_ms : 0;
    insert(pipe, due_ms > last_ms ? due_ms : last_ms, bytes);
}

void pipe_put_loosely(Sim *sim, Pipe *pipe, Bytes bytes) {
    insert(pipe, arrival_ms(sim), bytes);
}

bool pipe_take(Sim *sim, Pipe *pipe, Buffer *bytes) {
    if (!pipe->count || pipe->items[0].due_ms > sim->now_ms) return false;
    *bytes = pipe->items[0].bytes;
    array_remove(pipe, 0, 1);
    sim->result.digest =
        hash_bytes(hash_mix(sim->result.digest + (uint64_t)sim->now_ms), bytes->data, bytes->size);
    return true;
}

void pipe_free(Pipe *pipe) {
    ARRAY_EACH (packet, pipe) buffer_free(&packet->bytes);
    array_free(pipe);
}

static void describe(const Message *message, Buffer *out) {
    const ObjectState *state = &message->update.state;
    const Act *act = message->type == MESSAGE_FORWARD ? &message->forward.act : &message->request.act;
    const Nonce *nonce = message->type == MESSAGE_UPDATE ? &message->update.nonce
                         : message->type == MESSAGE_GONE ? &message->gone.nonce
                                                         : NULL;
    switch (message->type) {
    case MESSAGE_UPDATE:
        buffer_format(out,
                      "#%" PRIu64 " v%" PRIu64 " holder #%" PRIu64 " hand #%" PRIu64 " course %u to %d,%d",
                      state->id.value, state->version, state->holder.value, state->hand.value, state->course,
                      state->motion.to.x, state->motion.to.y);
        break;
    case MESSAGE_GONE:
        buffer_format(out, "#%" PRIu64 " v%" PRIu64 "%s", message->gone.id.value, message->gone.version,
                      message->gone.to_cell ? " handed on" : "");
        break;
    case MESSAGE_MOVED:
        buffer_format(out, "#%" PRIu64 " v%" PRIu64 " to %d,%d", message->moved.id.value,
                      message->moved.version, message->moved.motion.to.x, message->moved.motion.to.y);
        break;
    case MESSAGE_WALK:
        buffer_format(out, "#%" PRIu64 " course %u to %d,%d", message->walk.actor.value, message->walk.course,
                      message->walk.to.x, message->walk.to.y);
        break;
    case MESSAGE_REQUEST:
    case MESSAGE_FORWARD:
        buffer_format(out, "#%" PRIu64 " v%" PRIu64 " r%" PRIu64 " %s #%" PRIu64 " #%" PRIu64,
                      act->actor.value, act->actor_version, act->request, act->type, act->item.value,
                      act->target.value);
        break;
    case MESSAGE_OUTCOME:
        buffer_format(out, "#%" PRIu64 " r%" PRIu64 " %s", message->outcome.actor.value,
                      message->outcome.request, result_name(message->outcome.result));
        break;
    case MESSAGE_DECIDED:
        buffer_format(out, "#%" PRIu64 " v%" PRIu64 " %s", message->decided.actor.value,
                      message->decided.version, result_name(message->decided.result));
        break;
    case MESSAGE_JOIN: buffer_format(out, "#%" PRIu64, message->join.actor.value); break;
    case MESSAGE_JOINED:
        buffer_format(out, "#%" PRIu64 " %s", message->joined.actor.value,
                      join_answer_name(message->joined.answer));
        break;
    case MESSAGE_MIGRATE: buffer_format(out, "#%" PRIu64, message->migrate.actor.value); break;
    case MESSAGE_FAREWELL: buffer_format(out, "%s", message->farewell.reason); break;
    default: break;
    }
    for (size_t i = 0; nonce && i < nonce->participants_count; i++)
        buffer_format(out, " [#%" PRIu64 " v%" PRIu64 "]", nonce->participants[i].id.value,
                      nonce->participants[i].version);
}

void network_trace(const Sim *sim, const char *from, const char *to, Hop hop, Bytes messages) {
    Message message;
    for (WireReader in = {.rest = messages};
         sim->traces && in.rest.size && message_decode(&in, hop, &message);) {
        Buffer text = {0};
        describe(&message, &text);
        trace(sim, "%s > %s %s %s", from, to, message_infos[message.type].name, buffer_text(&text));
        buffer_free(&text);
    }
}

static Hop take_hop(Bytes *packet) {
    WireReader in = {.rest = *packet};
    Hop hop = (Hop)wire_read_unsigned(&in, 0, UINT8_MAX);
    *packet = in.rest;
    return hop;
}

static void scatter(Sim *sim, Pipe *pipe, Bytes packet) {
    for (int copies = hiccup(sim) ? (int)roll(sim, 4) : 1; copies > 0; copies--) {
        insert(pipe, arrival_ms(sim) + (hiccup(sim) ? roll(sim, 8000) : 0), packet);
    }
}

void network_send(void *context, Epoch to, Postage postage, Bytes packet) {
    Server *server = context;
    Sim *sim = server->sim;
    int from = (int)(server - sim->servers);
    for (int other = 0; other < sim->server_count; other++) {
        int end = other > from;
        Cable *link = &sim->links[end ? from : other][end ? other : from];
        if (other == from || link->epochs[end] != to || !link->up[!end]) continue;
        if (postage.lane != LANE_STATE) {
            scatter(sim, &link->loose[end], packet);
        } else {
            pipe_put(sim, &link->to[end], packet);
        }
    }
}

static void deliver(Server *from, Server *to, Epoch sender, Bytes packet) {
    Sim *sim = to->sim;
    Hop hop = take_hop(&packet);
    network_trace(sim, from->name, to->name, hop, packet);
    Buffer altered = {0};
    wire_write_unsigned(&altered, hop);
    for (WireReader in = {.rest = packet}; sim->fault && in.rest.size;) {
        Message message;
        message_decode(&in, hop, &message);
        fault_on_message(sim, &message);
        message_encode(&altered, &message);
    }
    if (!sim->fault) buffer_append(&altered, packet.data, packet.size);
    core_receive(to->core, sender, buffer_bytes(&altered), server_now_ms(to));
    buffer_free(&altered);
}

static bool is_still(const Server *server, Epoch epoch) {
    return server->core && !server->knows_it_is_fenced && server->lease.epoch == epoch;
}

static bool knows(const Server *server, Epoch other) {
    const Directory *directory = core_directory(server->core);
    Slot slot = directory_slot(directory, other);
    return slot != NO_MEMBER && directory->members[slot].status.mesh_address[0];
}

static void step_end(Sim *sim, Cable *link, Server *const ends[2], int end) {
    Server *server = ends[end];
    link->up[end] &= is_still(server, link->epochs[end]) && knows(server, link->epochs[!end]);
    if (!link->up[end] || !server_runs(server)) return;
    for (Buffer packet; sim->now_ms >= link->cut_until_ms && (pipe_take(sim, &link->to[end], &packet) ||
                                                              pipe_take(sim, &link->loose[end], &packet));) {
        deliver(ends[!end], server, link->epochs[!end], buffer_bytes(&packet));
        buffer_free(&packet);
    }
    if (sim->now_ms - link->flowed_ms < MESH_SILENCE_MS + end * 100) return;
    trace(sim, "%s loses its link to %s", server->name, ends[!end]->name);
    link->up[end] = false;
    core_link_down(server->core, link->epochs[!end], server_now_ms(server));
}

static void connect_if_possible(Sim *sim, Cable *link, Server *const ends[2]) {
    if (link->up[0] || link->up[1] || sim->now_ms < link->cut_until_ms || !one_in(sim, 10)) return;
    for (int end = 0; end < 2; end++) {
        if (!server_runs(ends[end]) || !is_still(ends[end], ends[end]->lease.epoch) ||
            !knows(ends[end], ends[!end]->lease.epoch))
            return;
    }
    trace(sim, "%s and %s are linked", ends[0]->name, ends[1]->name);
    cable_clear(link);
    *link = (Cable){
        .epochs = {ends[0]->lease.epoch, ends[1]->lease.epoch}, .up = {true, true}, .flowed_ms = sim->now_ms};
    for (int end = 0; end < 2; end++)
        core_link_up(ends[end]->core, link->epochs[!end], server_now_ms(ends[end]));
}

void cable_clear(Cable *link) {
    for (int end = 0; end < 2; end++) {
        pipe_free(&link->to[end]);
        pipe_free(&link->loose[end]);
    }
}

void network_step(Sim *sim) {
    for (int a = 0; a < sim->server_count; a++) {
        for (int b = a + 1; b < sim->server_count; b++) {
            Cable *link = &sim->links[a][b];
            Server *ends[] = {&sim->servers[a], &sim->servers[b]};
            if (link->up[0] && link->up[1] && server_runs(ends[0]) && server_runs(ends[1]) &&
                sim->now_ms >= link->cut_until_ms)
                link->flowed_ms = sim->now_ms;
            step_end(sim, link, ends, 0);
            step_end(sim, link, ends, 1);
            connect_if_possible(sim, link, ends);
        }
    }
}
