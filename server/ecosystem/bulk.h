/* For arrays of millions. */
#pragma once

#include "common/base/array.h"

#include <stdint.h>

enum { PREFETCH_AHEAD = 16 }; /* Items: about as much work as hides a wait for main memory. */
enum { PREFETCH_FAR_AHEAD = 2 * PREFETCH_AHEAD }; /* For loops that do little with each. */

typedef ARRAY(uint32_t) Indexes;

/* Gives the items, of which any new ones are not set. It allocates only to grow past all earlier sizes. */
#define array_resize(array, new_count)                                                                       \
    ((array)->count = (new_count),                                                                           \
     (array)->items =                                                                                        \
         array_with_room((array)->items, (array)->count, &(array)->capacity, sizeof *(array)->items))

static inline void prefetch_line(const void *address) {
    memory_prefetch(address, 1);
}
