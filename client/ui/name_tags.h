/* Names over the players' heads, and names and balloons over figures'. */
#pragma once

#include "client/render/view.h"
#include "client/ui/ui.h"

enum { NAME_TAG_HEIGHT = 18 };

/* In a crowd, only the nearest players and the one `hovered` have theirs. A balloon has its label if its
 * figure is near or hovered. */
void name_tags_show(Ui *ui, View *view, ObjectId hovered);

/* Whether it is an avatar that the player can see, or the player's own. */
bool name_tags_can_mark(const Ui *ui, const View *view, const Cutout *cutout);
