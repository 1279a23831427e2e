#include "common/transport/address.h"

#include "common/base/text.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

static bool look_up(const char *host, Address *address, Error *error) {
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    int failure = getaddrinfo(host, NULL, &hints, &found);
    if (failure) return error_set(error, "cannot find the host '%s': %s", host, gai_strerror(failure));
    address->host = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
    freeaddrinfo(found);
    return true;
}

bool address_resolve(const char *text, Address *address, Error *error) {
    char copy[300];
    bool fits = text_copy_clean(copy, sizeof copy, text);
    char *host = text_trim(copy), *colon = strchr(host, ':');
    if (colon != strrchr(host, ':'))
        return error_set(error, "'%s' is not HOST:PORT; IPv6 is not supported", text);
    int64_t port = DEFAULT_PORT;
    if (colon) *colon = '\0';
    if (!fits || !*host || (colon && !text_to_integer(colon + 1, 0, UINT16_MAX, &port))) {
        return error_set(error, "'%s' is not HOST:PORT, with a port from 0 to 65535", text);
    }
    address->port = (uint16_t)port;
    return look_up(host, address, error);
}

bool address_equal(Address one, Address other) {
    return one.host == other.host && one.port == other.port;
}

bool address_is_loopback(Address address) {
    return ntohl(address.host) >> 24 == 127;
}

AddressText address_text(Address address) {
    char host[INET_ADDRSTRLEN];
    AddressText text;
    snprintf(text.text, sizeof text.text, "%s:%u", inet_ntop(AF_INET, &address.host, host, sizeof host),
             address.port);
    return text;
}
