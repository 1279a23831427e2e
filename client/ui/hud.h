/* What lies over the world: key hints, the browser's button, passing messages, a walk's goal. */
#pragma once

#include "client/render/sight.h"
#include "client/ui/widgets.h"
#include "client/visibility/visibility.h"

typedef struct {
    char text[256];
    int64_t until_ms;
} Passing;

/* {0} shows only the hints. */
typedef struct {
    Passing toast, title;
    bool toast_is_alarm;
    Point goal;
    int64_t goal_until_ms;
} Hud;

enum { HUD_HINTS_HEIGHT = 28 };

/* Each replaces the one before. */
void hud_toast(Hud *hud, const char *text, bool is_alarm, int64_t now_ms);
void hud_title(Hud *hud, const char *text, int64_t now_ms);
void hud_mark_goal(Hud *hud, Point goal, int64_t now_ms);

/* Under the windows. */
void hud_show_hints(Ui *ui, const Session *session, const Visibility *visibility);
/* Each is true in the frame of a click. */
bool hud_show_games_button(Ui *ui);
bool hud_show_wildlife_button(Ui *ui);
void hud_show_goal(const Hud *hud, Ui *ui, const Scene *scene);
/* Over them. */
void hud_show_reconnecting(Ui *ui);
void hud_show_messages(const Hud *hud, Ui *ui);
