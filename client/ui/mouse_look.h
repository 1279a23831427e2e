/* In first person the mouse turns the head, and the pointer stays in the middle of the screen. */
#pragma once

#include "client/ui/ui.h"

typedef struct {
    bool is_wanted; /* By the player. */
    bool is_lent;   /* To a menu, a dialog or a gesture, for as long as that lasts. */
    bool has_mouse;
} MouseLook;

/* After each event that the Ui has seen. */
void mouse_look_pin(const MouseLook *look, Ui *ui);
/* At the end of each frame: takes the mouse or gives it back, and draws the sights. */
void mouse_look_settle(MouseLook *look, Ui *ui, bool pointer_is_needed);
