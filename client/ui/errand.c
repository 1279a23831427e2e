#include "client/ui/errand.h"

#include "client/session/wildlife.h"
#include "client/ui/game_actions.h"

/* Not so often that the server is flooded with new walks. */
enum { CHASE_TURN_MS = 150 };

void errand_cancel(Errand *errand) {
    *errand = (Errand){0};
}

static bool is_obstacle(const Session *session, Point point) {
    const Place *place = atlas_place(session_atlas(session), session_self(session)->state.place);
    return !collision_is_free(place->collision, point);
}

Result errand_foresee(const Session *session, Action action) {
    Result result = session_check(session, action);
    if (result != RESULT_ACTION_PENDING && session_may_be_overridden(session, action)) return RESULT_OK;
    if (result != RESULT_OUT_OF_REACH) return result;
    return action.type->operand == OPERAND_POINT && is_obstacle(session, action.point) ? RESULT_BLOCKED
                                                                                       : RESULT_OK;
}

static bool find_site(const Session *session, Action action, Point *site) {
    *site = action.point;
    if (action.type->operand == OPERAND_POINT) return true;
    ObjectId id = action.type->operand == OPERAND_ITEM ? action.item : action.target;
    const Object *object = world_find(session_world(session), id);
    return object && session_position(session, object, site);
}

typedef Result Walk(Session *session, Point point, int32_t within_cm);

static Result walk_within(Session *session, Walk *walk, Point site, int32_t reach_cm) {
    /* Stopping inside the reach means that a small step does not close a window. */
    return walk(session, site, reach_cm * 3 / 4) == RESULT_OK ? RESULT_OK : walk(session, site, reach_cm);
}

static Result walk_into_reach(Session *session, Action action) {
    Point site;
    if (!find_site(session, action, &site)) return RESULT_GONE;
    return walk_within(session, session_walk_into_reach, site, session_rules(session)->reach_cm);
}

static Result head_for(Errand *errand, Session *session, Walk *walk, Point site, int32_t reach_cm) {
    int64_t now_ms = session_time_ms(session), turn_at_ms = errand->chase.turn_at_ms;
    if (turn_at_ms && (now_ms < turn_at_ms || point_equal(site, errand->chase.heading))) return RESULT_OK;
    errand->chase.heading = site;
    errand->chase.turn_at_ms = now_ms + CHASE_TURN_MS;
    return walk_within(session, walk, site, reach_cm);
}

static Result close_in(Errand *errand, Session *session, const GameAction *action) {
    Point site = errand->chase.call.point;
    const Object *target = world_find(session_world(session), errand->chase.call.target);
    if (action->target != TARGET_POINT && !(target && session_position(session, target, &site)))
        return RESULT_GONE;
    return head_for(errand, session,
                    game_action_minds_walls(action) ? session_walk_into_reach : session_walk_to, site,
                    action->reach_cm ? action->reach_cm : session_rules(session)->reach_cm);
}

static Result stalk(Errand *errand, Session *session) {
    const Beast *beast = session_beast(session, errand->action.target);
    Result result = RESULT_GONE;
    if (beast) {
        Point site = session_beast_position(session, beast);
        int32_t reach_cm = session_rules(session)->reach_cm;
        bool is_near = session_reaches(session, site, reach_cm);
        result = is_near ? session_act(session, errand->action)
                         : head_for(errand, session, session_walk_into_reach, site, reach_cm);
        if (!is_near && result == RESULT_OK) return RESULT_OK;
    }
    errand_cancel(errand);
    return result;
}

Result errand_chase(Errand *errand, Session *session, GameCalls *calls) {
    if (!errand->chase.is_on) return RESULT_OK;
    if (errand->action.type) return stalk(errand, session);
    GameCall call = errand->chase.call;
    const GameAction *action = game_action_find(session, call.instance, call.name);
    Result result = action ? session_check_game_action(session, action, call.target, call.point) : RESULT_OK;
    if (result == RESULT_OUT_OF_REACH) {
        result = close_in(errand, session, action);
        if (result == RESULT_OK) return RESULT_OK;
    }
    if (action && result == RESULT_OK) game_calls_add(calls, call);
    errand_cancel(errand);
    return result == RESULT_WRONG_TARGET ? RESULT_GONE : result; /* It suited when it was chosen. */
}

static Result start_action(Errand *errand, Session *session, Action action) {
    if (session_is_acting(session)) return RESULT_ACTION_PENDING;
    Result result = errand_foresee(session, action);
    if (result != RESULT_OK) return result;
    if (id_is_wild(action.target)) {
        *errand = (Errand){.action = action, .chase.is_on = true};
        return RESULT_OK;
    }
    bool is_far = session_check(session, action) == RESULT_OUT_OF_REACH;
    result = is_far ? walk_into_reach(session, action) : session_act(session, action);
    if (result == RESULT_OK) *errand = (Errand){.is_waiting = is_far, .action = action};
    return result;
}

static Result start_trade(Errand *errand, Session *session, ObjectId partner) {
    Result result = session_trade_open(session, partner);
    if (result == RESULT_OK) errand_cancel(errand);
    Point site;
    if (result != RESULT_OUT_OF_REACH ||
        !session_position(session, world_find(session_world(session), partner), &site))
        return result;
    result = session_walk_into_reach(session, site, TRADE_RANGE_CM / 2);
    if (result == RESULT_OK) *errand = (Errand){.partner = partner};
    return result;
}

/* Adds the item, or takes it back if it is there. */
static Result toggle_offer(Session *session, ObjectId item) {
    const Trade *trade = session_trade(session);
    if (!trade) return RESULT_NO_TRADE;
    ObjectId items[TRADE_MAX_ITEMS + 1];
    size_t count = 0;
    for (size_t i = 0; i < trade->gives_count; i++)
        if (!id_equal(trade->gives[i], item)) items[count++] = trade->gives[i];
    if (count == trade->gives_count) items[count++] = item;
    return session_trade_offer(session, items, count);
}

Result errand_start(Errand *errand, Session *session, Intent intent) {
    if (intent.kind == INTENT_ACT) return start_action(errand, session, intent.action);
    if (intent.kind == INTENT_TRADE) return start_trade(errand, session, intent.action.target);
    if (intent.kind == INTENT_OFFER || intent.kind == INTENT_TAKE_BACK)
        return toggle_offer(session, intent.action.item);
    if (intent.kind == INTENT_PLAY) *errand = (Errand){.chase = {true, .call = intent.call}};
    if (intent.kind == INTENT_WALK) {
        *errand = (Errand){.near_will_do = is_obstacle(session, intent.point)};
        session_walk_towards(session, intent.point);
    }
    return RESULT_OK;
}

Result errand_walk_ended(Errand *errand, Session *session, Result walk) {
    if (errand->chase.is_on && walk == RESULT_OK) { /* The target may have moved on. */
        errand->chase.turn_at_ms = 0;
        return RESULT_OK;
    }
    Errand ended = *errand;
    errand_cancel(errand);
    if (walk == RESULT_UNREACHABLE && ended.near_will_do) return RESULT_OK;
    if (walk == RESULT_OK && ended.partner.value) return session_trade_open(session, ended.partner);
    return walk == RESULT_OK && ended.is_waiting ? session_act(session, ended.action) : walk;
}
