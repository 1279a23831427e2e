#include "common/base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char white_space[] = " \t\r\n";

static bool steers_a_terminal(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* The length of the clean character at `text`, or 0. */
static size_t clean_length(const char *text, size_t available) {
    static const uint32_t lowest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t first = (uint8_t)text[0];
    size_t length = first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (!length || length > available || first > 0xF4) return 0;
    uint32_t code = length == 1 ? first : first & (0xFFU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    bool valid = code >= lowest_of_length[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid && !steers_a_terminal(code) ? length : 0;
}

bool text_is_clean(const char *text, size_t length) {
    for (size_t at = 0, step; at < length; at += step) {
        step = text[at] >= ' ' && text[at] <= '~' ? 1 : clean_length(text + at, length - at);
        if (!step) return false;
    }
    return true;
}

bool text_copy_clean(char *to, size_t capacity, const char *from) {
    size_t left = strlen(from), used = 0;
    while (left) {
        size_t length = clean_length(from, left);
        size_t step = length ? length : 1;
        if (used + step >= capacity) break;
        if (length) {
            memcpy(to + used, from, length);
        } else {
            to[used] = strchr(white_space, *from) ? ' ' : '?';
        }
        used += step;
        from += step;
        left -= step;
    }
    to[used] = '\0';
    return !left;
}

size_t text_character_count(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += ((uint8_t)*text & 0xC0) != 0x80;
    return count;
}

size_t text_prefix_size(const char *text, size_t characters) {
    size_t size = 0;
    for (; text[size]; size++)
        if (((uint8_t)text[size] & 0xC0) != 0x80 && characters-- == 0) break;
    return size;
}

char *text_trim(char *text) {
    text += strspn(text, white_space);
    size_t length = strlen(text);
    while (length && strchr(white_space, text[length - 1])) text[--length] = '\0';
    return text;
}

char *text_after_byte_order_mark(char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

char *text_next_word(char **line) {
    char *word = *line + strspn(*line, white_space);
    if (!*word) return NULL;
    bool quoted = *word == '"';
    char *read = word + quoted, *write = word;
    while (*read && !(quoted ? *read == '"' : strchr(white_space, *read) != NULL)) {
        if (quoted && *read == '\\' && read[1]) read++;
        *write++ = *read++;
    }
    *line = *read ? read + 1 : read;
    *write = '\0';
    return word;
}

static bool only_space_is_left(const char *text, const char *end) {
    return end != text && !end[strspn(end, white_space)];
}

bool text_to_double(const char *text, double *value) {
    char *end;
    double parsed = strtod(text, &end);
    if (!only_space_is_left(text, end) || !isfinite(parsed) || strpbrk(text, "xX")) return false;
    *value = parsed;
    return true;
}

bool text_to_integer(const char *text, int64_t lowest, int64_t highest, int64_t *value) {
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (errno || !only_space_is_left(text, end) || parsed < lowest || parsed > highest) return false;
    *value = parsed;
    return true;
}
