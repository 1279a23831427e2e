#include "client/render/lamps.h"

#include "common/base/text.h"
#include "common/map/tiled.h"

#include <string.h>

enum { WINDOW_RADIUS_CM = 210, MOST_PIXELS = 1 << 16 };

/* Takes `count` numbers off the front of *text, between commas, semicolons or spaces. */
static bool take_numbers(char **text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *word = strtok_r(NULL, ",; \t\r\n", text);
        if (!word || !text_to_double(word, &numbers[i]) || fabs(numbers[i]) > MOST_PIXELS) return false;
    }
    return true;
}

/* From x, y, width and height in the pixels of its tile, which may be flipped. */
static SDL_FRect spot_on(const MapObject *fixture, const double *pixels) {
    const TiledTile *tile = &fixture->tiled->tile;
    double width = fmax(tile->source.width, 1), height = fmax(tile->source.height, 1);
    SDL_FRect spot = {(float)(pixels[0] / width), (float)(pixels[1] / height), (float)(pixels[2] / width),
                      (float)(pixels[3] / height)};
    if (tile->flips & TILED_FLIP_X) spot.x = 1 - spot.x - spot.w;
    if (tile->flips & TILED_FLIP_Y) spot.y = 1 - spot.y - spot.h;
    return spot;
}

static void add(Lamps *lamps, const MapObject *fixture, SDL_FRect spot, int32_t radius_cm) {
    Area area = fixture->area, picture = fixture->picture;
    double across = spot.x + spot.w / 2, down = spot.y + spot.h / 2;
    Point ground = {area.min.x + (int32_t)(across * (area.max.x - area.min.x)), area.max.y};
    int32_t height_cm = (int32_t)((1 - down) * (picture.max.y - picture.min.y));
    if (lamps->count < LAMPS_MAX) array_push(lamps, (Lamp){fixture, spot, radius_cm, ground, height_cm});
}

static void complain(const Log *log, const TiledProperty *property, const char *wanted) {
    log_write(log, LOG_WARNING, "%s:%d: %s must be %s", property->file, property->line, property->name,
              wanted);
}

static SDL_FRect light_spot(const MapObject *fixture, const Log *log) {
    const TiledProperty *at = tiled_object_property(fixture->tiled, "light_at");
    SDL_FRect spot = {0.5F, 0.5F, 0, 0};
    if (!at || !fixture->tiled->tile.tileset) return spot;
    char *copy = memory_copy_text(at->value), *rest = copy;
    double pixels[4] = {0};
    if (take_numbers(&rest, pixels, 2)) {
        spot = spot_on(fixture, pixels);
    } else {
        complain(log, at, "x and y in the tile's pixels, as in \"24,28\"");
    }
    free(copy);
    return spot;
}

static void add_light(Lamps *lamps, const MapObject *fixture, const Log *log) {
    const TiledProperty *light = tiled_object_property(fixture->tiled, "light");
    if (!light) return;
    double radius_m;
    if (!text_to_double(light->value, &radius_m) || radius_m < 0 || radius_m > LAMP_MAX_RADIUS_M) {
        complain(log, light, "the metres that it reaches, from 0 to 20");
    } else if (radius_m > 0) {
        add(lamps, fixture, light_spot(fixture, log), metres_to_cm(radius_m));
    }
}

static void add_windows(Lamps *lamps, const MapObject *fixture, const Log *log) {
    const TiledProperty *windows = tiled_object_property(fixture->tiled, "windows");
    if (!windows || !fixture->tiled->tile.tileset) return;
    char *copy = memory_copy_text(windows->value), *rest = copy;
    for (double pixels[4]; rest[strspn(rest, ",; \t\r\n")];) {
        if (!take_numbers(&rest, pixels, COUNT_OF(pixels)) || pixels[2] <= 0 || pixels[3] <= 0) {
            complain(log, windows, "x, y, width and height for each, as in \"24,33,26,26; 238,33,26,26\"");
            break;
        }
        add(lamps, fixture, spot_on(fixture, pixels), WINDOW_RADIUS_CM);
    }
    free(copy);
}

Lamps lamps_of_place(const Place *place, const Log *log) {
    Lamps lamps = {0};
    for (size_t i = 0; i < place->object_count; i++) {
        const MapObject *fixture = &place->objects[i];
        if (fixture->type->kind == KIND_ITEM) continue; /* It may have been carried off. */
        add_light(&lamps, fixture, log);
        add_windows(&lamps, fixture, log);
    }
    return lamps;
}
