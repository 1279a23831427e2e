#include "client/render/uprights.h"

/* In metres of the picture: a player's waist, and how far a tile has to cover it to be wholly faded. */
static const double waist_height = 0.45, waist_reach = 0.35, fade_distance = 0.3;
static const double see_through = 0.5;

typedef struct {
    Uprights *uprights;
    const TiledLayer *layer;
} Sieve;

/* On an orthogonal map, things stand on their bottom edge. */
static int32_t depth_of(const TiledMap *map, const PlacedTile *placed) {
    int32_t middle = slant_point(map->projection.slant, standing_position(map, placed)).y;
    return map->orientation == TILED_ORTHOGONAL ? middle + CM_PER_TILE / 2 : middle;
}

static bool keep_if_standing(void *context, const PlacedTile *placed) {
    const Sieve *sieve = context;
    Uprights *uprights = sieve->uprights;
    if (!standing_tile(uprights->place, sieve->layer, placed)) return false;
    Upright upright = {*placed, sieve->layer, depth_of(uprights->place->map, placed),
                       uprights->waiting.count};
    array_push(&uprights->waiting, upright);
    return true;
}

void uprights_draw_layer(Uprights *uprights, const TiledLayer *layer) {
    const TiledMap *map = uprights->place->map;
    tiles_sift_layer(uprights->textures, &uprights->camera, map, layer,
                     standing_is_possible(map, layer) ? keep_if_standing : NULL, &(Sieve){uprights, layer});
}

static double opacity_of(const Uprights *uprights, const Upright *upright) {
    const TiledProjection *projection = &uprights->place->map->projection;
    if (!uprights->player) return 1;
    Point feet = slant_point(projection->slant, *uprights->player);
    if (feet.y >= upright->depth) return 1;
    TiledPoint scale = projection->pixels_per_metre,
               waist = {cm_to_metres(feet.x), cm_to_metres(feet.y) - waist_height};
    TiledBox box = placement_box(&upright->placed.placement);
    double inside = fmin(fmin(waist.x - box.min.x / scale.x, box.max.x / scale.x - waist.x) + waist_reach,
                         waist.y - box.min.y / scale.y);
    return 1 - (1 - see_through) * fmin(fmax(inside / fade_distance, 0), 1);
}

static int front_to_back(const void *left, const void *right) {
    const Upright *a = left, *b = right;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return (a->order < b->order) - (a->order > b->order);
}

void uprights_draw_behind(Uprights *uprights, int32_t depth) {
    if (!uprights->is_sorted) array_sort(&uprights->waiting, front_to_back);
    uprights->is_sorted = true;
    for (; uprights->waiting.count; uprights->waiting.count--) {
        const Upright *next = &uprights->waiting.items[uprights->waiting.count - 1];
        if (next->depth >= depth) return;
        tiles_draw_placed(uprights->textures, &uprights->camera, uprights->place->map, next->layer,
                          &next->placed, opacity_of(uprights, next));
    }
}

void uprights_finish(Uprights *uprights) {
    uprights_draw_behind(uprights, INT32_MAX);
    array_free(&uprights->waiting);
}
