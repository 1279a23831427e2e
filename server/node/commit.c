#include "server/node/commit.h"

#include "common/world/containment.h"
#include "common/world/course.h"
#include "common/world/gate.h"
#include "server/node/deeds.h"
#include "server/node/grounds.h"
#include "server/node/players.h"
#include "server/node/publish.h"
#include "server/node/requests.h"
#include "server/node/settle.h"

static Master *stamp(Node *node, ObjectId id, const Nonce *nonce) {
    Master *master = master_find(node, id);
    master->object.state.version = nonce_find(nonce, id)->version;
    master->nonce = *nonce;
    master->changed = true;
    return master;
}

static void move_item(Node *node, const Transaction *transaction, const StoreRequest *request) {
    if (!transaction->locks_object) {
        publish_rows(node, &request->rows, 0);
        return;
    }
    Master *item = stamp(node, transaction->effect.object, &request->action.nonce);
    grounds_note_move(node, item);
    if (!transaction->asked_by[0] && transaction->purpose == FOR_PLAYER) {
        containment_move(node->masters, &item->object, transaction->effect.to);
        grounds_set_dropped(node, item, request->action.items[0].dropped_ms);
        publish_tree(node, item);
        return;
    }
    ObjectId former_holder = item->object.state.holder;
    publish_departure(node, item, transaction->actor_cell);
    containment_recount_outwards(node->masters, former_holder);
}

static bool has_own_actor(const Transaction *transaction, const StoreRequest *request) {
    return request->action.actor_count && !transaction->asked_by[0];
}

static void apply(Node *node, const Transaction *transaction, const StoreRequest *request) {
    const ActionWrite *write = &request->action;
    Master *actor =
        has_own_actor(transaction, request) ? stamp(node, write->actors[0].id, &write->nonce) : NULL;
    for (size_t i = 0; i < transaction->container_count; i++)
        stamp(node, transaction->containers[i], &write->nonce);
    if (transaction->effect.kind == EFFECT_MOVE_ITEM) move_item(node, transaction, request);
    if (write->sets_ownership)
        master_find(node, write->containers[0])->object.state.ownership = write->ownership;
    /* Another node's actor finds what it has made or used up when it is settled. */
    if (write->makes && !transaction->asked_by[0]) publish_rows(node, &request->rows, 0);
    if (write->used_up.value && !transaction->asked_by[0]) {
        publish_departure(node, stamp(node, write->used_up, &write->nonce), 0);
        containment_recount_outwards(node->masters, write->actors[0].id);
    }
    if (transaction->effect.kind == EFFECT_MOVE_ACTOR && actor) {
        actor->object.state.place = transaction->effect.to.place;
        actor->object.state.motion = motion_standing(transaction->effect.to.point);
        actor->object.state.course = course_after_leap(actor->object.state.course);
    }
    for (size_t i = 0; i < transaction->container_count; i++) {
        Master *container = master_find(node, transaction->containers[i]);
        if (container->changed) publish_tree(node, container);
    }
    if (!actor) return;
    actor->player->saved =
        (Whereabouts){.place = actor->object.state.place, .point = write->actors[0].location.point};
    if (actor->changed) publish_tree(node, actor);
}

/* The only rule by which the store refuses a player is the limit on owning. */
static Result result_of(const StoreRequest *request) {
    switch (request->status) {
    case STORE_OK: return RESULT_OK;
    case STORE_CONFLICT: return RESULT_UNAVAILABLE;
    case STORE_REFUSED: return RESULT_OWNS_ENOUGH;
    default: return RESULT_STORE_UNAVAILABLE;
    }
}

static void finish_own(Node *node, const Transaction *transaction, const StoreRequest *request) {
    Player *player = player_find(node, request->action.actors[0].id);
    if (request->status == STORE_CONFLICT) { /* Only the store can tell what else has written its row. */
        settle_now(node, player);
        return;
    }
    player_enter_phase(node, player, PHASE_FREE, 0);
    if (transaction->purpose == FOR_PLAYER) requests_answer(node, player, result_of(request));
    /* One that came during a summons was made where the player no longer is. */
    if (transaction->purpose == FOR_SUMMONS && request->status == STORE_OK && player->undecided)
        requests_answer(node, player, RESULT_STALE);
    requests_try(node, player); /* One may have come during an errand. */
    players_move_on(node, player);
}

static void report_deed(Node *node, Transaction *transaction, const StoreRequest *request) {
    if (!transaction->deed.action[0] || request->action.sets_ownership) return;
    if (request->action.makes)
        row_to_state(&request->rows.items[0], node->config.atlas, &transaction->deed.item);
    deed_report(node, transaction->deed, &request->action.nonce);
}

void commit_completed(Node *node, const StoreRequest *request) {
    Transaction *transaction = transaction_end(node, request);
    if (request->status == STORE_OK) {
        apply(node, transaction, request);
        report_deed(node, transaction, request);
    } else if (transaction->receipt.size) {
        node->nature.undo(node->nature.context, buffer_bytes(&transaction->receipt));
    }
    if (has_own_actor(transaction, request)) finish_own(node, transaction, request);
    Result result = result_of(request);
    for (size_t i = 0; i < request->action.actor_count; i++) {
        const ActorWrite *actor = &request->action.actors[i];
        node_reply(node, transaction->asked_by[i],
                   (DecidedMessage){actor->id, actor->version, .result = result});
    }
    if (transaction->purpose == FOR_FETCHING || transaction->purpose == FOR_PLACING)
        node_report_errand(node, &transaction->deed.item, result);
    if (transaction->purpose == FOR_GROUNDS) grounds_written(node, transaction, request->status);
    transaction_destroy(transaction);
}
