#include "client/solid/solid.h"

#include "client/solid/film.h"
#include "client/solid/frame.h"

/* A larger screen gets a picture of this many pixels, enlarged. */
enum { QUICK_PIXELS = 1280 * 720, FINE_PIXELS = 2560 * 1440, FINE_SAMPLES = 4 };

struct Solid {
    Shapes *shapes;
    GlContext context;
    Film film;
    Painter painter;
    Ground ground;
    Stage stage;
    unsigned ground_generation;
};

Solid *solid_create(Shapes *shapes, const Session *session, Quality quality, Log log, Error *error) {
    Solid *solid = memory_alloc(1, sizeof *solid);
    solid->shapes = shapes;
    if (!gl_open(&solid->context, shapes->renderer, error) || !painter_init(&solid->painter, error) ||
        !stage_open(&solid->stage, session, log, error)) {
        solid_destroy(solid);
        return NULL;
    }
    solid->painter.is_fine = quality ? quality == QUALITY_FINE : !solid->context.is_software;
    solid->painter.has_anisotropy =
        solid->painter.is_fine && solid->context.has_anisotropy && !solid->context.is_software;
    return solid;
}

void solid_destroy(Solid *solid) {
    if (!solid) return;
    gl_enter(&solid->context);
    ground_clear(&solid->ground);
    stage_close(&solid->stage);
    film_free(&solid->film);
    gl_close(&solid->context);
    free(solid);
}

void solid_update(Solid *solid, Scene *scene, const Visibility *visibility, const Rig *rig, SDL_Point size) {
    gl_enter(&solid->context);
    stage_update(&solid->stage, scene, visibility, rig, size);
}

static double pixels_per_point(const Solid *solid) {
    const Eye *eye = &solid->stage.eye;
    double most = solid->painter.is_fine ? FINE_PIXELS : QUICK_PIXELS;
    return fmin(solid->shapes->scale > 0 ? solid->shapes->scale : 1, sqrt(most / eye->width / eye->height));
}

bool solid_draw(Solid *solid, const Scene *scene, ObjectId highlighted) {
    Stage *stage = &solid->stage;
    SDL_Rect screen = {0, 0, stage->eye.width, stage->eye.height};
    if (SDL_RectEmpty(&screen)) return true;
    gl_enter(&solid->context);
    if (solid->ground_generation != stage->ground_generation) ground_clear(&solid->ground);
    solid->ground_generation = stage->ground_generation;
    double scale = pixels_per_point(solid);
    SDL_Point size = {(int)lround(screen.w * scale), (int)lround(screen.h * scale)};
    if (!film_load(&solid->film, size, solid->painter.is_fine ? FINE_SAMPLES : 0)) return false;
    frame_draw(&(Frame){&solid->painter, &solid->ground, stage, scene, highlighted, scale});
    film_show(&solid->film, solid->shapes->renderer, screen);
    return true;
}

bool solid_is_loading(const Solid *solid) {
    return models_are_busy(solid->stage.models);
}
