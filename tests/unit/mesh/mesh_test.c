#include "common/base/clock.h"
#include "common/transport/relay.h"
#include "tests/unit/mesh/servers.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

/* Well below MESH_SILENCE_MS, with room for a busy machine. */
enum { PROMPT_MS = 1200 };

static Buffer patterned(size_t size, size_t seed) {
    Buffer packet = {0};
    uint8_t *bytes = size ? buffer_extend(&packet, size) : NULL;
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)((i + seed) * 2654435761U >> 13);
    return packet;
}

static void send_patterned(Server *from, const Server *to, size_t size, size_t seed) {
    Buffer packet = patterned(size, seed);
    mesh_send(from->mesh, to->epoch, (Postage){0}, buffer_bytes(&packet));
    buffer_free(&packet);
}

static void assert_patterned(const Server *server, size_t index, size_t size) {
    Buffer expected = patterned(size, index);
    assert_int_equal(server->packets.items[index].size, size);
    assert_true(!size || memcmp(server->packets.items[index].data, expected.data, size) == 0);
    buffer_free(&expected);
}

static void every_pair_of_members_gets_one_link(void **state) {
    Servers *servers = *state;
    MeshMember members[SERVERS_MAX];
    for (size_t i = 0; i < SERVERS_MAX; i++)
        members[i] = (MeshMember){i + 1, servers_add(servers, i + 1, "ours")->address};
    Server *end = servers->all + SERVERS_MAX;
    for (Server *one = servers->all; one < end; one++) mesh_set_members(one->mesh, members, SERVERS_MAX);
    servers_run_for(servers, PROMPT_MS);
    for (Server *one = servers->all; one < end; one++) {
        assert_int_equal(one->changes.size, strlen("+1 ") * (SERVERS_MAX - 1));
        assert_int_equal(server_log_lines(one), 0);
        for (Server *other = servers->all; other < end; other++) {
            if (other != one) servers_assert_carries(servers, one, other);
        }
    }
}

static void a_link_comes_up_as_soon_as_both_know_of_each_other(void **state) {
    Server *older = servers_add(*state, 1, "ours"), *newer = servers_add(*state, 2, "ours");
    server_list(newer, older);
    servers_run_for(*state, 300);
    assert_int_equal(older->changes.size + newer->changes.size, 0);
    server_list(older, newer);
    for (int i = 0; i < 10; i++) servers_step(*state);
    assert_string_equal(buffer_text(&older->changes), "+2 ");
    assert_string_equal(buffer_text(&newer->changes), "+1 ");
    assert_int_equal(server_log_lines(older) + server_log_lines(newer), 0);
}

static bool step_through(Servers *servers, Relay *relay, int64_t began_ms) {
    servers_step(servers);
    relay_step(relay);
    return clock_now_ms() - began_ms < PATIENCE_MS;
}

static void a_link_comes_up_between_continents(void **state) {
    Server *older = servers_add(*state, 1, "ours"), *newer = servers_add(*state, 2, "ours");
    Address front = any_loopback_port();
    Relay *relay = relay_open(&front, older->address, (Impairment){.delay_ms = 300}, 1, &(Error){0});
    server_list(older, newer);
    mesh_set_members(newer->mesh, &(MeshMember){1, front}, 1);
    for (int64_t began_ms = clock_now_ms(); !older->changes.size;)
        assert_true(step_through(*state, relay, began_ms));
    assert_string_equal(buffer_text(&newer->changes), "+1 ");
    relay_close(relay);
}

static size_t size_of_packet(size_t index) {
    return index == 7000 ? MESH_PACKET_MAX_BYTES : index % 1000 == 1 ? 70000 : index % 300;
}

static void large_and_many_packets_arrive_whole_and_in_order(void **state) {
    enum { COUNT = 20000 };
    Server *ends[2];
    servers_start_pair(*state, &ends[0], &ends[1]);
    for (size_t i = 0; i < COUNT; i++) {
        send_patterned(ends[0], ends[1], size_of_packet(i), i);
        send_patterned(ends[1], ends[0], size_of_packet(i), i);
        if (i % 500 == 0) servers_step(*state);
    }
    for (size_t end = 0; end < 2; end++) servers_await_packets(*state, ends[end], COUNT);
    for (size_t end = 0; end < 2; end++) {
        for (size_t i = 0; i < COUNT; i++) assert_patterned(ends[end], i, size_of_packet(i));
    }
}

static void an_idle_link_stays_up(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    servers_run_for(*state, MESH_SILENCE_MS + 500);
    assert_string_equal(buffer_text(&answerer->changes), "+2 ");
    assert_string_equal(buffer_text(&dialler->changes), "+1 ");
    assert_int_equal(answerer->packets.count + dialler->packets.count, 0);
}

static void pause_until_dropped(Servers *servers, Server *sleeper, Server *other) {
    char changes[64];
    int64_t paused_ms = clock_now_ms();
    sleeper->paused = true;
    mesh_send(other->mesh, sleeper->epoch, (Postage){0}, text_bytes("stale by the time it is read"));
    snprintf(changes, sizeof changes, "+%" PRIu64 " -%" PRIu64 " ", sleeper->epoch, sleeper->epoch);
    servers_await_changes(servers, other, changes);
    assert_in_range(clock_now_ms() - paused_ms, MESH_SILENCE_MS - 500, MESH_SILENCE_MS + PROMPT_MS);
    servers_run_for(servers, 800);
}

static void assert_recovers_from_a_pause(Servers *servers, bool of_the_dialler) {
    Server *answerer, *dialler;
    servers_start_pair(servers, &answerer, &dialler);
    Server *sleeper = of_the_dialler ? dialler : answerer, *other = of_the_dialler ? answerer : dialler;
    pause_until_dropped(servers, sleeper, other);
    sleeper->paused = false;
    int64_t woke_ms = clock_now_ms();
    servers_await_changes(servers, answerer, "+2 -2 +2 ");
    servers_await_changes(servers, dialler, "+1 -1 +1 ");
    assert_true(clock_now_ms() - woke_ms < PROMPT_MS);
    assert_int_equal(sleeper->packets.count, 0);
    servers_assert_carries(servers, other, sleeper);
}

static void a_paused_answerer_is_dropped_and_linked_again_on_waking(void **state) {
    assert_recovers_from_a_pause(*state, false);
}

static void a_paused_dialler_is_dropped_and_linked_again_on_waking(void **state) {
    assert_recovers_from_a_pause(*state, true);
}

static void old_packets_do_not_keep_a_dead_link_after_a_pause(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    answerer->paused = true;
    mesh_send(dialler->mesh, 1, (Postage){0}, text_bytes("last words"));
    mesh_flush(dialler->mesh);
    dialler->paused = true;
    servers_run_for(*state, MESH_SILENCE_MS + 50);
    answerer->paused = false;
    servers_step(*state);
    assert_string_equal(buffer_text(&answerer->changes), "+2 -2 ");
}

static void a_new_link_replaces_one_that_still_seems_up(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    dialler->paused = true;
    int64_t began_ms = clock_now_ms();
    Server *again = servers_add(*state, 2, "ours");
    server_list(again, answerer);
    servers_await_changes(*state, answerer, "+2 -2 +2 ");
    assert_true(clock_now_ms() - began_ms < PROMPT_MS);
    servers_assert_carries(*state, answerer, again);
}

static void a_member_no_longer_listed_goes_down_and_is_not_heard(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    mesh_send(dialler->mesh, 1, (Postage){0}, text_bytes("first"));
    mesh_send(dialler->mesh, 1, (Postage){0}, text_bytes("second"));
    mesh_flush(dialler->mesh);
    MeshEvent event;
    for (int64_t began_ms = clock_now_ms(); !mesh_receive(answerer->mesh, &event);)
        assert_true(clock_now_ms() - began_ms < PATIENCE_MS);
    mesh_set_members(answerer->mesh, NULL, 0);
    assert_memory_equal(event.packet.data, "first", 5);
    servers_await_changes(*state, dialler, "+1 -1 ");
    servers_run_for(*state, 600);
    assert_string_equal(buffer_text(&answerer->changes), "+2 -2 ");
    assert_int_equal(answerer->packets.count, 0);
}

static void a_new_epoch_drops_its_links_without_events(void **state) {
    Server *first, *second;
    servers_start_pair(*state, &first, &second);
    mesh_set_epoch(first->mesh, first->epoch = 3);
    servers_await_changes(*state, second, "+1 -1 ");
    server_list(first, second);
    server_list(second, first);
    servers_await_changes(*state, second, "+1 -1 +3 ");
    servers_await_changes(*state, first, "+2 +2 ");
}

static void a_link_that_cannot_keep_up_goes_down_and_starts_afresh(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    Buffer packet = patterned(1 << 20, 0);
    for (size_t sent = 0; sent <= MESH_BACKLOG_MAX_BYTES; sent += packet.size)
        mesh_send(dialler->mesh, 1, (Postage){0}, buffer_bytes(&packet));
    buffer_free(&packet);
    assert_contains(buffer_text(&dialler->log), "does not keep up");
    servers_await_changes(*state, dialler, "+1 -1 +1 ");
    servers_assert_carries(*state, dialler, answerer);
    assert_int_equal(answerer->packets.count, 1);
}

static void *close_on_thread(void *server) {
    server_close(server);
    return NULL;
}

static void closing_delivers_the_last_packets_and_tells_the_other_end(void **state) {
    Server *answerer, *dialler;
    servers_start_pair(*state, &answerer, &dialler);
    send_patterned(dialler, answerer, 200000, 0);
    Server leaving = *dialler;
    dialler->mesh = NULL;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, close_on_thread, &leaving), 0);
    int64_t began_ms = clock_now_ms();
    servers_await_changes(*state, answerer, "+2 -2 ");
    pthread_join(thread, NULL);
    assert_true(clock_now_ms() - began_ms < PROMPT_MS);
    assert_int_equal(answerer->packets.count, 1);
    assert_patterned(answerer, 0, 200000);
}

static void a_port_in_use_is_named(void **state) {
    Address taken = servers_add(*state, 1, "ours")->address;
    Error error;
    assert_null(mesh_open(&taken, &(MeshKey){0}, (Log){0}, &error));
    assert_contains(error.text, address_text(taken).text);
    assert_contains(error.text, "already in use");
}

static void the_key_comes_from_all_of_a_file_that_is_long_enough(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    MeshKey one, other;
    Error error;
    const char *path = scratch_write(folder, "short", "0123456789012345678901234567890");
    assert_false(mesh_key_from_file(path, &one, &error));
    assert_contains(error.text, path);
    assert_contains(error.text, "it has 31 bytes and needs at least 32");
    assert_false(mesh_key_from_file(scratch_path(folder, "absent"), &one, &error));
    assert_contains(error.text, "No such file");
    path = scratch_write(folder, "one", "01234567890123456789012345678901");
    assert_true(mesh_key_from_file(path, &one, &error));
    path = scratch_write(folder, "other", "01234567890123456789012345678901\n");
    assert_true(mesh_key_from_file(path, &other, &error));
    assert_memory_not_equal(&one, &other, sizeof one);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVERS_TEST(every_pair_of_members_gets_one_link),
        SERVERS_TEST(a_link_comes_up_as_soon_as_both_know_of_each_other),
        SERVERS_TEST(a_link_comes_up_between_continents),
        SERVERS_TEST(large_and_many_packets_arrive_whole_and_in_order),
        SERVERS_TEST(an_idle_link_stays_up),
        SERVERS_TEST(a_paused_answerer_is_dropped_and_linked_again_on_waking),
        SERVERS_TEST(a_paused_dialler_is_dropped_and_linked_again_on_waking),
        SERVERS_TEST(old_packets_do_not_keep_a_dead_link_after_a_pause),
        SERVERS_TEST(a_new_link_replaces_one_that_still_seems_up),
        SERVERS_TEST(a_member_no_longer_listed_goes_down_and_is_not_heard),
        SERVERS_TEST(a_new_epoch_drops_its_links_without_events),
        SERVERS_TEST(a_link_that_cannot_keep_up_goes_down_and_starts_afresh),
        SERVERS_TEST(closing_delivers_the_last_packets_and_tells_the_other_end),
        SERVERS_TEST(a_port_in_use_is_named),
        cmocka_unit_test(the_key_comes_from_all_of_a_file_that_is_long_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
