/* The world on the screen, in the view that the player has chosen. client/render/sight.h projects and picks
 * in whichever that is. */
#pragma once

#include "client/render/view.h"

typedef enum { VIEW_2D, VIEW_ORBIT, VIEW_FIRST_PERSON, VIEW_KIND_COUNT } ViewKind;

/* Set `view` and leave the rest zero. */
typedef struct {
    View *view;
    ViewKind kind;
} Viewer;

/* Fills the view's scene. Once a frame, before anything is picked or drawn. */
void viewer_update(Viewer *viewer, const Visibility *visibility, SDL_Rect screen);
/* `highlighted` may be NO_OBJECT. */
void viewer_draw(Viewer *viewer, ObjectId highlighted);

/* The direction for session_steer, from that of the walking keys or a stick. */
SDL_Point viewer_direction(Viewer *viewer, SDL_Point on_screen);
