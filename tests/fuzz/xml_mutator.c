/* Changes to bytes nearly always stop at libxml2. Most of these leave the document well formed, and so reach
 * our own readers. */
#include "common/base/random.h"
#include "tests/fuzz/fuzzer.h"

/* NOLINTBEGIN(readability-identifier-naming) */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

enum { VALUE_MAX_BYTES = 200 };

static const char *const awkward_values[] = {
    "",       "0",          "1",           "-1",         "2",          "3",          "7",     "64",
    "255",    "4096",       "16384",       "65536",      "100000",     "-100000",    "0.5",   "-0.001",
    "1e-320", "1e9",        "-1e9",        "1e39",       "nan",        "inf",        "true",  " ",
    "x",      "2147483647", "-2147483648", "4294967295", "3758096385", "1073741826", "../..", "%s%n"};

typedef struct {
    uint8_t *data;
    size_t size, max_size;
    Random random;
} Text;

typedef struct {
    size_t start, end;
} Span;

static size_t find(const Text *text, size_t from, const char *wanted) {
    if (from >= text->size) return text->size;
    const uint8_t *found = memmem(text->data + from, text->size - from, wanted, strlen(wanted));
    return found ? (size_t)(found - text->data) : text->size;
}

static size_t find_any(Text *text, const char *wanted) {
    size_t found = find(text, random_below(&text->random, (uint32_t)text->size), wanted);
    return found < text->size ? found : find(text, 0, wanted);
}

static Span span_within(const Text *text, size_t start, size_t end) {
    return end <= text->size ? (Span){start, end} : (Span){0, 0};
}

static Span any_value(Text *text) {
    size_t start = find_any(text, "=\"") + 2;
    return span_within(text, start, start <= text->size ? find(text, start, "\"") : start);
}

static Span any_attribute(Text *text) {
    Span span = any_value(text);
    while (span.start && text->data[--span.start] != ' ') continue;
    return span_within(text, span.start, span.end + 1);
}

/* With all that it holds. */
static Span any_element(Text *text) {
    size_t start = find_any(text, "<"), at = start, end;
    int depth = 0;
    do {
        end = find(text, at, ">");
        if (end == text->size) return (Span){0, 0};
        depth += text->data[at + 1] == '/' ? -1 : text->data[end - 1] != '/';
        at = find(text, end, "<");
    } while (depth > 0);
    return depth ? (Span){end + 1, end + 1} : (Span){start, end + 1};
}

static void replace(Text *text, Span old, const void *bytes, size_t size) {
    size_t new_size = text->size - (old.end - old.start) + size;
    if (new_size > text->max_size) return;
    Buffer rest = {0};
    buffer_append(&rest, bytes, size);
    buffer_append(&rest, text->data + old.end, text->size - old.end);
    if (rest.size) memcpy(text->data + old.start, rest.data, rest.size);
    text->size = new_size;
    buffer_free(&rest);
}

static void copy_over(Text *text, Span from, Span to) {
    replace(text, to, text->data + from.start, from.end - from.start);
}

static void copy_after(Text *text, Span from, Span before) {
    copy_over(text, from, (Span){before.end, before.end});
}

/* libFuzzer knows which strings the value was compared with. */
static void mutate_value(Text *text, Span value) {
    uint8_t bytes[VALUE_MAX_BYTES];
    size_t size = value.end - value.start;
    if (size > sizeof bytes) return;
    memcpy(bytes, text->data + value.start, size);
    replace(text, value, bytes, LLVMFuzzerMutate(bytes, size, sizeof bytes));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Text text = {data, size, max_size, {seed}};
    const char *awkward = awkward_values[random_below(&text.random, COUNT_OF(awkward_values))];
    switch (size ? random_below(&text.random, 12) : 0) {
    case 0: return LLVMFuzzerMutate(data, size, max_size);
    case 1: copy_over(&text, any_value(&text), any_value(&text)); break;
    case 2: copy_after(&text, any_attribute(&text), any_attribute(&text)); break;
    case 3: replace(&text, any_attribute(&text), "", 0); break;
    case 4:
    case 5: copy_after(&text, any_element(&text), any_element(&text)); break;
    case 6: replace(&text, any_element(&text), "", 0); break;
    case 7:
    case 8: mutate_value(&text, any_value(&text)); break;
    default: replace(&text, any_value(&text), awkward, strlen(awkward));
    }
    return text.size;
}
