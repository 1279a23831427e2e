/* Allocation that never returns NULL. Input is capped before it gets here, so running out is fatal. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Zeroed. Release with free(). */
__attribute__((returns_nonnull)) void *memory_alloc(size_t count, size_t size);
/* The same, at the start of a line of the cache. */
__attribute__((returns_nonnull)) void *memory_alloc_aligned(size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);
__attribute__((returns_nonnull)) char *memory_format(const char *format, ...) PRINTF_LIKE(1);

enum { MEMORY_LINE_BYTES = 64 };

/* Starts to load what will soon be read. */
static inline void memory_prefetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += MEMORY_LINE_BYTES) __builtin_prefetch((const char *)start + at);
    __asm__ volatile(""); /* Or gcc drops a function that only prefetches, as having no effect. */
}

/* Many small blocks that are released together. {0} is an empty arena. */
typedef struct {
    struct ArenaPage *pages;
} Arena;

/* Zeroed. */
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) char *arena_copy_text(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);
