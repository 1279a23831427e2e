#include "client/solid/skins.h"

#include "client/solid/gl.h"
#include "client/solid/stock.h"
#include "common/base/hash.h"

enum { FAINT_ALPHA = 100, PAINTED_PIXELS_PER_METRE = 48 };

/* What a skin is made from. */
typedef struct {
    SDL_Texture *texture;
    SDL_Rect source;
    uint32_t flips;
    uint32_t repeats;
    uint64_t name; /* A hash, where the texture may be freed and its address used again. */
} Cutting;

void skin_take(Skin *skin, Studio *studio, int width, int height) {
    skin->width = width;
    skin->height = height;
    skin->pixels = memory_resize(skin->pixels, (size_t)width * (size_t)height, sizeof *skin->pixels);
    for (int y = 0; y < height; y++)
        memcpy(skin->pixels + (ptrdiff_t)y * width, studio_row(studio, y),
               (size_t)width * sizeof *skin->pixels);
}

static SDL_Color mean_colour(const Skin *skin) {
    uint64_t red = 0, green = 0, blue = 0, alpha = 1;
    for (const SDL_Color *pixel = skin->pixels; pixel < skin->pixels + (ptrdiff_t)skin->width * skin->height;
         pixel++) {
        red += pixel->r;
        green += pixel->g;
        blue += pixel->b;
        alpha += pixel->a;
    }
    return (SDL_Color){(Uint8)(255 * red / alpha), (Uint8)(255 * green / alpha), (Uint8)(255 * blue / alpha),
                       255};
}

void skin_survey(Skin *skin) {
    SDL_Point min = {skin->width, skin->height}, max = {0, 0};
    for (int y = 0; y < skin->height; y++) {
        for (int x = 0; x < skin->width; x++) {
            bool is_faint = skin->pixels[y * skin->width + x].a < FAINT_ALPHA;
            skin->has_holes |= is_faint;
            if (is_faint) continue;
            min = (SDL_Point){SDL_min(min.x, x), SDL_min(min.y, y)};
            max = (SDL_Point){SDL_max(max.x, x + 1), y + 1};
        }
    }
    skin->mean = mean_colour(skin);
    float width = (float)skin->width, height = (float)skin->height;
    skin->body = max.x ? (SDL_FRect){(float)min.x / width, (float)min.y / height,
                                     (float)(max.x - min.x) / width, (float)(max.y - min.y) / height}
                       : (SDL_FRect){0, 0, 1, 1};
}

void skin_free(Skin *skin) {
    if (skin->texture) gl.DeleteTextures(1, &skin->texture);
    free(skin->pixels);
    *skin = (Skin){0};
}

static SDL_Color mean_of_four(SDL_Color a, SDL_Color b, SDL_Color c, SDL_Color d) {
    return (SDL_Color){(Uint8)((a.r + b.r + c.r + d.r + 2) / 4), (Uint8)((a.g + b.g + c.g + d.g + 2) / 4),
                       (Uint8)((a.b + b.b + c.b + d.b + 2) / 4), (Uint8)((a.a + b.a + c.a + d.a + 2) / 4)};
}

SDL_Point pixels_halve(SDL_Color *pixels, SDL_Point size) {
    SDL_Point half = {SDL_max(size.x / 2, 1), SDL_max(size.y / 2, 1)};
    int right = size.x > 1, down = size.y > 1 ? size.x : 0;
    for (int y = 0; y < half.y; y++) {
        const SDL_Color *from = pixels + (ptrdiff_t)2 * y * size.x;
        for (int x = 0; x < half.x; x++, from += 2)
            pixels[y * half.x + x] = mean_of_four(from[0], from[right], from[down], from[down + right]);
    }
    return half;
}

static void free_all(Skins *skins, IdMap *kept) {
    size_t cursor = 0;
    for (Skin *skin; (skin = id_map_next(kept, &cursor));) {
        skins->pixel_count -= (int64_t)skin->width * skin->height;
        skin_free(skin);
    }
    id_map_free_with_values(kept);
    *kept = (IdMap){0};
}

void skins_forget_subgames(Skins *skins) {
    free_all(skins, &skins->subgames);
    textures_forget_subgames(skins->studio->textures);
}

void skins_free(Skins *skins) {
    free_all(skins, &skins->subgames);
    free_all(skins, &skins->worlds);
}

static Skin *keep(Skins *skins, IdMap *kept, uint64_t key, Skin made) {
    Skin *skin = memory_alloc(1, sizeof *skin);
    *skin = made;
    skin_survey(skin);
    skins->pixel_count += (int64_t)skin->width * skin->height;
    id_map_put(kept, key, skin);
    return skin;
}

static void copy_to_studio(Studio *studio, Cutting cut, SDL_Rect to) {
    SDL_RendererFlip flip = (cut.flips & TILED_FLIP_X ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE) |
                            (cut.flips & TILED_FLIP_Y ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE);
    studio_begin(studio, to, (SDL_Color){0});
    texture_set_color(cut.texture, (SDL_Color){255, 255, 255, 255});
    SDL_RenderCopyEx(studio->shapes.renderer, cut.texture, &cut.source, &to, 0, NULL, flip);
}

static Skin *skin_of_cut(Skins *skins, IdMap *kept, Cutting cut, bool is_pixel_art) {
    if (!cut.texture || SDL_RectEmpty(&cut.source)) return NULL;
    uint64_t key = hash_mix(hash_bytes(HASH_START, &cut, sizeof cut)) | 1;
    Skin *known = id_map_get(kept, key);
    if (known || skins->pixel_count > SKINS_MAX_PIXELS) return known;
    SDL_Rect to = {0, 0, SDL_min(cut.source.w, STUDIO_SIDE), SDL_min(cut.source.h, STUDIO_SIDE)};
    copy_to_studio(skins->studio, cut, to);
    Skin made = {.repeats = cut.repeats, .is_pixel_art = is_pixel_art};
    skin_take(&made, skins->studio, to.w, to.h);
    return keep(skins, kept, key, made);
}

Skin *skins_of_tile(Skins *skins, const TiledTile *tile, int64_t time_ms) {
    if (!tile->tileset) return NULL;
    TiledTile frame = tiled_animate(tile, time_ms);
    Cutting cut = {textures_get_tiled(skins->studio->textures, frame.image),
                   {frame.source.x, frame.source.y, frame.source.width, frame.source.height},
                   .flips = tile->flips};
    return skin_of_cut(skins, &skins->worlds, cut, tile->tileset->tile_width < PAINTED_PIXELS_PER_METRE);
}

Skin *skins_of_picture(Skins *skins, const Picture *picture, int64_t time_ms) {
    const Sprite *sprite = picture->sprite;
    if (!sprite) return picture->tile ? skins_of_tile(skins, picture->tile, time_ms) : NULL;
    Cutting cut = {textures_get_sprite(skins->studio->textures, sprite), .source = picture->source};
    return skin_of_cut(skins, sprite->files == skins->world_files ? &skins->worlds : &skins->subgames, cut,
                       sprite->pixels_per_metre < PAINTED_PIXELS_PER_METRE);
}

Skin *skins_of_image(Skins *skins, const Files *files, const char *name, bool is_subgames) {
    Cutting cut = {textures_get_sprite(skins->studio->textures, &(Sprite){.image = name, .files = files}),
                   .repeats = true, .name = hash_bytes(HASH_START, name, strlen(name))};
    if (cut.texture) SDL_QueryTexture(cut.texture, NULL, NULL, &cut.source.w, &cut.source.h);
    return skin_of_cut(skins, is_subgames ? &skins->subgames : &skins->worlds, cut, false);
}

Skin *skins_of_stock(Skins *skins, Stock stock) {
    uint64_t key = 2 * ((uint64_t)stock + 1); /* The others are odd. */
    Skin *known = id_map_get(&skins->worlds, key);
    return known ? known : keep(skins, &skins->worlds, key, stock_paint(stock));
}
