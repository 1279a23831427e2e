/* DejaVu has Arabic, Hebrew and Cyrillic, so only the cases of falling back need any other font. */
#include "client/text/graphemes.h"
#include "client/text/ink.h"
#include "common/base/buffer.h"
#include "common/base/hash.h"
#include "tests/support/test.h"

#include <utf8proc.h>

static const TextStyle body = {FAMILY_SANS, 14};

static int open_fonts(void **state) {
    *state = fonts_create(&(Error){0});
    return *state ? 0 : -1;
}

static int close_fonts(void **state) {
    fonts_destroy(*state);
    return 0;
}

static int compare_places(const void *one, const void *other) {
    const Grapheme *a = one, *b = other;
    return a->line != b->line ? a->line - b->line : (a->x > b->x) - (a->x < b->x);
}

/* What can be seen, from left to right, with | between the lines. */
static void assert_seen_as(Fonts *fonts, const char *text, int wrap_width, const char *expected) {
    Paragraph paragraph = paragraph_lay_out(fonts, body, text, wrap_width);
    array_sort(&paragraph.graphemes, compare_places);
    Buffer seen = {0};
    ARRAY_EACH (grapheme, &paragraph.graphemes) {
        if (grapheme > paragraph.graphemes.items && grapheme->line != grapheme[-1].line)
            buffer_format(&seen, "|");
        if (grapheme->width > 0)
            buffer_append(&seen, text + grapheme->start, grapheme->end - grapheme->start);
    }
    assert_string_equal(buffer_text(&seen), expected);
    buffer_free(&seen);
    paragraph_free(&paragraph);
}

static uint32_t first_glyph(Fonts *fonts, const char *text) {
    Paragraph paragraph = paragraph_lay_out(fonts, body, text, 0);
    uint32_t index = paragraph.glyphs.items[paragraph.graphemes.items[0].first_glyph].index;
    paragraph_free(&paragraph);
    return index;
}

/* Spelt out, since an editor would reorder them as well. */
#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"
#define ARABIC_BEH "\u0628"

static void hebrew_runs_from_the_right_and_its_numbers_from_the_left(void **state) {
    assert_seen_as(*state, ALEF BET " 12 x " GIMEL, 0, GIMEL " x 12 " BET ALEF);
}

static void an_english_sentence_may_begin_with_a_hebrew_name(void **state) {
    assert_seen_as(*state, ALEF BET " wants to trade.", 0, BET ALEF " wants to trade.");
    assert_seen_as(*state, ALEF ALEF ALEF ALEF BET " won.", 0, BET ALEF ALEF ALEF ALEF " won.");
}

static void a_speakers_name_stays_on_the_left_of_the_words(void **state) {
    assert_seen_as(*state, ISOLATED(ALEF BET) ": " ISOLATED(BET GIMEL "!"), 0, BET ALEF ": !" GIMEL BET);
}

static void lines_are_broken_in_the_order_of_reading(void **state) {
    assert_seen_as(*state, "one two three", 60, "one two|three");
    assert_seen_as(*state, "a\nb", 60, "a|b");
    assert_seen_as(*state, "mmmmm", 45, "mmm|mm");
    assert_seen_as(*state, ALEF BET GIMEL " " GIMEL GIMEL BET, 30, GIMEL BET ALEF "|" BET GIMEL GIMEL);
}

static void arabic_letters_join(void **state) {
    assert_int_not_equal(first_glyph(*state, ARABIC_BEH), 0);
    assert_int_not_equal(first_glyph(*state, ARABIC_BEH ARABIC_BEH), first_glyph(*state, ARABIC_BEH));
}

/* Of DejaVu, only the serif faces lack Arabic. */
static void what_a_font_lacks_comes_from_another(void **state) {
    Paragraph heading = paragraph_lay_out(*state, (TextStyle){FAMILY_SERIF_BOLD, 26}, "a" ARABIC_BEH, 0);
    assert_ptr_not_equal(heading.graphemes.items[1].face, heading.graphemes.items[0].face);
    assert_int_not_equal(heading.glyphs.items[1].index, 0);
    paragraph_free(&heading);
}

static void chinese_shows_and_no_line_of_it_begins_with_a_comma(void **state) {
    if (!first_glyph(*state, "你")) skip(); /* It needs a font such as fonts-noto-cjk. */
    assert_seen_as(*state, "你好世界，再见", 60, "你好世|界，再见");
}

static void the_caret_goes_where_the_text_is_pointed_at(void **state) {
    const char *text = "e\u0301 fi " ALEF BET " ok";
    Paragraph line = paragraph_lay_out(*state, body, text, 0);
    for (size_t at = 0; text[at]; at = grapheme_after(text, at)) {
        float x = paragraph_caret_x(&line, at);
        assert_float_equal(paragraph_caret_x(&line, paragraph_offset_at(&line, x + 1)), x, 0.01);
    }
    assert_true(paragraph_caret_x(&line, strlen("e\u0301 fi " ALEF BET)) <
                paragraph_caret_x(&line, strlen("e\u0301 fi " ALEF)));
    paragraph_free(&line);
}

static SDL_Point ink_size(Fonts *fonts, const char *text, float scale) {
    Paragraph paragraph = paragraph_lay_out(fonts, body, text, 200);
    SDL_Surface *ink = ink_paragraph(fonts, &paragraph, scale, &(SDL_Point){0});
    SDL_Point size = ink ? (SDL_Point){ink->w, ink->h} : (SDL_Point){0};
    assert_true(size.y <= (int)(scale * (float)(paragraph.line_count * line_height_of(fonts, body) + 8)));
    SDL_FreeSurface(ink);
    paragraph_free(&paragraph);
    return size;
}

static void a_larger_scale_has_more_pixels_rather_than_larger_ones(void **state) {
    assert_in_range(ink_size(*state, "Tusk", 3).x, 3 * ink_size(*state, "Tusk", 1).x - 6,
                    3 * ink_size(*state, "Tusk", 1).x);
}

static void any_text_stays_within_its_lines(void **state) {
    static const int32_t blocks[] = {0x20,   0x300,  0x590,  0x620,   0x900,   0xE00,
                                     0x2000, 0x2060, 0x4E00, 0x1F600, 0x10FF00};
    uint64_t draws = 0;
    for (int round = 0; round < 40; round++) {
        Buffer text = {0};
        for (int i = 0; i < 60; i++) {
            uint64_t draw = hash_mix(++draws);
            uint8_t bytes[4];
            buffer_append(&text, bytes,
                          (size_t)utf8proc_encode_char(
                              blocks[draw % COUNT_OF(blocks)] + (int32_t)(draw >> 8 & 63), bytes));
        }
        buffer_format(&text, "\xFF"
                             "a\xC3");
        for (int accents = 0; accents < round; accents++) buffer_format(&text, "\u0301");
        assert_in_range(ink_size(*state, buffer_text(&text), 1).x, 1, 200 + 8);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hebrew_runs_from_the_right_and_its_numbers_from_the_left),
        cmocka_unit_test(an_english_sentence_may_begin_with_a_hebrew_name),
        cmocka_unit_test(a_speakers_name_stays_on_the_left_of_the_words),
        cmocka_unit_test(lines_are_broken_in_the_order_of_reading),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(what_a_font_lacks_comes_from_another),
        cmocka_unit_test(chinese_shows_and_no_line_of_it_begins_with_a_comma),
        cmocka_unit_test(the_caret_goes_where_the_text_is_pointed_at),
        cmocka_unit_test(a_larger_scale_has_more_pixels_rather_than_larger_ones),
        cmocka_unit_test(any_text_stays_within_its_lines),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
