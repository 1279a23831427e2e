/* Pictures for OpenGL. Each is made without it, and handed over when it is first drawn. */
#pragma once

#include "client/render/picture.h"
#include "client/solid/studio.h"

enum { SKINS_MAX_PIXELS = 48 * 1000 * 1000 };

typedef struct {
    int width, height;
    SDL_Color *pixels; /* Multiplied by their alpha. NULL once OpenGL has them. */
    SDL_FRect body;    /* Around all that is not faint, as shares of the whole. */
    bool has_holes, repeats;
    SDL_Color mean;
    bool is_pixel_art, is_redrawn_often;
    unsigned texture;
} Skin;

/* Replaces its pixels with those at the studio's top left corner. */
void skin_take(Skin *skin, Studio *studio, int width, int height);
/* Finds its `body`, its mean colour and whether it has holes. */
void skin_survey(Skin *skin);
void skin_free(Skin *skin);

/* In place, for the next mipmap level. Returns the new size. */
SDL_Point pixels_halve(SDL_Color *pixels, SDL_Point size);

/* Set the first two and leave the rest zero. Those that are made stay for as long as their files do. */
typedef struct {
    Studio *studio;
    const Files *world_files;
    IdMap worlds, subgames;
    int64_t pixel_count;
} Skins;

void skins_free(Skins *skins);
void skins_forget_subgames(Skins *skins);

/* Each is NULL if there is no such picture, or past the limit. */
Skin *skins_of_tile(Skins *skins, const TiledTile *tile, int64_t time_ms);
Skin *skins_of_picture(Skins *skins, const Picture *picture, int64_t time_ms);
/* A whole image, which repeats. */
Skin *skins_of_image(Skins *skins, const Files *files, const char *name, bool is_subgames);

/* White, to be tinted. A pattern is a metre square, and repeats. */
typedef enum { STOCK_DISC, STOCK_RING, STOCK_GLOW, STOCK_CLOUD, STOCK_MASONRY, STOCK_SHINGLES } Stock;

Skin *skins_of_stock(Skins *skins, Stock stock);
