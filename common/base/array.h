/* Growable arrays. {0} is empty. The macros name their array more than once, so pass a plain address. */
#pragma once

#include "common/base/memory.h"

#include <string.h>

#define ARRAY(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    } /* NOLINT(bugprone-macro-parentheses) */

__attribute__((returns_nonnull)) void *array_grow(void *items, size_t wanted, size_t *capacity,
                                                  size_t item_size);

__attribute__((returns_nonnull)) static inline void *array_with_room(void *items, size_t wanted,
                                                                     size_t *capacity, size_t item_size) {
    return items && wanted <= *capacity ? items : array_grow(items, wanted, capacity, item_size);
}

/* Makes room for that many in all. */
#define array_reserve(array, wanted)                                                                         \
    ((void)((array)->items =                                                                                 \
                array_with_room((array)->items, wanted, &(array)->capacity, sizeof *(array)->items)))

#define array_push(array, ...)                                                                               \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),               \
     (void)(array)->count++)

/* Makes it a copy of another, which is not empty. */
#define array_assign(array, other)                                                                           \
    (array_reserve(array, (other)->count), (array)->count = (other)->count,                                  \
     (void)memcpy((array)->items, (other)->items, (other)->count * sizeof *(array)->items))

/* The last item takes its place. */
#define array_remove_unordered(array, index)                                                                 \
    ((array)->items[index] = (array)->items[(array)->count - 1], (void)(array)->count--)

#define array_remove(array, index, how_many)                                                                 \
    ((array)->count -= (how_many),                                                                           \
     (void)memmove((array)->items + (index), (array)->items + (index) + (how_many),                          \
                   ((array)->count - (index)) * sizeof *(array)->items))

/* Removes the first item equal to `value`, if there is one. */
#define array_remove_value(array, value)                                                                     \
    do {                                                                                                     \
        for (size_t at_ = 0; at_ < (array)->count; at_++) {                                                  \
            if ((array)->items[at_] != (value)) continue;                                                    \
            array_remove_unordered(array, at_);                                                              \
            break;                                                                                           \
        }                                                                                                    \
    } while (0)

#define array_sort(array, compare)                                                                           \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) : (void)0)

#define array_free(array) (free((array)->items), (void)memset(array, 0, sizeof *(array)))

/* `item` points at each in turn. The array must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ARRAY_EACH(item, array)                                                                              \
    for (__typeof__(&*(array)->items) item = (array)->items; item && item < (array)->items + (array)->count; \
         item++)
/* NOLINTEND(bugprone-macro-parentheses) */
