/* The images in a world's Files and its subgames', decoded when first asked for. */
#pragma once

#include "common/map/tiled.h"
#include "common/map/types.h"

#include <SDL.h>

typedef struct Textures Textures;

/* Borrows both. Destroy it before the renderer. */
Textures *textures_create(SDL_Renderer *renderer, Files *files);
void textures_destroy(Textures *textures);
/* The same images as plain bright shapes without their shadows, for outlines. */
Textures *textures_create_silhouettes(SDL_Renderer *renderer, Files *files);

SDL_Renderer *textures_renderer(const Textures *textures);

/* By its name in the world's Files. NULL if it is absent or cannot be decoded.
 * Textures are shared, so set the colour and alpha modulation before each use. */
SDL_Texture *textures_get(Textures *textures, const char *name);
/* The same, with the image's colour key made transparent. */
SDL_Texture *textures_get_tiled(Textures *textures, const TiledImage *image);
/* The same for a sprite's image, wherever that is. */
SDL_Texture *textures_get_sprite(Textures *textures, const Sprite *sprite);

/* Call it once any subgame's Files may have gone. */
void textures_forget_subgames(Textures *textures);
