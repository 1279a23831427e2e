/* A client that follows docs/protocol.md, on bare ENet and libsodium, with none of our link's code. */
#include "common/schema/protocol.h"
#include "tests/e2e/stage.h"

#include <enet/enet.h>
#include <netinet/in.h>
#include <sodium.h>

enum {
    KEY = 32,
    ANSWER_BYTES = 129,
    HAS_MORE = 1,
    CONTINUES = 2,
    HAS_NUMBER = 16,
    HAS_FIRST = 32,
    HAS_SECOND = 64
};

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    uint8_t public_key[KEY], secret_key[KEY], sending[KEY], receiving[KEY];
    bool is_open;
    uint64_t datagrams_sent, pieces_sent, newest_received, pieces_handled;
    Buffer event;
    bool has_had[MESSAGE_TYPE_COUNT];
    ObjectState self, rose;
    JoinedMessage joined;
    int64_t clock_ms;
    Result result;
} Client;

static void send_packet(Client *client, Buffer *packet) {
    enet_peer_send(client->peer, 0,
                   enet_packet_create(packet->data, packet->size, ENET_PACKET_FLAG_UNSEQUENCED));
    buffer_free(packet);
}

/* Loopback loses nothing, so it never sends a piece twice, and all that it has received is one run. */
static void send_datagram(Client *client, const Message *message) {
    Buffer contents = {0}, event = {0}, packet = {0};
    const uint64_t header[] = {2,
                               client->newest_received != 0,
                               0,
                               (uint64_t)clock_now_us() / 100 % (1 << 21),
                               client->newest_received,
                               client->newest_received - 1};
    for (size_t i = 0; i < (client->newest_received ? COUNT_OF(header) : 2); i++)
        wire_write_unsigned(&contents, header[i]);
    if (message) {
        message_encode(&event, message);
        wire_write_unsigned(&contents, HAS_NUMBER | (client->pieces_sent ? HAS_FIRST : 0));
        wire_write_unsigned(&contents, ++client->pieces_sent);
        if (client->pieces_sent > 1) wire_write_unsigned(&contents, 1);
        wire_write_bytes(&contents, buffer_bytes(&event));
    }
    uint64_t nonce[2] = {htole64(++client->datagrams_sent)};
    wire_write_unsigned(&packet, client->datagrams_sent);
    crypto_aead_chacha20poly1305_ietf_encrypt(buffer_extend(&packet, contents.size + 16), NULL, contents.data,
                                              contents.size, NULL, 0, NULL, (const uint8_t *)nonce,
                                              client->sending);
    send_packet(client, &packet);
    buffer_free(&contents);
    buffer_free(&event);
}

static void hear_answer(Client *client, const uint8_t *answer) {
    const uint8_t *lasting = answer + 1, *fresh = lasting + KEY;
    Buffer text = {0};
    buffer_append(&text, "Tusk session\4", 13);
    buffer_append(&text, client->public_key, KEY);
    buffer_append(&text, lasting, (size_t)2 * KEY);
    assert_int_equal(crypto_sign_verify_detached(fresh + KEY, text.data, text.size, lasting), 0);
    assert_int_equal(crypto_kx_client_session_keys(client->receiving, client->sending, client->public_key,
                                                   client->secret_key, fresh),
                     0);
    client->is_open = true;
    buffer_free(&text);
}

static void hear_event(Client *client) {
    for (WireReader in = {buffer_bytes(&client->event)}; in.rest.size;) {
        Message message;
        assert_true(message_decode(&in, HOP_EDGE_CLIENT, &message));
        client->has_had[message.type] = true;
        if (message.type == MESSAGE_FAREWELL) fail_msg("%s", message.farewell.reason);
        if (message.type == MESSAGE_JOINED) client->joined = message.joined;
        if (message.type == MESSAGE_CLOCK) client->clock_ms = message.clock.now_ms;
        if (message.type == MESSAGE_OUTCOME) client->result = message.outcome.result;
        if (message.type == MESSAGE_UPDATE && strcmp(message.update.state.name, "Ada") == 0)
            client->self = message.update.state;
        if (message.type == MESSAGE_UPDATE && strcmp(message.update.state.name, "Rose") == 0)
            client->rose = message.update.state;
    }
    client->event.size = 0;
}

static uint64_t next(WireReader *in) {
    return wire_read_unsigned(in, 0, UINT64_MAX);
}

/* Taking pieces by their numbers is one order that puts each after its predecessors. */
static void hear_pieces(Client *client, WireReader *in) {
    for (uint64_t number = 0; in->rest.size;) {
        uint64_t flags = next(in);
        number = flags & HAS_NUMBER ? next(in) : number + 1;
        for (unsigned flag = HAS_FIRST; flag <= HAS_SECOND; flag *= 2) {
            if (flags & flag) assert_in_range(next(in), 1, number - 1);
        }
        Bytes data = wire_read_bytes(in, in->rest.size);
        if (number <= client->pieces_handled) continue;
        assert_int_equal(number, ++client->pieces_handled);
        assert_int_equal(!client->event.size, !(flags & CONTINUES));
        buffer_append(&client->event, data.data, data.size);
        if (!(flags & HAS_MORE)) hear_event(client);
    }
}

static void hear_datagram(Client *client, Bytes packet) {
    WireReader in = {packet};
    uint8_t contents[2048];
    uint64_t nonce[2] = {htole64(client->newest_received = next(&in))};
    assert_int_equal(crypto_aead_chacha20poly1305_ietf_decrypt(contents, NULL, NULL, in.rest.data,
                                                               in.rest.size, NULL, 0, (const uint8_t *)nonce,
                                                               client->receiving),
                     0);
    in.rest = (Bytes){contents, in.rest.size - 16};
    uint64_t flags = next(&in);
    for (int i = 0; flags & 4 && i < 7; i++) next(&in);
    for (uint64_t runs = next(&in), numbers = runs ? 2 + 2 * runs : 0; numbers; numbers--) next(&in);
    hear_pieces(client, &in);
    assert_false(in.failed);
    if (flags & 3) send_datagram(client, NULL);
}

static Client *pump(Client *client) {
    for (ENetEvent event; enet_host_service(client->host, &event, 0) > 0; enet_packet_destroy(event.packet)) {
        assert_int_not_equal(event.type, ENET_EVENT_TYPE_DISCONNECT);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_throttle_configure(client->peer, 5000, 2, 0);
            Buffer hello = {0};
            buffer_append(&hello, "\0\1\4", 3);
            buffer_append(&hello, client->public_key, KEY);
            send_packet(client, &hello);
        } else if (client->is_open) {
            hear_datagram(client, (Bytes){event.packet->data, event.packet->dataLength});
        } else {
            assert_int_equal(event.packet->dataLength, ANSWER_BYTES);
            hear_answer(client, event.packet->data);
        }
    }
    return client;
}

static void ask(Client *client, const Message *message, MessageType answer) {
    send_datagram(client, message);
    AWAIT(pump(client)->has_had[answer]);
}

static void a_client_written_from_the_manual_logs_in_and_takes_a_rose(void **state) {
    static const Thing things[] = {{"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}};
    Stage *stage = *state = stage_open(PLAN(12, things), scratch_folder());
    assert_true(sodium_init() >= 0 && enet_initialize() == 0);
    Client client = {enet_host_create(NULL, 1, 1, 0, 0)};
    crypto_kx_keypair(client.public_key, client.secret_key);
    char *port = strchr(stage->server.address, ':') + 1;
    client.peer = enet_host_connect(
        client.host, &(ENetAddress){htonl(INADDR_LOOPBACK), (uint16_t)next_number(&port)}, 1, 0);
    AWAIT(pump(&client)->is_open);
    send_datagram(&client, &(Message){MESSAGE_HELLO, .hello = {4}});
    Message login;
    assert_true(message_decode(&(WireReader){{(const uint8_t *)"\2\1\3Ada", 6}}, HOP_CLIENT_EDGE, &login));
    ask(&client, &login, MESSAGE_WELCOME);
    ask(&client, &(Message){MESSAGE_JOIN}, MESSAGE_JOINED);
    ask(&client, &(Message){MESSAGE_SYNC}, MESSAGE_SYNC);
    Act take = {.request = 1,
                .type = "take",
                .at_ms = client.clock_ms,
                .actor_version = client.self.version,
                .item = client.rose.id,
                .item_version = client.rose.version};
    ask(&client, &(Message){MESSAGE_REQUEST, .request = {take}}, MESSAGE_OUTCOME);
    assert_int_equal(client.result, RESULT_OK);
    AWAIT(id_equal(pump(&client)->rose.holder, client.joined.actor));
    enet_peer_disconnect_now(client.peer, 0);
    enet_host_destroy(client.host);
    buffer_free(&client.event);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_client_written_from_the_manual_logs_in_and_takes_a_rose, stage_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
