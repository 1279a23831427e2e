/* The identities of the servers that this user has been to: a file for each, under XDG_DATA_HOME. */
#pragma once

#include "common/net/greeting.h"
#include "common/transport/address.h"

typedef struct {
    enum {
        IDENTITY_UNSEEN, /* No server has answered yet. */
        IDENTITY_NEW,
        IDENTITY_KNOWN,
        IDENTITY_REPLACED, /* It has changed, but on this machine, where nobody can come between. */
        IDENTITY_REFUSED,
    } verdict;
    Fingerprint shown, expected;
} IdentityCheck;

/* `name` is HOST or HOST:PORT as the player gave it. With a `wanted` one, no other is accepted, whatever is
 * remembered. What is accepted is remembered, if it can be. */
IdentityCheck known_servers_check(const char *name, Address address, const Fingerprint *shown,
                                  const Fingerprint *wanted);

/* For the last two verdicts: what has happened, and what to do about it. */
void identity_check_explain(const IdentityCheck *check, Error *explanation);
