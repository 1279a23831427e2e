#include "common/base/ring.h"

#include <string.h>

void *ring_grow(void *items, size_t *capacity, uint64_t first, uint64_t end, size_t item_size) {
    size_t larger = *capacity ? *capacity * 2 : 8;
    char *moved = memory_alloc(larger, item_size);
    for (uint64_t number = first; items && number < end; number++) {
        memcpy(moved + (number & (larger - 1)) * item_size,
               (char *)items + (number & (*capacity - 1)) * item_size, item_size);
    }
    free(items);
    *capacity = larger;
    return moved;
}
