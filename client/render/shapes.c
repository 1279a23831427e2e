#include "client/render/shapes.h"

#include "common/base/memory.h"

#include <math.h>

static void drop_discs(Shapes *shapes) {
    for (int radius = 0; radius <= SHAPE_MAX_RADIUS; radius++) {
        if (shapes->discs[radius]) SDL_DestroyTexture(shapes->discs[radius]);
        shapes->discs[radius] = NULL;
    }
}

void shapes_free(Shapes *shapes) {
    drop_discs(shapes);
    *shapes = (Shapes){0};
}

void shapes_set_scale(Shapes *shapes, float scale) {
    if (scale != shapes->scale) drop_discs(shapes);
    shapes->scale = scale;
    SDL_RenderSetScale(shapes->renderer, scale, scale);
}

static float scale_of(const Shapes *shapes) {
    return shapes->scale > 0 ? shapes->scale : 1;
}

static int to_pixels(const Shapes *shapes, int points) {
    return (int)floorf((float)points * scale_of(shapes));
}

/* By its edges, so that at a scale like 1.5 neighbours still meet. */
static SDL_Rect pixels_under(const Shapes *shapes, SDL_Rect rect) {
    int x = to_pixels(shapes, rect.x), y = to_pixels(shapes, rect.y);
    return (SDL_Rect){x, y, to_pixels(shapes, rect.x + rect.w) - x, to_pixels(shapes, rect.y + rect.h) - y};
}

/* The software renderer cuts fractions off, so rounding errors must fall away from zero. */
static float to_points(const Shapes *shapes, int pixels) {
    return ((float)pixels + (pixels < 0 ? -0.01F : 0.01F)) / scale_of(shapes);
}

static SDL_FRect points_under(const Shapes *shapes, SDL_Rect pixels) {
    return (SDL_FRect){to_points(shapes, pixels.x), to_points(shapes, pixels.y), to_points(shapes, pixels.w),
                       to_points(shapes, pixels.h)};
}

SDL_FRect shapes_place(const Shapes *shapes, SDL_Point top_left, SDL_Rect offset_and_size_in_pixels) {
    offset_and_size_in_pixels.x += to_pixels(shapes, top_left.x);
    offset_and_size_in_pixels.y += to_pixels(shapes, top_left.y);
    return points_under(shapes, offset_and_size_in_pixels);
}

static SDL_Texture *create_disc(SDL_Renderer *renderer, int radius) {
    int size = 2 * radius;
    Uint32 *pixels = memory_alloc((size_t)size * (size_t)size, sizeof *pixels);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            double coverage = radius + 0.5 - hypot(x + 0.5 - radius, y + 0.5 - radius);
            pixels[y * size + x] = (Uint32)(255 * SDL_clamp(coverage, 0.0, 1.0)) << 24 | 0xFFFFFFU;
        }
    }
    SDL_Texture *disc =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, size, size);
    SDL_UpdateTexture(disc, NULL, pixels, size * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(disc, SDL_BLENDMODE_BLEND);
    free(pixels);
    return disc;
}

static void fill_pixels(Shapes *shapes, SDL_Rect pixels, SDL_Color color) {
    if (SDL_RectEmpty(&pixels)) return;
    SDL_FRect rect = points_under(shapes, pixels);
    SDL_SetRenderDrawBlendMode(shapes->renderer, color.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(shapes->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(shapes->renderer, &rect);
}

void shapes_fill(Shapes *shapes, SDL_Rect rect, SDL_Color color) {
    fill_pixels(shapes, pixels_under(shapes, rect), color);
}

static SDL_Texture *coloured_disc(Shapes *shapes, int radius, SDL_Color color) {
    if (!shapes->discs[radius])
        shapes->discs[radius] = create_disc(shapes->renderer, to_pixels(shapes, radius));
    texture_set_color(shapes->discs[radius], color);
    return shapes->discs[radius];
}

static void fill_corners(Shapes *shapes, SDL_Rect pixels, SDL_Texture *disc, int size) {
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, bottom = corner / 2;
        SDL_Rect from = {right * size, bottom * size, size, size};
        SDL_FRect to = points_under(shapes, (SDL_Rect){pixels.x + right * (pixels.w - size),
                                                       pixels.y + bottom * (pixels.h - size), size, size});
        SDL_RenderCopyF(shapes->renderer, disc, &from, &to);
    }
}

void shapes_fill_rounded(Shapes *shapes, SDL_Rect rect, int radius, SDL_Color color) {
    if (SDL_RectEmpty(&rect)) return;
    int shorter_side = SDL_min(rect.w, rect.h), widest = SDL_min(shorter_side / 2, SHAPE_MAX_RADIUS);
    radius = SDL_clamp(radius, 0, widest);
    SDL_Rect pixels = pixels_under(shapes, rect);
    int corner = to_pixels(shapes, radius), between = pixels.w - 2 * corner;
    if (corner > 0) fill_corners(shapes, pixels, coloured_disc(shapes, radius, color), corner);
    /* The parts must not overlap, or a translucent shape would show seams. */
    fill_pixels(shapes, (SDL_Rect){pixels.x + corner, pixels.y, between, corner}, color);
    fill_pixels(shapes, (SDL_Rect){pixels.x, pixels.y + corner, pixels.w, pixels.h - 2 * corner}, color);
    fill_pixels(shapes, (SDL_Rect){pixels.x + corner, pixels.y + pixels.h - corner, between, corner}, color);
}

void shapes_fill_disc(Shapes *shapes, SDL_Point centre, int radius, SDL_Color color) {
    shapes_fill_rounded(shapes, rect_around(centre, 2 * radius, 2 * radius), radius, color);
}

void shapes_fill_oval(Shapes *shapes, SDL_Rect rect, SDL_Color color) {
    SDL_RenderCopy(shapes->renderer, coloured_disc(shapes, SDL_clamp(rect.w / 2, 1, SHAPE_MAX_RADIUS), color),
                   NULL, &rect);
}

void shapes_fill_line(Shapes *shapes, SDL_Point from, SDL_Point to, int radius, SDL_Color color) {
    int dx = to.x - from.x, dy = to.y - from.y, steps = 1 + (int)hypot(dx, dy) / 2;
    for (int i = 0; i <= steps; i++) {
        SDL_Point centre = {from.x + dx * i / steps, from.y + dy * i / steps};
        shapes_fill_oval(shapes, rect_around(centre, 2 * radius, 2 * radius), color);
    }
}

static SDL_Vertex vertex(SDL_Point at, SDL_Color color) {
    return (SDL_Vertex){.position = {(float)at.x, (float)at.y}, .color = color};
}

void shapes_fill_triangle(Shapes *shapes, SDL_Point a, SDL_Point b, SDL_Point c, SDL_Color color) {
    SDL_Vertex corners[] = {vertex(a, color), vertex(b, color), vertex(c, color)};
    SDL_SetRenderDrawBlendMode(shapes->renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(shapes->renderer, NULL, corners, 3, NULL, 0);
}
