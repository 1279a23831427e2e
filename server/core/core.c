#include "server/core/core.h"

#include "common/base/text.h"
#include "server/core/scrutiny.h"

struct Core {
    CoreConfig config;
    Directory directory;
    SlotSet linked;
    int64_t now_ms;
    Edge *edge;
    Node *node;
    Cluster *cluster;
    Games *games;
    Wildlife *wildlife;
    Liaison *liaison;
    uint64_t mesh_messages[MESSAGE_TYPE_COUNT];
};

static void hear_member(Core *core, Slot from, const Message *message) {
    switch (message->type) {
    case MESSAGE_NUDGE: cluster_nudge(core->cluster, core->now_ms); break;
    case MESSAGE_DRAIN: core_set_draining(core, message->drain.draining, core->now_ms); break;
    default: liaison_receive(core->liaison, from, message, core->now_ms); break;
    }
}

static void deliver(Core *core, Slot from, Bytes packet) {
    WireReader in = {.rest = packet};
    Hop hop = wire_read_hop(&in);
    for (Message message; in.rest.size;) {
        if (!message_decode(&in, hop, &message) || !scrutiny_passes(core->config.atlas, &message)) {
            log_write(&core->config.ports.log, LOG_ERROR, "%s sent a packet that makes no sense",
                      core->directory.members[from].name);
            return;
        }
        core->mesh_messages[message.type] += from != THIS_MEMBER;
        if (hop == HOP_NODE_EDGE && core->edge)
            edge_receive_from_node(core->edge, from, &message, core->now_ms);
        if ((hop == HOP_EDGE_NODE || hop == HOP_NODE_NODE) && core->node)
            node_receive(core->node, from, &message, core->now_ms);
        if (hop == HOP_GAMES) games_receive(core->games, from, &message, core->now_ms);
        if (hop == HOP_WILD) wildlife_receive(core->wildlife, from, &message, core->now_ms);
        if (hop == HOP_CLUSTER) hear_member(core, from, &message);
    }
}

static void carry(void *context, Slot to, Postage postage, Bytes packet) {
    Core *core = context;
    if (!(core->linked & slot_bit(to))) return;
    if (to == THIS_MEMBER) {
        deliver(core, THIS_MEMBER, packet);
    } else {
        core->config.ports.send_to_member(core->config.ports.context, core->directory.members[to].epoch,
                                          postage, packet);
    }
}

static void submit(void *context, StoreRequest *request) {
    const Core *core = context;
    const CorePorts *ports = &core->config.ports;
    if (request->kind == STORE_RELEASE_CELLS) wildlife_give_up(core->wildlife, request);
    ports->submit(ports->context, request);
}

static void measure(void *context, MemberStatus *status, Buffer *cell_loads) {
    const Core *core = context;
    status->clients = core->edge ? (uint32_t)edge_player_count(core->edge) : 0;
    status->avatars = 0;
    status->load = 0;
    if (core->node) node_measure_load(core->node, status, cell_loads);
}

static void link_up(Core *core, Slot slot) {
    Directory *directory = &core->directory;
    core->linked |= slot_bit(slot);
    if (directory->members[slot].status.is_edge) directory->linked_edges |= slot_bit(slot);
    if (!directory->members[slot].status.is_world) return;
    directory->linked_nodes |= slot_bit(slot);
    if (core->edge) edge_link_up(core->edge, slot, core->now_ms);
}

static void link_down(void *context, Slot slot) {
    Core *core = context;
    if (!(core->linked & slot_bit(slot))) return;
    core->linked &= ~slot_bit(slot);
    core->directory.linked_nodes &= core->linked;
    core->directory.linked_edges &= core->linked;
    if (core->node) node_link_down(core->node, slot, core->now_ms);
    if (core->edge) edge_link_down(core->edge, slot, core->now_ms);
}

Core *core_create(const CoreConfig *config) {
    Core *core = memory_alloc(1, sizeof *core);
    core->config = *config;
    Member *self = &core->directory.members[THIS_MEMBER];
    text_copy_clean(self->name, sizeof self->name, config->name);
    self->status = config->status;
    EdgeConfig edge = {config->atlas,  &core->directory,
                       config->rules,  config->admission,
                       !config->alone, {config->ports.clients, carry, submit, core, config->ports.log}};
    if (config->status.is_edge) core->edge = edge_create(&edge);
    core->liaison =
        liaison_create(&(LiaisonConfig){config->atlas, &core->directory, core->edge, carry, core});
    uint64_t seed = config->admission.seed;
    core->wildlife = wildlife_create(&(WildlifeConfig){config->atlas,
                                                       &core->directory,
                                                       config->rules,
                                                       hash_mix(seed + 2),
                                                       config->threads,
                                                       core->edge,
                                                       {carry, submit, core, config->ports.log}});
    core->games = games_create(&(GamesConfig){config->atlas,
                                              &core->directory,
                                              config->rules,
                                              hash_mix(seed + 1),
                                              core->edge,
                                              {carry, submit, core, config->ports.log},
                                              core->wildlife});
    return core;
}

void core_start(Core *core, Epoch epoch, int64_t now_ms) {
    const CoreConfig *config = &core->config;
    core->now_ms = now_ms;
    core->directory.members[THIS_MEMBER].epoch = epoch;
    NodeConfig node = {
        config->atlas, &core->directory, config->rules, {carry, submit, core, config->ports.log}};
    ClusterConfig cluster = {config->atlas,
                             &core->directory,
                             config->alone,
                             {carry, submit, measure, link_down, core, config->ports.log}};
    if (config->status.is_world) core->node = node_create(&node);
    core->cluster = cluster_create(&cluster);
    liaison_start(core->liaison, core->node);
    games_start(core->games, core->node, now_ms);
    wildlife_start(core->wildlife, core->node, now_ms);
    link_up(core, THIS_MEMBER);
    cluster_tick(core->cluster, now_ms);
}

void core_stop(Core *core, int64_t now_ms) {
    core->now_ms = now_ms;
    liaison_stop(core->liaison);
    games_stop(core->games);
    wildlife_stop(core->wildlife);
    node_destroy(core->node);
    cluster_destroy(core->cluster);
    core->node = NULL;
    core->cluster = NULL;
    for (Slot slot = 0; slot < MEMBERS_MAX; slot++) {
        link_down(core, slot);
        if (slot != THIS_MEMBER) core->directory.members[slot] = (Member){0};
    }
    core->directory.members[THIS_MEMBER].epoch = 0;
    id_map_free(&core->directory.owners);
    id_map_free(&core->directory.tenures);
}

void core_destroy(Core *core) {
    if (!core) return;
    core_stop(core, core->now_ms);
    liaison_destroy(core->liaison);
    games_destroy(core->games);
    wildlife_destroy(core->wildlife);
    edge_destroy(core->edge);
    free(core);
}

void core_link_up(Core *core, Epoch member, int64_t now_ms) {
    core->now_ms = now_ms;
    Slot slot = directory_slot(&core->directory, member);
    if (slot != NO_MEMBER) link_up(core, slot);
}

void core_link_down(Core *core, Epoch member, int64_t now_ms) {
    core->now_ms = now_ms;
    link_down(core, directory_slot(&core->directory, member));
}

void core_receive(Core *core, Epoch from, Bytes packet, int64_t now_ms) {
    core->now_ms = now_ms;
    Slot slot = directory_slot(&core->directory, from);
    if (core->linked & slot_bit(slot)) deliver(core, slot, packet);
}

void core_complete(Core *core, const StoreRequest *request, int64_t now_ms) {
    core->now_ms = now_ms;
    StoreKind kind = request->kind;
    if (kind == STORE_FIND_ACCOUNT || kind == STORE_CREATE_ACCOUNT || kind == STORE_BEGIN_SESSION ||
        kind == STORE_RESUME_SESSION || kind == STORE_CHANGE_PASSWORD) {
        edge_complete(core->edge, request, now_ms);
        return;
    }
    if (!core->cluster) return;
    if (core->node) node_complete(core->node, request, now_ms);
    if (kind == STORE_HEARTBEAT || kind == STORE_FENCE || kind == STORE_SET_PLAN ||
        kind == STORE_CLAIM_CELLS || kind == STORE_RELEASE_CELLS) {
        cluster_complete(core->cluster, request, now_ms);
    }
    liaison_complete(core->liaison, request);
    games_complete(core->games, request, now_ms);
    wildlife_complete(core->wildlife, request, now_ms);
}

void core_tick(Core *core, int64_t now_ms) {
    core->now_ms = now_ms;
    if (core->cluster) cluster_tick(core->cluster, now_ms);
    if (core->node) node_tick(core->node, now_ms);
    wildlife_tick(core->wildlife, now_ms);
    liaison_tick(core->liaison, now_ms);
    games_tick(core->games, now_ms);
    if (core->edge) edge_tick(core->edge, now_ms);
}

void core_flush(Core *core, int64_t now_ms) {
    core->now_ms = now_ms;
    for (bool busy = true; busy;) {
        busy = core->cluster && cluster_flush(core->cluster);
        busy |= core->node && node_flush(core->node);
        busy |= liaison_flush(core->liaison);
        busy |= games_flush(core->games, now_ms);
        busy |= wildlife_flush(core->wildlife);
        busy |= core->edge && edge_flush(core->edge);
    }
}

void core_set_draining(Core *core, bool draining, int64_t now_ms) {
    core->directory.members[THIS_MEMBER].status.draining = draining;
    if (core->cluster) cluster_nudge(core->cluster, now_ms);
}

bool core_is_drained(const Core *core) {
    if (!core->node || !cluster_has_other_nodes(core->cluster)) return true;
    return !core->directory.tenures.count && !node_player_count(core->node);
}

Edge *core_edge(const Core *core) {
    return core->edge;
}

Node *core_node(const Core *core) {
    return core->node;
}

Cluster *core_cluster(const Core *core) {
    return core->cluster;
}

Games *core_games(const Core *core) {
    return core->games;
}

Liaison *core_liaison(const Core *core) {
    return core->liaison;
}

Wildlife *core_wildlife(const Core *core) {
    return core->wildlife;
}

const Directory *core_directory(const Core *core) {
    return &core->directory;
}

uint64_t core_mesh_messages(const Core *core, MessageType type) {
    return core->mesh_messages[type];
}
