#include "client/render/picture.h"

#include "client/render/shapes.h"
#include "client/render/tiles.h"
#include "common/base/hash.h"

#include <string.h>

enum { PAINTED_PIXELS_PER_METRE = 48 };

/* A type that is unknown, or has no picture, borrows that of the root type of its class. */
static const Sprite *sprite_of(const Session *session, const ObjectType *type, ObjectClass object_class) {
    if (!type || !type->sprite.image) type = session_type(session, object_class_name(object_class));
    return type && type->sprite.image ? &type->sprite : NULL;
}

static bool is_same_sprite(const Sprite *a, const Sprite *b) {
    if (!a->image || !b->image) return a->image == b->image;
    return a->files == b->files && strcmp(a->image, b->image) == 0 && a->x == b->x && a->y == b->y &&
           a->width == b->width && a->height == b->height;
}

/* Whether one of the player's games has given the type another picture than the world's. */
static bool is_repainted(const Session *session, const ObjectType *type) {
    const ObjectType *usual = type ? types_find(atlas_types(session_atlas(session)), type->name) : NULL;
    return usual && !is_same_sprite(&usual->sprite, &type->sprite);
}

static Area extent_of_size(int32_t width_cm, int32_t height_cm, Point anchor) {
    return (Area){{-anchor.x, -anchor.y}, {width_cm - anchor.x, height_cm - anchor.y}};
}

static int32_t to_cm(int pixels, double pixels_per_metre) {
    return metres_to_cm(pixels / pixels_per_metre);
}

static Picture sprite_picture(const Sprite *sprite, int column, int row) {
    if (!sprite) return (Picture){0};
    int scale = sprite->pixels_per_metre;
    Point anchor = {to_cm(sprite->anchor_x, scale), to_cm(sprite->anchor_y, scale)};
    return (Picture){
        .sprite = sprite,
        .source = {sprite->x + column * sprite->width, sprite->y + row * sprite->height, sprite->width,
                   sprite->height},
        .extent = extent_of_size(to_cm(sprite->width, scale), to_cm(sprite->height, scale), anchor),
    };
}

static Picture tile_picture(const Session *session, const MapObject *origin) {
    const TiledTile *tile = &origin->tiled->tile;
    const TiledProjection *projection = &atlas_place(session_atlas(session), origin->place)->map->projection;
    if (origin->inside) { /* Its size on the map only kept it out of the way in the editor. */
        int32_t width = to_cm(tile->source.width, projection->pixels_per_metre.x),
                height = to_cm(tile->source.height, projection->pixels_per_metre.y);
        return (Picture){.tile = tile,
                         .extent = extent_of_size(width, height, (Point){width / 2, height / 2})};
    }
    Area box = origin->picture;
    Point at = slant_point(projection->slant, origin->position);
    return (Picture){.tile = tile,
                     .extent = {{box.min.x - at.x, box.min.y - at.y}, {box.max.x - at.x, box.max.y - at.y}}};
}

Picture picture_of_thing(const Session *session, const Object *object) {
    const ObjectType *type = session_type(session, object->state.type);
    const Sprite *sprite = sprite_of(session, type, object->state.object_class);
    if (sprite && sprite->frames > 1)
        return sprite_picture(sprite, session_is_open(session, object->state.id), 0);
    const MapObject *origin = atlas_object(session_atlas(session), object->state.origin);
    if (origin && origin->tiled->tile.tileset && !is_repainted(session, type))
        return tile_picture(session, origin);
    return sprite_picture(sprite, 0, 0);
}

Picture picture_of_type(const Session *session, const ObjectType *type) {
    return sprite_picture(sprite_of(session, type, OBJECT_CLASS_ITEM), 0, 0);
}

static Picture walker_picture(const Sprite *sprite, const ObjectState *walker, const Stride *stride) {
    if (!sprite) return (Picture){0};
    uint64_t choice = walker->appearance
                          ? walker->appearance - 1U
                          : hash_mix(hash_bytes(HASH_START, walker->name, strlen(walker->name)));
    int variant = (int)(choice % (uint64_t)sprite->variants);
    int row = variant * sprite->directions + (int)stride->facing % sprite->directions;
    return sprite_picture(sprite, stride_frame(stride, sprite->frames), row);
}

Picture picture_of_figure(const Session *session, const Object *figure, const Stride *stride) {
    const char *look = figure->state.guise.look;
    const ObjectType *type = session_type(session, *look ? look : figure->state.type);
    return walker_picture(sprite_of(session, type, OBJECT_CLASS_ITEM), &figure->state, stride);
}

Picture picture_of_avatar(const Session *session, const Object *avatar, const Stride *stride) {
    const char *look = avatar->state.guise.look;
    const ObjectType *type = session_type(session, *look ? look : avatar->state.type);
    if (*look && type && type->kind != KIND_AVATAR) return picture_of_type(session, type);
    return walker_picture(sprite_of(session, type, OBJECT_CLASS_AVATAR), &avatar->state, stride);
}

SDL_Rect picture_fit(const Picture *picture, SDL_Rect box) {
    double width = fmax(picture->extent.max.x - picture->extent.min.x, 1);
    double height = fmax(picture->extent.max.y - picture->extent.min.y, 1);
    double scale = fmin(box.w / width, box.h / height);
    return rect_around(rect_centre(box), (int)lround(width * scale), (int)lround(height * scale));
}

void picture_smooth(SDL_Texture *texture, double pixels_per_metre) {
    if (!texture || pixels_per_metre < PAINTED_PIXELS_PER_METRE) return;
    SDL_ScaleMode mode;
    if (SDL_GetTextureScaleMode(texture, &mode) == 0 && mode != SDL_ScaleModeLinear)
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
}

void picture_draw(Textures *textures, const Picture *picture, SDL_Rect target, int64_t time_ms) {
    if (picture->tile) tiles_draw_tile(textures, picture->tile, target, time_ms, 1);
    picture_draw_turned(textures, picture, target, 0, false);
}

void picture_draw_turned(Textures *textures, const Picture *picture, SDL_Rect target, double degrees,
                         bool is_mirrored) {
    SDL_Texture *texture = picture->sprite ? textures_get_sprite(textures, picture->sprite) : NULL;
    if (!texture) return;
    picture_smooth(texture, picture->sprite->pixels_per_metre);
    texture_set_color(texture, (SDL_Color){255, 255, 255, 255});
    SDL_RenderCopyEx(textures_renderer(textures), texture, &picture->source, &target, degrees, NULL,
                     is_mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}
