#include "client/render/night.h"

#include <string.h>

enum { CELL = 8, PLAYER_RADIUS_CM = 420, LANTERN_RADIUS_CM = 520, CHEST_HEIGHT_CM = 50 };

static const SDL_Color flame = {255, 232, 178, 255}, moon = {214, 216, 236, 255}, pane = {255, 206, 84, 215};

void night_free(Night *night) {
    if (night->texture) SDL_DestroyTexture(night->texture);
    free(night->cells);
    memset(night, 0, sizeof *night);
}

static SDL_Rect spot_on_screen(const Camera *camera, const Lamp *lamp) {
    SDL_Rect all = camera_picture_to_screen(camera, lamp->fixture->picture);
    float width = (float)all.w, height = (float)all.h;
    return (SDL_Rect){all.x + (int)lroundf(lamp->spot.x * width), all.y + (int)lroundf(lamp->spot.y * height),
                      (int)lroundf(lamp->spot.w * width), (int)lroundf(lamp->spot.h * height)};
}

void night_draw_windows(Shapes *shapes, const Scene *scene, const Cutout *fixture) {
    if (scene->daylight.darkness <= 0) return;
    ARRAY_EACH (lamp, &scene->lamps) {
        if (lamp->fixture != fixture->fixture || !lamp_is_window(lamp)) continue;
        shapes_fill(shapes, spot_on_screen(&scene->camera, lamp),
                    color_faded(pane, scene->daylight.darkness * fixture->opacity));
    }
}

static bool fit_to(Night *night, SDL_Renderer *renderer, const Camera *camera) {
    int columns = (camera->width + CELL - 1) / CELL, rows = (camera->height + CELL - 1) / CELL;
    if (columns == night->columns && rows == night->rows) return night->texture != NULL;
    night_free(night);
    night->columns = columns;
    night->rows = rows;
    night->cells = memory_alloc((size_t)columns * (size_t)rows + 1, sizeof *night->cells);
    night->texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, columns, rows);
    SDL_SetTextureBlendMode(night->texture, SDL_BLENDMODE_MOD);
    SDL_SetTextureScaleMode(night->texture, SDL_ScaleModeLinear);
    return night->texture != NULL;
}

static Uint8 raised(Uint8 from, Uint8 to, float share) {
    return to > from ? (Uint8)((float)from + (float)(to - from) * share) : from;
}

static void light_cell(SDL_Color *cell, SDL_Color light, float share) {
    *cell = (SDL_Color){raised(cell->r, light.r, share), raised(cell->g, light.g, share),
                        raised(cell->b, light.b, share), 255};
}

static SDL_Rect cells_under(const Night *night, SDL_Rect rect) {
    SDL_Rect cells = {rect.x / CELL, rect.y / CELL, rect.w / CELL + 1, rect.h / CELL + 1}, within;
    return SDL_IntersectRect(&cells, &(SDL_Rect){0, 0, night->columns, night->rows}, &within) ? within
                                                                                              : (SDL_Rect){0};
}

/* Its strength is the light's opacity. */
static void shine(Night *night, SDL_Point centre, int radius, SDL_Color light) {
    SDL_Rect cells = cells_under(night, rect_around(centre, 2 * radius, 2 * radius));
    float strength = (float)light.a / 255, per_square = 1 / fmaxf((float)radius * (float)radius, 1);
    for (int y = cells.y; y < cells.y + cells.h; y++) {
        for (int x = cells.x; x < cells.x + cells.w; x++) {
            int dx = x * CELL + CELL / 2 - centre.x, dy = y * CELL + CELL / 2 - centre.y;
            float nearness = 1 - (float)(dx * dx + dy * dy) * per_square;
            if (nearness > 0)
                light_cell(&night->cells[y * night->columns + x], light, strength * nearness * nearness);
        }
    }
}

static void light_lamps(Night *night, const Scene *scene) {
    ARRAY_EACH (lamp, &scene->lamps) {
        SDL_Point centre = rect_centre(spot_on_screen(&scene->camera, lamp));
        bool is_on_roof = lamp->fixture->type->kind == KIND_ROOF;
        float strength = is_on_roof                       ? scene_opacity(scene, lamp->fixture)
                         : scene_is_roofed(scene, centre) ? 0
                                                          : 1;
        shine(night, centre, camera_pixels(&scene->camera, lamp->radius_cm), color_faded(flame, strength));
    }
}

/* Every house is lit inside, which shows as its roof lifts. */
static void light_rooms(Night *night, const Scene *scene) {
    for (size_t i = 0; i < scene->place->object_count; i++) {
        const MapObject *roof = &scene->place->objects[i];
        float lifted = roof->type->kind == KIND_ROOF ? 1 - scene_opacity(scene, roof) : 0;
        if (lifted <= 0) continue;
        SDL_Rect cells =
            cells_under(night, rect_inset(camera_picture_to_screen(&scene->camera, roof->picture), CELL));
        for (int cell = 0; cell < cells.w * cells.h; cell++)
            light_cell(&night->cells[(cells.y + cell / cells.w) * night->columns + cells.x + cell % cells.w],
                       flame, 0.85F * lifted);
    }
}

static bool is_lantern(const Session *session, ObjectId id) {
    const Object *object = world_find(session_world(session), id);
    return object && type_is_a(session_type(session, object->state.type), "lantern");
}

static void light_replicas(Night *night, const Scene *scene, const Session *session) {
    const Camera *camera = &scene->camera;
    ARRAY_EACH (cutout, &scene->cutouts) {
        if (cutout->kind != CUTOUT_THING && (cutout->kind != CUTOUT_AVATAR || cutout->is_disguised)) continue;
        const Object *object = world_find(session_world(session), cutout->id);
        SDL_Point centre = camera_to_screen(camera, cutout->position);
        centre.y -= cutout->kind == CUTOUT_AVATAR ? camera_pixels(camera, CHEST_HEIGHT_CM) : 0;
        if (object == session_self(session))
            shine(night, centre, camera_pixels(camera, PLAYER_RADIUS_CM),
                  color_faded(moon, 0.6F * scene->daylight.darkness));
        if (object && is_lantern(session, cutout->kind == CUTOUT_AVATAR ? object->state.hand : cutout->id) &&
            !scene_is_roofed(scene, centre))
            shine(night, centre, camera_pixels(camera, LANTERN_RADIUS_CM), flame);
    }
}

void night_draw(Night *night, SDL_Renderer *renderer, const Scene *scene, const Session *session) {
    if (scene->daylight.darkness <= 0 || !fit_to(night, renderer, &scene->camera)) return;
    for (int i = 0; i < night->columns * night->rows; i++) night->cells[i] = scene->daylight.ambient;
    light_lamps(night, scene);
    light_rooms(night, scene);
    light_replicas(night, scene, session);
    SDL_UpdateTexture(night->texture, NULL, night->cells, night->columns * (int)sizeof *night->cells);
    SDL_RenderCopy(renderer, night->texture, NULL,
                   &(SDL_Rect){0, 0, night->columns * CELL, night->rows * CELL});
}
