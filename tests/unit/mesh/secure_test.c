#include "common/net/secure.h"
#include "tests/support/test.h"

enum { HELLO, ANSWER, PROOF, STEPS, VERSION = 7 };

#define PLAIN "the chest holds three gold coins"

static const SecureKey ours = {{1}}, theirs = {{2}};
static const Bytes plain = {(const uint8_t *)PLAIN, sizeof PLAIN};

typedef struct {
    SecureChannel dialler, answerer;
    Buffer said[STEPS];
} Pair;

static SecureChannel *hearer(Pair *pair, int step) {
    return step == ANSWER ? &pair->dialler : &pair->answerer;
}

/* Stops when the packet of `step` has been said and not yet heard. */
static Pair shake_hands_until(int step) {
    Pair pair = {0};
    secure_listen(&pair.answerer, &ours, VERSION);
    secure_dial(&pair.dialler, &ours, VERSION, UINT64_MAX - 1, 3, &pair.said[HELLO]);
    for (int i = 0; i < step; i++) {
        Buffer *out = &pair.said[PROOF];
        assert_int_equal(secure_handshake(hearer(&pair, i), buffer_bytes(&pair.said[i]), out), SECURE_OK);
        if (i == HELLO) assert_int_equal(secure_answer(&pair.answerer, &pair.said[ANSWER]), SECURE_OK);
    }
    return pair;
}

static void free_pair(Pair *pair) {
    for (int i = 0; i < STEPS; i++) buffer_free(&pair->said[i]);
}

static Pair open_pair(void) {
    Pair pair = shake_hands_until(STEPS);
    free_pair(&pair);
    return pair;
}

/* Tries it on a copy of the channel. */
static SecureResult result_of(SecureChannel channel, Bytes packet) {
    Buffer out = {0};
    SecureResult result = secure_handshake(&channel, packet, &out);
    if (result != SECURE_OK) {
        assert_int_equal(out.size, 0);
        assert_int_equal(channel.stage, SECURE_UNUSED);
    }
    buffer_free(&out);
    return result;
}

static bool handshake_accepts(SecureChannel channel, Bytes packet) {
    return result_of(channel, packet) == SECURE_OK;
}

static void assert_accepted_only_intact(bool (*accepts)(SecureChannel, Bytes), const SecureChannel *channel,
                                        Buffer *packet) {
    assert_true(accepts(*channel, buffer_bytes(packet)));
    for (size_t at = 0; at < packet->size; at++) {
        assert_false(accepts(*channel, (Bytes){packet->data, at}));
        for (int bit = 0; bit < 8; bit++) {
            packet->data[at] ^= (uint8_t)(1 << bit);
            assert_false(accepts(*channel, buffer_bytes(packet)));
            packet->data[at] ^= (uint8_t)(1 << bit);
        }
    }
    buffer_append(packet, "", 1);
    assert_false(accepts(*channel, buffer_bytes(packet)));
}

static void the_answerer_learns_both_names_and_each_direction_gets_a_fresh_key(void **state) {
    (void)state;
    Pair pair = open_pair();
    assert_int_equal(pair.answerer.dialler, UINT64_MAX - 1);
    assert_int_equal(pair.answerer.answerer, 3);
    const LinkKeys *diallers = &pair.dialler.keys, *answerers = &pair.answerer.keys;
    assert_memory_equal(&diallers->sending, &answerers->receiving, sizeof(SecureKey));
    assert_memory_equal(&diallers->receiving, &answerers->sending, sizeof(SecureKey));
    assert_memory_not_equal(&diallers->sending, &diallers->receiving, sizeof(SecureKey));
    Pair another = open_pair();
    assert_memory_not_equal(&diallers->sending, &another.dialler.keys.sending, sizeof(SecureKey));
}

static void another_key_and_another_version_are_told_apart(void **state) {
    (void)state;
    Pair pair = shake_hands_until(HELLO);
    secure_listen(&pair.answerer, &theirs, VERSION);
    assert_int_equal(result_of(pair.answerer, buffer_bytes(&pair.said[HELLO])), SECURE_WRONG_KEY);
    secure_listen(&pair.answerer, &ours, VERSION + 1);
    assert_int_equal(result_of(pair.answerer, buffer_bytes(&pair.said[HELLO])), SECURE_WRONG_VERSION);
    assert_int_equal(result_of(pair.answerer, plain), SECURE_MALFORMED);
    free_pair(&pair);
}

static void every_altered_bit_or_length_of_the_handshake_is_refused(void **state) {
    (void)state;
    for (int step = 0; step < STEPS; step++) {
        Pair pair = shake_hands_until(step);
        assert_accepted_only_intact(handshake_accepts, hearer(&pair, step), &pair.said[step]);
        free_pair(&pair);
    }
}

static void a_recorded_handshake_gets_no_further_than_its_hello(void **state) {
    (void)state;
    Pair recorded = shake_hands_until(STEPS), fresh = shake_hands_until(HELLO);
    assert_false(handshake_accepts(fresh.dialler, buffer_bytes(&recorded.said[ANSWER])));
    Buffer *out = &fresh.said[ANSWER];
    assert_int_equal(secure_handshake(&fresh.answerer, buffer_bytes(&recorded.said[HELLO]), out), SECURE_OK);
    assert_int_equal(secure_answer(&fresh.answerer, out), SECURE_OK);
    assert_false(handshake_accepts(fresh.answerer, buffer_bytes(&recorded.said[PROOF])));
    free_pair(&recorded);
    free_pair(&fresh);
}

static void no_part_of_a_handshake_packet_passes_for_the_reply_to_it(void **state) {
    (void)state;
    for (int step = ANSWER; step < STEPS; step++) {
        Pair pair = shake_hands_until(step);
        const Buffer *own = &pair.said[step - 1];
        size_t size = pair.said[step].size;
        for (size_t at = 0; at + size <= own->size; at++)
            assert_false(handshake_accepts(*hearer(&pair, step), (Bytes){own->data + at, size}));
        free_pair(&pair);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answerer_learns_both_names_and_each_direction_gets_a_fresh_key),
        cmocka_unit_test(another_key_and_another_version_are_told_apart),
        cmocka_unit_test(every_altered_bit_or_length_of_the_handshake_is_refused),
        cmocka_unit_test(a_recorded_handshake_gets_no_further_than_its_hello),
        cmocka_unit_test(no_part_of_a_handshake_packet_passes_for_the_reply_to_it),
    };
    return secure_start_up() ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
