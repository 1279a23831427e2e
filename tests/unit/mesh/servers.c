#include "tests/unit/mesh/servers.h"

#include "common/base/clock.h"

#include <inttypes.h>
#include <poll.h>

int servers_set_up(void **state) {
    *state = memory_alloc(1, sizeof(Servers));
    return secure_start_up() ? 0 : -1;
}

int servers_tear_down(void **state) {
    Servers *servers = *state;
    for (Server *server = servers->all; server < servers->all + servers->count; server++) {
        if (server->mesh) mesh_set_epoch(server->mesh, 0); /* Nobody is left to linger for. */
        server_close(server);
        ARRAY_EACH (packet, &server->packets) buffer_free(packet);
        array_free(&server->packets);
        buffer_free(&server->changes);
        buffer_free(&server->log);
    }
    free(servers);
    return 0;
}

Bytes text_bytes(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

MeshKey key_from(const char *secret) {
    return secure_key_from_secret(text_bytes(secret));
}

Address any_loopback_port(void) {
    Address address;
    Error error;
    assert_true(address_resolve("127.0.0.1:0", &address, &error));
    return address;
}

static void record_line(void *context, LogLevel level, const char *line) {
    (void)level;
    buffer_format(context, "%s\n", line);
}

Server *servers_add(Servers *servers, Epoch epoch, const char *secret) {
    assert_true(servers->count < SERVERS_MAX);
    Server *server = &servers->all[servers->count++];
    *server = (Server){.epoch = epoch, .address = any_loopback_port()};
    MeshKey key = key_from(secret);
    Error error;
    server->mesh = mesh_open(&server->address, &key, (Log){record_line, &server->log, LOG_INFO}, &error);
    assert_non_null(server->mesh);
    mesh_set_epoch(server->mesh, epoch);
    return server;
}

void server_close(Server *server) {
    mesh_close(server->mesh);
    server->mesh = NULL;
}

void server_list(Server *server, const Server *other) {
    mesh_set_members(server->mesh, &(MeshMember){other->epoch, other->address}, 1);
}

size_t server_log_lines(Server *server) {
    size_t lines = 0;
    for (const char *at = buffer_text(&server->log); *at; at++) lines += *at == '\n';
    return lines;
}

void servers_start_pair(Servers *servers, Server **answerer, Server **dialler) {
    *answerer = servers_add(servers, 1, "ours");
    *dialler = servers_add(servers, 2, "ours");
    server_list(*answerer, *dialler);
    server_list(*dialler, *answerer);
    servers_await_changes(servers, *answerer, "+2 ");
    servers_await_changes(servers, *dialler, "+1 ");
}

static void record_events(Server *server) {
    for (MeshEvent event; mesh_receive(server->mesh, &event);) {
        if (event.kind == MESH_PACKET) {
            Buffer copy = {0};
            if (event.packet.size) buffer_append(&copy, event.packet.data, event.packet.size);
            array_push(&server->packets, copy);
        } else {
            buffer_format(&server->changes, "%c%" PRIu64 " ", event.kind == MESH_UP ? '+' : '-', event.epoch);
        }
    }
}

void servers_step(Servers *servers) {
    struct pollfd sockets[SERVERS_MAX];
    nfds_t count = 0;
    for (Server *server = servers->all; server < servers->all + servers->count; server++) {
        if (!server->mesh || server->paused) continue;
        record_events(server);
        mesh_flush(server->mesh);
        sockets[count++] = (struct pollfd){.fd = mesh_descriptor(server->mesh), .events = POLLIN};
    }
    poll(sockets, count, 2);
}

void servers_run_for(Servers *servers, int64_t duration_ms) {
    for (int64_t end_ms = clock_now_ms() + duration_ms; clock_now_ms() < end_ms;) servers_step(servers);
}

static bool step_in_time(Servers *servers, int64_t began_ms) {
    servers_step(servers);
    return clock_now_ms() - began_ms < PATIENCE_MS;
}

void servers_await_changes(Servers *servers, Server *server, const char *changes) {
    int64_t began_ms = clock_now_ms();
    while (server->changes.size < strlen(changes) && step_in_time(servers, began_ms)) continue;
    assert_string_equal(buffer_text(&server->changes), changes);
}

void servers_await_packets(Servers *servers, Server *server, size_t count) {
    int64_t began_ms = clock_now_ms();
    while (server->packets.count < count && step_in_time(servers, began_ms)) continue;
    assert_int_equal(server->packets.count, count);
}

void servers_await_log(Servers *servers, Server *server, const char *part) {
    int64_t began_ms = clock_now_ms();
    while (!strstr(buffer_text(&server->log), part) && step_in_time(servers, began_ms)) continue;
    assert_contains(buffer_text(&server->log), part);
}

void servers_assert_carries(Servers *servers, Server *from, Server *to) {
    size_t before = to->packets.count;
    mesh_send(from->mesh, to->epoch, (Postage){0}, text_bytes("are you there?"));
    servers_await_packets(servers, to, before + 1);
    assert_string_equal(buffer_text(&to->packets.items[before]), "are you there?");
}
