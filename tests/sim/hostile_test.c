/* A client that breaks the protocol loses its connection, and nobody else notices. */
#include "common/base/random.h"
#include "common/net/link.h"
#include "tests/sim/yard.h"

static const Message hello = {MESSAGE_HELLO, .hello = {PROTOCOL_VERSION}};
static const Message login = {MESSAGE_LOGIN, .login.name = "Mallory"};

static void assert_dropped(Player *player, const char *reason) {
    settle(rig_of(player));
    assert_false(rig_is_connected(player));
    Message farewell;
    assert_int_equal(count_received(player, MESSAGE_FAREWELL, &farewell), 1);
    assert_contains(farewell.farewell.reason, reason);
}

static void assert_others_play_on(Yard y) {
    assert_ok(act(y.ada, "enter", "Gate"));
    assert_ok(act(y.ada, "take", "Rose"));
    assert_replicas_match_masters(y.ada);
    assert_masters_match_store(y.rig);
}

static void send_repeatedly(Player *player, const Message *message, int times) {
    for (int i = 0; i < times; i++) rig_send(player, message);
}

enum { STAGES = 4 };

/* Connected, greeted, logged in or playing. */
static Player *connect_at_stage(Rig *rig, uint32_t stage) {
    const Message steps[] = {hello, login, {.type = MESSAGE_JOIN}};
    Player *player = rig_connect(rig);
    for (uint32_t i = 0; i < stage; i++) {
        rig_send(player, &steps[i]);
        rig_advance(rig, (int64_t)2 * TICK_MS);
    }
    assert_true(rig_is_connected(player));
    return player;
}

static void a_message_out_of_its_stage_costs_the_connection(void **state) {
    Yard y = yard_of(state);
    const struct {
        uint32_t stage;
        Message message;
    } allowed[] = {
        {0, hello},
        {1, login},
        {2, {.type = MESSAGE_JOIN}},
        {3, {.type = MESSAGE_WALK}},
        {3, {MESSAGE_REQUEST, .request.act.request = 1}},
        {3, {MESSAGE_RESEND, .resend = {{1}}}},
        {3, {.type = MESSAGE_CLOSE}},
        {3, {.type = MESSAGE_SYNC}},
        {3, {.type = MESSAGE_CHAT}},
    };
    for (uint32_t stage = 0; stage < STAGES; stage++) {
        for (size_t i = 0; i < COUNT_OF(allowed); i++) {
            if (allowed[i].stage == stage) continue;
            Player *player = connect_at_stage(y.rig, stage);
            rig_send(player, &allowed[i].message);
            assert_dropped(player, "did not expect");
        }
    }
    assert_others_play_on(y);
}

static void a_client_cannot_speak_as_a_server(void **state) {
    Yard y = yard_of(state);
    rig_send(y.ben, &(Message){MESSAGE_LEAVE, .leave = {id_of(y.rig, "Ada")}});
    assert_dropped(y.ben, "did not expect");
    assert_null(replica(y.ada, "Ben"));
    assert_others_play_on(y);
}

static void a_client_of_another_version_is_told_who_should_upgrade(void **state) {
    Yard y = yard_of(state);
    Player *older = rig_connect(y.rig), *newer = rig_connect(y.rig);
    rig_send(older, &(Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION - 1}});
    rig_send(newer, &(Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION + 1}});
    assert_dropped(older, "Your Tusk is older");
    assert_dropped(newer, "server's Tusk is older");
}

static void a_client_that_never_logs_in_is_dropped(void **state) {
    Yard y = yard_of(state);
    Player *silent = rig_connect(y.rig);
    rig_advance(y.rig, 11000);
    assert_dropped(silent, "too long");
}

static void too_large_a_packet_costs_the_connection(void **state) {
    Yard y = yard_of(state);
    static const uint8_t packet[PACKET_MAX_FROM_CLIENT + 1];
    rig_send_bytes(y.ben, (Bytes){packet, sizeof packet});
    assert_dropped(y.ben, "too large");
}

static void a_flood_of_messages_costs_the_connection(void **state) {
    Yard y = yard_of(state);
    send_repeatedly(y.ben, &(Message){.type = MESSAGE_SYNC}, 5000);
    assert_dropped(y.ben, "too many messages");
    assert_others_play_on(y);
}

static void a_flood_of_steps_costs_the_connection(void **state) {
    Yard y = yard_of(state);
    send_repeatedly(
        y.ben, &(Message){MESSAGE_WALK, .walk = {.start_ms = rig_now_ms(y.rig), .to = YARD_SPAWN}}, 1500);
    assert_dropped(y.ben, "too many steps");
    assert_others_play_on(y);
}

static void a_flood_of_chat_is_not_passed_on(void **state) {
    Yard y = yard_of(state);
    send_repeatedly(y.ben,
                    &(Message){MESSAGE_CHAT, .chat = {.kind = CHAT_KIND_NOTICE, .name = "Ada", .text = "Hi"}},
                    100);
    settle(y.rig);
    Message heard;
    assert_in_range(count_received(y.ada, MESSAGE_CHAT, &heard), 1, 20);
    assert_string_equal(heard.chat.name, "Ben");
    assert_int_equal(heard.chat.kind, CHAT_KIND_SAY);
}

/* Each stays within the limit for one tick. */
static void a_steady_flood_of_any_message_costs_the_connection_and_nobody_else(void **state) {
    Yard y = yard_of(state);
    ObjectId rose = id_of(y.rig, "Rose");
    const Message floods[] = {
        {.type = MESSAGE_SYNC},
        {MESSAGE_RESEND, .resend = {rose}},
        {MESSAGE_REQUEST, .request.act = {.request = 1, .type = "take", .actor_version = 99}},
        {MESSAGE_CHAT, .chat.text = "/players"},
        {MESSAGE_OFFER, .offer.partner = rose},
        {MESSAGE_CLOSE, .close = {rose}},
        {.type = MESSAGE_WATCH_OWNERS},
        {MESSAGE_GAME_REQUEST, .game_request.call.request = 1},
        {MESSAGE_EXAMINE, .examine.animal = rose},
        {.type = MESSAGE_ASK_CHARTS},
        {MESSAGE_INSPECT, .inspect = {rose}},
        {.type = MESSAGE_OUTLOOK},
    };
    for (size_t i = 0; i < COUNT_OF(floods); i++) {
        Player *player = connect_at_stage(y.rig, STAGES - 1);
        for (int tick = 0; tick < 20 && rig_is_connected(player); tick++) {
            send_repeatedly(player, &floods[i], 500);
            rig_advance(y.rig, TICK_MS);
        }
        assert_dropped(player, "too many messages");
    }
    assert_int_equal(count_received(y.ada, MESSAGE_CHAT, NULL) + count_received(y.ada, MESSAGE_OFFER, NULL),
                     0);
    assert_others_play_on(y);
}

static void shouts_have_a_lower_limit_than_talk(void **state) {
    Yard y = yard_of(state);
    Edge *edge = core_edge(server_core(rig_edge_of(y.ben)));
    size_t cursor = 0;
    for (PlayerInfo player; edge_next_player(edge, &cursor, &player);) {
        for (int i = 0; i < 15 && strcmp(player.account->name, "Ben") == 0; i++)
            edge_shout(edge, player.peer, "Hey");
    }
    settle(y.rig);
    assert_int_equal(count_received(y.ada, MESSAGE_CHAT, NULL), 10);
}

static void random_bytes_at_any_stage_harm_nobody_else(void **state) {
    Yard y = yard_of(state);
    Random random = {1};
    for (uint32_t round = 0; round < 60; round++) {
        Player *player = connect_at_stage(y.rig, round % STAGES);
        uint8_t packet[64];
        for (size_t i = 0; i < sizeof packet; i++)
            packet[i] = (uint8_t)random_below(&random, i < 2 ? MESSAGE_TYPE_COUNT : 256);
        rig_send_bytes(player, (Bytes){packet, sizeof packet});
        assert_dropped(player, "");
    }
    assert_others_play_on(y);
}

static Message plausible_message(Random *random, Rig *rig, uint64_t request) {
    static const char *const types[] = {"take", "get", "drop", "put", "open"};
    const Rows *rows = rig_rows(rig);
    const Row *row = &rows->items[random_below(random, (uint32_t)rows->count)];
    Row self = stored(rig, "Mallory");
    const Message choices[] = {
        {MESSAGE_WALK, .walk = {.start_ms = rig_now_ms(rig), .to = YARD_SPAWN}},
        {MESSAGE_RESEND, .resend = {row->id}},
        {MESSAGE_CLOSE, .close = {row->id}},
        {MESSAGE_CHAT, .chat.text = "Grüß dich"},
    };
    if (random_below(random, 2)) return choices[random_below(random, COUNT_OF(choices))];
    Message act = {MESSAGE_REQUEST, .request.act = {.request = request,
                                                    .at_ms = rig_now_ms(rig),
                                                    .actor_version = self.version,
                                                    .item = row->id,
                                                    .item_version = row->version,
                                                    .target = row->id,
                                                    .point = YARD_SPAWN}};
    strncpy(act.request.act.type, types[random_below(random, COUNT_OF(types))],
            sizeof act.request.act.type - 1);
    return act;
}

static void valid_messages_with_a_bit_flipped_harm_nobody_else(void **state) {
    Yard y = yard_of(state);
    Random random = {2};
    Player *player = connect_at_stage(y.rig, STAGES - 1);
    int rounds = 400, drops = 0;
    for (int round = 1; round <= rounds; round++) {
        Message message = plausible_message(&random, y.rig, (uint64_t)round);
        Buffer packet = {0};
        message_encode(&packet, &message);
        packet.data[random_below(&random, (uint32_t)packet.size)] ^= (uint8_t)(1 << random_below(&random, 8));
        rig_send_bytes(player, buffer_bytes(&packet));
        buffer_free(&packet);
        rig_advance(y.rig, RIG_FRAME_MS);
        if (rig_is_connected(player)) continue;
        drops++;
        player = connect_at_stage(y.rig, STAGES - 1);
    }
    assert_in_range(drops, 1, rounds - 1);
    assert_others_play_on(y);
}

static Player *log_in_without_joining(Rig *rig) {
    Player *player = rig_connect(rig);
    rig_send(player, &(Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION}});
    rig_send(player, &(Message){MESSAGE_LOGIN, .login.name = "Mal"});
    settle(rig);
    assert_int_equal(count_received(player, MESSAGE_WELCOME, NULL), 1);
    return player;
}

static void nothing_can_be_fetched_before_logging_in(void **state) {
    for (uint32_t stage = 0; stage < 2; stage++) {
        Player *player = connect_at_stage(yard_of(state).rig, stage);
        rig_send(player, &(Message){.type = MESSAGE_FETCH});
        assert_dropped(player, "did not expect");
    }
}

static void a_client_gets_no_more_bytes_than_there_are_files(void **state) {
    Player *greedy = log_in_without_joining(yard_of(state).rig);
    Message welcome;
    count_received(greedy, MESSAGE_WELCOME, &welcome);
    Bundle world = welcome.welcome.world;
    Buffer fetch = {0};
    message_encode(&fetch, &(Message){MESSAGE_FETCH, .fetch.hash = world.listing_hash});
    size_t all = (size_t)world.listing_size + world.images_size + world.others_size;
    for (size_t asked = 0; asked < 3 * all; asked += world.listing_size)
        rig_send_bytes(greedy, buffer_bytes(&fetch));
    buffer_free(&fetch);
    assert_dropped(greedy, "more files than the server has");
    assert_in_range(rig_received(greedy).size, all / 2, all + all / 8);
}

static void a_client_that_never_finishes_loading_is_dropped(void **state) {
    Player *idle = log_in_without_joining(yard_of(state).rig);
    rig_advance(rig_of(idle), LOADING_TIMEOUT_MS / 2);
    assert_true(rig_is_connected(idle));
    rig_advance(rig_of(idle), LOADING_TIMEOUT_MS);
    assert_false(rig_is_connected(idle));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_message_out_of_its_stage_costs_the_connection),
        YARD_TEST(a_client_cannot_speak_as_a_server),
        YARD_TEST(a_client_of_another_version_is_told_who_should_upgrade),
        YARD_TEST(a_client_that_never_logs_in_is_dropped),
        YARD_TEST(too_large_a_packet_costs_the_connection),
        YARD_TEST(a_flood_of_messages_costs_the_connection),
        YARD_TEST(a_flood_of_steps_costs_the_connection),
        YARD_TEST(a_flood_of_chat_is_not_passed_on),
        YARD_TEST(a_steady_flood_of_any_message_costs_the_connection_and_nobody_else),
        YARD_TEST(shouts_have_a_lower_limit_than_talk),
        YARD_TEST(random_bytes_at_any_stage_harm_nobody_else),
        YARD_TEST(valid_messages_with_a_bit_flipped_harm_nobody_else),
        YARD_TEST(nothing_can_be_fetched_before_logging_in),
        YARD_TEST(a_client_gets_no_more_bytes_than_there_are_files),
        YARD_TEST(a_client_that_never_finishes_loading_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
