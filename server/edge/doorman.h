/* Remembers what each address has lately tried, and at which accounts. Each doorman_allow_* gives 0 and
 * counts the try, or else how long its maker must wait. */
#pragma once

#include "common/base/id_map.h"
#include "server/edge/admission_policy.h"
#include "server/store/account.h"

typedef struct {
    AdmissionPolicy policy;
    /* Each holds allowances. */
    IdMap logins, registrations, guesses; /* By address. */
    IdMap guesses_at, guesses_at_from;    /* By account, and by both. */
    int64_t sweep_due_ms;
} Doorman;

void doorman_free(Doorman *doorman);
void doorman_tick(Doorman *doorman, int64_t now_ms);

int64_t doorman_allow_login(Doorman *doorman, Ipv4 address, int64_t now_ms);
int64_t doorman_allow_registration(Doorman *doorman, Ipv4 address, int64_t now_ms);
/* So that a client which was dropped for abuse cannot come straight back again and again. */
void doorman_note_abuse(Doorman *doorman, Ipv4 address, int64_t now_ms);

/* A guess counts as wrong until it proves right, so that many at once gain nothing. `account` is NULL for an
 * invite code. */
int64_t doorman_allow_guess(Doorman *doorman, Ipv4 address, const Account *account, int64_t now_ms);
void doorman_note_right_guess(Doorman *doorman, Ipv4 address, const Account *account, int64_t now_ms);
