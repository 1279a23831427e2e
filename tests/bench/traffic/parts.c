#include "common/base/clock.h"
#include "common/base/options.h"
#include "tests/bench/traffic/traffic.h"

#include <math.h>
#include <unistd.h>

Address any_port(void) {
    Address address;
    address_resolve("127.0.0.1:0", &address, &(Error){0});
    return address;
}

void give_up(const Error *error) {
    exit(options_fail("bench-traffic", error));
}

Transport *open_edge(Address *address) {
    Error error;
    *address = any_port();
    Transport *edge = transport_listen(address, (AddressLimits){0}, &error);
    must(edge, &error);
    Identity identity = identity_from_seed(&(SecureKey){0});
    transport_identify(edge, &identity);
    return edge;
}

Relay *open_relay(Address *address, Address server, Impairment impairment) {
    static uint64_t seed;
    Error error;
    *address = any_port();
    Relay *relay = relay_open(address, server, impairment, ++seed, &error);
    must(relay, &error);
    return relay;
}

Bytes stamped(Stamp stamp, size_t size) {
    static uint8_t bytes[PACKET_MAX_FROM_CLIENT];
    memcpy(bytes, &stamp, sizeof stamp);
    return (Bytes){bytes, size};
}

Stamp stamp_of(Bytes event) {
    Stamp stamp;
    memcpy(&stamp, event.data, sizeof stamp);
    return stamp;
}

void note_delay(Delays *delays, Stamp stamp) {
    if (stamp.is_measured) array_push(delays, (double)(clock_now_us() - stamp.made_us) / 1000);
}

double mean_of(const Delays *delays) {
    double sum = 0;
    ARRAY_EACH (delay, delays) sum += *delay;
    return delays->count ? sum / (double)delays->count : NAN;
}

static int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

double percentile_of(Delays *delays, int percent) {
    array_sort(delays, ascending);
    return delays->count ? delays->items[(delays->count - 1) * (size_t)percent / 100] : NAN;
}

int64_t random_gap_us(Random *random, double per_s) {
    return (int64_t)(-log(1 - random_unit(random)) / per_s * 1e6);
}

void nap(void) {
    usleep(300);
}
