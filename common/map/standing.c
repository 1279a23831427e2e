#include "common/map/standing.h"

#include "common/map/projection.h"

bool standing_is_possible(const TiledMap *map, const TiledLayer *layer) {
    if (!layer->tile_count || tiled_is_true(tiled_layer_property(layer, "above"))) return false;
    return map->orientation != TILED_ORTHOGONAL || tiled_is_true(tiled_layer_property(layer, "standing"));
}

Point standing_position(const TiledMap *map, const PlacedTile *placed) {
    TiledPoint size = map->projection.cell_size;
    TiledPoint middle =
        projection_to_ground(map, point_plus(placed->corner, (TiledPoint){size.x / 2, size.y / 2}));
    return (Point){metres_to_cm(middle.x), metres_to_cm(middle.y)};
}

static bool is_lowest(const TiledMap *map, const TiledLayer *layer) {
    const TiledLayer *lowest = map->layers;
    while (!lowest->tile_count) lowest++;
    return lowest == layer;
}

/* Height alone does not tell, as many flat tiles have tall, empty pictures. */
bool standing_tile(const Place *place, const TiledLayer *layer, const PlacedTile *placed) {
    const TiledMap *map = place->map;
    const TiledTileDetails *details = placed->tile.details;
    const TiledProperty *stated = details ? tiled_property(details->properties, "standing") : NULL;
    if (!stated) stated = tiled_layer_property(layer, "standing");
    if (stated) return tiled_is_true(stated);
    double rise = placed->corner.y - placement_box(&placed->placement).min.y;
    if (rise <= map->projection.cell_size.y / 2 || is_lowest(map, layer)) return false;
    return (details && details->shape_count) ||
           !collision_is_free(place->collision, standing_position(map, placed));
}
