/* How a hint looks: a card at the top of the screen, and an arrow over what it speaks of. */
#pragma once

#include "client/render/scene.h"
#include "client/ui/widgets.h"

typedef enum { HINT_UNANSWERED, HINT_CLOSED, HINT_NO_MORE } HintAnswer;

/* It is left out while the windows leave it no room. */
HintAnswer hint_card_show(Ui *ui, const char *text, bool is_followed);
void hint_card_point_at(Ui *ui, const Scene *scene, ObjectId subject);
