/* Clients' addresses, and networks of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In host order. 0 is a client inside the server's own process. */
typedef uint32_t Ipv4;

enum { IPV4_LOOPBACK = 0x7F000001 };

typedef struct {
    Ipv4 first, last;
} Network;

typedef struct {
    char text[32];
} NetworkText;

static inline bool ipv4_is_local(Ipv4 address) {
    return !address || address >> 24 == IPV4_LOOPBACK >> 24;
}

/* As 203.0.113.7 or 203.0.113.0/24. */
bool network_parse(const char *text, Network *network);
NetworkText network_text(Network network);

static inline NetworkText ipv4_text(Ipv4 address) {
    return network_text((Network){address, address});
}
