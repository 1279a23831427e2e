#include "common/transport/bank.h"

#include "common/base/clock.h"
#include "common/transport/envelope.h"

#include <dlfcn.h>
#include <sodium.h>
#include <string.h>

enum { PACKET_MAX_BYTES = 2048 };

static _Thread_local Delivery *being_delivered;

/* Replaces the library's wall clock, whose steps would time every peer out. */
enet_uint32 enet_time_get(void) {
    return (enet_uint32)clock_now_ms();
}

static int hand_over(Delivery *delivery, ENetAddress *from, const ENetBuffer *room) {
    Bytes bytes = delivery->datagram.bytes;
    delivery->datagram.bytes.size = 0;
    if (!bytes.size || bytes.size > room->dataLength) return 0;
    /* A timeout may just have freed a slot that ENet would take in its place. The request will come again. */
    const ENetHost *bank = delivery->slot->host;
    if (delivery->is_request && bank_next_free(bank) != delivery->slot) return 0;
    *from = (ENetAddress){delivery->datagram.from.host, delivery->datagram.from.port};
    memcpy(room->data, bytes.data, bytes.size);
    if (!delivery->is_request) envelope_renumber(room->data, (uint16_t)(delivery->slot - bank->peers));
    return (int)bytes.size;
}

/* Replaces the library's too, which only hosts other than banks still reach. */
int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *buffers, size_t count) {
    static _Thread_local int (*original)(ENetSocket, ENetAddress *, ENetBuffer *, size_t);
    if (being_delivered) return hand_over(being_delivered, from, buffers);
    if (!original) *(void **)&original = dlsym(RTLD_NEXT, "enet_socket_receive");
    return original(socket, from, buffers, count);
}

ENetHost *bank_create(const Udp *udp, size_t slot_count, size_t waiting_max_bytes) {
    ENetHost *bank = enet_initialize() == 0 ? enet_host_create(NULL, slot_count, 1, 0, 0) : NULL;
    if (!bank) return NULL;
    enet_socket_destroy(bank->socket);
    bank->socket = udp_descriptor(udp);
    bank->randomSeed = randombytes_random(); /* With ENet's own seeds, two banks' requests may share an id. */
    bank->maximumPacketSize = PACKET_MAX_BYTES;
    bank->maximumWaitingData = waiting_max_bytes;
    return bank;
}

void bank_destroy(ENetHost *bank) {
    bank->socket = ENET_SOCKET_NULL;
    enet_host_destroy(bank);
}

ENetPeer *bank_next_free(const ENetHost *bank) {
    for (ENetPeer *slot = bank->peers; slot < bank->peers + bank->peerCount; slot++) {
        if (slot->state == ENET_PEER_STATE_DISCONNECTED) return slot;
    }
    return NULL;
}

bool bank_is_at_rest(const ENetHost *bank) {
    for (ENetPeer *slot = bank->peers; slot < bank->peers + bank->peerCount; slot++) {
        if (slot->state == ENET_PEER_STATE_DISCONNECTED) continue;
        if (slot->state != ENET_PEER_STATE_CONNECTED || !enet_list_empty(&slot->sentReliableCommands))
            return false;
    }
    return true;
}

/* An error is one datagram that could not be sent, and never fatal. */
bool bank_next_event(ENetHost *bank, Delivery *delivery, ENetEvent *event) {
    int outcome = -1;
    being_delivered = delivery;
    for (int tries = 0; outcome < 0 && tries <= BANK_SLOTS; tries++) {
        bank->recalculateBandwidthLimits = 0; /* Or each join sends every peer a command. */
        outcome = enet_host_service(bank, event, 0);
    }
    being_delivered = NULL;
    return outcome > 0;
}
