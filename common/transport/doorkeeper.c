#include "common/transport/doorkeeper.h"

#include "common/base/clock.h"
#include "common/base/hash.h"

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
    array_free(&doorkeeper->unproven);
    id_map_free(&doorkeeper->proven_by_host);
    free(doorkeeper->busy_until_ms);
}

void doorkeeper_expect(Doorkeeper *doorkeeper, const Address *addresses, size_t count) {
    doorkeeper->expected.count = 0;
    for (size_t i = 0; i < count; i++) array_push(&doorkeeper->expected, addresses[i]);
}

bool doorkeeper_limits(const Doorkeeper *doorkeeper, Address address) {
    return doorkeeper->rules.limits_loopback || !address_is_loopback(address);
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

static uint64_t proven_at(const Doorkeeper *doorkeeper, Address address) {
    return id_map_get_number(&doorkeeper->proven_by_host, (uint64_t)address.host + 1);
}

static void set_proven_at(Doorkeeper *doorkeeper, Address address, uint64_t count) {
    id_map_put_number(&doorkeeper->proven_by_host, (uint64_t)address.host + 1, count);
}

static bool is_limited(const Doorkeeper *doorkeeper, Address address) {
    return doorkeeper->rules.per_address_max && doorkeeper_limits(doorkeeper, address);
}

bool doorkeeper_admits(const Doorkeeper *doorkeeper, Address from) {
    uint64_t most = (uint64_t)doorkeeper->rules.per_address_max + SLOTS_FOR_REFUSALS;
    return doorkeeper->rules.unproven_max &&
           (!is_limited(doorkeeper, from) || proven_at(doorkeeper, from) < most);
}

static bool is_expected(const Doorkeeper *doorkeeper, Address from) {
    ARRAY_EACH (address, &doorkeeper->expected) {
        if (address_equal(*address, from)) return true;
    }
    return false;
}

const Visitor *doorkeeper_displaced_by(const Doorkeeper *doorkeeper, Address from) {
    const Visitor *oldest = NULL, *oldest_there = NULL;
    size_t unexpected = 0, unexpected_there = 0;
    ARRAY_EACH (visitor, &doorkeeper->unproven) {
        /* Accepting a request that its sender has given up would make it abandon the new one too. */
        if (doorkeeper->rules.one_request_per_port && address_equal(visitor->address, from)) return visitor;
        if (is_expected(doorkeeper, visitor->address)) continue;
        if (!unexpected++) oldest = visitor;
        if (visitor->address.host == from.host && !unexpected_there++) oldest_there = visitor;
    }
    if (is_limited(doorkeeper, from) && unexpected_there >= UNPROVEN_PER_ADDRESS) return oldest_there;
    return unexpected >= doorkeeper->rules.unproven_max ? oldest : NULL;
}

void doorkeeper_note_request(Doorkeeper *doorkeeper, Visitor visitor) {
    array_push(&doorkeeper->unproven, visitor);
}

static bool strike_off_unproven(Doorkeeper *doorkeeper, Visitor visitor) {
    for (size_t i = 0; i < doorkeeper->unproven.count; i++) {
        Visitor *listed = &doorkeeper->unproven.items[i];
        if (listed->line != visitor.line) continue;
        memmove(listed, listed + 1, (--doorkeeper->unproven.count - i) * sizeof *listed);
        return true;
    }
    return false;
}

void doorkeeper_note_proof(Doorkeeper *doorkeeper, Visitor visitor) {
    if (strike_off_unproven(doorkeeper, visitor))
        set_proven_at(doorkeeper, visitor.address, proven_at(doorkeeper, visitor.address) + 1);
}

void doorkeeper_note_leaving(Doorkeeper *doorkeeper, Visitor visitor) {
    if (!strike_off_unproven(doorkeeper, visitor))
        set_proven_at(doorkeeper, visitor.address, proven_at(doorkeeper, visitor.address) - 1);
}
