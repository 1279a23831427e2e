#pragma once

#include "common/base/memory.h"

#include <stdint.h>
#include <string.h>

/* Borrowed bytes. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Owned, growing bytes. {0} is empty. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* To at least that. */
void buffer_grow(Buffer *buffer, size_t capacity);

/* Adds `size` bytes for the caller to fill. */
static inline uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1; /* One spare, for buffer_text. */
    if (!buffer->data || needed > buffer->capacity) buffer_grow(buffer, needed);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_drop_front(Buffer *buffer, size_t size);
/* The contents with a NUL after them, borrowed until the next change. */
const char *buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}
