/* The greeting, and what a link does with datagrams that are not what its other end sent. */
#include "common/net/greeting.h"
#include "common/net/piece.h"
#include "tests/unit/net/span.h"

#define SECRET "the password is swordfish"

typedef struct {
    Identity identity;
    Greeter greeter;
    Buffer hello, answer;
    LinkKeys clients, edges;
    Link *client, *edge;
} Pair;

static Pair *greet(void) {
    assert_true(secure_start_up());
    Pair *pair = memory_alloc(1, sizeof *pair);
    *pair = (Pair){identity_from_seed(&(SecureKey){{1}}), greeter_create()};
    greeter_say_hello(&pair->greeter, &pair->hello);
    assert_null(greeting_answer(&pair->identity, buffer_bytes(&pair->hello), &pair->edges, &pair->answer));
    Fingerprint heard, own = identity_fingerprint(&pair->identity);
    assert_true(greeter_hear_answer(&pair->greeter, buffer_bytes(&pair->answer), &pair->clients, &heard));
    assert_string_equal(heard.text, own.text);
    pair->client = link_create(&link_from_client, &pair->clients, 0);
    pair->edge = link_create(&link_from_edge, &pair->edges, 0);
    return pair;
}

static void part(Pair *pair) {
    buffer_free(&pair->hello);
    buffer_free(&pair->answer);
    link_destroy(pair->client);
    link_destroy(pair->edge);
    free(pair);
}

static bool takes_answer(Pair *pair, Bytes answer) {
    return greeter_hear_answer(&pair->greeter, answer, &(LinkKeys){0}, &(Fingerprint){0});
}

static bool edge_takes(Pair *pair, Bytes datagram) {
    LinkVerdict verdict = link_receive(pair->edge, datagram, 0);
    assert_int_not_equal(verdict, LINK_BROKEN);
    return link_next_event(pair->edge, &(Bytes){0}) || verdict == LINK_ACCEPTED;
}

static void assert_taken_only_intact(bool (*takes)(Pair *, Bytes), Pair *pair, Buffer *packet) {
    for (size_t at = 0; at < packet->size; at++) {
        assert_false(takes(pair, (Bytes){packet->data, at}));
        for (int bit = 0; bit < 8; bit++) {
            packet->data[at] ^= (uint8_t)(1 << bit);
            assert_false(takes(pair, buffer_bytes(packet)));
            packet->data[at] ^= (uint8_t)(1 << bit);
        }
    }
    assert_true(takes(pair, buffer_bytes(packet)));
}

static Buffer say_secret(Pair *pair, int64_t at_ms) {
    Buffer datagram = {0};
    assert_true(link_send(pair->client, (Postage){.lane = LANE_NONE},
                          (Bytes){(const uint8_t *)SECRET, sizeof SECRET}, at_ms * 1000));
    assert_true(link_next_datagram(pair->client, at_ms * 1000, &datagram));
    return datagram;
}

static void an_answer_is_taken_only_intact_and_only_for_its_own_hello(void **state) {
    (void)state;
    Pair *pair = greet(), *other = greet();
    assert_taken_only_intact(takes_answer, pair, &pair->answer);
    assert_false(takes_answer(pair, buffer_bytes(&other->answer)));
    part(pair);
    part(other);
}

static void a_hello_of_another_version_is_told_which_side_to_upgrade(void **state) {
    (void)state;
    Pair *pair = greet();
    Buffer *hello = &pair->hello, out = {0};
    assert_non_null(hello->data);
    for (size_t size = 0; size < hello->size; size++)
        assert_non_null(greeting_answer(&pair->identity, (Bytes){hello->data, size}, &pair->edges, &out));
    hello->data[2] = PROTOCOL_VERSION - 1;
    assert_contains(greeting_answer(&pair->identity, buffer_bytes(hello), &pair->edges, &out),
                    "Your Tusk is older");
    hello->data[2] = PROTOCOL_VERSION + 1;
    assert_contains(greeting_answer(&pair->identity, buffer_bytes(hello), &pair->edges, &out),
                    "Ask its host");
    assert_int_equal(out.size, 0);
    part(pair);
}

static void a_datagram_shows_no_text_and_is_taken_once_and_only_intact(void **state) {
    (void)state;
    Pair *pair = greet(), *other = greet();
    Buffer datagram = say_secret(pair, 0);
    assert_null(memmem(datagram.data, datagram.size, "swordfish", 9));
    assert_false(edge_takes(other, buffer_bytes(&datagram)));
    assert_int_equal(link_receive(pair->client, buffer_bytes(&datagram), 0), LINK_IGNORED);
    assert_taken_only_intact(edge_takes, pair, &datagram);
    assert_false(edge_takes(pair, buffer_bytes(&datagram)));
    buffer_free(&datagram);
    part(pair);
    part(other);
}

static void in_whatever_order_datagrams_come_none_is_taken_twice(void **state) {
    (void)state;
    enum { COUNT = 100 };
    Pair *pair = greet();
    Buffer datagrams[COUNT];
    int taken[COUNT] = {0}, total = 0;
    for (int i = 0; i < COUNT; i++) datagrams[i] = say_secret(pair, i);
    Random random = {1};
    for (int i = 0; i < 20 * COUNT; i++) {
        uint32_t which = random_below(&random, (uint32_t)(i < COUNT ? i + 1 : COUNT));
        taken[which] += link_receive(pair->edge, buffer_bytes(&datagrams[which]), 0) == LINK_ACCEPTED;
        assert_in_range(taken[which], 0, 1);
    }
    for (int i = 0; i < COUNT; i++) total += taken[i], buffer_free(&datagrams[i]);
    assert_true(total > COUNT / 2);
    part(pair);
}

/* How many such pieces, each numbered one higher, an edge takes from a client. */
static size_t pieces_taken(LinkPiece piece) {
    Link *edge = link_create(&link_from_edge, NULL, 0);
    Buffer datagram = {0};
    size_t taken = 0;
    for (LinkVerdict verdict = LINK_ACCEPTED; verdict == LINK_ACCEPTED && taken < 100000; piece.number++) {
        datagram.size = 0;
        wire_write_unsigned(&datagram, taken + 1);
        buffer_append(&datagram, "\0", 2);
        piece_write(&datagram, &piece, 0);
        verdict = link_receive(edge, buffer_bytes(&datagram), 0);
        taken += verdict == LINK_ACCEPTED;
    }
    buffer_free(&datagram);
    link_destroy(edge);
    return taken;
}

static void a_sender_cannot_make_a_link_hold_more_than_its_limits(void **state) {
    (void)state;
    static const uint8_t filler[1000];
    Bytes large = {filler, sizeof filler}, small = {filler, 1};
    assert_int_equal(pieces_taken((LinkPiece){2, {1}, 0, large}),
                     link_from_edge.in.open_max_bytes / sizeof filler);
    assert_int_equal(pieces_taken((LinkPiece){2, {1}, 0, small}), PIECES_OPEN_MAX - 1);
    assert_in_range(pieces_taken((LinkPiece){1, {0}, PIECE_HAS_MORE, large}), 1, 400);
    assert_in_range(pieces_taken((LinkPiece){1, {0}, PIECE_HAS_MORE, small}), 1, 600);
    assert_int_equal(pieces_taken((LinkPiece){1, {0}, PIECE_CONTINUES, small}), 0);
}

static void a_fingerprint_is_read_as_people_copy_it(void **state) {
    (void)state;
    Fingerprint read;
    assert_true(fingerprint_from_text(" 0123ABCD 4567ef01-2345-6789-abcd-ef01\r\n", &read));
    assert_string_equal(read.text, "0123-abcd-4567-ef01-2345-6789-abcd-ef01");
    assert_false(fingerprint_from_text("0123-abcd-4567-ef01-2345-6789-abcd-ef0", &read));
    assert_false(fingerprint_from_text("0123-abcd-4567-ef01-2345-6789-abcd-ef012", &read));
    assert_false(fingerprint_from_text("0123-abcd-4567-ef01-2345-6789-abcd-ef0g", &read));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_is_taken_only_intact_and_only_for_its_own_hello),
        cmocka_unit_test(a_hello_of_another_version_is_told_which_side_to_upgrade),
        cmocka_unit_test(a_datagram_shows_no_text_and_is_taken_once_and_only_intact),
        cmocka_unit_test(in_whatever_order_datagrams_come_none_is_taken_twice),
        cmocka_unit_test(a_sender_cannot_make_a_link_hold_more_than_its_limits),
        cmocka_unit_test(a_fingerprint_is_read_as_people_copy_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
