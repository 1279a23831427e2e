#include "client/text/graphemes.h"

#include <fribidi.h>
#include <utf8proc.h>

/* A bad byte counts as a character. */
static size_t decode(const char *text, utf8proc_int32_t *character) {
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, character);
    if (size <= 0) *character = 0xFFFD;
    return size > 0 ? (size_t)size : 1;
}

size_t grapheme_after(const char *text, size_t offset) {
    if (!text[offset]) return offset;
    utf8proc_int32_t last, next, state = 0;
    offset += decode(text + offset, &last);
    for (; text[offset]; last = next) {
        size_t size = decode(text + offset, &next);
        if (utf8proc_grapheme_break_stateful(last, next, &state)) break;
        offset += size;
    }
    return offset;
}

size_t grapheme_before(const char *text, size_t offset) {
    size_t start = 0;
    for (size_t next = 0; next < offset && text[next]; next = grapheme_after(text, next)) start = next;
    return start;
}

static bool is_in_word(const char *text) {
    utf8proc_int32_t character;
    decode(text, &character);
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC;
}

size_t word_after(const char *text, size_t offset) {
    while (text[offset] && !is_in_word(text + offset)) offset = grapheme_after(text, offset);
    while (text[offset] && is_in_word(text + offset)) offset = grapheme_after(text, offset);
    return offset;
}

size_t word_before(const char *text, size_t offset) {
    size_t start = 0;
    bool was_in_word = false;
    for (size_t at = 0; at < offset && text[at]; at = grapheme_after(text, at)) {
        if (is_in_word(text + at) && !was_in_word) start = at;
        was_in_word = is_in_word(text + at);
    }
    return start;
}

bool reads_right_to_left(const char *text) {
    enum { OVERWHELMING = 4 };
    int from_right = 0, from_left = 0, depth = 0;
    bool ends_from_right = false;
    for (utf8proc_int32_t character; *text;) {
        text += decode(text, &character);
        FriBidiCharType type = fribidi_get_bidi_type((FriBidiChar)character);
        if (FRIBIDI_IS_ISOLATE(type)) depth += type == FRIBIDI_TYPE_PDI ? -1 : 1;
        if (depth > 0 || !FRIBIDI_IS_LETTER(type)) continue;
        ends_from_right = FRIBIDI_IS_RTL(type);
        if (!ends_from_right && !from_right) return false;
        from_right += ends_from_right;
        from_left += !ends_from_right;
    }
    return ends_from_right || from_right > OVERWHELMING * from_left;
}
