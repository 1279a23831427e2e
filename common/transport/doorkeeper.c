#include "common/transport/doorkeeper.h"

#include "common/base/clock.h"
#include "common/base/hash.h"

#include <enet/enet.h>
#include <sodium.h>

enum {
    MINUTE_MS = 60 * 1000,
    SLOTS_FOR_REFUSALS = 4,    /* Past an address's limit, so that it can be told why. */
    UNPROVEN_PER_ADDRESS = 64, /* So that one address cannot push all others out. */
};

Doorkeeper doorkeeper_create(DoorRules rules) {
    Doorkeeper doorkeeper = {.rules = rules};
    if (rules.requests_per_minute) doorkeeper.busy_until_ms = memory_alloc(DOOR_BUCKETS, sizeof(int64_t));
    randombytes_buf(&doorkeeper.salt, sizeof doorkeeper.salt);
    return doorkeeper;
}

void doorkeeper_free(Doorkeeper *doorkeeper) {
    array_free(&doorkeeper->expected);
    free(doorkeeper->busy_until_ms);
}

void doorkeeper_expect(Doorkeeper *doorkeeper, const Address *addresses, size_t count) {
    doorkeeper->expected.count = 0;
    for (size_t i = 0; i < count; i++) array_push(&doorkeeper->expected, addresses[i]);
}

bool doorkeeper_limits(const Doorkeeper *doorkeeper, Address address) {
    return doorkeeper->rules.limits_loopback || !address_is_loopback(address);
}

static Address address_of(ENetAddress address) {
    return (Address){address.host, address.port};
}

static bool is_unproven(const ENetPeer *peer) {
    return peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

static bool is_unexpected(const Doorkeeper *doorkeeper, const ENetPeer *peer) {
    if (!is_unproven(peer)) return false;
    ARRAY_EACH (address, &doorkeeper->expected) {
        if (address_equal(*address, address_of(peer->address))) return false;
    }
    return true;
}

/* Going round the slots takes about the oldest. `of` may be NULL, for any address. */
static void evict_one(Doorkeeper *doorkeeper, ENetHost *host, const Address *of) {
    ENetPeer *peer;
    do {
        doorkeeper->last_evicted = (doorkeeper->last_evicted + 1) % host->peerCount;
        peer = &host->peers[doorkeeper->last_evicted];
    } while (!is_unexpected(doorkeeper, peer) || (of && peer->address.host != of->host));
    enet_peer_reset(peer);
}

/* A minute's worth may come at once. */
bool doorkeeper_allows_another(Doorkeeper *doorkeeper, Address from) {
    if (!doorkeeper->busy_until_ms || !doorkeeper_limits(doorkeeper, from)) return true;
    int64_t *busy_until_ms =
        &doorkeeper->busy_until_ms[hash_mix(doorkeeper->salt + from.host) % DOOR_BUCKETS];
    int64_t now_ms = clock_now_ms(), from_ms = *busy_until_ms > now_ms ? *busy_until_ms : now_ms;
    int64_t until_ms = from_ms + MINUTE_MS / doorkeeper->rules.requests_per_minute;
    if (until_ms > now_ms + MINUTE_MS) return false;
    *busy_until_ms = until_ms;
    return true;
}

/* ENet repeats a request until it is answered, with the same number. */
static bool is_repeated_by(const ENetPeer *peer, const ENetHost *host) {
    size_t at = sizeof(ENetProtocolHeader) + offsetof(ENetProtocolConnect, connectID);
    return host->receivedDataLength >= at + sizeof peer->connectID &&
           memcmp(host->receivedData + at, &peer->connectID, sizeof peer->connectID) == 0;
}

bool doorkeeper_admits(Doorkeeper *doorkeeper, ENetHost *host) {
    const DoorRules *rules = &doorkeeper->rules;
    if (!rules->unproven_max) return false;
    Address from = address_of(host->receivedAddress);
    size_t unexpected = 0;
    int proven_there = 0, unproven_there = 0;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) continue;
        /* Accepting a request that its sender has given up would make it abandon the new one too. */
        if (rules->one_request_per_port && is_unproven(peer) &&
            address_equal(address_of(peer->address), from) && !is_repeated_by(peer, host))
            enet_peer_reset(peer);
        unexpected += is_unexpected(doorkeeper, peer);
        if (peer->address.host != from.host) continue;
        proven_there += !is_unproven(peer) && peer->state != ENET_PEER_STATE_DISCONNECTED;
        unproven_there += is_unexpected(doorkeeper, peer);
    }
    bool is_limited = rules->per_address_max && doorkeeper_limits(doorkeeper, from);
    if (is_limited && proven_there >= rules->per_address_max + SLOTS_FOR_REFUSALS) return false;
    if (is_limited && unproven_there >= UNPROVEN_PER_ADDRESS) {
        evict_one(doorkeeper, host, &from);
    } else if (unexpected >= rules->unproven_max) {
        evict_one(doorkeeper, host, NULL);
    }
    return true;
}
