#include "server/node/players.h"

#include "common/world/rules.h"
#include "server/node/publish.h"
#include "server/node/rounds.h"
#include "server/node/settle.h"
#include "server/node/walking.h"

enum { MIGRATION_PAUSE_MS = 250 };

static void answer(Node *node, Slot edge, JoinedMessage joined) {
    memcpy(joined.node, node->config.directory->members[THIS_MEMBER].name, sizeof joined.node);
    post_send(&node->to_edges, slot_bit(edge), &(Message){MESSAGE_JOINED, .joined = joined});
}

static void turn_away(Node *node, const Player *player, JoinAnswer why, Epoch owner) {
    answer(node, player->edge, (JoinedMessage){player->id, player->session, why, .owner = owner});
}

static void welcome(Node *node, const Player *player) {
    publish_tree(node, player->master);
    answer(node, player->edge,
           (JoinedMessage){player->id, player->session, JOIN_ANSWER_HERE,
                           player->master->object.state.version, .last_request = player->act.request});
}

static Player *start_loading(Node *node, StoreKind kind, ObjectId id, const Gait *gait) {
    Player *player = memory_alloc(1, sizeof *player);
    *player = (Player){.id = id, .edge = NO_MEMBER, .unattended_since_ms = node->now_ms, .arrival = *gait};
    id_map_put(&node->players, id.value, player);
    rounds_add(node, player);
    StoreRequest *request = store_request_create(kind, 0);
    request->claim = (AvatarClaim){.id = id, .version = gait->version};
    node_submit(node, request);
    return player;
}

void players_load_offstage(Node *node, ObjectId id) {
    start_loading(node, STORE_CLAIM_AVATAR, id, &(Gait){0})->offstage = true;
}

static void dress(const Node *node, ObjectState *avatar) {
    avatar->guise = (Guise){0};
    avatar->capacity_g = node->config.rules.inventory_g;
    if (node->hooks.dress)
        node->hooks.dress(node->hooks.context, avatar->id, &avatar->guise, &avatar->capacity_g);
}

static bool look_alike(const Guise *a, const Guise *b) {
    return a->colour == b->colour && a->veiled == b->veiled && strcmp(a->look, b->look) == 0 &&
           strcmp(a->badge, b->badge) == 0;
}

void players_dress_again(Node *node, Player *player) {
    ObjectState *state = &player->master->object.state, before = *state;
    dress(node, state);
    if (avatar_speed_cm_s(&node->config.rules, state) != avatar_speed_cm_s(&node->config.rules, &before)) {
        walking_halt(node, player);
    } else if (state->capacity_g != before.capacity_g || !look_alike(&state->guise, &before.guise)) {
        player->master->changed = true;
        publish_tree(node, player->master);
    }
}

void players_lose_edge(Node *node, Player *player) {
    player_wake(node, player);
    player->edge = NO_MEMBER;
    player->unattended_since_ms = node->now_ms;
}

static void note_session(Node *node, Player *player, uint64_t session) {
    if (session <= player->session) return;
    turn_away(node, player, JOIN_ANSWER_REPLACED, 0);
    players_lose_edge(node, player);
    player->session = session;
}

static void come_onstage(Node *node, Player *player, const Gait *gait) {
    player->offstage = false;
    player->arrival = *gait;
    if (player->master) walking_arrive(node, player, gait, false);
}

/* A later login may have chosen another. */
static void change_appearance(Player *player, uint32_t appearance) {
    player->arrival.appearance = appearance;
    if (!player->master || player->master->object.state.appearance == appearance) return;
    player->master->object.state.appearance = appearance;
    player->master->changed = true;
}

void players_join(Node *node, Slot edge, const JoinMessage *join) {
    if (!join->actor.value) return;
    Player *player = player_find(node, join->actor);
    if (!player) player = start_loading(node, STORE_CLAIM_AVATAR, join->actor, &join->gait);
    if (join->session < player->session) {
        answer(node, edge, (JoinedMessage){join->actor, join->session, JOIN_ANSWER_REPLACED, .owner = 0});
        return;
    }
    note_session(node, player, join->session);
    player->edge = edge;
    player->leaving = false;
    player_wake(node, player);
    change_appearance(player, join->gait.appearance);
    if (player->offstage) come_onstage(node, player, &join->gait);
    if (player->master) welcome(node, player);
}

void players_admit(Node *node, Slot sender, const MigrateMessage *migrate) {
    const Directory *directory = node->config.directory;
    Epoch from = directory->members[sender].epoch;
    if (player_find(node, migrate->actor) || directory->store_is_down) {
        node_reply(node, from,
                   (DecidedMessage){migrate->actor, migrate->gait.version, .result = RESULT_UNAVAILABLE});
    } else {
        start_loading(node, STORE_ADMIT_AVATAR, migrate->actor, &migrate->gait)->sender = from;
    }
}

static void forget(Node *node, Player *player, CellKey to_cell) {
    if (player->master) publish_departure(node, player->master, to_cell);
    rounds_remove(node, player);
    free(id_map_remove(&node->players, player->id.value));
}

void players_hand_over(Node *node, Player *player, Epoch owner) {
    if (player->leaving) { /* The new master may have heard of that before it had the player. */
        post_send(&node->to_nodes, slot_bit(directory_linked_node(node->config.directory, owner)),
                  &(Message){MESSAGE_LEAVE, .leave = {player->id, player->session}});
    }
    turn_away(node, player, JOIN_ANSWER_ELSEWHERE, owner);
    forget(node, player, player->master ? player->master->cell : 0);
}

/* The master is made first, so that its rows are published with the walk that it is in the middle of. */
static void create_master(Node *node, Player *player, const Row *row) {
    ObjectState state;
    row_to_state(row, node->config.atlas, &state);
    dress(node, &state);
    player->master = (Master *)world_put(node->masters, &state);
    player->master->player = player;
    player->phase = PHASE_FREE;
    player->act.request = row->last_request;
    player->outcome = (OutcomeMessage){.actor = row->id, .request = row->last_request};
    walking_arrive(node, player, &player->arrival, player->sender != 0);
}

void players_loaded(Node *node, const StoreRequest *request) {
    Player *player = player_find(node, request->claim.id);
    Result result = request->status == STORE_OK ? RESULT_OK : RESULT_UNAVAILABLE;
    node_reply(node, player->sender, (DecidedMessage){player->id, player->arrival.version, .result = result});
    const Row *row = request->status == STORE_OK ? rows_find(&request->rows, player->id) : NULL;
    if (!row) {
        turn_away(node, player,
                  request->status == STORE_CONFLICT ? JOIN_ANSWER_ELSEWHERE : JOIN_ANSWER_NO_STORE,
                  request->claim.owner);
        forget(node, player, 0);
        return;
    }
    node->counts.migrations_in += player->sender != 0;
    note_session(node, player, request->claim.session);
    player->unattended_since_ms = node->now_ms;
    create_master(node, player, row);
    publish_rows(node, &request->rows, 0);
    welcome(node, player);
    if (player->leaving) players_move_on(node, player);
}

void players_leave(Node *node, const LeaveMessage *leave) {
    Player *player = player_find(node, leave->actor);
    if (!player || leave->session < player->session) return;
    note_session(node, player,
                 leave->session); /* It may never have joined here, and yet it ends the one before. */
    player->leaving = true;
    player_wake(node, player);
    players_move_on(node, player);
}

/* Where it belongs, or NO_MEMBER if that is here or there is no telling. */
static Slot rightful_node(const Node *node, const Player *player) {
    const Directory *directory = node->config.directory;
    Whereabouts here = walking_whereabouts(player, node->now_ms);
    Slot owner = directory_cell_master(directory, cell_at(here.place, here.point));
    if (owner == THIS_MEMBER || owner == NO_MEMBER) return NO_MEMBER;
    CellRange near = cells_around(here.place, here.point, BORDER_SLACK_CM);
    for (int32_t i = 0; i < cell_range_count(near); i++) {
        if (directory_tenure(directory, cell_range_at(near, i)) == TENURE_OPEN) return NO_MEMBER;
    }
    return owner;
}

static void migrate_if_due(Node *node, Player *player) {
    if (player->edge == NO_MEMBER || node->config.directory->store_is_down ||
        node->now_ms < player->migrate_after_ms)
        return;
    Slot receiver = rightful_node(node, player);
    if (receiver == NO_MEMBER) return;
    player->migrate_after_ms = node->now_ms + MIGRATION_PAUSE_MS;
    post_send(&node->to_nodes, slot_bit(receiver),
              &(Message){MESSAGE_MIGRATE, .migrate = {player->id, walking_gait(player)}});
    settle_await_reply(node, player, 0);
    player->migrating_to = node->config.directory->members[receiver].epoch;
}

void players_move_on(Node *node, Player *player) {
    if (player->phase != PHASE_FREE) return;
    if (player->leaving ||
        (player->edge == NO_MEMBER && node->now_ms - player->unattended_since_ms >= UNATTENDED_MS)) {
        if (player->leaving && node->hooks.logged_out)
            node->hooks.logged_out(node->hooks.context, &player->master->object);
        walking_save(node, player, STORE_RELEASE_AVATAR);
        forget(node, player, 0);
    } else if (!player->undecided) {
        migrate_if_due(node, player);
    }
}
