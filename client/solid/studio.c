#include "client/solid/studio.h"

bool studio_open(Studio *studio, Files *files, Error *error) {
    *studio = (Studio){
        .canvas = SDL_CreateRGBSurfaceWithFormat(0, STUDIO_SIDE, STUDIO_SIDE, 32, SDL_PIXELFORMAT_RGBA32)};
    SDL_Renderer *renderer = studio->canvas ? SDL_CreateSoftwareRenderer(studio->canvas) : NULL;
    if (!renderer) return error_set(error, "%s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    studio->shapes.renderer = studio->stamps.renderer = renderer;
    studio->textures = textures_create(renderer, files);
    return true;
}

void studio_close(Studio *studio) {
    meadow_free(&studio->meadow);
    stamps_free(&studio->stamps);
    textures_destroy(studio->textures);
    SDL_Renderer *renderer = studio->shapes.renderer;
    shapes_free(&studio->shapes);
    if (renderer) SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(studio->canvas);
}

void studio_begin(Studio *studio, SDL_Rect part, SDL_Color ground) {
    SDL_RenderFlush(studio->shapes.renderer);
    SDL_SetClipRect(studio->canvas, NULL);
    SDL_FillRect(studio->canvas, &part,
                 SDL_MapRGBA(studio->canvas->format, ground.r, ground.g, ground.b, ground.a));
    SDL_RenderSetClipRect(studio->shapes.renderer, &part);
}

const SDL_Color *studio_row(Studio *studio, int y) {
    SDL_RenderFlush(studio->shapes.renderer);
    return (const SDL_Color *)studio->canvas->pixels + (ptrdiff_t)y * STUDIO_SIDE;
}
