/* A small ENet host on a socket that it shares with others. ENet looks at every slot whenever it does
 * anything, and has at most 4,095, so an endpoint has many small hosts and hands each its own datagrams. */
#pragma once

#include "common/transport/udp.h"

#include <enet/enet.h>

enum { BANK_SLOTS = 64 };

/* NULL on failure. */
ENetHost *bank_create(const Udp *udp, size_t slot_count, size_t waiting_max_bytes);
void bank_destroy(ENetHost *bank);

/* The slot that the next request or dial will get, or NULL. */
ENetPeer *bank_next_free(const ENetHost *bank);
/* Nothing is left to send, repeat or report, so it needs no service until it is used again. */
bool bank_is_at_rest(const ENetHost *bank);

/* One that a bank has yet to read. */
typedef struct {
    UdpDatagram datagram; /* Empty once it has been read. */
    const ENetPeer *slot; /* Whose it is, or is to be. */
    bool is_request;
} Delivery;

/* Lets it read the delivery, and do what is due. Call it until it is false. */
bool bank_next_event(ENetHost *bank, Delivery *delivery, ENetEvent *event);
