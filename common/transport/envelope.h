/* As much of ENet's wire format as it takes to route a datagram, and to carry a link's without the library.
 */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum { ENVELOPE_BYTES = 10, ENVELOPE_NUMBERS = 4095 };

typedef struct {
    enum {
        ENVELOPE_NONSENSE,
        ENVELOPE_REQUEST, /* For a connection. */
        ENVELOPE_PLAIN,   /* One unsequenced packet on channel 0, and nothing else. */
        ENVELOPE_OTHER,
    } kind;
    uint16_t number; /* The receiver's for the connection, below ENVELOPE_NUMBERS. */
    uint8_t session;
    uint16_t group;      /* Counts plain ones. */
    uint32_t request_id; /* ENet repeats a request until it is answered, with the same id. */
    Bytes packet;        /* In a plain one. */
} Envelope;

Envelope envelope_read(Bytes datagram);
/* Writes a plain one, which takes ENVELOPE_BYTES more than its packet. */
void envelope_write(const Envelope *envelope, uint8_t *out);
/* For a datagram that is plain or other. */
void envelope_renumber(uint8_t *datagram, uint16_t number);
