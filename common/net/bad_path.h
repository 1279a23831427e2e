/* One direction of a poor network, for the relay and for tests. It reads no clock. */
#pragma once

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/random.h"

#include <stdbool.h>

enum { BAD_PATH_QUEUE_MS = 2000, BAD_PATH_MAX_BYTES = 64 << 20, UDP_AND_IP_BYTES = 28 };

/* {0} is a perfect path. */
typedef struct {
    int delay_ms, jitter_ms;  /* Each datagram takes up to `jitter_ms` more, and so may be overtaken. */
    double loss, duplication; /* Shares, from 0 to 1. */
    /* Counting UDP's and IP's headers; 0 is no limit. The excess queues for BAD_PATH_QUEUE_MS, as in a modem.
     */
    double bytes_per_s;
} Impairment;

typedef struct {
    int64_t due_us;
    uint64_t number;
    Buffer bytes;
} Traveller;

/* Set the first two, and leave the rest zero. */
typedef struct {
    Impairment impairment;
    Random random;
    int64_t busy_until_us;
    uint64_t datagrams_so_far;
    size_t bytes;
    ARRAY(Traveller) heap;
} BadPath;

void bad_path_put(BadPath *path, Bytes datagram, int64_t now_us);
/* Replaces `datagram` with the next that has got through. */
bool bad_path_take(BadPath *path, int64_t now_us, Buffer *datagram);
/* INT64_MAX if it is empty. */
int64_t bad_path_due_us(const BadPath *path);
void bad_path_free(BadPath *path);
