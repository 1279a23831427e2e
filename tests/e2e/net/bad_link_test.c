/* Real bots on a real server, behind links that are slow, lose, repeat, or are tampered with. */
#include "tests/e2e/net/detour.h"
#include "tests/e2e/stage.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>

#define PASSWORD "correct horse battery"

static const Thing things[] = {{"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}};

static int open_stage(void **state) {
    *state = stage_open(PLAN(12, things), scratch_folder());
    return 0;
}

enum { ENET_HEADER_BYTES = 2, UNSEQUENCED_COMMAND = 9, UNSEQUENCED_GROUP_AT = 6, PAYLOAD_AT = 10 };

typedef struct {
    Buffer capture, stolen[2];
    unsigned seen[2], altered, replayed;
} Meddler;

/* Of every five datagrams, one is altered and one gives way to an old one. That takes the new one's number in
 * ENet's header, so that it is not ENet that drops it. */
static int meddle(void *context, Buffer *datagram, bool is_to_server) {
    Meddler *meddler = context;
    buffer_append(&meddler->capture, datagram->data, datagram->size);
    bool has_time = datagram->data[0] & 0x80;
    if (has_time || datagram->size <= PAYLOAD_AT ||
        (datagram->data[ENET_HEADER_BYTES] & 15) != UNSEQUENCED_COMMAND)
        return 1;
    Buffer *stolen = &meddler->stolen[is_to_server];
    unsigned turn = meddler->seen[is_to_server]++ % 5;
    if (turn == 1) {
        stolen->size = 0;
        buffer_append(stolen, datagram->data, datagram->size);
    } else if (turn == 2) {
        datagram->data[datagram->size - 20] ^= 1;
        meddler->altered++;
    } else if (turn == 4) {
        memcpy(stolen->data + UNSEQUENCED_GROUP_AT, datagram->data + UNSEQUENCED_GROUP_AT, sizeof(uint16_t));
        datagram->size = 0;
        buffer_append(datagram, stolen->data, stolen->size);
        meddler->replayed++;
    }
    return 1;
}

static bool has_heard(Process *bot, Buffer *heard, const char *last) {
    buffer_format(heard, "%s", chat_heard(bot));
    return strstr(buffer_text(heard), last);
}

static void a_capture_shows_no_secret_and_altered_or_replayed_datagrams_change_nothing(void **state) {
    Stage *stage = *state;
    Meddler meddler = {0};
    Detour *detour = detour_open(&stage->server, (Impairment){0}, meddle, &meddler);
    Process *ben = stage_join(stage, "Ben");
    setenv("TUSK_PASSWORD", PASSWORD, true);
    Process *ada = bot_start(&detour->front, "Adalheidis");
    unsetenv("TUSK_PASSWORD");
    Buffer expected = {0}, heard = {0};
    for (int i = 0; i < 6; i++) {
        bot_do(ada, "say meet me at the well %d", i);
        buffer_format(&expected, "say Adalheidis: meet me at the well %d\n", i);
    }
    bot_can(ada, "take", "Rose");
    AWAIT(has_heard(ben, &heard, "well 5"));
    assert_string_equal(buffer_text(&heard), buffer_text(&expected));
    bot_stop(ada);
    detour_close(detour);
    assert_true(meddler.altered > 3 && meddler.replayed > 3);
    const char *const secrets[] = {PASSWORD, "meet me", "Adalheidis", "Rose"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        assert_null(memmem(meddler.capture.data, meddler.capture.size, secrets[i], strlen(secrets[i])));
    Buffer *buffers[] = {&expected, &heard, &meddler.capture, &meddler.stolen[0], &meddler.stolen[1]};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}

/* The command, as an author would run it. */
static Server start_relay(const Server *server, const char *delay_ms) {
    Server relay = {
        process_start(ARGS(TUSK_SERVER, "relay", "--listen", "127.0.0.1:0", "--to", server->address,
                           "--delay", delay_ms, "--loss", "20", "--jitter", "10", "--duplicate", "5"))};
    server_await_ready(&relay);
    return relay;
}

static void a_bot_plays_through_the_relay_command(void **state) {
    Stage *stage = *state;
    Server relay = start_relay(&stage->server, "10");
    Process *ada = bot_start(&relay, "Ada"), *ben = stage_join(stage, "Ben");
    bot_can(ada, "take", "Rose");
    bot_do(ada, "go 7 5");
    bot_do(ada, "drop 8 5");
    assert_true(json_number(bot_find(ben, "Rose"), "x") == 8);
    bot_stop(ada);
    assert_int_equal(process_finish(relay.process, SIGTERM).status, 0);
}

static void the_relay_takes_no_address_but_loopback_and_no_senseless_figure(void **state) {
    (void)state;
    assert_fails_with_one_message(process_run(ARGS(TUSK_SERVER, "relay", "--listen", "0.0.0.0:0"), NULL),
                                  "loopback");
    assert_int_equal(process_run(ARGS(TUSK_SERVER, "relay", "--loss", "101"), NULL).status, 2);
}

static const cJSON *with_id(const cJSON *objects, const char *id) {
    const cJSON *object;
    cJSON_ArrayForEach(object, objects) {
        if (strcmp(json_text(object, "id"), id) == 0) return object;
    }
    return NULL;
}

/* The witness has a perfect link, and has only just been told how things stand. */
static size_t assert_sees_as(Process *bot, Process *witness) {
    enum { SURELY_IN_VIEW_M = 15 };
    const cJSON *look = bot_ask(bot, "look"), *self = json_at(look, "self"), *object;
    bot_do(witness, "go %f %f", json_number(self, "x"), json_number(self, "y"));
    const cJSON *truth = json_at(bot_ask(witness, "look"), "objects");
    size_t compared = 0;
    cJSON_ArrayForEach(object, truth) {
        double dx = json_number(object, "x") - json_number(self, "x"),
               dy = json_number(object, "y") - json_number(self, "y");
        if (strcmp(json_text(object, "name"), "Witness") == 0 ||
            dx * dx + dy * dy > SURELY_IN_VIEW_M * SURELY_IN_VIEW_M ||
            cJSON_HasObjectItem(object, "species") || cJSON_HasObjectItem(object, "wild"))
            continue;
        const cJSON *replica = with_id(json_at(look, "objects"), json_text(object, "id"));
        if (!replica || json_number(replica, "x") != json_number(object, "x") ||
            json_number(replica, "y") != json_number(object, "y") ||
            !cJSON_Compare(json_at(replica, "holder"), json_at(object, "holder"), true))
            fail_msg("%s differs from its master", json_text(object, "name"));
        compared++;
    }
    return compared;
}

static void at_300_ms_and_a_fifth_lost_bots_finish_a_trophy_hunt_and_agree_with_the_server(void **state) {
    (void)state;
    if (!soak_size(0, 1)) skip();
    enum { PLAYERS = 3, PATIENCE_MS = 900 * 1000 };
    const char *data = scratch_folder();
    Server server = server_start(NULL, data), relay = start_relay(&server, "145");
    Process *bots[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) bots[i] = bot_start(&relay, (const char *[]){"Ada", "Ben", "Cat"}[i]);
    const char *id = json_text(bot_ask(bots[0], "game create find-the-trophy"), "id");
    int64_t began_ms = clock_now_ms();
    for (int i = 0; i < PLAYERS; i++)
        bot_send(bots[i], "game play \"" TUSK_SOURCE_DIR "/assets/subgames/find-the-trophy\" %s", id);
    int winners = 0;
    for (int i = 0; i < PLAYERS; i++) {
        assert_int_equal(poll(&(struct pollfd){bots[i]->output, POLLIN}, 1, PATIENCE_MS), 1);
        winners += cJSON_IsTrue(json_at(bot_answer(bots[i]), "won"));
    }
    assert_true(winners > 0);
    print_message("the round took %d s\n", (int)((clock_now_ms() - began_ms) / 1000));
    Process *witness = bot_start(&server, "Witness");
    for (int i = 0; i < PLAYERS; i++) {
        size_t compared = assert_sees_as(bots[i], witness);
        print_message("%zu replicas equal their masters\n", compared);
        assert_true(compared > 0);
    }
    for (int i = 0; i < PLAYERS; i++) bot_stop(bots[i]);
    bot_stop(witness);
    process_finish(relay.process, SIGTERM);
    server_stop(&server);
    audit_of(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_capture_shows_no_secret_and_altered_or_replayed_datagrams_change_nothing),
        STAGED(a_bot_plays_through_the_relay_command),
        cmocka_unit_test(the_relay_takes_no_address_but_loopback_and_no_senseless_figure),
        cmocka_unit_test(at_300_ms_and_a_fifth_lost_bots_finish_a_trophy_hunt_and_agree_with_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
