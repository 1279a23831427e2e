/* All that subgames add to the game screen, and the calls that it makes to them. */
#pragma once

#include "client/ui/browser.h"
#include "client/ui/game_dialogs.h"
#include "client/ui/gesture_legend.h"

/* {0} to begin with. */
typedef struct {
    Company *company; /* NULL unless the world is this client's own. */
    GameCalls calls;
    Browser browser;
    Habits habits;
    GamePanels panels;
    GameDialogs dialogs;
    Typing typing;
    GestureLegend legend;
} Subgames;

void subgames_free(Subgames *games);

/* Whether the player is in any game that is not always on. */
bool subgames_have_match(const Session *session);

/* True if it is a refusal that the caller must tell, because the browser is not there to. */
bool subgames_take_reply(Subgames *games, const GameReply *reply);

/* Panels, banners, dialogs and markers, after the windows. Returns the action that was clicked, or {0}. */
OfferedAction subgames_show(Subgames *games, Ui *ui, View *view, bool is_chatting);
