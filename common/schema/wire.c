#include "common/schema/wire.h"

#include "common/base/text.h"

#include <string.h>

enum { VARINT_MAX_BYTES = 10 };

void wire_write_unsigned(Buffer *out, uint64_t value) {
    uint8_t *next = buffer_extend(out, VARINT_MAX_BYTES);
    for (; value >= 0x80; value >>= 7) *next++ = (uint8_t)(value | 0x80);
    *next++ = (uint8_t)value;
    out->size = (size_t)(next - out->data);
}

void wire_write_signed(Buffer *out, int64_t value) {
    wire_write_unsigned(out, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

void wire_write_point(Buffer *out, Point point) {
    wire_write_signed(out, point.x);
    wire_write_signed(out, point.y);
}

void wire_write_bytes(Buffer *out, Bytes bytes) {
    wire_write_unsigned(out, bytes.size);
    buffer_append(out, bytes.data, bytes.size);
}

void wire_write_text(Buffer *out, const char *text) {
    wire_write_bytes(out, (Bytes){(const uint8_t *)text, strlen(text)});
}

static uint8_t fail(WireReader *in) {
    *in = (WireReader){.failed = true};
    return 0;
}

uint64_t wire_read_unsigned(WireReader *in, uint64_t lowest, uint64_t highest) {
    uint64_t value = 0;
    Bytes rest = in->rest; /* A copy, which can stay in registers. */
    for (size_t i = 0; i < rest.size; i++) {
        uint8_t byte = rest.data[i];
        if (i == VARINT_MAX_BYTES - 1 && byte > 1) break;
        value |= (uint64_t)(byte & 0x7F) << 7 * i;
        if (byte >= 0x80) continue;
        in->rest = (Bytes){rest.data + i + 1, rest.size - i - 1};
        return value >= lowest && value <= highest ? value : fail(in);
    }
    return fail(in);
}

int64_t wire_read_signed(WireReader *in, int64_t lowest, int64_t highest) {
    uint64_t folded = wire_read_unsigned(in, 0, UINT64_MAX);
    int64_t value = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
    return value >= lowest && value <= highest ? value : fail(in);
}

Point wire_read_point(WireReader *in) {
    int32_t x = (int32_t)wire_read_signed(in, -COORDINATE_LIMIT_CM, COORDINATE_LIMIT_CM);
    return (Point){x, (int32_t)wire_read_signed(in, -COORDINATE_LIMIT_CM, COORDINATE_LIMIT_CM)};
}

Bytes wire_read_bytes(WireReader *in, size_t max_size) {
    size_t size = wire_read_unsigned(in, 0, max_size);
    if (size > in->rest.size) fail(in);
    if (in->failed) return (Bytes){0};
    Bytes bytes = {in->rest.data, size};
    in->rest = (Bytes){bytes.data + size, in->rest.size - size};
    return bytes;
}

void wire_read_text(WireReader *in, char *text, size_t max_size) {
    Bytes bytes = wire_read_bytes(in, max_size);
    if (!text_is_clean((const char *)bytes.data, bytes.size)) bytes.size = fail(in);
    if (bytes.size) memcpy(text, bytes.data, bytes.size);
    text[bytes.size] = '\0';
}
