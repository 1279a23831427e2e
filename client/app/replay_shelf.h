/* The folder that the game records into, and the window that lists it. */
#pragma once

#include "client/ui/widgets.h"

typedef struct {
    char name[256];
    int64_t size, changed_s;
} ShelvedReplay;

/* {0} is closed. */
typedef struct {
    bool is_open;
    ARRAY(ShelvedReplay) replays; /* The newest first. */
    int scrolled;
    Error problem;
} ReplayShelf;

/* Makes the folder, and returns a name in it that is free, for the caller to free. NULL on failure. */
char *replay_shelf_new_path(Error *error);

void replay_shelf_open(ReplayShelf *shelf);
void replay_shelf_close(ReplayShelf *shelf);
/* For every event while it is open. */
void replay_shelf_handle(ReplayShelf *shelf, const SDL_Event *event);
/* The path of the one that was clicked, for the caller to free; else NULL. */
char *replay_shelf_show(ReplayShelf *shelf, Ui *ui);
