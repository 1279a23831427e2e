#include "client/render/tiles.h"

#include <string.h>

enum {
    SCREEN_REACH = 1 << 24,     /* In pixels. Whatever lies further out is clamped to fit SDL's ints. */
    MAX_IMAGE_COPIES = 1 << 16, /* Of a repeating image layer, in one view. */
};

static const TiledColour white = {255, 255, 255, 255};

typedef struct {
    Textures *textures;
    TiledPoint scale, origin; /* From the map's pixels to the screen's. */
    Slant undone;             /* After scaling. */
    TiledBox view;            /* In the map's pixels. */
    TiledColour tint;
    double opacity;
    TileSieve *sieve;
    void *sieve_context;
} Painter;

static Painter painter_for(Textures *textures, const TileCamera *camera, const TiledMap *map,
                           const TiledLayer *layer) {
    const TiledProjection *projection = &map->projection;
    Painter painter = {textures,
                       .scale = {camera->pixels_per_metre / projection->pixels_per_metre.x,
                                 camera->pixels_per_metre / projection->pixels_per_metre.y},
                       .origin = {camera->origin_x, camera->origin_y},
                       .undone = camera->from_above ? projection->slant : (Slant){0},
                       .view = EMPTY_BOX,
                       .tint = layer->tint,
                       .opacity = layer->opacity};
    TiledPoint first = {camera->visible.x - camera->origin_x, camera->visible.y - camera->origin_y};
    TiledBox visible = {first, {first.x + camera->visible.w, first.y + camera->visible.h}};
    for (int i = 0; i < 4; i++) {
        TiledPoint corner = slant_apply(painter.undone, box_corner(visible, i));
        box_include(&painter.view, (TiledPoint){corner.x / painter.scale.x, corner.y / painter.scale.y});
    }
    return painter;
}

static SDL_Texture *prepare(Textures *textures, const TiledImage *image, TiledColour tint, double opacity) {
    SDL_Texture *texture = textures_get_tiled(textures, image);
    if (!texture) return NULL;
    SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(texture, (uint8_t)lround(tint.a * fmin(fmax(opacity, 0), 1)));
    return texture;
}

static int snap(double pixel) {
    return (int)floor(fmin(fmax(pixel, -SCREEN_REACH), SCREEN_REACH) + 0.5);
}

/* Each edge is rounded by itself, so that neighbours meet with no seam at any scale. */
static SDL_Rect on_screen(const Painter *painter, TiledBox box) {
    TiledPoint scale = painter->scale, origin = painter->origin;
    int left = snap(origin.x + box.min.x * scale.x), top = snap(origin.y + box.min.y * scale.y);
    return (SDL_Rect){left, top, snap(origin.x + box.max.x * scale.x) - left,
                      snap(origin.y + box.max.y * scale.y) - top};
}

static bool is_in_view(const Painter *painter, TiledBox box) {
    TiledBox view = painter->view;
    return box.max.x > view.min.x && box.min.x < view.max.x && box.max.y > view.min.y &&
           box.min.y < view.max.y;
}

static SDL_Rect source_of(const TiledTile *tile) {
    return (SDL_Rect){tile->source.x, tile->source.y, tile->source.width, tile->source.height};
}

static void draw_unslanted(const Painter *painter, SDL_Texture *texture, const TiledTile *picture,
                           const Placement *placement) {
    SDL_Color color;
    SDL_Point size;
    SDL_GetTextureColorMod(texture, &color.r, &color.g, &color.b);
    SDL_GetTextureAlphaMod(texture, &color.a);
    SDL_QueryTexture(texture, NULL, NULL, &size.x, &size.y);
    SDL_Vertex corners[4];
    TiledRect source = picture->source;
    for (int i = 0; i < 4; i++) {
        TiledPoint spot = box_corner((TiledBox){{0, 0}, {1, 1}}, i), at = placement_point(placement, spot);
        at = slant_undo(painter->undone, (TiledPoint){at.x * painter->scale.x, at.y * painter->scale.y});
        corners[i] = (SDL_Vertex){{(float)(painter->origin.x + at.x), (float)(painter->origin.y + at.y)},
                                  color,
                                  {(float)((source.x + spot.x * source.width) / size.x),
                                   (float)((source.y + spot.y * source.height) / size.y)}};
    }
    SDL_RenderGeometry(textures_renderer(painter->textures), texture, corners, 4, (int[]){0, 1, 2, 0, 2, 3},
                       6);
}

static void draw_as_pictured(const Painter *painter, SDL_Texture *texture, const TiledTile *picture,
                             const Placement *placement, TiledBox box) {
    SDL_Renderer *renderer = textures_renderer(painter->textures);
    SDL_Rect source = source_of(picture), target = on_screen(painter, box);
    SDL_RendererFlip flip =
        (placement->flips_x ? SDL_FLIP_HORIZONTAL : 0) | (placement->flips_y ? SDL_FLIP_VERTICAL : 0);
    if (placement->rotation_deg == 90) {
        /* About a corner, since the centre may fall between pixels. */
        SDL_Rect upright = {target.x + target.w, target.y, target.h, target.w};
        SDL_RenderCopyEx(renderer, texture, &source, &upright, 90, &(SDL_Point){0, 0}, flip);
        return;
    }
    if (placement->rotation_deg != 0) {
        Placement upright = *placement;
        upright.rotation_deg = 0;
        target = on_screen(painter, placement_box(&upright));
    }
    SDL_RenderCopyEx(renderer, texture, &source, &target, placement->rotation_deg, NULL, flip);
}

static void draw_placed(const Painter *painter, const TiledTile *picture, const Placement *placement) {
    TiledBox box = placement_box(placement);
    if (!is_in_view(painter, box)) return;
    SDL_Texture *texture = prepare(painter->textures, picture->image, painter->tint, painter->opacity);
    if (!texture) return;
    if (slant_is_none(painter->undone)) {
        draw_as_pictured(painter, texture, picture, placement, box);
    } else {
        draw_unslanted(painter, texture, picture, placement);
    }
}

static void draw_cell(void *context, const PlacedTile *placed) {
    const Painter *painter = context;
    if (painter->sieve && (!is_in_view(painter, placement_box(&placed->placement)) ||
                           painter->sieve(painter->sieve_context, placed)))
        return;
    draw_placed(painter, &placed->picture, &placed->placement);
}

/* Where the copies of an image start along one axis, and how many there are. */
static double copies_in_view(bool repeats, double view_min, double view_max, int length, double *start) {
    if (!repeats) return 1;
    *start += floor((view_min - *start) / length) * length;
    return ceil((view_max - *start) / length);
}

static void draw_image_layer(const Painter *painter, const TiledMap *map, const TiledLayer *layer) {
    if (!layer->image.name) return;
    int width = layer->image.width, height = layer->image.height;
    TiledTile whole = {.image = &layer->image, .source = {0, 0, width, height}};
    TiledPoint start = layer->offset;
    /* Tiled counts from the left corner of an isometric map. */
    if (map->orientation == TILED_ISOMETRIC) start.x -= map->height * map->projection.step.x;
    double columns =
        copies_in_view(layer->repeats_x, painter->view.min.x, painter->view.max.x, width, &start.x);
    double rows =
        copies_in_view(layer->repeats_y, painter->view.min.y, painter->view.max.y, height, &start.y);
    for (int copy = 0; copy < fmin(columns * rows, MAX_IMAGE_COPIES); copy++) {
        TiledPoint corner = {start.x + fmod(copy, columns) * width, start.y + floor(copy / columns) * height};
        TiledPoint centre = {corner.x + width / 2.0, corner.y + height / 2.0};
        draw_placed(painter, &whole, &(Placement){.centre = centre, .width = width, .height = height});
    }
}

void tiles_sift_layer(Textures *textures, const TileCamera *camera, const TiledMap *map,
                      const TiledLayer *layer, TileSieve *sieve, void *context) {
    if (!layer->visible) return;
    Painter painter = painter_for(textures, camera, map, layer);
    painter.sieve = sieve;
    painter.sieve_context = context;
    if (layer->kind == TILED_IMAGE_LAYER) draw_image_layer(&painter, map, layer);
    if (layer->tile_count)
        placement_visit_layer(map, layer, painter.view, camera->time_ms, draw_cell, &painter);
}

void tiles_draw_layer(Textures *textures, const TileCamera *camera, const TiledMap *map,
                      const TiledLayer *layer) {
    tiles_sift_layer(textures, camera, map, layer, NULL, NULL);
}

void tiles_draw_placed(Textures *textures, const TileCamera *camera, const TiledMap *map,
                       const TiledLayer *layer, const PlacedTile *placed, double opacity) {
    Painter painter = painter_for(textures, camera, map, layer);
    painter.opacity *= opacity;
    draw_placed(&painter, &placed->picture, &placed->placement);
}

void tiles_draw_object(Textures *textures, const TileCamera *camera, const TiledMap *map,
                       const TiledObject *object, double opacity) {
    if (!object->tile.tileset || !object->visible || !object->layer->visible) return;
    Painter painter = painter_for(textures, camera, map, object->layer);
    painter.opacity *= object->opacity * opacity;
    TiledTile picture = tiled_animate(&object->tile, camera->time_ms);
    Placement placement = placement_of_object(object);
    draw_placed(&painter, &picture, &placement);
}

void tiles_draw_tile(Textures *textures, const TiledTile *tile, SDL_Rect target, int64_t time_ms,
                     double opacity) {
    if (!tile->tileset) return;
    TiledTile picture = tiled_animate(tile, time_ms);
    SDL_Texture *texture = prepare(textures, picture.image, white, opacity);
    SDL_Rect source = source_of(&picture);
    if (texture) SDL_RenderCopy(textures_renderer(textures), texture, &source, &target);
}

bool tiles_layer_is_above(const TiledLayer *layer) {
    return tiled_is_true(tiled_layer_property(layer, "above"));
}

/* Many maps mark blocked ground with a wash of colour that is meant for the editor. A collision layer of
 * ordinary, solid tiles is the walls themselves. */
bool tiles_layer_is_marking(const TiledMap *map, const TiledLayer *layer) {
    if (!layer->tile_count || !strcasestr(layer->name, "collision")) return false;
    if (layer->opacity < 1) return true;
    const uint32_t *gid = layer->gids;
    while (!*gid) gid++;
    TiledTile tile;
    return tiled_find_tile(map, *gid, &tile) && tile.image->name && strcasestr(tile.image->name, "collision");
}
