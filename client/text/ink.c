#include "client/text/ink.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

/* Tall scripts reach a little past the line. A tower of accents is cut there, and covers nobody else's text.
 */
enum { BLEED_POINTS = 4, LARGEST_SIDE = 8192, SUBPIXELS = 64 };

typedef struct {
    uint8_t *coverage;
    int width, height;
    SDL_Rect inked;
} Canvas;

int line_height_of(const Fonts *fonts, TextStyle style) {
    const Typeface *face = fonts_main(fonts, style.family);
    return (int)ceilf((face->ascent_em + face->descent_em) * (float)style.size);
}

static void stamp(Canvas *canvas, const FT_Bitmap *bitmap, SDL_Point at) {
    SDL_Rect part, whole = {at.x, at.y, (int)bitmap->width, (int)bitmap->rows};
    if (!SDL_IntersectRect(&whole, &(SDL_Rect){0, 0, canvas->width, canvas->height}, &part)) return;
    SDL_UnionRect(&canvas->inked, &part, &canvas->inked);
    for (int y = part.y; y < part.y + part.h; y++) {
        for (int x = part.x; x < part.x + part.w; x++) {
            uint8_t *pixel = &canvas->coverage[y * canvas->width + x];
            *pixel = (uint8_t)SDL_min(*pixel + bitmap->buffer[(y - at.y) * bitmap->pitch + x - at.x], 255);
        }
    }
}

/* Hinted up and down only, so that it can stand between two pixels and keep its spacing. */
static void draw_glyph(Canvas *canvas, FT_Face face, uint32_t index, float x, float y) {
    if (FT_Load_Glyph(face, index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) return;
    FT_GlyphSlot glyph = face->glyph;
    FT_Outline_Translate(&glyph->outline, (FT_Pos)((x - floorf(x)) * SUBPIXELS), 0);
    if (FT_Render_Glyph(glyph, FT_RENDER_MODE_LIGHT) != 0) return;
    stamp(canvas, &glyph->bitmap,
          (SDL_Point){(int)floorf(x) + glyph->bitmap_left, (int)lroundf(y) - glyph->bitmap_top});
}

static SDL_Surface *crop(const Canvas *canvas) {
    SDL_Rect inked = canvas->inked;
    if (SDL_RectEmpty(&inked)) return NULL;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, inked.w, inked.h, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; surface && y < inked.h; y++) {
        Uint32 *row = (Uint32 *)((uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        for (int x = 0; x < inked.w; x++)
            row[x] = (Uint32)canvas->coverage[(inked.y + y) * canvas->width + inked.x + x] << 24 | 0xFFFFFFU;
    }
    return surface;
}

static void draw_graphemes(Canvas *canvas, const Fonts *fonts, const Paragraph *paragraph, float scale,
                           int bleed) {
    TextStyle style = paragraph->style;
    float ascent = ceilf(fonts_main(fonts, style.family)->ascent_em * (float)style.size);
    const Typeface *sized = NULL;
    ARRAY_EACH (grapheme, &paragraph->graphemes) {
        FT_Face face = grapheme->face->outlines;
        if (grapheme->face != sized)
            FT_Set_Char_Size(face, 0, lroundf((float)style.size * scale * SUBPIXELS), 0, 0);
        sized = grapheme->face;
        float baseline = ascent + (float)(grapheme->line * line_height_of(fonts, style));
        for (size_t i = 0; i < grapheme->glyph_count; i++) {
            Glyph glyph = paragraph->glyphs.items[grapheme->first_glyph + i];
            draw_glyph(canvas, face, glyph.index, (float)bleed + (grapheme->x + glyph.x) * scale,
                       (float)bleed + (baseline + glyph.y) * scale);
        }
    }
}

SDL_Surface *ink_paragraph(const Fonts *fonts, const Paragraph *paragraph, float scale, SDL_Point *offset) {
    int bleed = (int)(BLEED_POINTS * scale),
        height = paragraph->line_count * line_height_of(fonts, paragraph->style);
    Canvas canvas = {.width = SDL_min((int)(paragraph->width * scale) + 2 * bleed, LARGEST_SIDE),
                     .height = SDL_min((int)((float)height * scale) + 2 * bleed, LARGEST_SIDE)};
    canvas.coverage = memory_alloc((size_t)canvas.width, (size_t)canvas.height);
    draw_graphemes(&canvas, fonts, paragraph, scale, bleed);
    SDL_Surface *surface = crop(&canvas);
    *offset = (SDL_Point){canvas.inked.x - bleed, canvas.inked.y - bleed};
    free(canvas.coverage);
    return surface;
}
