/* How a client and an edge agree on keys, and how the edge proves who it is.
 *
 *   client -> edge   a Hello message, and a fresh public key
 *   client <- edge   a zero, its lasting public key, a fresh one, and its signature on all of that
 *
 * The link's keys come from the two fresh pairs alone, so an identity that leaks later opens no recording. */
#pragma once

#include "common/net/seal.h"

/* Names a server's identity, for people and for files: eight groups of four hexadecimal digits. */
typedef struct {
    char text[40];
} Fingerprint;

typedef struct {
    uint8_t signing_key[64];
    SecureKey public_key;
} Identity;

Identity identity_from_seed(const SecureKey *seed);
Fingerprint identity_fingerprint(const Identity *identity);
/* In either letter case, with or without its dashes. */
bool fingerprint_from_text(const char *text, Fingerprint *fingerprint);

/* Which side must upgrade, for the player to read; NULL if neither. */
const char *greeting_version_problem(uint32_t clients_protocol);

/* The client's half. */
typedef struct {
    SecureKey public_key, secret_key;
} Greeter;

Greeter greeter_create(void);
void greeter_say_hello(const Greeter *greeter, Buffer *out);
/* False if it is not a genuine answer to that hello. Anyone can give one, so check the fingerprint. */
bool greeter_hear_answer(const Greeter *greeter, Bytes answer, LinkKeys *keys, Fingerprint *fingerprint);

/* The edge's half. NULL, or else the reason to refuse. */
const char *greeting_answer(const Identity *identity, Bytes hello, LinkKeys *keys, Buffer *out);

/* A link's datagrams never start as these two do. */
static inline bool is_greeting(Bytes packet) {
    return packet.size && !packet.data[0];
}
