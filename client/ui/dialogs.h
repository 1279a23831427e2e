/* Dialogs, and the menu. Each dims the game and keeps the pointer from it. */
#pragma once

#include "client/ui/widgets.h"

typedef enum { CHOICE_NONE, CHOICE_RESUME, CHOICE_HELP, CHOICE_LEAVE, CHOICE_QUIT } Choice;

/* For one with that much room, which dialog_open returns. */
SDL_Rect dialog_rect(const Ui *ui, int width, int height);
SDL_Rect dialog_open(Ui *ui, const char *title, int width, int height);

/* That much room, or what a small screen has. */
int dialog_height_that_fits(const Ui *ui, int height);

Choice dialog_show_menu(Ui *ui);
