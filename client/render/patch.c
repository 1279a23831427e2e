#include "client/render/patch.h"

static void draw_diamond(SDL_Renderer *renderer, const Camera *camera, Area ground, SDL_Texture *texture,
                         SDL_Color color) {
    static const SDL_FPoint texture_corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    SDL_FPoint corners[4];
    SDL_Vertex vertices[4];
    camera_area_corners(camera, ground, corners);
    for (int i = 0; i < 4; i++) vertices[i] = (SDL_Vertex){corners[i], color, texture_corners[i]};
    SDL_RenderGeometry(renderer, texture, vertices, 4, (int[]){0, 1, 2, 0, 2, 3}, 6);
}

void patch_fill(Shapes *shapes, const Camera *camera, Area ground, SDL_Color color) {
    if (camera->slant.is_turned) {
        draw_diamond(shapes->renderer, camera, ground, NULL, color);
    } else {
        shapes_fill(shapes, camera_area_to_screen(camera, ground), color);
    }
}

void patch_cover(SDL_Renderer *renderer, const Camera *camera, Area ground, SDL_Texture *texture) {
    if (camera->slant.is_turned) {
        draw_diamond(renderer, camera, ground, texture, (SDL_Color){255, 255, 255, 255});
    } else {
        SDL_Rect target = camera_area_to_screen(camera, ground);
        SDL_RenderCopy(renderer, texture, NULL, &target);
    }
}
