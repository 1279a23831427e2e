#include "client/text/fonts.h"

#include "common/base/array.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <utf8proc.h>
#include FT_FREETYPE_H

typedef struct {
    FcFontSet *fonts; /* Best first. NULL until the main face first falls short. */
    Typeface **faces; /* For each of them, once it has been opened. */
} Fallbacks;

struct Fonts {
    FT_Library freetype;
    FcConfig *config;
    Typeface *main[FAMILY_COUNT];
    Fallbacks fallbacks[FAMILY_COUNT];
};

static const struct {
    const char *file, *pattern;
} families[FAMILY_COUNT] = {
    [FAMILY_SANS] = {"DejaVuSans.ttf", "DejaVu Sans,sans\\-serif"},
    [FAMILY_SANS_BOLD] = {"DejaVuSans-Bold.ttf", "DejaVu Sans,sans\\-serif:bold"},
    [FAMILY_SERIF_BOLD] = {"DejaVuSerif-Bold.ttf", "DejaVu Serif,serif:bold"},
};

/* Where Debian, Fedora, Arch and others keep DejaVu. Finding it there spares starting fontconfig. */
static const char *const usual_folders[] = {
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/dejavu-serif-fonts",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/dejavu",
};

static Typeface *open_face(const Fonts *fonts, const char *path, int index) {
    FT_Face outlines;
    if (FT_New_Face(fonts->freetype, path, index, &outlines) != 0) return NULL;
    if (!FT_IS_SCALABLE(outlines)) {
        FT_Done_Face(outlines);
        return NULL;
    }
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(file, (unsigned)index);
    Typeface *face = memory_alloc(1, sizeof *face);
    float em = outlines->units_per_EM;
    *face = (Typeface){hb_font_create(tables), outlines, em, (float)outlines->ascender / em,
                       -(float)outlines->descender / em};
    hb_face_destroy(tables);
    hb_blob_destroy(file);
    return face;
}

static void close_face(Typeface *face) {
    if (!face) return;
    hb_font_destroy(face->shaper);
    FT_Done_Face(face->outlines);
    free(face);
}

static const Fallbacks *fallbacks_of(Fonts *fonts, Family family) {
    Fallbacks *fallbacks = &fonts->fallbacks[family];
    if (fallbacks->fonts) return fallbacks;
    if (!fonts->config) fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)families[family].pattern);
    FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    fallbacks->fonts = FcFontSort(fonts->config, wanted, FcFalse, NULL, &result);
    FcPatternDestroy(wanted);
    if (!fallbacks->fonts) fallbacks->fonts = FcFontSetCreate();
    fallbacks->faces = memory_alloc((size_t)fallbacks->fonts->nfont + 1, sizeof(Typeface *));
    return fallbacks;
}

/* Labels have one colour, so fonts of pictures are of no use. */
static bool offers(const FcPattern *font, uint32_t character) {
    FcCharSet *characters;
    FcBool is_coloured = FcFalse, has_outlines = FcTrue;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character))
        return false;
    FcPatternGetBool(font, FC_COLOR, 0, &is_coloured);
    FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
    return has_outlines && !is_coloured;
}

static Typeface *open_found(const Fonts *fonts, const FcPattern *font) {
    FcChar8 *path;
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch
               ? open_face(fonts, (char *)path, index)
               : NULL;
}

/* Joiners, marks of direction and variation selectors need no glyph. */
static bool is_unseen(uint32_t character) {
    return utf8proc_get_property((utf8proc_int32_t)character)->ignorable;
}

static Typeface *fall_back(Fonts *fonts, Family family, const uint32_t *characters, size_t count) {
    const Fallbacks *fallbacks = fallbacks_of(fonts, family);
    for (int i = 0; i < fallbacks->fonts->nfont; i++) {
        const FcPattern *font = fallbacks->fonts->fonts[i];
        size_t had = 0;
        while (had < count && (offers(font, characters[had]) || is_unseen(characters[had]))) had++;
        if (had < count) continue;
        if (!fallbacks->faces[i]) fallbacks->faces[i] = open_found(fonts, font);
        if (fallbacks->faces[i]) return fallbacks->faces[i];
    }
    return NULL;
}

static Typeface *open_main(Fonts *fonts, Family family) {
    Typeface *face = NULL;
    for (size_t i = 0; i < COUNT_OF(usual_folders) && !face; i++) {
        char *path = memory_format("%s/%s", usual_folders[i], families[family].file);
        face = open_face(fonts, path, 0);
        free(path);
    }
    const FcFontSet *found = face ? NULL : fallbacks_of(fonts, family)->fonts;
    for (int i = 0; !face && i < found->nfont; i++)
        if (offers(found->fonts[i], 'a')) face = open_found(fonts, found->fonts[i]);
    return face;
}

Fonts *fonts_create(Error *error) {
    Fonts *fonts = memory_alloc(1, sizeof *fonts);
    bool ok = FT_Init_FreeType(&fonts->freetype) == 0;
    for (Family family = 0; ok && family < FAMILY_COUNT; family++) {
        fonts->main[family] = open_main(fonts, family);
        ok = fonts->main[family] != NULL;
    }
    if (ok) return fonts;
    error_format(error, "there is no font to draw text with; install the package fonts-dejavu-core");
    fonts_destroy(fonts);
    return NULL;
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts) return;
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        Fallbacks *fallbacks = &fonts->fallbacks[family];
        for (int i = 0; fallbacks->fonts && i < fallbacks->fonts->nfont; i++) close_face(fallbacks->faces[i]);
        if (fallbacks->fonts) FcFontSetDestroy(fallbacks->fonts);
        free(fallbacks->faces);
        close_face(fonts->main[family]);
    }
    if (fonts->config) FcConfigDestroy(fonts->config);
    FT_Done_FreeType(fonts->freetype);
    free(fonts);
}

Typeface *fonts_main(const Fonts *fonts, Family family) {
    return fonts->main[family];
}

static bool has_all(const Typeface *face, const uint32_t *characters, size_t count) {
    hb_codepoint_t glyph;
    for (size_t i = 0; i < count; i++)
        if (!hb_font_get_nominal_glyph(face->shaper, characters[i], &glyph) && !is_unseen(characters[i]))
            return false;
    return true;
}

/* A word that had to leave the main face stays where it went, so that its letters still join. */
Typeface *fonts_choose(Fonts *fonts, Family family, const uint32_t *characters, size_t count,
                       Typeface *before) {
    if (before && characters[0] >= 0x80 && has_all(before, characters, count)) return before;
    if (has_all(fonts->main[family], characters, count)) return fonts->main[family];
    Typeface *face = fall_back(fonts, family, characters, count);
    if (!face && count > 1) face = fall_back(fonts, family, characters, 1);
    return face ? face : fonts->main[family];
}
