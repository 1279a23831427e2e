/* Text turned into glyphs and laid out in lines, in any script and either direction. Lengths are in points,
 * and do not depend on the interface's scale. */
#pragma once

#include "client/text/fonts.h"
#include "common/base/array.h"

typedef struct {
    Family family;
    int size;
} TextStyle;

typedef struct {
    uint32_t index; /* In its grapheme's face. */
    float x, y;     /* From the left end of its grapheme's baseline. */
} Glyph;

/* What a reader takes for one character. */
typedef struct {
    size_t start, end;  /* Bytes of the text. */
    uint32_t character; /* Its first. */
    Typeface *face;
    size_t first_glyph, glyph_count;
    int8_t level; /* Of bidirectional embedding: odd runs from right to left. */
    float x, width;
    int line;
} Grapheme;

typedef struct {
    TextStyle style;
    ARRAY(Grapheme) graphemes; /* In the order of reading. */
    ARRAY(Glyph) glyphs;
    bool is_right_to_left;
    float width;
    int line_count;
} Paragraph;

/* With a `wrap_width` of 0 it is one line. */
Paragraph paragraph_lay_out(Fonts *fonts, TextStyle style, const char *text, int wrap_width);
void paragraph_free(Paragraph *paragraph);

/* These are for one line. */

/* The bytes at its start that fit that width. */
size_t paragraph_fitting(const Paragraph *paragraph, float width);
float paragraph_caret_x(const Paragraph *paragraph, size_t offset);
size_t paragraph_offset_at(const Paragraph *paragraph, float x);
