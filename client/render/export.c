#include "client/render/export.h"

#include "client/render/export_paint.h"
#include "client/render/textures_cache.h"
#include "common/base/xml.h"
#include "common/map/projection.h"

#include <SDL_image.h>
#include <errno.h>
#include <stdio.h>

enum { CHUNK_SIDE = 16 };
static const double max_painted_pixels = 2e9;

typedef struct {
    const TiledMap *map;
    const TiledLayer *layer;
    TiledBox frame; /* The picture, in the map's pixels. */
    double painted_pixels;
    SDL_Surface *canvas;
    ImageCache images;
    bool failed;
    Error *error;
} Job;

/* Tiled pictures an infinite map by the chunks that have tiles in them. */
static Area used_chunks(const TiledMap *map) {
    TiledBox box = EMPTY_BOX;
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (int y = layer->cells.min.y; y < layer->cells.max.y; y++) {
            for (int x = layer->cells.min.x; x < layer->cells.max.x; x++) {
                if (!tiled_gid_at(layer, x, y)) continue;
                TiledPoint chunk = {floor_divide(x, CHUNK_SIDE) * CHUNK_SIDE,
                                    floor_divide(y, CHUNK_SIDE) * CHUNK_SIDE};
                box_include(&box, chunk);
                box_include(&box, (TiledPoint){chunk.x + CHUNK_SIDE, chunk.y + CHUNK_SIDE});
            }
        }
    }
    if (box.min.x > box.max.x) return (Area){{0, 0}, {1, 1}};
    return (Area){{(int)box.min.x, (int)box.min.y}, {(int)box.max.x, (int)box.max.y}};
}

/* As in Tiled, the picture grows by the offset of every layer, drawn or not. */
static TiledBox picture_frame(const TiledMap *map) {
    Area cells = map->infinite ? used_chunks(map) : (Area){{0, 0}, {map->width, map->height}};
    TiledBox tiles = projection_frame(map, cells), offsets = {0};
    for (size_t i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind != TILED_GROUP) box_include(&offsets, map->layers[i].offset);
    }
    return (TiledBox){{tiles.min.x + floor(offsets.min.x), tiles.min.y + floor(offsets.min.y)},
                      {tiles.max.x + ceil(offsets.max.x), tiles.max.y + ceil(offsets.max.y)}};
}

static void visit_visible_tiles(Job *job, PlacedTileVisitor *visit) {
    const TiledMap *map = job->map;
    for (job->layer = map->layers; job->layer < map->layers + map->layer_count; job->layer++) {
        if (job->layer->visible) placement_visit_layer(map, job->layer, job->frame, 0, visit, job);
    }
}

static void count_pixels(void *context, const PlacedTile *placed) {
    ((Job *)context)->painted_pixels += placed->placement.width * placed->placement.height;
}

static void paint_tile(void *context, const PlacedTile *placed) {
    Job *job = context;
    const TiledTile *picture = &placed->picture;
    if (job->failed) return;
    if (!picture->image->name) return;
    const SDL_Surface *image = image_cache_get(&job->images, picture->image, job->error);
    job->failed = !image;
    if (image)
        export_paint(job->canvas, job->frame.min, image, picture->source, &placed->placement, job->layer);
}

static bool create_canvas(Job *job) {
    job->frame = picture_frame(job->map);
    double width = job->frame.max.x - job->frame.min.x, height = job->frame.max.y - job->frame.min.y;
    if (width > EXPORT_MAX_SIDE || height > EXPORT_MAX_SIDE || width * height > EXPORT_MAX_PIXELS) {
        return xml_fail(
            job->map, job->error,
            "the picture would be %.0f x %.0f pixels; the limit is %d a side and %d million in all", width,
            height, EXPORT_MAX_SIDE, EXPORT_MAX_PIXELS / 1000000);
    }
    visit_visible_tiles(job, count_pixels);
    if (job->painted_pixels > max_painted_pixels) {
        return xml_fail(job->map, job->error,
                        "the tiles have %.0f million pixels to paint; the limit is %.0f million",
                        job->painted_pixels / 1e6, max_painted_pixels / 1e6);
    }
    job->canvas = SDL_CreateRGBSurfaceWithFormat(0, (int)width, (int)height, 32, SDL_PIXELFORMAT_RGBA32);
    return job->canvas || error_set(job->error, "cannot make the picture: %s", SDL_GetError());
}

/* Through a FILE of our own, since SDL_image does not notice a write that fails. */
static bool save(SDL_Surface *canvas, const char *path, Error *error) {
    FILE *file = fopen(path, "wbe");
    if (!file) return error_set(error, "cannot write %s: %s", path, strerror(errno));
    bool encoded = IMG_SavePNG_RW(canvas, SDL_RWFromFP(file, SDL_FALSE), SDL_TRUE) == 0,
         written = !ferror(file);
    if (fclose(file) != 0 || !written) return error_set(error, "cannot write %s: %s", path, strerror(errno));
    return encoded || error_set(error, "cannot write %s: %s", path, SDL_GetError());
}

static bool export_map(Job *job, const char *out_path) {
    if (job->map->orientation == TILED_OBLIQUE)
        return xml_fail(job->map, job->error, "oblique maps cannot be drawn");
    if (!create_canvas(job)) return false;
    visit_visible_tiles(job, paint_tile);
    return !job->failed && save(job->canvas, out_path, job->error);
}

static void *keep_surface(void *context, SDL_Surface *pixels) {
    (void)context;
    return pixels;
}

static void release_surface(void *surface) {
    SDL_FreeSurface(surface);
}

bool export_png(const char *map_path, const char *out_path, Error *error) {
    Files *files = files_on_disk(map_path);
    TiledLoader *loader = tiled_loader_create(files);
    Job job = {
        .map = tiled_load(loader, files_main_name(files), error),
        .images = {.files = files, .adopt = keep_surface, .release = release_surface},
        .error = error,
    };
    bool ok = job.map && export_map(&job, out_path);
    SDL_FreeSurface(job.canvas);
    image_cache_free(&job.images);
    tiled_loader_destroy(loader);
    files_destroy(files);
    return ok;
}
