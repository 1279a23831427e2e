/* Accounts, and what administrators and other players have decided about them, as the store keeps them. */
#pragma once

#include "server/store/row.h"

enum {
    PASSWORD_HASH_BYTES = 128,
    TOKEN_HASH_BYTES = 32,
    REASON_MAX_BYTES = 200,
    INVITE_MAX_BYTES = 63,
    IGNORED_MAX = 200,
};

/* As `until_ms`. */
#define FOREVER_MS ((int64_t)WIRE_TIME_MAX_MS)

/* In host order. 0 is a client inside the server's own process. */
typedef uint32_t Ipv4;

typedef struct {
    char name[OBJECT_NAME_MAX + 1];
    char password_hash[PASSWORD_HASH_BYTES];
    Role role;
    ObjectId avatar;
    uint64_t session; /* Rises with each login; only the latest may play. */
    uint8_t token_hash[TOKEN_HASH_BYTES];
    uint32_t appearance;
    Ipv4 address; /* Of its latest session. */
} Account;

/* What comes with a login, and what the store says to it. */
typedef struct {
    Ipv4 address;
    uint32_t appearance;               /* 0 keeps the account's. */
    char invite[INVITE_MAX_BYTES + 1]; /* Empty if none is needed. */
    /* Results of a find. */
    bool invite_is_good, is_online;
} Visit;

/* Stored by number. */
typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_ADDRESS_BAN } SanctionKind;

typedef struct {
    SanctionKind kind;
    uint64_t first, last; /* A range of addresses, or an avatar's id twice. */
    int64_t until_ms;
    char reason[REASON_MAX_BYTES + 1];
    char issuer[OBJECT_NAME_MAX + 1];
    char account_name[OBJECT_NAME_MAX + 1]; /* A result. */
} Sanction;

typedef struct {
    char code[INVITE_MAX_BYTES + 1];
    uint32_t uses_left;
    int64_t until_ms;
    char issuer[OBJECT_NAME_MAX + 1];
} Invite;

typedef struct {
    ObjectId listener, speaker;
    char speaker_name[OBJECT_NAME_MAX + 1]; /* A result. */
} Ignoring;

typedef ARRAY(Sanction) Sanctions;
typedef ARRAY(Invite) Invites;
typedef ARRAY(Ignoring) Ignorings;

/* The one of that kind that ends last, or NULL. */
const Sanction *sanctions_find(const Sanctions *sanctions, SanctionKind kind);
