#include "common/net/piece.h"

enum { OWN_FLAGS = 15, HAS_NUMBER = 16, HAS_FIRST = 32, HAS_SECOND = 64, ALL_FLAGS = 127 };

#define NUMBER_MAX ((uint64_t)1 << 48)

void piece_write(Buffer *out, const LinkPiece *piece, uint64_t previous) {
    bool has_number = piece->number != previous + 1;
    wire_write_unsigned(out, piece->flags | (has_number ? HAS_NUMBER : 0) |
                                 (piece->after[0] ? HAS_FIRST : 0) | (piece->after[1] ? HAS_SECOND : 0));
    if (has_number) wire_write_unsigned(out, piece->number);
    for (size_t i = 0; i < 2; i++) {
        if (piece->after[i]) wire_write_unsigned(out, piece->number - piece->after[i]);
    }
    wire_write_bytes(out, piece->bytes);
}

LinkPiece piece_read(WireReader *in, uint64_t previous) {
    unsigned flags = (unsigned)wire_read_unsigned(in, 0, ALL_FLAGS);
    LinkPiece piece = {.number = previous + 1, .flags = flags & OWN_FLAGS};
    if (flags & HAS_NUMBER) piece.number = wire_read_unsigned(in, 1, NUMBER_MAX);
    if (flags & HAS_FIRST) piece.after[0] = piece.number - wire_read_unsigned(in, 1, piece.number - 1);
    if (flags & HAS_SECOND) piece.after[1] = piece.number - wire_read_unsigned(in, 1, piece.number - 1);
    piece.bytes = wire_read_bytes(in, in->rest.size);
    return piece;
}

static size_t varint_bytes(uint64_t number) {
    size_t bytes = 1;
    while (number >>= 7) bytes++;
    return bytes;
}

size_t piece_header_bytes(const LinkPiece *piece, uint64_t previous) {
    size_t bytes = 1 + (piece->number != previous + 1 ? varint_bytes(piece->number) : 0);
    for (size_t i = 0; i < 2; i++)
        bytes += piece->after[i] ? varint_bytes(piece->number - piece->after[i]) : 0;
    return bytes + varint_bytes(piece->bytes.size);
}
