/* ENet gives a slot to anyone who asks, before the address is proven and without an event. A doorkeeper sees
 * each request first, and keeps those slots few. */
#pragma once

#include "common/base/array.h"
#include "common/base/id_map.h"
#include "common/transport/address.h"

typedef struct {
    size_t unproven_max; /* Past that many, a request takes the place of an old one. 0 lets nobody in. */
    /* For each IP address; 0 is no limit. */
    int per_address_max, requests_per_minute;
    bool limits_loopback;
    bool one_request_per_port; /* For servers, which dial each other one attempt at a time. */
} DoorRules;

enum { DOOR_BUCKETS = 4096 };

typedef struct {
    Address address;
    uint32_t line; /* The endpoint's name for its slot. */
} Visitor;

typedef struct {
    DoorRules rules;
    ARRAY(Address) expected; /* A request from one of these gives way only to the next from there. */
    ARRAY(Visitor) unproven; /* The oldest first. */
    IdMap proven_by_host;
    uint64_t salt;
    int64_t *busy_until_ms; /* By the hash of an address. */
} Doorkeeper;

Doorkeeper doorkeeper_create(DoorRules rules);
void doorkeeper_free(Doorkeeper *doorkeeper);
void doorkeeper_expect(Doorkeeper *doorkeeper, const Address *addresses, size_t count);
/* Counts a connection from an address that has been proven. Anyone can forge requests from any other. */
bool doorkeeper_allows_another(Doorkeeper *doorkeeper, Address address);
bool doorkeeper_limits(const Doorkeeper *doorkeeper, Address address);

/* About a new request for a connection. */
bool doorkeeper_admits(const Doorkeeper *doorkeeper, Address from);
/* Who has to leave to make room for it, or NULL. */
const Visitor *doorkeeper_displaced_by(const Doorkeeper *doorkeeper, Address from);

void doorkeeper_note_request(Doorkeeper *doorkeeper, Visitor visitor);
void doorkeeper_note_proof(Doorkeeper *doorkeeper, Visitor visitor);
void doorkeeper_note_leaving(Doorkeeper *doorkeeper, Visitor visitor);
