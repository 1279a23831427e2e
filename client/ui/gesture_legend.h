/* A card for each gesture on offer, with its shape, label and key, in the bottom right corner. */
#pragma once

#include "client/render/stamps.h"
#include "client/ui/gestures.h"
#include "client/ui/widgets.h"

/* {0} is open. */
typedef struct {
    bool is_folded;
    int aside;  /* The width of what has the corner of the screen. The caller's to set. */
    size_t lit; /* The card whose key was pressed last. */
    int64_t lit_until_ms;
} GestureLegend;

/* What a key or a click on a card does. */
void gesture_legend_press(GestureLegend *legend, const Repertoire *repertoire, size_t index, GameCalls *calls,
                          int64_t now_ms);
/* After the windows: it is left out while one of them is in its place. */
void gesture_legend_show(GestureLegend *legend, Ui *ui, Stamps *stamps, const Repertoire *repertoire,
                         GameCalls *calls);
