/* "How to play", with the keys as the player has bound them. */
#pragma once

#include "client/ui/dialogs.h"

/* {0} to begin with. */
typedef struct {
    int page, scrolled;
    bool was_by_pad;
} Help;

Choice help_show(Help *help, Ui *ui);
