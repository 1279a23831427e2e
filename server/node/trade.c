#include "server/node/trade.h"

#include "server/node/ttls.h"

static bool same_items(const TradeItem *a, size_t a_count, const TradeItem *b, size_t b_count) {
    bool same = a_count == b_count;
    for (size_t i = 0; same && i < a_count; i++)
        same = id_equal(a[i].id, b[i].id) && a[i].version == b[i].version && a[i].weight_g == b[i].weight_g;
    return same;
}

static bool gets_what_is_given(const Terms *taker, const Terms *giver) {
    return same_items(taker->gets, taker->gets_count, giver->gives, giver->gives_count);
}

static bool agree(const ForwardMessage *a, const ForwardMessage *b) {
    return id_equal(a->act.target, b->actor.id) && id_equal(b->act.target, a->actor.id) &&
           gets_what_is_given(&a->act.terms, &b->act.terms) &&
           gets_what_is_given(&b->act.terms, &a->act.terms);
}

static void add_half(const Node *node, StoreRequest *request, const ForwardMessage *half) {
    ActionWrite *write = &request->action;
    ttls_add_actor(node, request, &half->actor, half->act.request);
    for (size_t i = 0; i < half->act.terms.gives_count; i++) {
        const TradeItem *item = &half->act.terms.gives[i];
        write->items[write->item_count++] =
            (ItemWrite){item->id, item->version, .to = {.holder = half->act.target}};
    }
}

static void decide(Node *node, const TradeHalf *first, const TradeHalf *second) {
    const ObjectState *a = &first->forward.actor, *b = &second->forward.actor;
    if (a->place != b->place || !can_trade_between(atlas_place(node->config.atlas, a->place)->collision,
                                                   a->motion.to, b->motion.to)) {
        node_reply(node, first->from, (DecidedMessage){a->id, a->version, .result = RESULT_OUT_OF_REACH});
        node_reply(node, second->from, (DecidedMessage){b->id, b->version, .result = RESULT_OUT_OF_REACH});
        return;
    }
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    add_half(node, request, &first->forward);
    add_half(node, request, &second->forward);
    node->counts.trades++;
    ttls_write_for_others(node, request, (Epoch[]){first->from, second->from});
}

void trade_receive_half(Node *node, Slot from, const ForwardMessage *forward) {
    ObjectId actor = forward->actor.id, partner = forward->act.target;
    if (!player_find(node, actor.value < partner.value ? actor : partner)) return;
    TradeHalf half = {*forward, node->config.directory->members[from].epoch, node->now_ms + REPLY_TIMEOUT_MS};
    for (size_t i = node->trade_halves.count; i-- > 0;) {
        TradeHalf other = node->trade_halves.items[i];
        bool is_over = other.expires_ms <= node->now_ms || id_equal(other.forward.actor.id, actor);
        if (!is_over && !agree(&other.forward, forward)) continue;
        array_remove_unordered(&node->trade_halves, i);
        if (is_over) continue;
        decide(node, &other, &half);
        return;
    }
    array_push(&node->trade_halves, half);
}
