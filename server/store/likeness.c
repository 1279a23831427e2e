#include "server/store/likeness.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The two blanks that normalising does not turn into a space. */
static size_t blank_length(const char *text) {
    static const char ogham_space[] = "\u1680", braille_blank[] = "\u2800";
    if (strncmp(text, ogham_space, 3) == 0 || strncmp(text, braille_blank, 3) == 0) return 3;
    return *text == ' ';
}

static void squeeze_blanks(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        size_t blank = blank_length(from);
        if (!blank) *to++ = *from++;
        if (blank && to != text && to[-1] != ' ') *to++ = ' ';
        from += blank;
    }
    if (to != text && to[-1] == ' ') to--;
    *to = '\0';
}

Likeness likeness_of(const char *name) {
    Likeness likeness;
    text_copy_clean(likeness.text, sizeof likeness.text, name);
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)likeness.text);
    if (!folded) abort(); /* Clean text fails only for want of memory. */
    squeeze_blanks(folded);
    text_copy_clean(likeness.text, sizeof likeness.text, folded);
    free(folded);
    return likeness;
}
