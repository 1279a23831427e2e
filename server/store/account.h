/* Accounts, and what administrators and other players have decided about them, as the store keeps them. */
#pragma once

#include "server/store/ipv4.h"
#include "server/store/row.h"

enum {
    PASSWORD_HASH_BYTES = 128,
    TOKEN_HASH_BYTES = 32,
    REASON_MAX_BYTES = 200,
    INVITE_MAX_BYTES = 63,
    INVITE_GROUP = 4, /* Letters between dashes. */
    IGNORED_MAX = 200,
};

/* As `until_ms`. */
#define FOREVER_MS ((int64_t)WIRE_TIME_MAX_MS)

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

typedef struct {
    char text[REASON_MAX_BYTES + 100];
} SanctionText;

/* As " for 3 hours: spam", or "." if it is for good and has no reason. */
SanctionText sanction_terms(const Sanction *sanction, int64_t now_ms);
/* What the one that it applies to is told. */
SanctionText sanction_notice(const Sanction *sanction, int64_t now_ms);

/* As it is kept, whatever case, spaces and dashes it was typed with. */
void invite_code_tidy(char code[INVITE_MAX_BYTES + 1], const char *typed);
