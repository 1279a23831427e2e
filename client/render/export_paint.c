#include "client/render/export_paint.h"

static TiledColour *pixel_at(const SDL_Surface *surface, int x, int y) {
    return (TiledColour *)surface->pixels + (ptrdiff_t)y * (surface->pitch / (int)sizeof(TiledColour)) + x;
}

/* Dividing by 255 as 257 / 65536 rounds a few products down, and Tiled's pictures have them so. */
static uint8_t scale_channel(uint8_t value, uint8_t by) {
    return (uint8_t)((value * by * 257 + 32768) / 65536);
}

static TiledColour scale_colour(TiledColour colour, TiledColour by) {
    return (TiledColour){scale_channel(colour.r, by.r), scale_channel(colour.g, by.g),
                         scale_channel(colour.b, by.b), scale_channel(colour.a, by.a)};
}

static TiledColour premultiply(TiledColour colour) {
    return scale_colour(colour, (TiledColour){colour.a, colour.a, colour.a, 255});
}

static TiledColour fade(TiledColour colour, uint8_t alpha) {
    return scale_colour(colour, (TiledColour){alpha, alpha, alpha, alpha});
}

/* Of a premultiplied colour. Tiled tints a pixel as it would look on white, and then restores its alpha. */
static TiledColour apply_tint(TiledColour colour, TiledColour tint) {
    if ((tint.r & tint.g & tint.b & tint.a) == 255) return colour;
    uint8_t white = (uint8_t)(255 - colour.a);
    TiledColour on_white = {(uint8_t)(colour.r + white), (uint8_t)(colour.g + white),
                            (uint8_t)(colour.b + white), 255};
    return fade(fade(scale_colour(on_white, (TiledColour){tint.r, tint.g, tint.b, 255}), colour.a), tint.a);
}

/* Tiled blends with 16 bits a channel. Rounding as it does keeps edges that overlap from drifting apart. */
enum { WIDE_MAX = 65535, WIDENING = WIDE_MAX / 255 };

static uint32_t wide_product(uint32_t a, uint32_t b) {
    uint32_t product = a * b;
    return (product + (product >> 16) + 0x8000) >> 16;
}

/* Halves go down. */
static uint8_t share_of(uint32_t part, uint32_t whole) {
    return (uint8_t)(part < whole ? (2 * 255 * part + whole - 1) / (2 * whole) : 255);
}

/* `over` is premultiplied and `under` is not. */
static TiledColour blend(TiledColour over, uint8_t opacity, TiledColour under) {
    const uint8_t above[] = {over.r, over.g, over.b, over.a}, below[] = {under.r, under.g, under.b, 255};
    uint32_t uncovered = WIDE_MAX - wide_product(over.a * WIDENING, opacity * WIDENING), sum[4];
    for (size_t i = 0; i < COUNT_OF(sum); i++) {
        sum[i] = wide_product(above[i] * WIDENING, opacity * WIDENING) +
                 wide_product(wide_product(below[i] * WIDENING, under.a * WIDENING), uncovered);
    }
    if (!sum[3]) return (TiledColour){0};
    return (TiledColour){share_of(sum[0], sum[3]), share_of(sum[1], sum[3]), share_of(sum[2], sum[3]),
                         share_of(sum[3], WIDE_MAX)};
}

/* Tiled has opacity in 256ths and then in 255ths, rounding down each time. */
static uint8_t stepped_opacity(double opacity) {
    return (uint8_t)(floor(opacity * 256) * 255 / 256);
}

static void paint_pixel(TiledColour *target, TiledColour colour, TiledColour tint, uint8_t opacity) {
    if (!colour.a) return;
    colour = apply_tint(premultiply(colour), tint);
    *target = colour.a == 255 && opacity == 255 ? colour : blend(colour, opacity, *target);
}

/* From an offset on the canvas to the same offset in the source. */
static TiledPoint into_source(const Placement *placement, TiledRect source, TiledPoint offset) {
    TiledPoint upright = point_rotate(offset, -placement->rotation_deg);
    return (TiledPoint){
        upright.x * source.width / (placement->flips_x ? -placement->width : placement->width),
        upright.y * source.height / (placement->flips_y ? -placement->height : placement->height)};
}

static int pixel_within(double edge, int limit) {
    return (int)fmin(fmax(floor(edge + 0.5), 0), limit);
}

void export_paint(SDL_Surface *canvas, TiledPoint corner, const SDL_Surface *image, TiledRect source,
                  const Placement *placement, const TiledLayer *layer) {
    TiledBox box = placement_box(placement);
    int left = pixel_within(box.min.x - corner.x, canvas->w),
        right = pixel_within(box.max.x - corner.x, canvas->w);
    int top = pixel_within(box.min.y - corner.y, canvas->h),
        bottom = pixel_within(box.max.y - corner.y, canvas->h);
    /* Just short of a pixel's middle, so that a picture half a pixel along rounds up, as its edges do. */
    const double middle = 0.5 - 1e-6;
    TiledPoint across = into_source(placement, source, (TiledPoint){1, 0});
    uint8_t opacity = stepped_opacity(layer->opacity);
    bool is_askew = fmod(placement->rotation_deg, 90) != 0; /* It then leaves the corners of its box empty. */
    for (int y = top; y < bottom; y++) {
        TiledPoint start = into_source(placement, source,
                                       (TiledPoint){corner.x + left + middle - placement->centre.x,
                                                    corner.y + y + middle - placement->centre.y});
        for (int x = 0; x < right - left; x++) {
            TiledPoint spot = {source.width / 2.0 + start.x + x * across.x,
                               source.height / 2.0 + start.y + x * across.y};
            if (is_askew && (spot.x < 0 || spot.y < 0 || spot.x >= source.width || spot.y >= source.height))
                continue;
            int column = source.x + clamp_i32((int)spot.x, 0, source.width - 1);
            int row = source.y + clamp_i32((int)spot.y, 0, source.height - 1);
            if (column < image->w && row < image->h)
                paint_pixel(pixel_at(canvas, left + x, y), *pixel_at(image, column, row), layer->tint,
                            opacity);
        }
    }
}
