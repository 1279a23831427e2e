/* Flat shapes with smooth corners, which SDL's renderer does not offer. */
#pragma once

#include <SDL.h>

enum { SHAPE_MAX_RADIUS = 32 };

/* Set `renderer` and leave the rest zero. All lengths are in points, which the interface scale turns into
 * pixels. */
typedef struct {
    SDL_Renderer *renderer;
    float scale;                              /* Pixels to a point. 0 counts as 1. */
    SDL_Texture *discs[SHAPE_MAX_RADIUS + 1]; /* By radius, made on first use. */
} Shapes;

void shapes_free(Shapes *shapes);
/* For everything that the renderer draws from now on. */
void shapes_set_scale(Shapes *shapes, float scale);
/* For a texture made at the scale: where to put it so that each of its pixels is one of the screen's. */
SDL_FRect shapes_place(const Shapes *shapes, SDL_Point top_left, SDL_Rect offset_and_size_in_pixels);

void shapes_fill(Shapes *shapes, SDL_Rect rect, SDL_Color color);
void shapes_fill_rounded(Shapes *shapes, SDL_Rect rect, int radius, SDL_Color color);
void shapes_fill_disc(Shapes *shapes, SDL_Point centre, int radius, SDL_Color color);
void shapes_fill_oval(Shapes *shapes, SDL_Rect rect, SDL_Color color);
/* With round ends. The colour must be opaque. */
void shapes_fill_line(Shapes *shapes, SDL_Point from, SDL_Point to, int radius, SDL_Color color);
void shapes_fill_triangle(Shapes *shapes, SDL_Point a, SDL_Point b, SDL_Point c, SDL_Color color);

/* A negative margin makes it larger. */
static inline SDL_Rect rect_inset(SDL_Rect rect, int margin) {
    return (SDL_Rect){rect.x + margin, rect.y + margin, rect.w - 2 * margin, rect.h - 2 * margin};
}

static inline SDL_Point rect_centre(SDL_Rect rect) {
    return (SDL_Point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static inline SDL_Rect rect_around(SDL_Point centre, int width, int height) {
    return (SDL_Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

/* Moved as little as possible. If it cannot fit, its top left corner stays inside. */
static inline SDL_Rect rect_keep_inside(SDL_Rect rect, SDL_Rect bounds) {
    rect.x = SDL_max(SDL_min(rect.x, bounds.x + bounds.w - rect.w), bounds.x);
    rect.y = SDL_max(SDL_min(rect.y, bounds.y + bounds.h - rect.h), bounds.y);
    return rect;
}

static inline SDL_Color color_of_rgb(uint32_t rgb) {
    return (SDL_Color){(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255};
}

static inline SDL_Color color_faded(SDL_Color color, float opacity) {
    color.a = (Uint8)((float)color.a * SDL_clamp(opacity, 0.0F, 1.0F));
    return color;
}

static inline void texture_set_color(SDL_Texture *texture, SDL_Color color) {
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
}
