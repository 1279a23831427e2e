#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum { DEFAULT_PORT = 7373 };

typedef struct {
    uint32_t host; /* IPv4, in network order. */
    uint16_t port;
} Address;

typedef struct {
    char text[24];
} AddressText;

/* HOST or HOST:PORT. Looking a name up may take a while. */
bool address_resolve(const char *text, Address *address, Error *error);
bool address_equal(Address one, Address other);
bool address_is_loopback(Address address);
AddressText address_text(Address address);
