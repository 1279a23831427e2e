/* DejaVu, and for what it lacks, whichever of this machine's fonts fontconfig recommends. */
#pragma once

#include "common/base/error.h"

#include <hb.h>

typedef enum { FAMILY_SANS, FAMILY_SANS_BOLD, FAMILY_SERIF_BOLD, FAMILY_COUNT } Family;

typedef struct {
    hb_font_t *shaper; /* It measures in font units. */
    struct FT_FaceRec_ *outlines;
    float units_per_em, ascent_em, descent_em;
} Typeface;

typedef struct Fonts Fonts;

/* NULL if the machine has no font at all. */
Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

/* Faces last as long as the fonts. */
Typeface *fonts_main(const Fonts *fonts, Family family);
/* For the characters of one grapheme. `before` is the face to its left, or NULL. If no font has them, the
 * main one, which draws a box. */
Typeface *fonts_choose(Fonts *fonts, Family family, const uint32_t *characters, size_t count,
                       Typeface *before);
