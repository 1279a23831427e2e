#include "client/bot/pastimes.h"

#include "common/base/text.h"

enum { LONGEST_PAUSE_MS = 40 * 1000, ENOUGH_INSTANCES = 24 };

static void start_a_game(Pastimes *pastimes, Session *session) {
    uint32_t count = 0;
    while (session_subgame_at(session, count)) count++;
    if (!count) return;
    GameCall call = {.verb = GAME_VERB_CREATE};
    text_copy_clean(call.name, sizeof call.name,
                    session_subgame_at(session, random_below(&pastimes->random, count))->name);
    session_ask_game(session, call);
}

/* The fewer there are, the likelier it starts one. */
static void choose_a_game(Pastimes *pastimes, Session *session) {
    const InstanceSummary *instance =
        session_instance_at(session, random_below(&pastimes->random, ENOUGH_INSTANCES));
    if (!instance) {
        start_a_game(pastimes, session);
        return;
    }
    session_ask_game(session, (GameCall){.verb = instance->joined ? GAME_VERB_LEAVE : GAME_VERB_JOIN,
                                         .instance = instance->id});
}

static void take_up_one(Pastimes *pastimes, Session *session) {
    if (random_below(&pastimes->random, 2)) {
        session_say(session, "Fine weather for tomatoes.");
    } else {
        pastimes->is_browsing = session_ask_game(session, (GameCall){.verb = GAME_VERB_LIST}) == RESULT_OK;
    }
}

void pastimes_step(Pastimes *pastimes, Session *session) {
    if (session_is_asking_game(session)) return;
    if (pastimes->is_browsing) choose_a_game(pastimes, session);
    pastimes->is_browsing = false;
    if (session_time_ms(session) < pastimes->due_ms) return;
    if (pastimes->due_ms) take_up_one(pastimes, session);
    pastimes->due_ms = session_time_ms(session) + random_below(&pastimes->random, LONGEST_PAUSE_MS);
}
