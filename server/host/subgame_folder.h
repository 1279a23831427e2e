/* Notices what changes in a folder of subgames, and reads it. Calls block, so they belong on a worker.
 *
 * It compares the files' sizes and times from one look to the next. Unlike inotify, that works on network
 * disks and through links, and does not mind how an editor saves. */
#pragma once

#include "common/subgame/package.h"

typedef struct {
    char *name;       /* The subgame's, or the folder's own if that can name none. */
    Package *package; /* Whose scripts load. NULL if it is gone or broken. */
    bool is_gone;
    Error problem;
    char *missing_room; /* If the problem is that it needs this room, which the map lacks. */
} Finding;

typedef struct {
    ARRAY(Finding) findings;
    Error trouble; /* Set if the folder itself cannot be listed; nothing is then taken to be gone. */
    bool is_quiet; /* Nothing has changed for many looks. */
} Findings;

void findings_free(Findings *findings);

typedef struct SubgameFolder SubgameFolder;

/* Whether it is a folder that subgames can be read from. */
bool subgame_folder_check(const char *path, Error *error);

/* The atlas is borrowed. */
SubgameFolder *subgame_folder_open(const char *path, const Atlas *atlas);
void subgame_folder_close(SubgameFolder *folder);

/* Finds each subgame that has changed, or whose library may have, and has since stood still from one look to
 * the next; and each that has been gone for several. */
void subgame_folder_look(SubgameFolder *folder, Findings *found);
/* Finds that one as it is now, changed or not; or all of them if `name` is NULL. */
void subgame_folder_read(SubgameFolder *folder, const char *name, Findings *found);
