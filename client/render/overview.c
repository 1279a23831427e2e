#include "client/render/overview.h"

enum {
    MOST_PIXELS_PER_METRE = 24,
    FINENESS = 2,           /* A square is painted this much larger and shrunk, which evens its detail out. */
    SQUARES_PER_FRAME = 12, /* So that a large map does not stall the game. */
};

void overview_free(Overview *overview) {
    if (overview->texture) SDL_DestroyTexture(overview->texture);
    if (overview->easel) SDL_DestroyTexture(overview->easel);
    *overview = (Overview){0};
}

static Camera camera_for_whole(const Place *place) {
    Camera camera = camera_for_map(place->map, 0, 0);
    Area picture = slant_area(camera.slant, collision_bounds(place->collision));
    double longest_m =
        cm_to_metres(SDL_max(SDL_max(picture.max.x - picture.min.x, picture.max.y - picture.min.y), 1));
    double fitting = fmin((OVERVIEW_SQUARE * OVERVIEW_SQUARES - 1) / longest_m, MOST_PIXELS_PER_METRE);
    camera.pixels_per_metre = fitting > 1 ? floor(fitting) : fitting;
    SDL_Rect all = camera_picture_to_screen(&camera, picture);
    camera.origin = (SDL_Point){-all.x, -all.y};
    camera.width = SDL_max(all.w, 1);
    camera.height = SDL_max(all.h, 1);
    return camera;
}

static SDL_Texture *create_target(SDL_Renderer *renderer, int width, int height) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, width, height);
    if (texture) SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

void overview_follow(Overview *overview, const View *view) {
    if (overview->place == view->scene.place) return;
    overview_free(overview);
    overview->place = view->scene.place;
    overview->camera = camera_for_whole(overview->place);
}

static void paint_square(Overview *overview, View *view, int column, int row) {
    SDL_Renderer *renderer = view->shapes->renderer;
    SDL_Rect square = {column * OVERVIEW_SQUARE, row * OVERVIEW_SQUARE, OVERVIEW_SQUARE, OVERVIEW_SQUARE};
    Camera fine = overview->camera;
    fine.pixels_per_metre *= FINENESS;
    fine.origin = (SDL_Point){(fine.origin.x - square.x) * FINENESS, (fine.origin.y - square.y) * FINENESS};
    fine.width = fine.height = OVERVIEW_SQUARE * FINENESS;
    SDL_SetRenderTarget(renderer, overview->easel);
    view_draw_still(view, overview->place, fine);
    SDL_SetRenderTarget(renderer, overview->texture);
    SDL_RenderCopy(renderer, overview->easel, NULL, &square);
    SDL_SetRenderTarget(renderer, NULL);
    overview->is_painted[row][column] = true;
}

static bool has_textures(Overview *overview, SDL_Renderer *renderer) {
    int side = OVERVIEW_SQUARE * OVERVIEW_SQUARES;
    if (!overview->easel)
        overview->easel = create_target(renderer, OVERVIEW_SQUARE * FINENESS, OVERVIEW_SQUARE * FINENESS);
    if (overview->easel && !overview->texture) {
        overview->texture = create_target(renderer, side, side);
        if (!overview->texture || SDL_SetRenderTarget(renderer, overview->texture) != 0) return false;
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderTarget(renderer, NULL);
    }
    return overview->texture != NULL;
}

void overview_draw(Overview *overview, View *view, SDL_Rect part, SDL_Rect target) {
    if (SDL_RectEmpty(&part) || !has_textures(overview, view->shapes->renderer)) return;
    int painted = 0;
    for (int row = part.y / OVERVIEW_SQUARE; row * OVERVIEW_SQUARE < part.y + part.h; row++)
        for (int column = part.x / OVERVIEW_SQUARE; column * OVERVIEW_SQUARE < part.x + part.w; column++)
            if (!overview->is_painted[row][column] && painted++ < SQUARES_PER_FRAME)
                paint_square(overview, view, column, row);
    SDL_RenderCopy(view->shapes->renderer, overview->texture, &part, &target);
}
