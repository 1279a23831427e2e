#include "server/node/settle.h"

#include "server/node/players.h"
#include "server/node/publish.h"
#include "server/node/requests.h"

enum { STORE_RETRY_MS = 250 };

void settle_await_reply(Node *node, Player *player, CellKey cell) {
    player->forwarded_to = cell;
    player->migrating_to = 0;
    player->reply = (DecidedMessage){.result = RESULT_UNAVAILABLE};
    player->awaits_action = player->undecided;
    player_enter_phase(node, player, PHASE_WAITING, node->now_ms + REPLY_TIMEOUT_MS);
}

void settle_now(Node *node, Player *player) {
    player_enter_phase(node, player, PHASE_SETTLING, 0);
    StoreRequest *request = store_request_create(STORE_SETTLE_AVATAR, 0);
    request->claim = (AvatarClaim){.id = player->id, .version = player->master->object.state.version};
    node->counts.settles++;
    node_submit(node, request);
}

static void let_go(Node *node, Player *player, Epoch owner) {
    node->counts.migrations_out++;
    players_hand_over(node, player, owner);
}

void settle_on_reply(Node *node, const DecidedMessage *reply) {
    Player *player = player_find(node, reply->actor);
    if (!player || player->phase != PHASE_WAITING || reply->version != player->master->object.state.version)
        return;
    if (player->awaits_action) player->reply = *reply;
    /* Its admission has committed, so there is no write left to bar and nothing to load. */
    if (player->migrating_to && reply->result == RESULT_OK) {
        let_go(node, player, player->migrating_to);
    } else {
        settle_now(node, player);
    }
}

void settle_on_tick(Node *node, Player *player) {
    if (!player->timer_ms || node->now_ms < player->timer_ms) return;
    node->counts.timeouts += player->phase == PHASE_WAITING;
    settle_now(node, player);
}

/* The row alone says whether it happened. The reply can only say why not; if it does not, the action stays
 * undecided and is tried again. */
static void conclude_action(Node *node, Player *player, const Row *row) {
    const DecidedMessage *reply = &player->reply;
    if (row->last_request == player->act.request) {
        requests_answer(node, player, RESULT_OK);
    } else if (reply->opened.value || (reply->result != RESULT_OK && reply->result != RESULT_UNAVAILABLE)) {
        requests_answer_as_decided(node, player, reply);
    }
}

void settle_completed(Node *node, const StoreRequest *request) {
    Player *player = player_find(node, request->claim.id);
    if (request->status == STORE_FAILED) {
        player_enter_phase(node, player, PHASE_SETTLING, node->now_ms + STORE_RETRY_MS);
        return;
    }
    const Row *row = request->status == STORE_OK ? rows_find(&request->rows, player->id) : NULL;
    if (!row) {
        let_go(node, player, request->claim.owner);
        return;
    }
    publish_rows(node, &request->rows, player->forwarded_to);
    player_enter_phase(node, player, PHASE_FREE, 0);
    if (player->undecided) conclude_action(node, player, row);
    player->reply = (DecidedMessage){.result = RESULT_UNAVAILABLE};
    players_move_on(node, player);
}
