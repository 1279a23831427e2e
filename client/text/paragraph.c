#include "client/text/paragraph.h"

#include "client/text/graphemes.h"
#include "client/text/shaping.h"

#include <fribidi.h>
#include <math.h>
#include <utf8proc.h>

static bool is_space(const Grapheme *grapheme) {
    return grapheme->character <= ' ' || grapheme->character == 0x3000;
}

/* Chinese and Japanese have no spaces, and break anywhere but inside their punctuation. */
static bool may_break_between(const Grapheme *left, const Grapheme *right) {
    utf8proc_int32_t before = (utf8proc_int32_t)left->character, after = (utf8proc_int32_t)right->character;
    if (is_space(left)) return true;
    utf8proc_category_t closing = utf8proc_category(after);
    return (utf8proc_charwidth(before) == 2 || utf8proc_charwidth(after) == 2) &&
           utf8proc_category(before) != UTF8PROC_CATEGORY_PS && closing != UTF8PROC_CATEGORY_PE &&
           closing != UTF8PROC_CATEGORY_PO;
}

/* A word that is wider than the line is cut. */
static size_t end_of_line(const Paragraph *paragraph, size_t start, int wrap_width) {
    const Grapheme *graphemes = paragraph->graphemes.items;
    size_t last_break = start;
    float width = 0;
    for (size_t i = start; wrap_width && i < paragraph->graphemes.count; i++) {
        if (graphemes[i].character == '\n') return i + 1;
        if (i > start && may_break_between(&graphemes[i - 1], &graphemes[i])) last_break = i;
        width += graphemes[i].width;
        if (width > (float)wrap_width && i > start && !is_space(&graphemes[i]))
            return last_break > start ? last_break : i;
    }
    return paragraph->graphemes.count;
}

/* Puts the graphemes side by side as they are seen. Returns their width. */
static float place_line(Grapheme *graphemes, size_t count, bool is_right_to_left) {
    FriBidiCharType *types = memory_alloc(count, sizeof *types);
    FriBidiLevel *levels = memory_alloc(count, sizeof *levels);
    FriBidiStrIndex *order = memory_alloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        types[i] = FRIBIDI_TYPE_ON;
        levels[i] = graphemes[i].level;
        order[i] = (FriBidiStrIndex)i;
    }
    FriBidiParType base = is_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    bool is_ordered = fribidi_reorder_line(0, types, (FriBidiStrIndex)count, 0, base, levels, NULL, order);
    float x = 0;
    for (size_t i = 0; i < count; i++) {
        Grapheme *grapheme = &graphemes[is_ordered ? (size_t)order[i] : i];
        grapheme->x = x;
        x += grapheme->width;
    }
    free(order);
    free(levels);
    free(types);
    return x;
}

static void add_line(Paragraph *paragraph, size_t start, size_t end, bool wraps) {
    Grapheme *graphemes = paragraph->graphemes.items;
    for (size_t i = end; wraps && i > start && is_space(&graphemes[i - 1]); i--) graphemes[i - 1].width = 0;
    float width = place_line(graphemes + start, end - start, paragraph->is_right_to_left);
    for (size_t i = start; i < end; i++) {
        graphemes[i].line = paragraph->line_count;
        if (paragraph->is_right_to_left) graphemes[i].x -= width; /* From the right edge, for now. */
    }
    paragraph->width = fmaxf(paragraph->width, width);
    paragraph->line_count++;
}

Paragraph paragraph_lay_out(Fonts *fonts, TextStyle style, const char *text, int wrap_width) {
    Paragraph paragraph = {.style = style, .is_right_to_left = reads_right_to_left(text)};
    shape(&paragraph, fonts, text);
    for (size_t start = 0, end; start < paragraph.graphemes.count; start = end) {
        end = end_of_line(&paragraph, start, wrap_width);
        add_line(&paragraph, start, end, wrap_width != 0);
    }
    ARRAY_EACH (grapheme, &paragraph.graphemes)
        if (paragraph.is_right_to_left) grapheme->x += paragraph.width;
    return paragraph;
}

void paragraph_free(Paragraph *paragraph) {
    array_free(&paragraph->graphemes);
    array_free(&paragraph->glyphs);
}

size_t paragraph_fitting(const Paragraph *paragraph, float width) {
    size_t size = 0;
    ARRAY_EACH (grapheme, &paragraph->graphemes) {
        width -= grapheme->width;
        if (width < 0) break;
        size = grapheme->end;
    }
    return size;
}

/* The side at which reading enters it, or the one at which it leaves. */
static float edge_of(const Grapheme *grapheme, bool is_leaving) {
    return grapheme->x + (is_leaving != grapheme->level % 2 ? grapheme->width : 0);
}

/* Beside what was typed last, where two directions meet. */
float paragraph_caret_x(const Paragraph *paragraph, size_t offset) {
    ARRAY_EACH (grapheme, &paragraph->graphemes)
        if (offset <= grapheme->end) return edge_of(grapheme, offset > grapheme->start);
    return paragraph->width;
}

size_t paragraph_offset_at(const Paragraph *paragraph, float x) {
    size_t nearest = 0;
    float least = fabsf(paragraph_caret_x(paragraph, 0) - x);
    ARRAY_EACH (grapheme, &paragraph->graphemes) {
        float distance = fabsf(edge_of(grapheme, true) - x);
        if (distance > least) continue;
        least = distance;
        nearest = grapheme->end;
    }
    return nearest;
}
