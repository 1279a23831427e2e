/* The replay file: a heading, and then reels, each compressed and checked by itself, so that a file which is
 * cut short or damaged is good up to there. */
#pragma once

#include "common/base/error.h"
#include "common/schema/protocol.h"

#define REPLAY_SUFFIX ".tuskreplay"

enum {
    REPLAY_FORMAT = 1,
    REPLAY_MAX_BYTES = 512 << 20,
    REPLAY_MAX_HOURS = 24,
    REPLAY_MAX_MS = REPLAY_MAX_HOURS * 3600 * 1000,
    REEL_MAX_BYTES = 8 << 20, /* Of occurrences, before they are compressed. */
};

void reels_write_heading(Buffer *out);
/* Fills in `compressed` from the contents. */
void reels_write(Buffer *out, Reel reel, Bytes contents);

bool reels_read_heading(WireReader *in, Error *error);

typedef enum { REEL_READ, REEL_BROKEN, REEL_TOO_NEW } ReelReading;

/* The reel borrows from the input. */
ReelReading reels_read(WireReader *in, Reel *reel);
/* In place of what the buffer held. False if it is damaged, or larger than its kind may be. */
bool reel_expand(const Reel *reel, Buffer *contents);
