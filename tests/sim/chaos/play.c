/* What the players do: quarrel over a few items at the corners where cells meet. */
#include "tests/sim/chaos/state.h"

static const Object *any_known(Sim *sim, const Session *session) {
    const Rows *rows = &sim->truth->rows;
    return world_find(session_world(session), rows->items[roll(sim, (uint32_t)rows->count)].id);
}

static Point around(Sim *sim, Point centre, int32_t reach_cm) {
    int32_t x = centre.x - reach_cm + (int32_t)roll(sim, 2 * (uint32_t)reach_cm);
    return (Point){x, centre.y - reach_cm + (int32_t)roll(sim, 2 * (uint32_t)reach_cm)};
}

static void walk(Sim *sim, Session *session) {
    const ObjectState *self = &session_self(session)->state;
    Point here = self->motion.to, corner = {clamp_i32((here.x + CELL_CM / 2) / CELL_CM * CELL_CM,
                                                      self->place ? 800 : 1600, self->place ? 800 : 3200),
                                            800};
    uint32_t kind = roll(sim, 20);
    if (kind == 0 || (kind < 6 && self->place)) {
        session_walk_towards(session, (Point){self->place ? 850 : 2450, 1150}); /* The door. */
    } else if (kind < 6) {
        session_walk_towards(session, around(sim, (Point){1600 + 800 * (int32_t)roll(sim, 3), 800}, 150));
    } else {
        session_walk_towards(session, around(sim, corner, kind < 10 ? 350 : 150));
    }
}

/* The first that its replicas allow, so that most actions reach a server. */
static void act(Sim *sim, Session *session) {
    static const char *const types[] = {"take", "take", "get", "get", "put", "put", "open", "drop"};
    /* A room has only what is brought there. */
    if (session_self(session) && place_room_number(session_self(session)->state.place) && one_in(sim, 2))
        session_act(session, (Action){session_action_type(session, "drop"),
                                      .point = session_self(session)->state.motion.to});
    for (int tries = 0; tries < 30 && !session_is_acting(session); tries++) {
        const ActionType *type = session_action_type(session, types[roll(sim, COUNT_OF(types))]);
        const Object *object = any_known(sim, session);
        Point here;
        if (!object || !session_position(session, session_self(session), &here) ||
            (type->operand == OPERAND_POINT && !one_in(sim, 4)))
            continue;
        ObjectId id = object->state.id;
        session_act(session, (Action){type, type->operand == OPERAND_ITEM ? id : NO_OBJECT,
                                      type->operand == OPERAND_TARGET ? id : NO_OBJECT,
                                      .point = around(sim, here, 140)});
    }
}

static void haggle(Sim *sim, Session *session, const Trade *trade) {
    if (one_in(sim, 20)) {
        session_trade_cancel(session);
    } else if (trade->gives_count ? !one_in(sim, 10) : one_in(sim, 2)) {
        session_trade_confirm(session);
    } else {
        ObjectId items[TRADE_MAX_ITEMS];
        size_t count = 0;
        WORLD_EACH_HELD (item, session_world(session), session_self(session)->state.id) {
            if (!item->state.in_hand && count < COUNT_OF(items) && !one_in(sim, 3))
                items[count++] = item->state.id;
        }
        if (count) session_trade_offer(session, items, count);
    }
}

void play_step(Sim *sim, Client *client) {
    Session *session = client->session;
    for (SessionEvent event; session_next_event(session, &event);) {
        if (event.kind == EVENT_GAME_ANSWERED) games_check_answer(sim, client, event.result);
        if (event.kind == EVENT_TRADE_INVITED && !sim->is_calm)
            session_trade_open(session, event.action.target);
    }
    if (sim->now_ms < client->next_move_ms) return;
    client->next_move_ms = sim->now_ms + roll(sim, 300);
    const Object *someone = any_known(sim, session);
    if (sim->is_calm) {
        session_trade_cancel(session);
    } else if (sim->has_a_game && one_in(sim, 4)) {
        games_play(sim, client);
    } else if (sim->has_an_inn && one_in(sim, 5)) {
        inn_play(sim, client);
    } else if (sim->is_a_village && one_in(sim, 8)) {
        village_play(sim, session);
    } else if (session_trade(session) && !one_in(sim, 5)) {
        haggle(sim, session, session_trade(session));
    } else if (one_in(sim, 10)) {
        walk(sim, session);
    } else if (!someone || !one_in(sim, 3) || session_trade_open(session, someone->state.id) != RESULT_OK) {
        act(sim, session);
    }
}
