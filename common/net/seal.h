/* Encrypts and authenticates datagrams, each by its own number, so that they can be opened in any order. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum { SECURE_KEY_BYTES = 32, SEAL_BYTES = 16 };

typedef struct {
    uint8_t bytes[SECURE_KEY_BYTES];
} SecureKey;

/* What a handshake yields. They must serve one link only. */
typedef struct {
    SecureKey sending, receiving;
} LinkKeys;

/* Before any handshake or seal. False if the system has no source of randomness. */
bool secure_start_up(void);

/* In place, from `start` to the end, which grows by SEAL_BYTES. No number may be used twice. */
void seal(const LinkKeys *keys, uint64_t number, Buffer *datagram, size_t start);
/* `plain` has room for sealed.size - SEAL_BYTES, which must not be negative. */
bool unseal(const LinkKeys *keys, uint64_t number, Bytes sealed, uint8_t *plain);
