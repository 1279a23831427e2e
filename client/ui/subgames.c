#include "client/ui/subgames.h"

#include "client/ui/advice.h"
#include "client/ui/banners.h"
#include "client/ui/game_actions.h"
#include "client/ui/markers.h"

void subgames_free(Subgames *games) {
    habits_free(&games->habits);
}

bool subgames_have_match(const Session *session) {
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++)
        if (!game_is_always_on(session, game->shown.instance)) return true;
    return false;
}

bool subgames_take_reply(Subgames *games, const GameReply *reply) {
    GameVerb verb = reply->call.verb;
    if (reply->result == RESULT_OK && verb == GAME_VERB_JOIN) {
        games->browser.is_open = false;
        if (games->browser.wants_company) company_fill(games->company, reply->call.instance);
    }
    if (reply->result == RESULT_OK || verb == GAME_VERB_LIST) return false; /* A list is asked for again. */
    if (verb == GAME_VERB_ACT || !games->browser.is_open) return true;
    games->browser.refusal = advice_on(reply->result, reply->why.text);
    return false;
}

OfferedAction subgames_show(Subgames *games, Ui *ui, View *view, bool is_chatting) {
    SheetFrame frame = {ui,
                        view,
                        sheets_collect(view->session),
                        &games->habits,
                        &games->calls,
                        &games->typing,
                        games->company};
    habits_follow(&games->habits, &frame.sheets);
    OfferedAction chosen = game_panels_show(&games->panels, &frame, is_chatting);
    banners_show(ui, view);
    markers_show(ui, view);
    game_dialogs_show(&games->dialogs, &frame);
    typing_end_frame(&games->typing);
    array_free(&frame.sheets);
    return chosen;
}
