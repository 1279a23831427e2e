/* For arrays of millions. */
#pragma once

#include "common/base/array.h"

#include <stdint.h>

enum { PREFETCH_AHEAD = 16 }; /* Items: about as much work as hides a wait for main memory. */

typedef ARRAY(uint32_t) Indexes;

/* Gives the items, of which any new ones are not set. It allocates only to grow past all earlier sizes. */
#define array_resize(array, new_count)                                                                       \
    ((array)->count = (new_count),                                                                           \
     (array)->items =                                                                                        \
         array_with_room((array)->items, (array)->count, &(array)->capacity, sizeof *(array)->items))

static inline void prefetch_line(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); /* Or gcc drops any function that only prefetches, as having no effect. */
}

static inline void prefetch(const void *start, size_t size) {
#pragma GCC unroll 4
    for (size_t offset = 0; offset < size; offset += MEMORY_LINE_BYTES)
        prefetch_line((const char *)start + offset);
}
