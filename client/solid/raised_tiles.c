#include "client/solid/raised_tiles.h"

#include "client/render/tiles.h"
#include "client/solid/masonry.h"
#include "common/map/projection.h"
#include "common/map/standing.h"

enum { PATCH_CELLS = 3 }; /* Each way. A patch turns translucent as one. */

static const double usual_m = 2;

typedef struct {
    Scenery *scenery;
    const TiledMap *map;
    const TiledLayer *layer;
    Build build;
    Outline outline;
} Raising;

static double height_of(const TiledMap *map, const TiledLayer *layer) {
    if (!layer->tile_count || !layer->visible || tiles_layer_is_marking(map, layer)) return 0;
    bool is_walls = strcasestr(layer->name, "wall") || strcasestr(layer->name, "collision");
    return scenery_metres(tiled_layer_property(layer, "height"), is_walls ? usual_m : 0);
}

/* Only on a square grid do the sides of a cell lead to its neighbours in this order. */
static bool is_covered(const Raising *raising, Point cell, size_t side) {
    static const Point steps[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    TiledOrientation orientation = raising->map->orientation;
    return (orientation == TILED_ORTHOGONAL || orientation == TILED_ISOMETRIC) &&
           tiled_gid_at(raising->layer, cell.x + steps[side].x, cell.y + steps[side].y);
}

static void add_block(Raising *raising, Point cell) {
    TiledTile tile;
    uint32_t gid = tiled_gid_at(raising->layer, cell.x, cell.y);
    Skin *skin = gid && tiled_find_tile(raising->map, gid, &tile)
                     ? skins_of_tile(raising->scenery->skins, &tile, 0)
                     : NULL;
    if (!skin) return;
    Outline *outline = &raising->outline;
    outline_of_cell(outline, raising->map, cell, raising->layer->offset);
    outline_rescale(outline, raising->map, 1);
    Build *build = &raising->build;
    const TiledProperty *colour = tiled_layer_property(raising->layer, "colour");
    build->colour = scenery_colour(colour, skin->mean);
    build->picture =
        !colour && raising->map->orientation == TILED_ORTHOGONAL && !skin->has_holes ? skin : NULL;
    build->pictured = outline_box(outline);
    if (!build->shape->vertices.count)
        build->origin = (Vec3){build->pictured.min.x, 0, build->pictured.min.y};
    for (size_t side = 0, count = outline->corners.count; side < count; side++)
        if (!is_covered(raising, cell, side))
            masonry_add_side(build, outline->corners.items[side], outline->corners.items[(side + 1) % count]);
    masonry_add_top(build, outline);
}

static void add_patch(Raising *raising, Point first) {
    Build *build = &raising->build;
    if (!build->shape || build->shape->vertices.count) build->shape = scenery_new_shape(raising->scenery);
    for (int i = 0; i < PATCH_CELLS * PATCH_CELLS; i++)
        add_block(raising, (Point){first.x + i % PATCH_CELLS, first.y + i / PATCH_CELLS});
    scenery_add_body(raising->scenery, build->shape, (Siting){build->origin, .scale = 1}, NULL);
}

static void add_blocks(Raising *raising, TiledBox picture) {
    raising->build.pattern = skins_of_stock(raising->scenery->skins, STOCK_MASONRY);
    Area cells = projection_cells_near(raising->map, picture, raising->layer->cells);
    for (int32_t y = floor_divide(cells.min.y, PATCH_CELLS) * PATCH_CELLS; y < cells.max.y; y += PATCH_CELLS)
        for (int32_t x = floor_divide(cells.min.x, PATCH_CELLS) * PATCH_CELLS; x < cells.max.x;
             x += PATCH_CELLS)
            add_patch(raising, (Point){x, y});
    outline_free(&raising->outline);
}

static void add_if_standing(void *context, const PlacedTile *placed) {
    const Raising *raising = context;
    if (!standing_tile(raising->scenery->place, raising->layer, placed)) return;
    TiledPoint scale = raising->map->projection.pixels_per_metre;
    scenery_add_prop(raising->scenery,
                     (Prop){.tile = placed->tile,
                            .foot = vec_of_point(standing_position(raising->map, placed), 0),
                            .width = placed->placement.width / scale.x,
                            .height = placed->placement.height / scale.y});
}

void raised_tiles_add(Scenery *scenery, Area ground) {
    const TiledMap *map = scenery->place->map;
    TiledBox picture = scenery_picture_of(map, ground);
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        Raising raising = {scenery, map, layer, .build.height = height_of(map, layer)};
        if (raising.build.height > 0) {
            add_blocks(&raising, picture);
        } else if (layer->visible && standing_is_possible(map, layer)) {
            placement_visit_layer(map, layer, picture, 0, add_if_standing, &raising);
        }
    }
}
