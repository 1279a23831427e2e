#include "common/net/greeting.h"

#include "common/schema/protocol.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

#define PURPOSE "Tusk session"
#define NOT_A_HELLO "Your client sent something that the server did not expect."

enum { FINGERPRINT_BYTES = 16, DIGITS_IN_A_GROUP = 4 };

typedef struct {
    uint8_t zero;
    SecureKey lasting, fresh;
    uint8_t signature[crypto_sign_BYTES];
} GreetingAnswer;

typedef struct {
    char purpose[sizeof PURPOSE - 1];
    uint8_t protocol;
    SecureKey clients, lasting, fresh;
} Signed;

_Static_assert(MESSAGE_HELLO == 0 && PROTOCOL_VERSION <= UINT8_MAX, "is_greeting and Signed count on these");
_Static_assert(sizeof(GreetingAnswer) == 129 && sizeof(Signed) == 109, "neither has padding");
_Static_assert(sizeof((Identity *)0)->signing_key == crypto_sign_SECRETKEYBYTES, "an Ed25519 key");

Identity identity_from_seed(const SecureKey *seed) {
    Identity identity;
    crypto_sign_seed_keypair(identity.public_key.bytes, identity.signing_key, seed->bytes);
    return identity;
}

bool fingerprint_from_text(const char *text, Fingerprint *fingerprint) {
    *fingerprint = (Fingerprint){0};
    size_t length = 0;
    for (; *text; text++) {
        if (*text == '-' || isspace((unsigned char)*text)) continue;
        if (!isxdigit((unsigned char)*text) || length == sizeof fingerprint->text - 1) return false;
        if (length % (DIGITS_IN_A_GROUP + 1) == DIGITS_IN_A_GROUP) fingerprint->text[length++] = '-';
        fingerprint->text[length++] = (char)tolower((unsigned char)*text);
    }
    return length == sizeof fingerprint->text - 1;
}

static Fingerprint fingerprint_of(const SecureKey *public_key) {
    uint8_t hash[FINGERPRINT_BYTES];
    char digits[2 * sizeof hash + 1];
    crypto_generichash(hash, sizeof hash, public_key->bytes, sizeof public_key->bytes, NULL, 0);
    Fingerprint fingerprint;
    fingerprint_from_text(sodium_bin2hex(digits, sizeof digits, hash, sizeof hash), &fingerprint);
    return fingerprint;
}

Fingerprint identity_fingerprint(const Identity *identity) {
    return fingerprint_of(&identity->public_key);
}

const char *greeting_version_problem(uint32_t clients_protocol) {
    if (clients_protocol == PROTOCOL_VERSION) return NULL;
    return clients_protocol < PROTOCOL_VERSION
               ? "Your Tusk is older than this server's. Upgrade it to play here."
               : "This server's Tusk is older than yours. Ask its host to upgrade.";
}

static Signed what_is_signed(const SecureKey *clients, const GreetingAnswer *answer) {
    Signed text = {.protocol = PROTOCOL_VERSION, *clients, answer->lasting, answer->fresh};
    memcpy(text.purpose, PURPOSE, sizeof text.purpose);
    return text;
}

Greeter greeter_create(void) {
    Greeter greeter;
    crypto_kx_keypair(greeter.public_key.bytes, greeter.secret_key.bytes);
    return greeter;
}

void greeter_say_hello(const Greeter *greeter, Buffer *out) {
    message_encode(out, &(Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION}});
    buffer_append(out, &greeter->public_key, sizeof greeter->public_key);
}

bool greeter_hear_answer(const Greeter *greeter, Bytes packet, LinkKeys *keys, Fingerprint *fingerprint) {
    GreetingAnswer answer;
    if (packet.size != sizeof answer || !is_greeting(packet)) return false;
    memcpy(&answer, packet.data, sizeof answer);
    Signed text = what_is_signed(&greeter->public_key, &answer);
    *fingerprint = fingerprint_of(&answer.lasting);
    return crypto_sign_verify_detached(answer.signature, (const uint8_t *)&text, sizeof text,
                                       answer.lasting.bytes) == 0 &&
           crypto_kx_client_session_keys(keys->receiving.bytes, keys->sending.bytes,
                                         greeter->public_key.bytes, greeter->secret_key.bytes,
                                         answer.fresh.bytes) == 0;
}

const char *greeting_answer(const Identity *identity, Bytes hello, LinkKeys *keys, Buffer *out) {
    WireReader in = {.rest = hello};
    Message message;
    if (!is_greeting(hello) || !message_decode(&in, HOP_CLIENT_EDGE, &message)) return NOT_A_HELLO;
    const char *problem = greeting_version_problem(message.hello.protocol);
    SecureKey clients;
    if (problem || in.rest.size != sizeof clients) return problem ? problem : NOT_A_HELLO;
    memcpy(&clients, in.rest.data, sizeof clients);
    Greeter own = greeter_create();
    int failure = crypto_kx_server_session_keys(keys->receiving.bytes, keys->sending.bytes,
                                                own.public_key.bytes, own.secret_key.bytes, clients.bytes);
    GreetingAnswer answer = {.lasting = identity->public_key, .fresh = own.public_key};
    sodium_memzero(&own, sizeof own);
    if (failure) return NOT_A_HELLO;
    Signed text = what_is_signed(&clients, &answer);
    crypto_sign_detached(answer.signature, NULL, (const uint8_t *)&text, sizeof text, identity->signing_key);
    buffer_append(out, &answer, sizeof answer);
    return NULL;
}
