/* What a reader takes for one character, and for one word. Offsets are bytes into valid UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Goes around someone's name or words in a format, so that their direction does not disturb the rest. */
#define ISOLATED(format) "\xE2\x81\xA8" format "\xE2\x81\xA9"

/* At either end of the text, each stays where it is. */
size_t grapheme_after(const char *text, size_t offset);
size_t grapheme_before(const char *text, size_t offset);
size_t word_after(const char *text, size_t offset);
size_t word_before(const char *text, size_t offset);

/* By most of its letters as well as the first: an English sentence may begin with an Arabic name. What is
 * ISOLATED does not count. */
bool reads_right_to_left(const char *text);
