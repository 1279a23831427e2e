/* Urgent events beside a download that fills an access link: on our links, and on plain reliable ENet. */
#include "common/base/clock.h"
#include "tests/bench/traffic/traffic.h"

#include <enet/enet.h>
#include <stdio.h>

enum { URGENT_BYTES = 40, URGENT_PER_S = 40, CHUNK_BYTES = 16 * 1024, CHUNKS_ASKED_AHEAD = 4, DRAIN_S = 3 };

typedef struct {
    const char *name;
    bool is_plain, downloads;
    Relay *relay;
    Transport *edge, *client;
    PeerId peer;
    ENetHost *plain_edge, *plain_client;
    ENetPeer *plain_peer;
    int chunks_awaited;
    size_t bytes_downloaded;
    Delays delays;
} Trial;

static void open_plain(Trial *trial) {
    Address address = any_port(), front;
    trial->plain_edge = enet_host_create(&(ENetAddress){address.host, 0}, 1, 2, 0, 0);
    trial->plain_client = enet_host_create(NULL, 1, 2, 0, 0);
    must(trial->plain_edge && trial->plain_client, &(Error){"cannot open a socket"});
    address.port = trial->plain_edge->address.port;
    trial->relay = open_relay(&front, address, access_link);
    enet_host_connect(trial->plain_client, &(ENetAddress){front.host, front.port}, 2, 0);
}

static void open_ours(Trial *trial) {
    Address address, front;
    Error error;
    trial->edge = open_edge(&address);
    trial->relay = open_relay(&front, address, access_link);
    must((trial->client = transport_for_dialling(1, &error)), &error);
    transport_dial(trial->client, front);
}

static void arrive(Trial *trial, Bytes event) {
    Stamp stamp = stamp_of(event);
    if (stamp.is_urgent) note_delay(&trial->delays, stamp);
    trial->chunks_awaited -= !stamp.is_urgent;
    if (!stamp.is_urgent && stamp.is_measured) trial->bytes_downloaded += event.size;
}

static void serve_plain(Trial *trial) {
    for (ENetEvent event; enet_host_service(trial->plain_edge, &event, 0) > 0;)
        trial->plain_peer = event.peer;
    for (ENetEvent event; enet_host_service(trial->plain_client, &event, 0) > 0;
         enet_packet_destroy(event.packet)) {
        if (event.packet) arrive(trial, (Bytes){event.packet->data, event.packet->dataLength});
    }
}

static void serve_ours(Trial *trial) {
    for (TransportEvent event; trial->edge->receive(trial->edge, &event);) trial->peer = event.peer;
    for (TransportEvent event; trial->client->receive(trial->client, &event);) {
        if (event.kind == TRANSPORT_PACKET) arrive(trial, event.packet);
    }
    trial->edge->flush(trial->edge);
    trial->client->flush(trial->client);
}

/* ENet gets a channel for each kind, so that the urgent ones never wait for a chunk's turn in the order. */
static void send_down(Trial *trial, Stamp stamp) {
    Bytes event = stamped(stamp, stamp.is_urgent ? URGENT_BYTES : CHUNK_BYTES);
    if (trial->is_plain) {
        enet_peer_send(trial->plain_peer, stamp.is_urgent,
                       enet_packet_create(event.data, event.size, ENET_PACKET_FLAG_RELIABLE));
    } else {
        trial->edge->send(trial->edge, trial->peer,
                          postage_of_type(stamp.is_urgent ? MESSAGE_OUTCOME : MESSAGE_CHUNK, 0), event);
    }
}

static void step(Trial *trial, bool is_running, bool has_urgent) {
    relay_step(trial->relay);
    Stamp stamp = {clock_now_us(), .is_measured = true};
    for (; is_running && trial->downloads && trial->chunks_awaited < CHUNKS_ASKED_AHEAD;
         trial->chunks_awaited++)
        send_down(trial, stamp);
    stamp.is_urgent = true;
    if (is_running && has_urgent) send_down(trial, stamp);
    (trial->is_plain ? serve_plain : serve_ours)(trial);
    relay_step(trial->relay);
}

static void finish(Trial *trial, int seconds) {
    size_t bytes = trial->bytes_downloaded - (trial->downloads ? CHUNKS_ASKED_AHEAD * CHUNK_BYTES : 0);
    printf("%-32s %8.1f %8.1f %14.1f\n", trial->name, percentile_of(&trial->delays, 50),
           percentile_of(&trial->delays, 99), (double)bytes / seconds / 1000);
    relay_close(trial->relay);
    if (trial->is_plain) {
        enet_host_destroy(trial->plain_client);
        enet_host_destroy(trial->plain_edge);
    } else {
        trial->client->destroy(trial->client);
        trial->edge->destroy(trial->edge);
    }
    array_free(&trial->delays);
}

void run_download(int seconds) {
    Trial trials[] = {
        {"idle link"}, {"download", .downloads = true}, {"download, plain reliable ENet", true, true}};
    Trial *end = trials + COUNT_OF(trials);
    for (Trial *trial = trials; trial < end; trial++) (trial->is_plain ? open_plain : open_ours)(trial);
    Random random = {1};
    int64_t start_us = clock_now_us() + 1000000, stop_us = start_us + seconds * 1000000LL,
            urgent_us = start_us;
    for (int64_t now_us; (now_us = clock_now_us()) < stop_us + DRAIN_S * 1000000LL; nap()) {
        bool has_urgent = now_us >= urgent_us;
        if (has_urgent) urgent_us += random_gap_us(&random, URGENT_PER_S);
        for (Trial *trial = trials; trial < end; trial++)
            step(trial, now_us >= start_us && now_us < stop_us, has_urgent);
    }
    printf("Delay of urgent events on a %d KB/s link, from the first moment of a %d s download\n\n",
           ACCESS_BYTES_PER_S / 1000, seconds);
    printf("%-32s %8s %8s %14s\n", "", "p50 ms", "p99 ms", "download KB/s");
    for (Trial *trial = trials; trial < end; trial++) finish(trial, seconds);
}
