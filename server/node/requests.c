#include "server/node/requests.h"

#include "common/world/containment.h"
#include "server/node/rooms.h"
#include "server/node/settle.h"
#include "server/node/ttls.h"
#include "server/node/walking.h"

static void send_outcome(Node *node, const Player *player, OutcomeMessage outcome) {
    outcome.actor_version = player->master->object.state.version;
    post_send(&node->to_edges, slot_bit(player->edge), &(Message){MESSAGE_OUTCOME, .outcome = outcome});
}

void requests_answer_as_decided(Node *node, Player *player, const DecidedMessage *decided) {
    player->undecided = false;
    player->outcome =
        (OutcomeMessage){player->id, player->act.request, decided->result, .opened = decided->opened};
    memcpy(player->outcome.message, decided->message, sizeof decided->message);
    send_outcome(node, player, player->outcome);
}

void requests_answer(Node *node, Player *player, Result result) {
    requests_answer_as_decided(node, player, &(DecidedMessage){.result = result});
}

/* The cell whose master must decide; 0 if the action concerns only what this node has with the actor. */
static CellKey target_cell(const Node *node, const Player *player) {
    const Act *act = &player->act;
    const ActionType *type = controller_find_type(node->controller, act->type);
    if (!type) return 0;
    if (type->operand == OPERAND_POINT) {
        Whereabouts ground = {.place = player->master->object.state.place, .point = act->point};
        return containment_check_ground(node->config.atlas, ground) == RESULT_OK
                   ? cell_at(ground.place, ground.point)
                   : 0;
    }
    const Master *named = master_find(node, type->operand == OPERAND_ITEM ? act->item : act->target);
    const Master *root = named ? master_root(node, named) : NULL;
    return !root ? act->cell : root->player ? 0 : root->cell;
}

static Object actor_as_it_stood(const Player *player) {
    Object actor = player->master->object;
    actor.state.motion = motion_standing(player->acted_from);
    return actor;
}

static void forward(Node *node, Player *player, SlotSet deciders, CellKey cell) {
    const ObjectState *actor = &player->master->object.state;
    Message message = {MESSAGE_FORWARD,
                       .forward = {.act = player->act, .actor = actor_as_it_stood(player).state}};
    message.forward.act.cell = cell;
    const Object *held = world_find(node->masters, actor->hand);
    if (held) {
        message.forward.held = held->state;
        message.forward.held_levels = (uint32_t)containment_levels_inside(node->masters, held);
    }
    post_send(&node->to_nodes, deciders, &message);
    node->counts.forwarded_actions++;
    /* What is planted turns up in no cell, so no edge may wait for it there. */
    settle_await_reply(node, player, strcmp(player->act.type, "plant") == 0 ? 0 : cell);
}

static void decide_here(Node *node, Player *player) {
    Effect effect = {0};
    Object actor = actor_as_it_stood(player);
    Result result = ttls_test(node, &actor, &player->act, &effect);
    bool writes = result == RESULT_OK && effect.kind != EFFECT_OPEN && effect.kind != EFFECT_TRADE;
    if (writes) result = ttls_lock_and_write(node, &actor, &player->act, &effect, 0);
    if (result == RESULT_OK && effect.kind == EFFECT_TRADE) {
        forward(node, player, node->config.directory->linked_nodes, 0);
    } else if (result == RESULT_OK && writes) {
        player_enter_phase(node, player, PHASE_WRITING, 0);
        node->counts.local_actions++;
    } else if (result != RESULT_UNAVAILABLE) { /* That is tried again, as when another node answers it. */
        DecidedMessage decided = ttls_decided_without_write(node, &actor.state, result, &effect);
        requests_answer_as_decided(node, player, &decided);
    }
}

void requests_try(Node *node, Player *player) {
    if (!player->undecided || player->phase != PHASE_FREE) return;
    const Directory *directory = node->config.directory;
    CellKey cell = target_cell(node, player);
    Slot decider = cell ? directory_cell_master(directory, cell) : THIS_MEMBER;
    if (node->now_ms >= player->patience_ends_ms) {
        bool is_trade = player->act.terms.gives_count || player->act.terms.gets_count;
        requests_answer(node, player,
                        directory->store_is_down ? RESULT_STORE_UNAVAILABLE
                        : is_trade               ? RESULT_TRADE_OFF
                                                 : RESULT_UNAVAILABLE);
    } else if (decider == THIS_MEMBER) {
        if (rooms_need(node, cell_place(cell))) decide_here(node, player);
    } else if (directory->store_is_down) {
        requests_answer(node, player, RESULT_STORE_UNAVAILABLE);
    } else if (decider != NO_MEMBER) {
        forward(node, player, slot_bit(decider), cell);
    }
}

void requests_receive(Node *node, Player *player, const Act *act) {
    uint64_t version = player->master->object.state.version;
    /* A version that this node has not reached was seen at the actor's next master, which will be asked too.
     */
    if (act->request < player->act.request || act->actor_version > version) return;
    if (act->request == player->act.request) {
        if (!player->undecided) send_outcome(node, player, player->outcome);
        return;
    }
    /* `act` cannot record this refusal, and a resend must get the same answer. */
    if (player->undecided || act->request <= player->refused_request) {
        if (act->request > player->refused_request) player->refused_request = act->request;
        send_outcome(
            node, player,
            (OutcomeMessage){.actor = player->id, .request = act->request, .result = RESULT_ACTION_PENDING});
        return;
    }
    player->act = *act;
    player->acted_from = walking_whereabouts(player, walking_claim_time(node, player, act->at_ms)).point;
    player->undecided = true;
    player->patience_ends_ms = node->now_ms + ACTION_PATIENCE_MS;
    if (act->actor_version != version) requests_answer(node, player, RESULT_STALE);
    requests_try(node, player);
}
