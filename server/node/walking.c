#include "server/node/walking.h"

#include "common/world/course.h"
#include "common/world/rules.h"
#include "server/node/publish.h"

enum { COURSES_PER_VERSION_BITS = 8 };

static const Whereabouts never_saved = {.place = UINT32_MAX};

int64_t walking_claim_time(const Node *node, Player *player, int64_t claimed_ms) {
    if (claimed_ms > node->now_ms + CLAIM_MAX_LEAD_MS) claimed_ms = node->now_ms + CLAIM_MAX_LEAD_MS;
    if (claimed_ms < node->now_ms - CLAIM_MAX_AGE_MS) claimed_ms = node->now_ms - CLAIM_MAX_AGE_MS;
    if (claimed_ms > player->claimed_ms) player->claimed_ms = claimed_ms;
    return player->claimed_ms;
}

/* The client adopts the master's motion whenever the course changes. */
static void overrule(Node *node, Master *avatar, Point at) {
    avatar->object.state.motion = motion_standing(at);
    /* A player that is migrating may be overruled by both masters. Their versions differ, so their courses
     * do. */
    ObjectState *state = &avatar->object.state;
    state->course = course_corrected(state->course, (uint32_t)(state->version << COURSES_PER_VERSION_BITS));
    avatar->changed = true;
    player_wake(node, avatar->player);
    publish_tree(node, avatar);
}

void walking_step(Node *node, Player *player, const WalkMessage *walk) {
    ObjectState *state = &player->master->object.state;
    if (walk->sequence <= player->walk_sequence) return; /* Its former master had this one. */
    player->walk_sequence = walk->sequence;
    if (walk->course != state->course) return; /* Sent before it heard that it was overruled. */
    int64_t start_ms = walking_claim_time(node, player, walk->start_ms);
    Point from = motion_position(&state->motion, start_ms);
    uint32_t speed_cm_s = avatar_speed_cm_s(&node->config.rules, state);
    if (start_ms != walk->start_ms || !speed_cm_s ||
        !collision_line_is_free(atlas_place(node->config.atlas, state->place)->collision, from, walk->to)) {
        overrule(node, player->master, from);
        return;
    }
    state->motion = motion_turn(&state->motion, start_ms, walk->to, speed_cm_s);
    post_send(&node->to_edges, player->master->seen_by,
              &(Message){MESSAGE_MOVED, .moved = {state->id, state->motion, state->version}});
    publish_position(node, player->master);
}

void walking_halt(Node *node, Player *player) {
    overrule(node, player->master, walking_whereabouts(player, node->now_ms).point);
}

Whereabouts walking_whereabouts(const Player *player, int64_t at_ms) {
    const ObjectState *state = &player->master->object.state;
    return (Whereabouts){.place = state->place, .point = motion_position(&state->motion, at_ms)};
}

Gait walking_gait(const Player *player) {
    const ObjectState *state = &player->master->object.state;
    return (Gait){state->version,     state->place,          state->motion,    state->course,
                  player->claimed_ms, player->walk_sequence, state->appearance};
}

void walking_arrive(Node *node, Player *player, const Gait *gait, bool migrated) {
    ObjectState *state = &player->master->object.state;
    player->saved = walking_whereabouts(player, node->now_ms);
    /* A migration saves the position, as the store has only the last action's. */
    player->save_due_ms = node->now_ms + (migrated ? 0 : SAVE_INTERVAL_MS);
    player->master->changed = true;
    state->appearance = gait->appearance;
    if (migrated) {
        state->motion = gait->motion;
        state->course = gait->course;
        player->claimed_ms = gait->claimed_ms;
        player->walk_sequence = gait->walk_sequence;
        return;
    }
    state->course = course_corrected(gait->course, 0);
    player->claimed_ms = node->now_ms; /* It cannot have set out before it was here. */
    /* If its master died and nothing has happened to it since, its edge knows better than the last save. */
    if (gait->version && gait->version + 1 == state->version && gait->place == state->place) {
        state->motion = motion_standing(motion_position(&gait->motion, node->now_ms));
    }
}

void walking_save(Node *node, Player *player, StoreKind kind) {
    if (player->phase != PHASE_FREE) return; /* Whatever holds it saves a position. */
    player->save_due_ms = node->now_ms + SAVE_INTERVAL_MS;
    Whereabouts here = walking_whereabouts(player, node->now_ms);
    if (kind == STORE_SAVE_POSITION && here.place == player->saved.place &&
        point_equal(here.point, player->saved.point))
        return;
    player->saved = here;
    StoreRequest *request = store_request_create(kind, 0);
    request->position = (ActorWrite){.id = player->id,
                                     .version = player->master->object.state.version,
                                     .location = location_of(node->config.atlas, here, &request->arena)};
    node_submit(node, request);
}

void walking_saved(Node *node, const StoreRequest *request) {
    Player *player = player_find(node, request->position.id);
    if (player && request->status != STORE_OK) player->saved = never_saved;
}
