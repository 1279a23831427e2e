/* The panels of the player's games, down the left side. */
#pragma once

#include "client/connection/company.h"
#include "client/render/view.h"
#include "client/ui/sheet_field.h"
#include "client/ui/sheet_habits.h"
#include "client/ui/widgets.h"

/* What panels and dialogs work from in one frame. */
typedef struct {
    Ui *ui;
    View *view;
    Sheets sheets;
    Habits *habits;
    GameCalls *calls;
    Typing *typing;
    Company *company;
} SheetFrame;

/* {0} to begin with. */
typedef struct {
    size_t page;
    int bottom; /* Of the last, as of the latest frame. */
} GamePanels;

/* After the windows, which they keep clear of. Returns the action that was clicked, or {0}. */
OfferedAction game_panels_show(GamePanels *panels, const SheetFrame *frame, bool is_chatting);
