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

typedef struct {
    const char *name; /* HOST or HOST:PORT, as the player gave it. */
    Address address;
} ServerName;

/* The names are edges of one world, and `answered` is the one that has shown an identity. It must match what
 * is remembered of each; or with a `wanted` one, just that. What is accepted is remembered for all, if it can
 * be. */
IdentityCheck known_servers_check(const ServerName *names, size_t count, size_t answered,
                                  const Fingerprint *shown, const Fingerprint *wanted);

/* For the last two verdicts: what has happened, and what to do about it. */
void identity_check_explain(const IdentityCheck *check, Error *explanation);
