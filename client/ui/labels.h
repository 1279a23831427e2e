/* Text as textures. The most recently used are kept, up to a fixed number. */
#pragma once

#include "client/text/graphemes.h"
#include "client/text/paragraph.h"

#include <SDL.h>

typedef enum { FONT_BODY, FONT_BOLD, FONT_SMALL, FONT_SMALL_BOLD, FONT_HEADING, FONT_LOGO, FONT_COUNT } Font;

typedef struct {
    Font font;
    int max_width; /* 0 for no limit. */
    bool wraps;    /* Otherwise text that is too wide ends in an ellipsis. */
} TextLayout;

/* White, to be coloured when drawn by widget_label. Blank text has no texture. */
typedef struct {
    SDL_Texture *texture;
    int width, height;
    SDL_Rect ink; /* Where the texture lies in that room, in pixels. */
} Label;

typedef struct Labels Labels;

/* NULL if the fonts are missing. */
Labels *labels_create(SDL_Renderer *renderer, Error *error);
void labels_destroy(Labels *labels);
/* Pixels to a point. A change ends every borrowed label. */
void labels_set_scale(Labels *labels, float scale);

/* Borrowed until LABELS_KEPT other labels have been asked for. */
enum { LABELS_KEPT = 16 };
Label labels_get(Labels *labels, const char *text, TextLayout layout);

/* On one line, for whoever needs to know where each character is. The caller frees it. */
Paragraph labels_paragraph(Labels *labels, Font font, const char *text);
int labels_text_width(Labels *labels, Font font, const char *text);
int labels_line_height(const Labels *labels, Font font);
