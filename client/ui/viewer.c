#include "client/ui/viewer.h"

void viewer_update(Viewer *viewer, const Visibility *visibility, SDL_Rect screen) {
    scene_update(&viewer->view->scene, viewer->view->session, visibility, screen.w, screen.h);
}

void viewer_draw(Viewer *viewer, ObjectId highlighted) {
    view_draw(viewer->view, highlighted);
}

SDL_Point viewer_direction(Viewer *viewer, SDL_Point on_screen) {
    (void)viewer;
    return on_screen;
}
