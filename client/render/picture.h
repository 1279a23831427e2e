/* What a replica looks like: the tile that its map gave it, or a frame of its type's sprite. */
#pragma once

#include "client/render/stride.h"
#include "client/render/textures.h"
#include "client/session/session.h"

typedef struct {
    const TiledTile *tile; /* NULL for a sprite. */
    const Sprite *sprite;  /* Borrowed as its type is. */
    SDL_Rect source;
    Area extent; /* Around the object's position. */
} Picture;

/* Of an item or a container. One with a second frame shows it while it is open. */
Picture picture_of_thing(const Session *session, const Object *object);
/* As its guise has it. */
Picture picture_of_avatar(const Session *session, const Object *avatar, const Stride *stride);
/* From its look or its type. */
Picture picture_of_figure(const Session *session, const Object *figure, const Stride *stride);
/* Its first frame. A type that is unknown, or NULL, looks like a plain item. */
Picture picture_of_type(const Session *session, const ObjectType *type);

/* The largest rectangle of the picture's shape in the middle of the box. */
SDL_Rect picture_fit(const Picture *picture, SDL_Rect box);

/* Makes an image scale smoothly if it is painted. Pixel art keeps its hard edges. */
void picture_smooth(SDL_Texture *texture, double pixels_per_metre);

void picture_draw(Textures *textures, const Picture *picture, SDL_Rect target, int64_t time_ms);
/* Of a sprite. `degrees` run clockwise. */
void picture_draw_turned(Textures *textures, const Picture *picture, SDL_Rect target, double degrees,
                         bool is_mirrored);
