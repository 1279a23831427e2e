/* The action lock: one action at a time, held until the replicas show its outcome. */
#include "client/session/state.h"

#include "common/base/text.h"

const ActionType *session_action_type(const Session *session, const char *name) {
    return controller_find_type(session->controller, name);
}

const ActionType *session_action_type_at(const Session *session, size_t index) {
    return controller_type_at(session->controller, index);
}

static Result decide(const Session *session, Action *action, Effect *effect) {
    if (session->phase != SESSION_PLAYING) return RESULT_NOT_CONNECTED;
    if (action->type && action->type->uses_hand) action->item = session->self->state.hand;
    Situation situation = session_situation(session);
    return controller_decide(session->controller, &situation, action, effect);
}

Result session_check(const Session *session, Action action) {
    Effect unused;
    return decide(session, &action, &unused);
}

/* Under the same id, so that the master says what became of it rather than doing it twice. */
void acting_resume(Session *session) {
    if (session->acting.phase == ACTING_ASKED)
        session_send(session, &(Message){MESSAGE_REQUEST, .request = {session->acting.asked}});
}

static Result ask(Session *session, Action action) {
    Effect effect;
    Result result = decide(session, &action, &effect);
    if (result == RESULT_NOT_CONNECTED) return result;
    if (result != RESULT_OK && !session_may_be_overridden(session, action)) return result;
    bool may_move = result == RESULT_OK ? effect.kind == EFFECT_MOVE_ACTOR
                                        : action.type == session_action_type(session, "enter");
    if (may_move) walker_wait_to_be_moved(session);
    Acting *acting = &session->acting;
    acting->phase = ACTING_ASKED;
    acting->action = action;
    session->claimed_ms = session->time_ms;
    const Object *item = world_find(session->world, action.item);
    acting->asked = (Act){
        .request = ++acting->last_request,
        .at_ms = session->time_ms,
        .actor_version = session->self->state.version,
        .item = action.item,
        .item_version = item ? item->state.version : 0,
        .target = action.target,
        .point = action.point,
        .terms = action.terms,
        .guest = action.guest,
    };
    text_copy_clean(acting->asked.type, sizeof acting->asked.type, action.type->name);
    acting_resume(session);
    return RESULT_OK;
}

Result session_act(Session *session, Action action) {
    if (session_is_acting(session)) return RESULT_ACTION_PENDING;
    session->acting.retried = false;
    return ask(session, action);
}

bool session_is_acting(const Session *session) {
    return session->acting.phase != ACTING_NOT;
}

void acting_receive(Session *session, const OutcomeMessage *outcome) {
    Acting *acting = &session->acting;
    if (acting->phase != ACTING_ASKED || outcome->request != acting->asked.request) return;
    acting->phase = ACTING_ANSWERED;
    acting->outcome = *outcome;
    if (outcome->opened.value) known_set_open(session, outcome->opened, true);
}

static void finish(Session *session, Result result) {
    Acting *acting = &session->acting;
    SessionEvent event = {.kind = EVENT_ACTION_ENDED,
                          .result = result,
                          .action = acting->action,
                          .request = acting->asked.request};
    if (acting->phase == ACTING_ANSWERED && acting->outcome.result == result)
        text_copy_clean(event.message, sizeof event.message, acting->outcome.message);
    acting->phase = ACTING_NOT;
    array_push(&session->events, event);
    walker_entered(session, result, event.message);
    trading_action_ended(session, result);
}

void acting_step(Session *session) {
    Acting *acting = &session->acting;
    if (acting->phase != ACTING_ANSWERED || session->self->state.version < acting->outcome.actor_version)
        return;
    Result result = acting->outcome.result;
    if (result == RESULT_STALE && !acting->retried) {
        acting->retried = true;
        result = ask(session, acting->action);
        if (result == RESULT_OK) return;
    }
    finish(session, result);
}

/* The point that it was aimed at means another spot now. */
void acting_moved(Session *session) {
    Acting *acting = &session->acting;
    if (acting->phase != ACTING_NOT && acting->action.type->operand == OPERAND_POINT) acting->retried = true;
}

void acting_abandon(Session *session) {
    const Acting *acting = &session->acting;
    if (acting->phase != ACTING_NOT)
        finish(session, acting->phase == ACTING_ANSWERED ? acting->outcome.result : RESULT_UNKNOWN);
}
