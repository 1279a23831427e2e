/* How two servers that share a key agree on the keys of a link, over packets that are reliable and ordered.
 *
 *   dialler -> answerer   hello:  protocol version, both names, a fresh public key, a tag
 *   dialler <- answerer   answer: a fresh public key, a tag
 *   dialler -> answerer   proof:  a tag
 *
 * Each tag is keyed by the shared key and covers all that was said so far. A hello can be replayed, so the
 * answerer believes nothing before the proof. The traffic keys also depend on the fresh key pairs, so a key
 * that leaks later opens no recording. */
#pragma once

#include "common/net/seal.h"

typedef enum {
    SECURE_UNUSED,
    SECURE_AWAITS_HELLO,
    SECURE_HEARD_HELLO, /* `dialler` and `answerer` are known; secure_answer goes on. */
    SECURE_AWAITS_ANSWER,
    SECURE_AWAITS_PROOF,
    SECURE_OPEN,
} SecureStage;

/* After any but SECURE_OK the channel is wiped, and refuses everything. */
typedef enum {
    SECURE_OK,
    SECURE_MALFORMED,
    SECURE_WRONG_KEY, /* Or altered on the way, or replayed. */
    SECURE_WRONG_VERSION,
} SecureResult;

/* Read `stage`, the two names and, once it is open, `keys`; the rest is private. */
typedef struct {
    SecureStage stage;
    uint64_t dialler, answerer;
    uint32_t version;
    SecureKey shared, transcript, own_public, own_secret, their_public;
    LinkKeys keys;
} SecureChannel;

SecureKey secure_key_from_secret(Bytes secret);

/* All of these append what is to be sent to `out`. */
void secure_dial(SecureChannel *channel, const SecureKey *key, uint32_t version, uint64_t dialler,
                 uint64_t answerer, Buffer *out);
void secure_listen(SecureChannel *channel, const SecureKey *key, uint32_t version);
/* Takes the other end's next packet, until the stage is SECURE_OPEN. */
SecureResult secure_handshake(SecureChannel *channel, Bytes packet, Buffer *out);
/* At SECURE_HEARD_HELLO, if the names are welcome. */
SecureResult secure_answer(SecureChannel *channel, Buffer *out);

void secure_wipe(SecureChannel *channel);
