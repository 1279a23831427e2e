/* What a reader takes for one character, and for one word. Offsets are bytes into valid UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Goes around someone's name or words in a format, so that their direction does not disturb the rest. */
#define ISOLATED(format) "\xE2\x81\xA8" format "\xE2\x81\xA9"

/* Begins a line that is English, whatever is quoted in it. */
#define FROM_THE_LEFT "\xE2\x80\x8E"

/* At either end of the text, each stays where it is. */
size_t grapheme_after(const char *text, size_t offset);
size_t grapheme_before(const char *text, size_t offset);
size_t word_after(const char *text, size_t offset);
size_t word_before(const char *text, size_t offset);

/* The first letter alone would mislead, since an English sentence may begin with a long Arabic name. The last
 * must agree with it, or nearly all the rest. What is ISOLATED does not count. */
bool reads_right_to_left(const char *text);
