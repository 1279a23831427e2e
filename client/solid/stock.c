#include "client/solid/stock.h"

#include "client/solid/space.h"
#include "common/base/hash.h"

enum { SIDE = 128 };

typedef struct {
    double light, alpha;
} Texel;

/* From 0 to 1 as `value` crosses zero. */
static double edge(double value, double softness) {
    return clamp_double(0.5 + value / softness, 0, 1);
}

static double from_centre(double u, double v) {
    return 2 * hypot(u - 0.5, v - 0.5);
}

static Texel disc(double u, double v) {
    return (Texel){1, edge(0.9 - from_centre(u, v), 0.16)};
}

static Texel ring(double u, double v) {
    double off_line = fabs(from_centre(u, v) - 0.78);
    return (Texel){0.15 + 0.85 * edge(0.13 - off_line, 0.03), edge(0.19 - off_line, 0.03)};
}

static Texel glow(double u, double v) {
    return (Texel){1, pow(fmax(1 - from_centre(u, v), 0), 2)};
}

/* It is drawn three times as wide as it is high. */
static Texel cloud(double u, double v) {
    static const struct {
        double x, y, radius;
    } puffs[] = {{0.4, 0.78, 0.25},  {0.85, 0.62, 0.36}, {1.4, 0.52, 0.47},
                 {1.95, 0.66, 0.34}, {2.35, 0.74, 0.26}, {2.68, 0.82, 0.17}};
    double inside = -1;
    for (size_t i = 0; i < COUNT_OF(puffs); i++)
        inside = fmax(inside, puffs[i].radius - hypot(3 * u - puffs[i].x, v - puffs[i].y));
    return (Texel){1 - 0.1 * edge(v - 0.75, 0.3), edge(fmin(inside, 0.92 - v), 0.05)};
}

/* Rows of blocks, each row shifted by half of one. Leaves u and v as they are within the block. */
static double block_light(double *u, double *v, int columns, int rows) {
    int row = (int)(*v * rows);
    double across = *u * columns + (row % 2) / 2.0;
    uint64_t dice = hash_mix((uint64_t)(row * columns + (int)across % columns) + 1);
    *u = across - floor(across);
    *v = *v * rows - row;
    return 0.84 + 0.16 * (double)(dice % 100) / 100;
}

static Texel masonry(double u, double v) {
    double light = block_light(&u, &v, 2, 4), joint = fmin(2 * fmin(u, 1 - u), fmin(v, 1 - v));
    return (Texel){light * (0.66 + 0.34 * edge(joint - 0.06, 0.04)), 1};
}

static Texel shingles(double u, double v) {
    double light = block_light(&u, &v, 3, 4), joint = fmin(fmin(u, 1 - u), 1 - v);
    return (Texel){light * (0.88 + 0.12 * v) * (0.7 + 0.3 * edge(joint - 0.05, 0.04)), 1};
}

Skin stock_paint(Stock stock) {
    static Texel (*const painters[])(double, double) = {
        [STOCK_DISC] = disc,   [STOCK_RING] = ring,       [STOCK_GLOW] = glow,
        [STOCK_CLOUD] = cloud, [STOCK_MASONRY] = masonry, [STOCK_SHINGLES] = shingles};
    Skin skin = {SIDE, SIDE, memory_alloc((size_t)SIDE * SIDE, sizeof(SDL_Color)),
                 .repeats = stock == STOCK_MASONRY || stock == STOCK_SHINGLES};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            Texel texel = painters[stock]((x + 0.5) / SIDE, (y + 0.5) / SIDE);
            Uint8 grey = (Uint8)lround(255 * texel.light * texel.alpha);
            skin.pixels[y * SIDE + x] = (SDL_Color){grey, grey, grey, (Uint8)lround(255 * texel.alpha)};
        }
    }
    return skin;
}
