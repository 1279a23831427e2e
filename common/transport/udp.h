/* A UDP socket that is read and written many datagrams at a time. */
#pragma once

#include "common/base/buffer.h"
#include "common/transport/address.h"

enum { UDP_MAX_BYTES = 4096, UDP_BUFFER_WANTED_BYTES = 4 << 20 };

typedef struct Udp Udp;

typedef struct {
    Address from;
    Bytes bytes;        /* Borrowed until the next receive. */
    int64_t arrived_us; /* At this machine, on the clock of clock_now_us. */
} UdpDatagram;

/* A NULL address is any. Port 0 picks one, and is replaced by it. NULL on failure, with errno. */
Udp *udp_open(Address *address, Error *error);
void udp_close(Udp *udp);
int udp_descriptor(const Udp *udp);
/* The system has granted the socket less than UDP_BUFFER_WANTED_BYTES in either direction. */
bool udp_buffers_are_small(int descriptor);

/* Never waits. False ends a round: the socket is empty, or a flood has had its share of the caller's time. */
bool udp_receive(Udp *udp, UdpDatagram *datagram);
/* One that has been read already, and will be received after `skipped` others. False if there is none. */
bool udp_peek(const Udp *udp, unsigned skipped, UdpDatagram *datagram);
/* All that arrived before this time has been received. */
int64_t udp_drained_us(const Udp *udp);

/* Room for a datagram, which the caller fills at once. It goes by the next flush at the latest. */
uint8_t *udp_send(Udp *udp, Address to, size_t size);
/* The same, to where the last one went. A train of equal ones takes the kernel little longer than one. */
uint8_t *udp_send_more(Udp *udp, Address to, size_t size);
void udp_flush(Udp *udp);
