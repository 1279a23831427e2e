/* What goes with the mouse pointer: the held item in its place, and a note on what a click would do. */
#pragma once

#include "client/render/view.h"
#include "client/ui/intent.h"
#include "client/ui/ui.h"

/* Over everything else. A dragged item is shown as if it were in the hand already. */
void pointer_show(Ui *ui, View *view, Aim aim, ObjectId dragged);
