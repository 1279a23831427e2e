#include "client/text/shaping.h"

#include "client/text/graphemes.h"

#include <fribidi.h>
#include <utf8proc.h>

typedef struct {
    Paragraph *paragraph;
    uint32_t *characters;
    size_t *grapheme_of; /* For each character. */
    size_t count;
} Shaping;

static void add_characters(Shaping *shaping, const char *text, Grapheme *grapheme) {
    for (size_t at = grapheme->start; at < grapheme->end;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + at, -1, &character);
        if (size <= 0) character = 0xFFFD;
        if (at == grapheme->start) grapheme->character = (uint32_t)character;
        shaping->grapheme_of[shaping->count] = shaping->paragraph->graphemes.count;
        shaping->characters[shaping->count++] = character < ' ' ? ' ' : (uint32_t)character;
        at += size > 0 ? (size_t)size : 1;
    }
}

static void find_graphemes(Shaping *shaping, Fonts *fonts, const char *text) {
    Grapheme grapheme = {0};
    while (text[grapheme.end]) {
        size_t first = shaping->count;
        grapheme = (Grapheme){grapheme.end, grapheme_after(text, grapheme.end), .face = grapheme.face};
        add_characters(shaping, text, &grapheme);
        grapheme.face = fonts_choose(fonts, shaping->paragraph->style.family, shaping->characters + first,
                                     shaping->count - first, grapheme.face);
        array_push(&shaping->paragraph->graphemes, grapheme);
    }
}

static void find_directions(const Shaping *shaping) {
    FriBidiStrIndex count = (FriBidiStrIndex)shaping->count;
    FriBidiCharType *types = memory_alloc(shaping->count, sizeof *types);
    FriBidiBracketType *brackets = memory_alloc(shaping->count, sizeof *brackets);
    FriBidiLevel *levels = memory_alloc(shaping->count, sizeof *levels);
    FriBidiParType base = shaping->paragraph->is_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    fribidi_get_bidi_types(shaping->characters, count, types);
    fribidi_get_bracket_types(shaping->characters, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &base, levels))
        for (size_t i = shaping->count; i--;)
            shaping->paragraph->graphemes.items[shaping->grapheme_of[i]].level = levels[i];
    free(levels);
    free(brackets);
    free(types);
}

/* Spaces, digits and marks have none of their own. */
static hb_script_t script_of(uint32_t character) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? HB_SCRIPT_INVALID : script;
}

/* A run has one face, one direction and one script. */
static size_t end_of_run(const Shaping *shaping, size_t start) {
    const Grapheme *graphemes = shaping->paragraph->graphemes.items,
                   *first = &graphemes[shaping->grapheme_of[start]];
    hb_script_t script = HB_SCRIPT_INVALID;
    size_t end = start;
    for (; end < shaping->count; end++) {
        const Grapheme *grapheme = &graphemes[shaping->grapheme_of[end]];
        hb_script_t own = script_of(grapheme->character);
        if (grapheme->face != first->face || grapheme->level != first->level ||
            (own && script && own != script))
            break;
        if (own) script = own;
    }
    return end;
}

static void take_glyphs(const Shaping *shaping, hb_buffer_t *run) {
    Paragraph *paragraph = shaping->paragraph;
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(run, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(run, NULL);
    for (unsigned i = 0; i < count; i++) {
        Grapheme *grapheme = &paragraph->graphemes.items[shaping->grapheme_of[glyphs[i].cluster]];
        float points_per_unit = (float)paragraph->style.size / grapheme->face->units_per_em;
        if (!grapheme->glyph_count++) grapheme->first_glyph = paragraph->glyphs.count;
        array_push(&paragraph->glyphs,
                   (Glyph){glyphs[i].codepoint, grapheme->width + (float)places[i].x_offset * points_per_unit,
                           (float)-places[i].y_offset * points_per_unit});
        grapheme->width += (float)places[i].x_advance * points_per_unit;
    }
}

static void shape_run(const Shaping *shaping, size_t start, size_t end) {
    /* The caret could not stand inside "fi". Ligatures that a script requires stay. */
    static const hb_feature_t plain = {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START,
                                       HB_FEATURE_GLOBAL_END};
    const Grapheme *first = &shaping->paragraph->graphemes.items[shaping->grapheme_of[start]];
    hb_buffer_t *run = hb_buffer_create();
    hb_buffer_add_utf32(run, shaping->characters, (int)shaping->count, (unsigned)start, (int)(end - start));
    hb_buffer_set_direction(run, first->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_guess_segment_properties(run);
    hb_shape(first->face->shaper, run, &plain, 1);
    take_glyphs(shaping, run);
    hb_buffer_destroy(run);
}

void shape(Paragraph *paragraph, Fonts *fonts, const char *text) {
    size_t size = strlen(text);
    if (!size) return;
    Shaping shaping = {paragraph, memory_alloc(size, sizeof(uint32_t)), memory_alloc(size, sizeof(size_t)),
                       0};
    find_graphemes(&shaping, fonts, text);
    find_directions(&shaping);
    for (size_t start = 0, end; start < shaping.count; start = end) {
        end = end_of_run(&shaping, start);
        shape_run(&shaping, start, end);
    }
    free(shaping.grapheme_of);
    free(shaping.characters);
}
