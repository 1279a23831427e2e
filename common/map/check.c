#include "common/map/check.h"

#include "common/map/atlas_parts.h"

#include <stdio.h>

static void summarise(const TiledMap *map, MapSummary *summary) {
    *summary = (MapSummary){.width = map->width, .height = map->height};
    snprintf(summary->orientation, sizeof summary->orientation, "%s",
             tiled_orientation_name(map->orientation));
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        summary->tile_layers += layer->kind == TILED_TILE_LAYER;
        summary->tiles += layer->tile_count;
        summary->objects += layer->object_count;
    }
    summary->playable = atlas_check_orientation(map, &summary->why_not);
}

bool map_check_with(const char *path, AtlasCheck *further, MapSummary *summary, Error *error) {
    Files *files = files_on_disk(path);
    TiledLoader *loader = tiled_loader_create(files);
    const TiledMap *map = tiled_load(loader, files_main_name(files), error);
    bool ok = map != NULL;
    if (ok) summarise(map, summary);
    if (ok && summary->playable) {
        Atlas *atlas = atlas_load_with(files, loader, error);
        ok = atlas && (!further || further(atlas, error));
        atlas_destroy(atlas);
    } else {
        tiled_loader_destroy(loader);
        files_destroy(files);
    }
    return ok;
}

bool map_check(const char *path, MapSummary *summary, Error *error) {
    return map_check_with(path, NULL, summary, error);
}
