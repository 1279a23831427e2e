#include "client/render/glide.h"

#include "common/base/memory.h"

enum {
    TRAIL_MS = 80,
    ZOOM_MS = 60,
    LONGEST_GLIDE_CM = 400, /* Anything longer is a move by the server. */
};

static const double zooms[] = {0.5, 0.75, 1, 1.25, 1.5, 2}, zoom_tolerance = 0.004;

void glide_advance(Glide *glide, Point followed, double zoom, int64_t now_ms) {
    if (glide->zoom == 0 || point_distance(followed, glide->followed) > LONGEST_GLIDE_CM) {
        *glide = (Glide){followed, .zoom = zoom, .at_ms = now_ms};
        return;
    }
    double elapsed_ms = fmax((double)(now_ms - glide->at_ms), 0), kept = exp(-elapsed_ms / TRAIL_MS);
    double gained = elapsed_ms > 0 ? (1 - kept) * TRAIL_MS / elapsed_ms : 1;
    glide->lag_x_cm = glide->lag_x_cm * kept + (followed.x - glide->followed.x) * gained;
    glide->lag_y_cm = glide->lag_y_cm * kept + (followed.y - glide->followed.y) * gained;
    double zoom_left = (glide->zoom - zoom) * exp(-elapsed_ms / ZOOM_MS);
    glide->zoom = fabs(zoom_left) < zoom_tolerance ? zoom : zoom + zoom_left;
    glide->followed = followed;
    glide->at_ms = now_ms;
}

double zoom_stepped(double zoom, int steps) {
    int nearest = 0, last = (int)COUNT_OF(zooms) - 1;
    for (int i = 1; i <= last; i++)
        if (fabs(zooms[i] - zoom) < fabs(zooms[nearest] - zoom)) nearest = i;
    return zooms[clamp_i32(nearest + clamp_i32(steps, -last, last), 0, last)];
}
