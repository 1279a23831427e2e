#include "client/solid/sketches.h"

#include "client/render/beasts.h"

/* Room around the body, for tails, leaps and signs. */
enum { SIDE_ROOM_CM = 45, HEAD_ROOM_CM = 90, FOOT_ROOM_CM = 25, ROWS_STEP = 64 };

typedef struct {
    Studio *studio;
    const Staging *staging;
    SDL_Point next;
    int bottom;
} Sheet;

static bool needs_sketch(const Actor *actor) {
    const Cutout *cutout = &actor->cutout;
    if (!actor->is_in_view || actor->model || cutout->is_flat) return false;
    return cutout->kind == CUTOUT_BEAST || cutout->puppet.is_animal || cutout->puppet.is_mirrored ||
           cutout->puppet.moment.pose != POSE_STAND || cutout->puppet.anatomy.posture.lift;
}

/* One of a few, so that the stamps are used again. The sheet's second half is kept for small ones. */
static int pixels_per_metre(const Sheet *sheet, const Actor *actor) {
    const Eye *eye = sheet->staging->eye;
    double on_screen = eye->focal / fmax(vec_length(vec_sub(actor->body.foot, eye->position)), 1);
    if (sheet->next.y > STUDIO_SIDE / 2 || on_screen < 28) return 24;
    return on_screen < 75 ? 48 : 96;
}

static bool find_room(Sheet *sheet, SDL_Rect *cell) {
    if (sheet->next.x + cell->w > STUDIO_SIDE) sheet->next = (SDL_Point){0, sheet->bottom};
    if (cell->w > STUDIO_SIDE || sheet->next.y + cell->h > STUDIO_SIDE) return false;
    cell->x = sheet->next.x;
    cell->y = sheet->next.y;
    sheet->next.x += cell->w;
    sheet->bottom = SDL_max(sheet->bottom, cell->y + cell->h);
    return true;
}

/* Says whether the card must be mirrored, as a wild animal always faces as it does on the map. */
static bool draw_actor(const Sheet *sheet, const Actor *actor, const Camera *camera) {
    Studio *studio = sheet->studio;
    const Session *session = sheet->staging->session;
    const Cutout *cutout = &actor->cutout;
    const Beast *beast = cutout->kind == CUTOUT_BEAST ? session_beast(session, cutout->id) : NULL;
    if (beast) {
        beast_draw(&studio->stamps, &studio->shapes, camera, session, beast);
        return session_beast_pose(session, beast).faces_left !=
               eye_sees_going_left(sheet->staging->eye, actor->body.foot, actor->bearing);
    }
    Area extent = cutout->picture.extent;
    int32_t sunk_cm = cutout->puppet.is_animal ? 0 : extent.max.y; /* A sprite stands on its bottom edge. */
    Point at = {cutout->position.x, cutout->position.y - sunk_cm};
    Area covered = {{at.x + extent.min.x, at.y + extent.min.y}, {at.x + extent.max.x, at.y + extent.max.y}};
    puppet_draw(&cutout->puppet, &studio->stamps, &studio->shapes, studio->textures, camera, cutout->position,
                camera_area_to_screen(camera, covered));
    return false;
}

/* How much smaller than in 2D its card has been made. */
static double share_of(const Actor *actor) {
    Area extent = actor->cutout.picture.extent;
    return actor->body.skin ? actor->body.top / (actor->body.uv.h * cm_to_metres(extent.max.y - extent.min.y))
                            : 1;
}

/* Its `uv` is left in pixels, since the sheet's height is not known yet. */
static void sketch(Sheet *sheet, Actor *actor, Skin *skin) {
    Area extent = actor->cutout.picture.extent;
    Camera camera = {STUDIO_SIDE, STUDIO_SIDE, .pixels_per_metre = pixels_per_metre(sheet, actor)};
    int side = camera_pixels(&camera, (extent.max.x - extent.min.x) / 2 + SIDE_ROOM_CM);
    int above = camera_pixels(&camera, extent.max.y - extent.min.y + HEAD_ROOM_CM);
    SDL_Rect cell = {.w = 2 * side, .h = above + camera_pixels(&camera, FOOT_ROOM_CM)};
    if (!find_room(sheet, &cell)) return;
    SDL_Point feet = camera_to_screen(&camera, actor->cutout.position);
    camera.origin = (SDL_Point){cell.x + side - feet.x, cell.y + above - feet.y};
    studio_begin(sheet->studio, cell, (SDL_Color){0});
    double metres = share_of(actor) / camera.pixels_per_metre, half = (side - 1) * metres;
    if (draw_actor(sheet, actor, &camera)) half = -half;
    const Card *body = &actor->body;
    actor->sketch = (Card){body->foot,
                           body->across,
                           body->up,
                           -half,
                           half,
                           (above - cell.h + 1) * metres,
                           (above - 1) * metres,
                           skin,
                           {(float)cell.x + 1, (float)cell.y + 1, (float)cell.w - 2, (float)cell.h - 2},
                           body->leans};
}

void sketches_draw(Cast *cast, const Staging *staging, int64_t time_ms) {
    Sheet sheet = {staging->scenery->skins->studio, .staging = staging};
    Skin *skin = &cast->sketches;
    skin->is_redrawn_often = skin->has_holes = true;
    stamps_advance(&sheet.studio->stamps, time_ms);
    for (size_t i = cast->actors.count; i-- > 0;)
        if (needs_sketch(&cast->actors.items[i])) sketch(&sheet, &cast->actors.items[i], skin);
    if (!sheet.bottom) return;
    skin_take(skin, sheet.studio, STUDIO_SIDE, (sheet.bottom + ROWS_STEP - 1) / ROWS_STEP * ROWS_STEP);
    float width = (float)skin->width, height = (float)skin->height;
    ARRAY_EACH (actor, &cast->actors) {
        SDL_FRect *uv = &actor->sketch.uv;
        *uv = (SDL_FRect){uv->x / width, uv->y / height, uv->w / width, uv->h / height};
    }
}
