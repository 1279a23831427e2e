/* An event, or a part of a long one, as it stands in a datagram. docs/protocol.md has the layout. */
#pragma once

#include "common/schema/wire.h"

enum {
    PIECE_HAS_MORE = 1,   /* Its event goes on in a later piece. */
    PIECE_CONTINUES = 2,  /* The event of piece after[0]. */
    PIECE_IS_BARRIER = 4, /* It comes after every piece with a lower number. */
    PIECE_IS_VOID = 8,    /* Its sender has given up on it, and others need not wait. */
};

enum {
    PIECE_HEADER_MAX_BYTES = 20,
    PIECE_CUT_LEAST_BYTES = 128, /* Of a piece that has more. */
    PIECES_OPEN_MAX = 8192,      /* From the first that has not arrived. */
};

typedef struct {
    uint64_t number;   /* From 1, in the order of first sending. */
    uint64_t after[2]; /* The pieces that it must follow; 0 for none. */
    unsigned flags;
    Bytes bytes;
} LinkPiece;

/* `previous` is the number of the piece before it in the datagram, or 0. */
void piece_write(Buffer *out, const LinkPiece *piece, uint64_t previous);
LinkPiece piece_read(WireReader *in, uint64_t previous);
/* All that piece_write puts before its bytes. */
size_t piece_header_bytes(const LinkPiece *piece, uint64_t previous);
