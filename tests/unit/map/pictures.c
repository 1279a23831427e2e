#include "tests/unit/map/pictures.h"

#include "client/render/export.h"
#include "tests/support/test.h"

#include <SDL.h>
#include <spawn.h>
#include <stb_image.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static Pixels read_png(const char *path) {
    Pixels picture;
    int channels;
    picture.pixels = (TiledColour *)stbi_load(path, &picture.width, &picture.height, &channels, 4);
    assert_non_null(picture.pixels);
    return picture;
}

Pixels exported_pixels(const char *map_path) {
    const char *path = scratch_path(scratch_folder(), "ours.png");
    Error error;
    if (!export_png(map_path, path, &error)) fail_msg("%s", error.text);
    return read_png(path);
}

static bool run(const char *const *words) {
    setenv("QT_QPA_PLATFORM", "offscreen", true);
    setenv("QT_LOGGING_RULES", "*=false", true);
    pid_t child;
    int status;
    return posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

bool tmxrasterizer_is_installed(void) {
    if (run((const char *[]){"tmxrasterizer", "--version", NULL})) return true;
    puts("skipped: tmxrasterizer, from the package tiled, is not installed");
    return false;
}

static Pixels rasterized_pixels(const char *map_path, bool *is_orthogonal) {
    Files *files = files_on_disk(map_path);
    TiledLoader *loader = tiled_loader_create(files);
    const TiledMap *map = tiled_load(loader, files_main_name(files), &(Error){0});
    assert_non_null(map);
    const char *path = scratch_path(scratch_folder(), "theirs.png");
    const char *start[] = {"tmxrasterizer", "--no-smoothing", map_path, path};
    const char **words = memory_alloc(COUNT_OF(start) + 2 * map->layer_count + 1, sizeof *words);
    const char **word = mempcpy(words, start, sizeof start);
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (layer->kind != TILED_OBJECT_LAYER && layer->kind != TILED_IMAGE_LAYER) continue;
        *word++ = "--hide-layer";
        *word++ = layer->name;
    }
    *is_orthogonal = map->orientation == TILED_ORTHOGONAL;
    assert_true(run(words));
    free(words);
    tiled_loader_destroy(loader);
    files_destroy(files);
    return read_png(path);
}

static int difference(TiledColour a, TiledColour b) {
    if (a.a != b.a) return UINT8_MAX;
    return SDL_max(abs(a.r - b.r), SDL_max(abs(a.g - b.g), abs(a.b - b.b)));
}

/* A translucent pixel's colour can fall halfway between two values, which Qt rounds either way. Where soft
 * edges overlap, as they do on slanted grids, that carries over to a few opaque pixels. */
void assert_export_matches_tmxrasterizer(const char *map_path) {
    bool is_orthogonal;
    Pixels ours = exported_pixels(map_path), theirs = rasterized_pixels(map_path, &is_orthogonal);
    if (ours.width != theirs.width || ours.height != theirs.height)
        fail_msg("%s: %d x %d, not %d x %d", map_path, ours.width, ours.height, theirs.width, theirs.height);
    int inexact = 0;
    for (int i = 0; i < ours.width * ours.height; i++) {
        int by = difference(ours.pixels[i], theirs.pixels[i]);
        if (by > 1) fail_msg("%s: pixel %d, %d differs", map_path, i % ours.width, i / ours.width);
        inexact += by && (ours.pixels[i].a == 0 || ours.pixels[i].a == UINT8_MAX);
    }
    if (inexact > (is_orthogonal ? 0 : ours.width * ours.height / 20000))
        fail_msg("%s: %d opaque pixels differ", map_path, inexact);
    free(ours.pixels);
    free(theirs.pixels);
}
