#include "server/store/ipv4.h"

#include "common/base/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

bool network_parse(const char *text, Network *network) {
    NetworkText copy;
    if (!text_copy_clean(copy.text, sizeof copy.text, text)) return false;
    char *prefix = copy.text;
    struct in_addr address;
    int64_t bits = 32;
    if (inet_pton(AF_INET, strsep(&prefix, "/"), &address) != 1 ||
        (prefix && !text_to_integer(prefix, 1, 32, &bits)))
        return false;
    Ipv4 hosts = ((Ipv4)1 << (32 - bits)) - 1;
    *network = (Network){ntohl(address.s_addr) & ~hosts, ntohl(address.s_addr) | hosts};
    return true;
}

NetworkText network_text(Network network) {
    NetworkText written;
    inet_ntop(AF_INET, &(struct in_addr){htonl(network.first)}, written.text, sizeof written.text);
    size_t length = strlen(written.text);
    if (network.last != network.first)
        snprintf(written.text + length, sizeof written.text - length, "/%d",
                 __builtin_clz(network.first ^ network.last));
    return written;
}
