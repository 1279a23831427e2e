#include "common/net/seal.h"

#include <sodium.h>

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} CounterNonce;

_Static_assert(SEAL_BYTES == crypto_aead_chacha20poly1305_ietf_ABYTES, "the cipher's tag");
_Static_assert(SECURE_KEY_BYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "the cipher's key");

static CounterNonce nonce_for(uint64_t number) {
    CounterNonce nonce = {0};
    for (size_t i = 0; i < sizeof number; i++) nonce.bytes[i] = (uint8_t)(number >> 8 * i);
    return nonce;
}

bool secure_start_up(void) {
    return sodium_init() >= 0;
}

void seal(const LinkKeys *keys, uint64_t number, Buffer *datagram, size_t start) {
    size_t size = datagram->size - start;
    CounterNonce nonce = nonce_for(number);
    buffer_extend(datagram, SEAL_BYTES);
    uint8_t *text = datagram->data + start;
    crypto_aead_chacha20poly1305_ietf_encrypt(text, NULL, text, size, NULL, 0, NULL, nonce.bytes,
                                              keys->sending.bytes);
}

bool unseal(const LinkKeys *keys, uint64_t number, Bytes sealed, uint8_t *plain) {
    CounterNonce nonce = nonce_for(number);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed.data, sealed.size, NULL, 0,
                                                     nonce.bytes, keys->receiving.bytes) == 0;
}
