#include "common/net/secure.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define MAGIC "TuskMesh"

/* The same in every version, so that two versions can tell that they differ. A tag follows. */
typedef struct {
    uint8_t magic[sizeof MAGIC - 1], version[4], dialler[8], answerer[8];
    SecureKey public_key;
} Hello;

/* Keeps a value derived for one purpose from serving another. */
typedef enum { FOR_TRANSCRIPT, FOR_TAG, FOR_DIALLER, FOR_ANSWERER } Purpose;

_Static_assert(sizeof(Hello) == 60, "a hello has no padding");
_Static_assert(SECURE_KEY_BYTES == crypto_kx_PUBLICKEYBYTES, "one size serves all keys");

static void put_number(uint8_t *to, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) to[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t get_number(const uint8_t *from, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)from[i] << 8 * i;
    return value;
}

static Bytes key_bytes(const SecureKey *key) {
    return (Bytes){key->bytes, sizeof key->bytes};
}

/* Depends on the shared key and on the whole handshake so far. */
static SecureKey derive(const SecureChannel *channel, Purpose purpose, Bytes input) {
    crypto_generichash_state hash;
    SecureKey result;
    crypto_generichash_init(&hash, channel->shared.bytes, SECURE_KEY_BYTES, sizeof result);
    crypto_generichash_update(&hash, &(uint8_t){(uint8_t)purpose}, 1);
    crypto_generichash_update(&hash, channel->transcript.bytes, SECURE_KEY_BYTES);
    crypto_generichash_update(&hash, input.data, input.size);
    crypto_generichash_final(&hash, result.bytes, sizeof result);
    sodium_memzero(&hash, sizeof hash);
    return result;
}

static SecureKey add_to_transcript(SecureChannel *channel, Bytes body) {
    channel->transcript = derive(channel, FOR_TRANSCRIPT, body);
    return derive(channel, FOR_TAG, (Bytes){0});
}

static void say(SecureChannel *channel, Bytes body, Buffer *out) {
    SecureKey tag = add_to_transcript(channel, body);
    if (body.size) buffer_append(out, body.data, body.size);
    buffer_append(out, &tag, sizeof tag);
}

static SecureResult hear(SecureChannel *channel, Bytes packet, size_t body_size) {
    if (packet.size != body_size + sizeof(SecureKey)) return SECURE_MALFORMED;
    SecureKey tag = add_to_transcript(channel, (Bytes){packet.data, body_size});
    return sodium_memcmp(&tag, packet.data + body_size, sizeof tag) == 0 ? SECURE_OK : SECURE_WRONG_KEY;
}

/* False for a public key that would make the result guessable. */
static bool agree_on_keys(SecureChannel *channel, Purpose own, Purpose theirs) {
    SecureKey common;
    if (crypto_scalarmult(common.bytes, channel->own_secret.bytes, channel->their_public.bytes) != 0)
        return false;
    channel->keys.sending = derive(channel, own, key_bytes(&common));
    channel->keys.receiving = derive(channel, theirs, key_bytes(&common));
    sodium_memzero(&common, sizeof common);
    sodium_memzero(&channel->own_secret, sizeof channel->own_secret);
    return true;
}

static SecureResult hear_hello(SecureChannel *channel, Bytes packet) {
    Hello hello;
    if (packet.size < sizeof hello || memcmp(packet.data, MAGIC, sizeof hello.magic) != 0)
        return SECURE_MALFORMED;
    SecureResult result = hear(channel, packet, sizeof hello);
    if (result != SECURE_OK) return result;
    memcpy(&hello, packet.data, sizeof hello);
    if (get_number(hello.version, sizeof hello.version) != channel->version) return SECURE_WRONG_VERSION;
    channel->dialler = get_number(hello.dialler, sizeof hello.dialler);
    channel->answerer = get_number(hello.answerer, sizeof hello.answerer);
    channel->their_public = hello.public_key;
    channel->stage = SECURE_HEARD_HELLO;
    return SECURE_OK;
}

static SecureResult hear_answer(SecureChannel *channel, Bytes packet, Buffer *out) {
    SecureResult result = hear(channel, packet, sizeof channel->their_public);
    if (result != SECURE_OK) return result;
    memcpy(&channel->their_public, packet.data, sizeof channel->their_public);
    if (!agree_on_keys(channel, FOR_DIALLER, FOR_ANSWERER)) return SECURE_MALFORMED;
    say(channel, (Bytes){0}, out);
    channel->stage = SECURE_OPEN;
    return SECURE_OK;
}

static SecureResult hear_proof(SecureChannel *channel, Bytes packet) {
    SecureResult result = hear(channel, packet, 0);
    if (result == SECURE_OK) channel->stage = SECURE_OPEN;
    return result;
}

SecureKey secure_key_from_secret(Bytes secret) {
    SecureKey key;
    crypto_generichash(key.bytes, sizeof key, secret.data, secret.size, NULL, 0);
    return key;
}

void secure_dial(SecureChannel *channel, const SecureKey *key, uint32_t version, uint64_t dialler,
                 uint64_t answerer, Buffer *out) {
    *channel = (SecureChannel){SECURE_AWAITS_ANSWER, dialler, answerer, version, .shared = *key};
    crypto_kx_keypair(channel->own_public.bytes, channel->own_secret.bytes);
    Hello hello = {.public_key = channel->own_public};
    memcpy(hello.magic, MAGIC, sizeof hello.magic);
    put_number(hello.version, sizeof hello.version, version);
    put_number(hello.dialler, sizeof hello.dialler, dialler);
    put_number(hello.answerer, sizeof hello.answerer, answerer);
    say(channel, (Bytes){(const uint8_t *)&hello, sizeof hello}, out);
}

void secure_listen(SecureChannel *channel, const SecureKey *key, uint32_t version) {
    *channel = (SecureChannel){SECURE_AWAITS_HELLO, .version = version, .shared = *key};
}

SecureResult secure_handshake(SecureChannel *channel, Bytes packet, Buffer *out) {
    SecureResult result = SECURE_MALFORMED;
    switch (channel->stage) {
    case SECURE_AWAITS_HELLO: result = hear_hello(channel, packet); break;
    case SECURE_AWAITS_ANSWER: result = hear_answer(channel, packet, out); break;
    case SECURE_AWAITS_PROOF: result = hear_proof(channel, packet); break;
    default: break;
    }
    if (result != SECURE_OK) secure_wipe(channel);
    return result;
}

SecureResult secure_answer(SecureChannel *channel, Buffer *out) {
    assert(channel->stage == SECURE_HEARD_HELLO);
    crypto_kx_keypair(channel->own_public.bytes, channel->own_secret.bytes);
    say(channel, key_bytes(&channel->own_public), out);
    channel->stage = SECURE_AWAITS_PROOF;
    if (agree_on_keys(channel, FOR_ANSWERER, FOR_DIALLER)) return SECURE_OK;
    secure_wipe(channel);
    return SECURE_MALFORMED;
}

void secure_wipe(SecureChannel *channel) {
    sodium_memzero(channel, sizeof *channel);
}
