/* The two clients agree between themselves. Nothing binds until each has sent its action with the exact
 * terms. */
#include "client/session/state.h"

enum {
    REPEAT_MS = 1000, /* An offer is said again, since one may be lost while servers change. */
    INVITATION_LASTS_MS = 3 * REPEAT_MS,
};

const Trade *session_trade(const Session *session) {
    return session->trading.trade.partner.value ? &session->trading.trade : NULL;
}

static void send_offer(Session *session) {
    Trading *trading = &session->trading;
    const Trade *trade = &trading->trade;
    Message message = {MESSAGE_OFFER,
                       .offer = {.partner = trade->partner,
                                 .revision = trading->revision,
                                 .confirms = trade->confirmed ? trading->partner_revision : 0}};
    for (size_t i = 0; i < trade->gives_count; i++)
        message.offer.items[message.offer.items_count++].id = trade->gives[i];
    session_send_in_play(session, &message);
    trading->repeat_due_ms = session->time_ms + REPEAT_MS;
}

/* From the clock, so that no confirmation of an earlier trade fits this one. */
static void revise(Session *session) {
    Trading *trading = &session->trading;
    trading->revision =
        (uint64_t)session->time_ms > trading->revision ? (uint64_t)session->time_ms : trading->revision + 1;
    trading->trade.confirmed = trading->trade.partner_confirmed = false;
    send_offer(session);
}

static void close_trade(Session *session) {
    Trade *trade = &session->trading.trade;
    session_send_in_play(session, &(Message){MESSAGE_OFFER, .offer.partner = trade->partner});
    *trade = (Trade){0};
    session->trading.partner_revision = 0;
}

static void end_trade(Session *session, Result result) {
    array_push(&session->events, (SessionEvent){.kind = EVENT_TRADE_ENDED,
                                                .result = result,
                                                .action.target = session->trading.trade.partner});
    close_trade(session);
}

Result session_trade_check_partner(const Session *session, ObjectId id) {
    const Object *partner = world_find(session->world, id);
    if (!partner) return atlas_object(session->atlas, id) ? RESULT_NOT_A_PLAYER : RESULT_GONE;
    if (partner->state.object_class != OBJECT_CLASS_AVATAR || partner == session->self)
        return RESULT_NOT_A_PLAYER;
    Situation situation = session_situation(session);
    Point there;
    bool near = session_position(session, partner, &there) &&
                can_trade_between(situation_ground(&situation), situation_position(&situation), there);
    return near ? RESULT_OK : RESULT_OUT_OF_REACH;
}

static Result check_open(const Session *session) {
    if (session->phase != SESSION_PLAYING) return RESULT_NOT_CONNECTED;
    if (!session_trade(session)) return RESULT_NO_TRADE;
    return session->trading.trade.under_way ? RESULT_ACTION_PENDING : RESULT_OK;
}

Result session_trade_cancel(Session *session) {
    Result result = check_open(session);
    if (result == RESULT_OK) close_trade(session);
    return result;
}

Result session_trade_open(Session *session, ObjectId partner) {
    Result result = check_open(session);
    if (result == RESULT_OK || result == RESULT_NO_TRADE)
        result = session_trade_check_partner(session, partner);
    if (result != RESULT_OK || id_equal(partner, session->trading.trade.partner)) return result;
    session_trade_cancel(session);
    session->trading.trade.partner = partner;
    if (id_equal(partner, session->trading.inviter)) session->trading.inviter = NO_OBJECT;
    revise(session);
    return RESULT_OK;
}

static const Object *in_inventory(const Session *session, ObjectId id) {
    const Object *item = world_find(session->world, id);
    return item && id_equal(item->state.holder, session->self->state.id) && !item->state.in_hand ? item
                                                                                                 : NULL;
}

static TradeItem trade_item(const ObjectState *state) {
    return (TradeItem){state->id, state->version, state->weight_g + state->load_g};
}

Result session_trade_offer(Session *session, const ObjectId *items, size_t count) {
    Result result = check_open(session);
    if (result != RESULT_OK) return result;
    if (count > TRADE_MAX_ITEMS) return RESULT_TOO_MANY;
    Terms offered = {.gives_count = count};
    for (size_t i = 0; i < count; i++) {
        const Object *item = in_inventory(session, items[i]);
        for (size_t before = 0; before < i; before++) item = id_equal(items[before], items[i]) ? NULL : item;
        if (!item) return RESULT_NOT_IN_INVENTORY;
        offered.gives[i] = trade_item(&item->state);
    }
    Trading *trading = &session->trading;
    trading->offered = offered;
    trading->trade.gives_count = count;
    for (size_t i = 0; i < count; i++) trading->trade.gives[i] = offered.gives[i].id;
    revise(session);
    return RESULT_OK;
}

static Action trade_action(const Session *session) {
    const Trade *trade = &session->trading.trade;
    Action action = {.type = session_action_type(session, "trade"),
                     .target = trade->partner,
                     .terms = session->trading.offered};
    action.terms.gives_count = trade->gives_count;
    for (size_t i = 0; i < trade->gets_count; i++)
        action.terms.gets[action.terms.gets_count++] = trade_item(&trade->gets[i]);
    return action;
}

Result session_trade_check(const Session *session) {
    Result result = check_open(session);
    if (result != RESULT_OK) return result;
    return session->trading.trade.partner_has_joined ? session_check(session, trade_action(session))
                                                     : RESULT_NO_TRADE;
}

Result session_trade_confirm(Session *session) {
    Result result = session_trade_check(session);
    if (result != RESULT_OK) return result;
    session->trading.trade.confirmed = true;
    send_offer(session);
    return RESULT_OK;
}

ObjectId session_trade_inviter(const Session *session) {
    const Trading *trading = &session->trading;
    return session->time_ms - trading->invited_ms < INVITATION_LASTS_MS ? trading->inviter : NO_OBJECT;
}

void session_trade_decline(Session *session) {
    ObjectId inviter = session_trade_inviter(session);
    if (inviter.value) session_send_in_play(session, &(Message){MESSAGE_OFFER, .offer.partner = inviter});
    session->trading.inviter = NO_OBJECT;
}

static void hear_invitation(Session *session, const OfferMessage *offer) {
    Trading *trading = &session->trading;
    bool lasts = session_trade_inviter(session).value;
    bool is_same = id_equal(trading->inviter, offer->actor);
    if (!offer->revision && is_same) trading->inviter = NO_OBJECT;
    if (!offer->revision || offer->confirms || (lasts && !is_same)) return;
    trading->inviter = offer->actor;
    trading->invited_ms = session->time_ms;
    if (!lasts)
        array_push(&session->events,
                   (SessionEvent){.kind = EVENT_TRADE_INVITED, .action.target = offer->actor});
}

/* The items are compared too: the partner's client is not trusted to count its revisions. */
static bool offer_has_changed(const Trading *trading, const OfferMessage *offer) {
    bool changed =
        offer->revision != trading->partner_revision || offer->items_count != trading->trade.gets_count;
    for (size_t i = 0; !changed && i < offer->items_count; i++) {
        const ObjectState *before = &trading->trade.gets[i];
        changed = !id_equal(before->id, offer->items[i].id) || before->version != offer->items[i].version;
    }
    return changed;
}

void trading_receive(Session *session, const OfferMessage *offer) {
    Trading *trading = &session->trading;
    Trade *trade = &trading->trade;
    if (!trade->partner.value || !id_equal(offer->actor, trade->partner)) {
        hear_invitation(session, offer);
    } else if (trade->under_way) {
        trading->partner_has_left |= !offer->revision;
    } else if (!offer->revision) {
        end_trade(session, RESULT_TRADE_OFF);
    } else {
        trade->partner_has_joined = true;
        trade->partner_confirmed = offer->confirms == trading->revision;
        if (!offer_has_changed(trading, offer)) return;
        trading->partner_revision = offer->revision;
        trade->gets_count = offer->items_count;
        memcpy(trade->gets, offer->items, sizeof trade->gets);
        trade->gets_changed_ms = session->time_ms;
        trade->confirmed = false;
        send_offer(session);
    }
}

/* Taking an offered item out, or something out of an offered bag, is a change of the offer. */
static void follow_inventory(Session *session) {
    const Trading *trading = &session->trading;
    ObjectId kept[TRADE_MAX_ITEMS];
    size_t count = 0;
    bool changed = false;
    for (size_t i = 0; i < trading->trade.gives_count; i++) {
        const Object *item = in_inventory(session, trading->trade.gives[i]);
        changed |= !item || item->state.version != trading->offered.gives[i].version;
        if (item) kept[count++] = item->state.id;
    }
    if (changed) session_trade_offer(session, kept, count);
}

void trading_action_ended(Session *session, Result result) {
    Trading *trading = &session->trading;
    if (!trading->trade.under_way) return;
    trading->trade.under_way = false;
    if (result == RESULT_OK || trading->partner_has_left || session->phase == SESSION_ENDED) {
        end_trade(session, result);
    } else {
        revise(session);
    }
}

static void go_through_with_it(Session *session) {
    Action action = trade_action(session);
    Result result = session_act(session, action);
    session->trading.trade.under_way = true;
    session->trading.partner_has_left = false;
    if (result == RESULT_OK) return;
    array_push(&session->events,
               (SessionEvent){.kind = EVENT_ACTION_ENDED, .result = result, .action = action});
    trading_action_ended(session, result);
}

void trading_step(Session *session) {
    const Trade *trade = session_trade(session);
    if (!trade) return;
    if (session->time_ms >= session->trading.repeat_due_ms && !trade->under_way) send_offer(session);
    if (session_is_acting(session)) return;
    Result partner = session_trade_check_partner(session, trade->partner);
    if (partner != RESULT_OK) {
        end_trade(session, partner);
        return;
    }
    follow_inventory(session);
    if (trade->confirmed && trade->partner_confirmed) go_through_with_it(session);
}
