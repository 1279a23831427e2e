/* The world on the screen, in the view that the player has chosen. client/render/sight.h projects and picks
 * in whichever that is. */
#pragma once

#include "client/render/view.h"
#include "client/solid/solid.h"
#include "client/ui/mouse_look.h"

typedef enum { VIEW_2D, VIEW_ORBIT, VIEW_FIRST_PERSON, VIEW_KIND_COUNT } ViewKind;

/* By its name on the command line. */
bool view_kind_find(const char *name, ViewKind *kind);
const char *view_kind_name(ViewKind kind);

/* Set the first two and leave the rest zero. */
typedef struct {
    View *view;
    Ui *ui;
    ViewKind kind;
    Solid *solid; /* From when a 3D view is first chosen. */
    Rig rig;
    MouseLook look;
    Error problem; /* Why it has fallen back on 2D, for the caller to tell and clear. */
    int64_t turned_ms, steered_ms;
    SDL_Point keys, direction;
} Viewer;

void viewer_free(Viewer *viewer);

/* False, with a `problem`, if that view cannot be had. */
bool viewer_choose(Viewer *viewer, ViewKind kind);
/* The mouse turns the camera. */
void viewer_handle(Viewer *viewer, const SDL_Event *event);
/* As keys_turning gives it. Once a frame. */
void viewer_turn(Viewer *viewer, SDL_FPoint turning);
/* Nearer, for positive steps. False in 2D, whose zoom is the caller's. */
bool viewer_zoom(Viewer *viewer, int steps);

/* Fills the view's scene. Once a frame, before anything is picked or drawn. */
void viewer_update(Viewer *viewer, const Visibility *visibility, SDL_Rect screen);
/* `highlighted` may be NO_OBJECT. */
void viewer_draw(Viewer *viewer, ObjectId highlighted);
/* Whether the picture will still change by itself, as models arrive. */
bool viewer_is_loading(const Viewer *viewer);

/* The direction for session_steer, from that of the walking keys or a stick. */
SDL_Point viewer_direction(Viewer *viewer, SDL_Point on_screen);
