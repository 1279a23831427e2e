/* The values that the generated codecs are made of. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/geometry.h"
#include "common/base/id.h"

#define WIRE_TIME_MAX_MS ((uint64_t)1 << 50)

typedef enum {
    HOP_CLIENT_EDGE = 1,
    HOP_EDGE_CLIENT = 2,
    HOP_EDGE_NODE = 4,
    HOP_NODE_EDGE = 8,
    HOP_NODE_NODE = 16,
    HOP_CLUSTER = 32,
    HOP_GAMES = 64,
    HOP_WILD = 128,
} Hop;

/* How soon, and in what order of precedence. common/net/classes.c turns these two into figures. */
typedef enum { URGENCY_NOW, URGENCY_GAME, URGENCY_TICK, URGENCY_LATER, URGENCY_BULK } Urgency;
enum { URGENCY_COUNT = URGENCY_BULK + 1 };

/* How hard to try. */
typedef enum { RELEVANCE_MUST, RELEVANCE_HIGH, RELEVANCE_LOW } Relevance;
enum { RELEVANCE_COUNT = RELEVANCE_LOW + 1 };

/* Messages arrive in the order sent if they share a lane or a subject. Others may overtake each other. */
typedef enum {
    LANE_STATE,
    LANE_TALK,
    LANE_FILES,
    LANE_NONE,
    LANE_ALL, /* Nothing overtakes it, and it overtakes only files. */
} Lane;

typedef struct {
    const char *name;
    unsigned hops;
    Urgency urgency;
    Relevance relevance;
    Lane lane;
    bool supersedes; /* An earlier one with its subject need not be sent. */
} MessageInfo;

/* Once a read fails, every later one gives zero, so a decoder checks only at its end. */
typedef struct {
    Bytes rest;
    bool failed;
} WireReader;

void wire_write_unsigned(Buffer *out, uint64_t value);
void wire_write_signed(Buffer *out, int64_t value);
void wire_write_point(Buffer *out, Point point);
void wire_write_bytes(Buffer *out, Bytes bytes);
void wire_write_text(Buffer *out, const char *text);

uint64_t wire_read_unsigned(WireReader *in, uint64_t lowest, uint64_t highest);
int64_t wire_read_signed(WireReader *in, int64_t lowest, int64_t highest);
/* What a packet between servers starts with. */
static inline Hop wire_read_hop(WireReader *in) {
    return (Hop)wire_read_unsigned(in, HOP_EDGE_NODE, HOP_WILD);
}
Point wire_read_point(WireReader *in);
/* Borrowed from the reader's input. */
Bytes wire_read_bytes(WireReader *in, size_t max_size);
/* Only clean text passes. `text` has room for max_size bytes and a NUL. */
void wire_read_text(WireReader *in, char *text, size_t max_size);
