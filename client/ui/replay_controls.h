/* The bar under a replay and its keys: pause, seek and speed. They set the replay's pace. */
#pragma once

#include "client/replay/replay.h"
#include "client/ui/widgets.h"

/* Set the first and leave the rest zero. */
typedef struct {
    Replay *replay;
    bool is_paused;
    int doublings; /* Of the speed. */
    int64_t stepped_ms, quarters_owed;
    bool has_sought; /* For the caller to notice and clear. */
} ReplayControls;

typedef enum { REPLAY_GOES_ON, REPLAY_NEXT_VIEW, REPLAY_CLOSED } ReplayChoice;

/* False if the event is not one of its keys. */
bool replay_controls_handle(ReplayControls *controls, const SDL_Event *event);
/* Plays on by the time since the frame before. */
void replay_controls_step(ReplayControls *controls, const Ui *ui);

SDL_Rect replay_controls_rect(SDL_Rect screen);
ReplayChoice replay_controls_show(ReplayControls *controls, Ui *ui, const char *view_name);

typedef struct {
    char text[24];
} Elapsed;

/* As "3:07" or "1:03:07". */
Elapsed elapsed_text(int64_t ms);
