#include "client/ui/viewer.h"

#include "common/map/projection.h"

/* Each change of direction is a message to the server. */
enum { STEER_EVERY_MS = 100, LONGEST_FRAME_MS = 200 };

static const double degrees_per_pixel = 0.18, key_degrees_per_s = 110;
static const char *const names[VIEW_KIND_COUNT] = {"2d", "2.5d", "first-person"};

bool view_kind_find(const char *name, ViewKind *kind) {
    for (*kind = 0; *kind < VIEW_KIND_COUNT; ++*kind)
        if (strcmp(name, names[*kind]) == 0) return true;
    *kind = VIEW_2D;
    return false;
}

const char *view_kind_name(ViewKind kind) {
    return names[kind];
}

void viewer_free(Viewer *viewer) {
    viewer_choose(viewer, VIEW_2D);
    solid_destroy(viewer->solid);
    viewer->solid = NULL;
}

static Quality chosen_quality(Settings *settings) {
    const char *name = settings_text(settings, "view.quality", "auto");
    if (strcmp(name, "quick") == 0) return QUALITY_QUICK;
    if (strcmp(name, "fine") == 0) return QUALITY_FINE;
    if (strcmp(name, "auto") != 0) settings_complain(settings, "view.quality", "auto, quick or fine");
    return QUALITY_DEFAULT;
}

/* It starts out looking up the map's picture, as the 2D view does. */
static bool start_solid(Viewer *viewer) {
    const Session *session = viewer->view->session;
    Error error;
    viewer->solid = solid_create(viewer->view->shapes, session, chosen_quality(viewer->ui->settings),
                                 log_to_stderr(LOG_WARNING), &error);
    if (!viewer->solid)
        return error_set(
            &viewer->problem,
            "The 3D views need OpenGL 2.1, so this stays 2D. Install your graphics driver, or Mesa. (%s)",
            error.text);
    const TiledMap *map = atlas_place(session_atlas(session), session_self(session)->state.place)->map;
    TiledPoint up = projection_to_ground(map, (TiledPoint){0, -1});
    viewer->rig = rig_start(vec_heading((Vec3){up.x, 0, up.y}));
    return true;
}

bool viewer_choose(Viewer *viewer, ViewKind kind) {
    if (kind != VIEW_2D && !viewer->solid && !start_solid(viewer)) return false;
    viewer->kind = kind;
    viewer->rig.is_first_person = kind == VIEW_FIRST_PERSON;
    viewer->view->scene.lens = NULL;
    viewer->look.is_wanted =
        kind == VIEW_FIRST_PERSON && settings_flag(viewer->ui->settings, "view.mouse_look", true);
    if (!viewer->look.is_wanted) mouse_look_settle(&viewer->look, viewer->ui, false);
    return true;
}

static void turn_by(Viewer *viewer, double right_deg, double down_deg) {
    Settings *settings = viewer->ui->settings;
    double sensitivity = settings_number(settings, "view.sensitivity", 0.1, 10, 1);
    if (settings_flag(settings, "view.invert", false)) down_deg = -down_deg;
    rig_turn(&viewer->rig, radians(right_deg * sensitivity), radians(down_deg * sensitivity));
}

void viewer_handle(Viewer *viewer, const SDL_Event *event) {
    mouse_look_pin(&viewer->look, viewer->ui);
    if (viewer->kind == VIEW_2D || event->type != SDL_MOUSEMOTION) return;
    if (viewer->look.has_mouse || event->motion.state & SDL_BUTTON_MMASK)
        turn_by(viewer, event->motion.xrel * degrees_per_pixel, event->motion.yrel * degrees_per_pixel);
}

void viewer_turn(Viewer *viewer, SDL_FPoint turning) {
    double degrees =
        key_degrees_per_s * (double)SDL_min(viewer->ui->now_ms - viewer->turned_ms, LONGEST_FRAME_MS) / 1000;
    viewer->turned_ms = viewer->ui->now_ms;
    if (viewer->kind != VIEW_2D) turn_by(viewer, turning.x * degrees, turning.y * degrees / 2);
}

bool viewer_zoom(Viewer *viewer, int steps) {
    if (viewer->kind == VIEW_ORBIT) rig_zoom(&viewer->rig, steps);
    return viewer->kind != VIEW_2D;
}

void viewer_update(Viewer *viewer, const Visibility *visibility, SDL_Rect screen) {
    Scene *scene = &viewer->view->scene;
    if (viewer->kind == VIEW_2D) {
        scene_update(scene, viewer->view->session, visibility, screen.w, screen.h);
    } else {
        solid_update(viewer->solid, scene, visibility, &viewer->rig, (SDL_Point){screen.w, screen.h});
    }
}

void viewer_draw(Viewer *viewer, ObjectId highlighted) {
    if (viewer->kind == VIEW_2D) {
        view_draw(viewer->view, highlighted);
        return;
    }
    view_keep_up(viewer->view);
    if (solid_draw(viewer->solid, &viewer->view->scene, highlighted)) return;
    error_format(&viewer->problem,
                 "OpenGL cannot draw a picture of this size, so this is 2D again. Try a smaller window.");
    viewer_choose(viewer, VIEW_2D);
}

bool viewer_is_loading(const Viewer *viewer) {
    return viewer->kind != VIEW_2D && solid_is_loading(viewer->solid);
}

SDL_Point viewer_direction(Viewer *viewer, SDL_Point on_screen) {
    if (viewer->kind == VIEW_2D) {
        Point way = slant_undo_direction(viewer->view->scene.camera.slant, on_screen.x, on_screen.y);
        return (SDL_Point){way.x, way.y};
    }
    bool is_held = on_screen.x == viewer->keys.x && on_screen.y == viewer->keys.y;
    if (is_held && viewer->ui->now_ms - viewer->steered_ms < STEER_EVERY_MS) return viewer->direction;
    viewer->keys = on_screen;
    viewer->steered_ms = viewer->ui->now_ms;
    return viewer->direction = rig_direction(&viewer->rig, on_screen);
}
