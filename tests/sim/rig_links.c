/* What the servers send, to each other and to players, and the holding back of some of it. */
#include "tests/sim/rig_state.h"

void parcels_free(Parcels *parcels) {
    ARRAY_EACH (parcel, parcels) buffer_free(&parcel->bytes);
    array_free(parcels);
}

static Parcel with_bytes(Parcel parcel, Bytes bytes) {
    parcel.bytes = (Buffer){0};
    buffer_append(&parcel.bytes, bytes.data, bytes.size);
    return parcel;
}

static void dispatch(Rig *rig, Parcel label, Bytes bytes) {
    if (label.player) buffer_append(&label.player->inbox, bytes.data, bytes.size);
    ARRAY_EACH (server, &rig->servers) {
        if (label.to && server_epoch(server) == label.to)
            array_push(&server->inbox, with_bytes(label, bytes));
    }
}

static ObjectId subject_of(const Message *message) {
    switch (message->type) {
    case MESSAGE_UPDATE: return message->update.state.id;
    case MESSAGE_GONE: return message->gone.id;
    case MESSAGE_MOVED: return message->moved.id;
    case MESSAGE_FORWARD: return message->forward.actor.id;
    case MESSAGE_MIGRATE: return message->migrate.actor;
    case MESSAGE_DECIDED: return message->decided.actor;
    default: return NO_OBJECT;
    }
}

static bool matches(const Traffic *traffic, const Server *sender, const Message *message) {
    return (!traffic->type || traffic->type == message->type) &&
           (!traffic->from || traffic->from == sender) &&
           (!traffic->about.value || id_equal(traffic->about, subject_of(message)));
}

/* Each message goes as a packet of its own, behind a copy of the header. */
static void sift(Rig *rig, Parcel label, Bytes header, Bytes messages) {
    for (WireReader in = {.rest = messages}; in.rest.size;) {
        Message message;
        assert_true(message_decode(&in, rig->held_traffic.hop, &message));
        Parcel single = with_bytes(label, header);
        message_encode(&single.bytes, &message);
        if (matches(&rig->held_traffic, label.sender, &message)) {
            array_push(&rig->held, single);
        } else {
            dispatch(rig, label, buffer_bytes(&single.bytes));
            buffer_free(&single.bytes);
        }
    }
}

static void carry(Rig *rig, Parcel label, Bytes packet) {
    WireReader in = {.rest = packet};
    Hop hop = label.player ? HOP_EDGE_CLIENT : wire_read_hop(&in);
    if (rig->holding && rig->held_traffic.hop == hop) {
        sift(rig, label, (Bytes){packet.data, packet.size - in.rest.size}, in.rest);
    } else {
        dispatch(rig, label, packet);
    }
}

void links_send_to_member(void *context, Epoch to, Postage postage, Bytes packet) {
    (void)postage;
    Server *server = context;
    carry(server->rig, (Parcel){.sender = server, .from = server_epoch(server), .to = to}, packet);
}

static void note_urgencies(Player *player, Urgency urgency, Bytes messages) {
    Postage own;
    for (Bytes message; postage_take_next(&messages, HOP_EDGE_CLIENT, &message, &own);) {
        if (own.subject) id_map_put_number(&player->urgencies, own.subject, urgency + 1);
    }
}

bool links_send_to_client(void *context, PeerId peer, Postage postage, Bytes packet) {
    Server *server = context;
    Player *player = players_find(server->rig, peer);
    assert_true(packet.size <= PACKET_MAX_FROM_SERVER);
    if (!player) return false;
    note_urgencies(player, postage.urgency, packet);
    player->events++;
    player->barriers += postage.lane == LANE_ALL;
    buffer_append(&player->received, packet.data, packet.size);
    if (player->session) carry(server->rig, (Parcel){.sender = server, .player = player}, packet);
    return true;
}

LinkCondition links_condition(void *context, PeerId peer) {
    const Player *player = players_find(((Server *)context)->rig, peer);
    return player ? player->link : LINK_CLEAR;
}

void rig_set_link(Player *player, LinkCondition condition) {
    player->link = condition;
}

size_t rig_events_received(const Player *player) {
    return player->events;
}

size_t rig_barriers_received(const Player *player) {
    return player->barriers;
}

Urgency rig_urgency_about(const Player *player, ObjectId id) {
    assert_int_not_equal(id_map_get_number(&player->urgencies, id.value), 0);
    return (Urgency)(id_map_get_number(&player->urgencies, id.value) - 1);
}

bool links_deliver(Server *server) {
    Parcels arrived = server->inbox;
    bool any = arrived.count != 0;
    server->inbox = (Parcels){0};
    ARRAY_EACH (parcel, &arrived) {
        if (parcel->to == server_epoch(server))
            core_receive(server->core, parcel->from, buffer_bytes(&parcel->bytes), server->rig->now_ms);
    }
    parcels_free(&arrived);
    return any;
}

static bool has_heard_of(const Server *server, const Server *other) {
    const Directory *directory = core_directory(server->core);
    Slot slot = directory_slot(directory, server_epoch(other));
    return slot != NO_MEMBER && directory->members[slot].status.protocol;
}

static void link_to(Server *server, const Server *other) {
    Epoch *linked = &server->linked[other - server->rig->servers.items];
    if (*linked == server_epoch(other)) return;
    *linked = server_epoch(other);
    core_link_up(server->core, *linked, server->rig->now_ms);
}

bool links_connect(Rig *rig) {
    bool all = true;
    ARRAY_EACH (server, &rig->servers) {
        ARRAY_EACH (other, &rig->servers) {
            if (other == server || !server_is_running(server) || !server_is_running(other)) continue;
            bool acquainted = has_heard_of(server, other) && has_heard_of(other, server);
            if (acquainted) link_to(server, other);
            all &= acquainted;
        }
    }
    return all;
}

void rig_hold_back(Rig *rig, Traffic traffic) {
    rig->holding = true;
    rig->held_traffic = traffic;
}

size_t rig_held_count(const Rig *rig) {
    return rig->held.count;
}

void rig_stop_holding(Rig *rig) {
    rig->holding = false;
}

void rig_duplicate_held(Rig *rig) {
    ARRAY_EACH (parcel, &rig->held) dispatch(rig, *parcel, buffer_bytes(&parcel->bytes));
}

void rig_lose_held(Rig *rig) {
    rig_stop_holding(rig);
    parcels_free(&rig->held);
}

void rig_deliver_held(Rig *rig) {
    rig_duplicate_held(rig);
    rig_lose_held(rig);
}
