#include "common/base/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef TUSK_FUZZ
enum {
    ARENA_FIRST_PAGE_BYTES = 1,
    ARENA_PAGE_BYTES = 1
}; /* A page for each block, so that ASan sees where it ends. */
#else
/* Most arenas hold a name or two, so pages start small and double. */
enum { ARENA_FIRST_PAGE_BYTES = 256, ARENA_PAGE_BYTES = 64 * 1024 };
#endif

typedef struct ArenaPage {
    struct ArenaPage *next;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
} ArenaPage;

static _Noreturn void out_of_memory(void) {
    fputs("out of memory\n", stderr);
    abort();
}

void *memory_alloc(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size ? size : 1);
    if (!block) out_of_memory();
    return block;
}

void *memory_alloc_aligned(size_t size) {
    void *block;
    if (posix_memalign(&block, MEMORY_LINE_BYTES, size) != 0) out_of_memory();
    return memset(block, 0, size);
}

void *memory_resize(void *block, size_t count, size_t size) {
    void *resized = reallocarray(block, count ? count : 1, size);
    if (!resized) out_of_memory();
    return resized;
}

char *memory_copy_text(const char *text) {
    char *copy = strdup(text);
    if (!copy) out_of_memory();
    return copy;
}

char *memory_format(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text;
    int length = vasprintf(&text, format, args);
    va_end(args);
    if (length < 0) out_of_memory();
    return text;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > (size_t)-1 / 2) out_of_memory();
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaPage *page = arena->pages;
    if (!page || page->capacity - page->used < bytes) {
        size_t capacity = page ? 2 * page->capacity : ARENA_FIRST_PAGE_BYTES;
        if (capacity > ARENA_PAGE_BYTES) capacity = ARENA_PAGE_BYTES;
        if (capacity < bytes) capacity = bytes;
        page = memory_alloc(1, sizeof *page + capacity);
        page->next = arena->pages;
        page->capacity = capacity;
        arena->pages = page;
    }
    page->used += bytes;
    return page->bytes + page->used - bytes;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length) memcpy(copy, text, length);
    return copy;
}

void arena_free(Arena *arena) {
    while (arena->pages) {
        ArenaPage *next = arena->pages->next;
        free(arena->pages);
        arena->pages = next;
    }
}
