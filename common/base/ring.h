/* A first-in, first-out queue whose items keep their numbers. {0} is empty, and numbers its first item 0. */
#pragma once

#include "common/base/memory.h"

#include <stdint.h>

/* It holds the numbers from `first` up to but without `end`. The macros name their ring more than once. */
#define RING(Type)                                                                                           \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t capacity;                                                                                     \
        uint64_t first, end;                                                                                 \
    } /* NOLINT(bugprone-macro-parentheses) */

/* Doubles its room. */
__attribute__((returns_nonnull)) void *ring_grow(void *items, size_t *capacity, uint64_t first, uint64_t end,
                                                 size_t item_size);

#define ring_count(ring) ((size_t)((ring)->end - (ring)->first))
#define ring_has(ring, number) ((number) >= (ring)->first && (number) < (ring)->end)
#define ring_at(ring, number) (&(ring)->items[(number) & ((ring)->capacity - 1)])
#define ring_front(ring) ring_at(ring, (ring)->first)

#define ring_push(ring, ...)                                                                                 \
    ((ring)->items = (ring)->items && ring_count(ring) < (ring)->capacity                                    \
                         ? (ring)->items                                                                     \
                         : ring_grow((ring)->items, &(ring)->capacity, (ring)->first, (ring)->end,           \
                                     sizeof *(ring)->items),                                                 \
     *ring_at(ring, (ring)->end) = (__VA_ARGS__), (void)(ring)->end++)

/* The numbering goes on. */
#define ring_free(ring)                                                                                      \
    (free((ring)->items), (ring)->items = NULL, (ring)->capacity = 0, (void)((ring)->first = (ring)->end))

enum { RING_KEPT_CAPACITY = 64 };

/* A ring that runs empty gives back what a burst made it take. */
#define ring_pop(ring)                                                                                       \
    (++(ring)->first == (ring)->end && (ring)->capacity > RING_KEPT_CAPACITY ? ring_free(ring) : (void)0)
