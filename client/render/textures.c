#include "client/render/textures.h"

#include "client/render/textures_cache.h"

enum { DEEPEST_SHADOW = 110 };

struct Textures {
    SDL_Renderer *renderer;
    ImageCache cache, subgames;
};

static void *upload(void *renderer, SDL_Surface *pixels) {
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, pixels);
    SDL_FreeSurface(pixels);
    if (texture) SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

static void *upload_silhouette(void *renderer, SDL_Surface *pixels) {
    for (int y = 0; y < pixels->h; y++) {
        SDL_Color *row = (SDL_Color *)((Uint8 *)pixels->pixels + (ptrdiff_t)y * pixels->pitch);
        for (int x = 0; x < pixels->w; x++)
            row[x] = (SDL_Color){255, 246, 196, row[x].a > DEEPEST_SHADOW ? row[x].a : 0};
    }
    return upload(renderer, pixels);
}

static void release(void *texture) {
    SDL_DestroyTexture(texture);
}

Textures *textures_create(SDL_Renderer *renderer, Files *files) {
    Textures *textures = memory_alloc(1, sizeof *textures);
    textures->renderer = renderer;
    textures->cache = (ImageCache){.files = files, .adopt = upload, .release = release, .context = renderer};
    textures->subgames = textures->cache;
    return textures;
}

Textures *textures_create_silhouettes(SDL_Renderer *renderer, Files *files) {
    Textures *textures = textures_create(renderer, files);
    textures->cache.adopt = textures->subgames.adopt = upload_silhouette;
    return textures;
}

void textures_destroy(Textures *textures) {
    if (!textures) return;
    image_cache_free(&textures->cache);
    textures_forget_subgames(textures);
    free(textures);
}

SDL_Renderer *textures_renderer(const Textures *textures) {
    return textures->renderer;
}

SDL_Texture *textures_get_tiled(Textures *textures, const TiledImage *image) {
    Error ignored;
    return image->name ? image_cache_get(&textures->cache, image, &ignored) : NULL;
}

SDL_Texture *textures_get(Textures *textures, const char *name) {
    return textures_get_tiled(textures, &(TiledImage){.name = name});
}

SDL_Texture *textures_get_sprite(Textures *textures, const Sprite *sprite) {
    if (sprite->files == textures->cache.files) return textures_get(textures, sprite->image);
    return image_cache_get_from(&textures->subgames, sprite->files, sprite->image);
}

void textures_forget_subgames(Textures *textures) {
    image_cache_free(&textures->subgames);
}
