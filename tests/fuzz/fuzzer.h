/* What each fuzz target defines, and how it states what must hold. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* libFuzzer's name. Returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT(readability-identifier-naming) */

#define REQUIRE(condition)                                                                                   \
    ((condition) ? (void)0                                                                                   \
                 : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), abort()))

static inline bool same_contents(const Buffer *a, const Buffer *b) {
    return a->size == b->size && (!a->size || memcmp(a->data, b->data, a->size) == 0);
}
