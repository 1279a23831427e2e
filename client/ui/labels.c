#include "client/ui/labels.h"

#include "client/text/ink.h"
#include "common/base/hash.h"

/* A label's hash chooses a row of the cache, where it replaces the one that was used longest ago. */
enum { CACHE_ROWS = 64, WIDTHS_KEPT = 1024 };

typedef struct {
    uint64_t key, last_use;
    Label label;
} CachedLabel;

typedef struct {
    uint64_t key;
    int width;
} CachedWidth;

struct Labels {
    SDL_Renderer *renderer;
    Fonts *fonts;
    float scale;
    CachedLabel cache[CACHE_ROWS][LABELS_KEPT];
    CachedWidth widths[WIDTHS_KEPT];
    uint64_t uses;
};

static const TextStyle styles[FONT_COUNT] = {
    [FONT_BODY] = {FAMILY_SANS, 14},          [FONT_BOLD] = {FAMILY_SANS_BOLD, 14},
    [FONT_SMALL] = {FAMILY_SANS, 12},         [FONT_SMALL_BOLD] = {FAMILY_SANS_BOLD, 12},
    [FONT_HEADING] = {FAMILY_SERIF_BOLD, 26}, [FONT_LOGO] = {FAMILY_SERIF_BOLD, 96},
};

Labels *labels_create(SDL_Renderer *renderer, Error *error) {
    Fonts *fonts = fonts_create(error);
    if (!fonts) return NULL;
    Labels *labels = memory_alloc(1, sizeof *labels);
    labels->renderer = renderer;
    labels->fonts = fonts;
    labels->scale = 1;
    return labels;
}

static void release(Label label) {
    if (label.texture) SDL_DestroyTexture(label.texture);
}

static void empty_cache(Labels *labels) {
    for (size_t row = 0; row < CACHE_ROWS; row++)
        for (size_t i = 0; i < LABELS_KEPT; i++) release(labels->cache[row][i].label);
    memset(labels->cache, 0, sizeof labels->cache);
}

void labels_destroy(Labels *labels) {
    if (!labels) return;
    empty_cache(labels);
    fonts_destroy(labels->fonts);
    free(labels);
}

void labels_set_scale(Labels *labels, float scale) {
    if (scale != labels->scale) empty_cache(labels);
    labels->scale = scale;
}

static uint64_t key_of(const char *text, TextLayout layout) {
    uint64_t shape = (uint64_t)layout.max_width << 8 | (uint64_t)layout.font << 1 | layout.wraps;
    return hash_mix(hash_bytes(hash_mix(shape + 1), text, strlen(text)));
}

Paragraph labels_paragraph(Labels *labels, Font font, const char *text) {
    return paragraph_lay_out(labels->fonts, styles[font], text, 0);
}

int labels_text_width(Labels *labels, Font font, const char *text) {
    uint64_t key = key_of(text, (TextLayout){.font = font});
    CachedWidth *entry = &labels->widths[key % WIDTHS_KEPT];
    if (entry->key != key) {
        Paragraph line = labels_paragraph(labels, font, text);
        *entry = (CachedWidth){key, (int)ceilf(line.width)};
        paragraph_free(&line);
    }
    return entry->width;
}

int labels_line_height(const Labels *labels, Font font) {
    return line_height_of(labels->fonts, styles[font]);
}

/* A letter may take a wider form at the end of a word, so one cut is not always enough. */
static Paragraph shortened(Labels *labels, const char *text, TextLayout layout) {
    Paragraph line = labels_paragraph(labels, layout.font, text);
    if (!layout.max_width || line.width <= (float)layout.max_width) return line;
    size_t size =
        paragraph_fitting(&line, (float)(layout.max_width - labels_text_width(labels, layout.font, "…")));
    for (;; size = grapheme_before(text, size)) {
        char *cut = memory_format("%.*s…", (int)size, text);
        paragraph_free(&line);
        line = labels_paragraph(labels, layout.font, cut);
        free(cut);
        if (!size || line.width <= (float)layout.max_width) return line;
    }
}

static Label create_label(Labels *labels, const char *text, TextLayout layout) {
    Paragraph paragraph = layout.wraps
                              ? paragraph_lay_out(labels->fonts, styles[layout.font], text, layout.max_width)
                              : shortened(labels, text, layout);
    Label label = {.width = (int)ceilf(paragraph.width),
                   .height = SDL_max(paragraph.line_count, 1) * labels_line_height(labels, layout.font)};
    SDL_Point offset;
    SDL_Surface *surface = ink_paragraph(labels->fonts, &paragraph, labels->scale, &offset);
    if (surface) {
        label.texture = SDL_CreateTextureFromSurface(labels->renderer, surface);
        label.ink = (SDL_Rect){offset.x, offset.y, surface->w, surface->h};
    }
    SDL_FreeSurface(surface);
    paragraph_free(&paragraph);
    return label;
}

Label labels_get(Labels *labels, const char *text, TextLayout layout) {
    uint64_t key = key_of(text, layout);
    CachedLabel *row = labels->cache[key % CACHE_ROWS], *entry = row;
    for (size_t i = 1; i < LABELS_KEPT && entry->key != key; i++)
        if (row[i].key == key || row[i].last_use < entry->last_use) entry = &row[i];
    if (entry->key != key) {
        release(entry->label);
        *entry = (CachedLabel){.key = key, .label = create_label(labels, text, layout)};
    }
    entry->last_use = ++labels->uses;
    return entry->label;
}
