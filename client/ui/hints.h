/* Short hints for a new player, one at a time. Each goes once it has been followed or closed, and the
 * settings remember that. */
#pragma once

#include "client/render/view.h"
#include "client/ui/game_calls.h"
#include "client/ui/widgets.h"

typedef struct {
    char name[2 * (SUBGAME_NAME_MAX + 1)]; /* Empty for none. */
    Sentence text;
    ObjectId subject; /* To point at, if any. */
} Hint;

/* {0} to begin with. */
typedef struct {
    Hint shown;
    int64_t praise_until_ms; /* It stays a moment after it has been followed. */
    bool has_start;
    Point start;
} Hints;

/* The first that suits the player's situation and is not done with. */
Hint hints_choose(Settings *settings, const Session *session, const Scene *scene);

/* For whatever has succeeded, whether or not its hint is up. */
void hints_notice_action(Hints *hints, Ui *ui, const Action *action);
void hints_notice_call(Hints *hints, Ui *ui, const Session *session, const GameCall *call);

/* After the windows, panels and banners, which it keeps clear of. */
void hints_show(Hints *hints, Ui *ui, const View *view);
