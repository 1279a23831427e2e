/* The first half of laying a paragraph out: its graphemes, with their fonts, directions, glyphs and widths.
 */
#pragma once

#include "client/text/paragraph.h"

void shape(Paragraph *paragraph, Fonts *fonts, const char *text);
