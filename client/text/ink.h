/* A paragraph's pixels. */
#pragma once

#include "client/text/paragraph.h"

#include <SDL.h>

/* Whatever fonts a line uses, it is as high as the main one's. */
int line_height_of(const Fonts *fonts, TextStyle style);

/* White, with `scale` pixels to a point, and no larger than its ink. `offset` is from the paragraph's top
 * left corner. NULL if there is none. */
SDL_Surface *ink_paragraph(const Fonts *fonts, const Paragraph *paragraph, float scale, SDL_Point *offset);
