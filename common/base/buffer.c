#include "common/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void buffer_grow(Buffer *buffer, size_t capacity) {
    buffer->capacity = capacity > buffer->capacity * 2 ? capacity + 63 : buffer->capacity * 2;
    buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text;
    int length = vasprintf(&text, format, args);
    va_end(args);
    if (length < 0) abort();
    buffer_append(buffer, text, (size_t)length);
    free(text);
}

void buffer_drop_front(Buffer *buffer, size_t size) {
    buffer->size -= size;
    if (buffer->size) memmove(buffer->data, buffer->data + size, buffer->size);
}

const char *buffer_text(Buffer *buffer) {
    *buffer_extend(buffer, 0) = '\0';
    return (const char *)buffer->data;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
