#include "common/base/array.h"

void *array_grow(void *items, size_t wanted, size_t *capacity, size_t item_size) {
    *capacity = wanted < 4 ? 4 : wanted + wanted / 2;
    return memory_resize(items, *capacity, item_size);
}
